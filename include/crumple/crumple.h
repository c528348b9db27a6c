// Crumple for C, and for any language that can call it. Link crumple::c. docs/c.md is the guide.
//
// Status   A call gives CRUMPLE_OK, or else a code. A call that is refused changes nothing.
// Handles  They are numbers, and zero is none. One that is null or stale is refused.
// Sizes    Set `size` to the struct's sizeof before any call takes it. In an array, set the first element's.
//          Start a struct that you give from zeros, which are its defaults. A rotation or a normal has to be set.
// Lists    `(items, capacity, count)` sets `*count` to the length. Pass NULL and 0 to learn it. Too little room is
//          CRUMPLE_E_CAPACITY, which sets it too.
// Threads  A world is used by one thread at a time, and not from inside its own callbacks.
// Units    SI and radians. +Y is up, +Z is forward and +X is left. Text is UTF-8. A flag is 0 or 1.
#ifndef CRUMPLE_H
#define CRUMPLE_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(default)
#endif

// Errors

/// CRUMPLE_OK, or one of the CRUMPLE_E_ codes.
typedef int32_t CrumpleStatus;

/// The values of a CrumpleStatus.
enum {
    CRUMPLE_OK = 0,

    // As commands report them. crumple/error.hpp explains each.
    CRUMPLE_E_JSON = 1,
    CRUMPLE_E_UNKNOWN_COMMAND = 2,
    CRUMPLE_E_UNKNOWN_COMPONENT = 3,
    CRUMPLE_E_UNKNOWN_FIELD = 4,
    CRUMPLE_E_MISSING_FIELD = 5,
    CRUMPLE_E_TYPE = 6,
    CRUMPLE_E_RANGE = 7,
    CRUMPLE_E_UNKNOWN_ENTITY = 8,
    CRUMPLE_E_UNKNOWN_NAME = 9,
    CRUMPLE_E_DUPLICATE_NAME = 10,
    CRUMPLE_E_COMPONENT = 11,
    CRUMPLE_E_SHAPE = 12,
    CRUMPLE_E_FX_VEHICLE_DESC = 13,
    CRUMPLE_E_FX_DAMAGE_DESC = 14,
    CRUMPLE_E_FILE = 15,
    CRUMPLE_E_MODEL = 16,
    CRUMPLE_E_TIRE_FILE = 17,
    CRUMPLE_E_INVALID_MESH = 18,
    CRUMPLE_E_NO_ADAPTER = 19,
    CRUMPLE_E_RENDER = 20,
    CRUMPLE_E_CAPACITY = 21,
    CRUMPLE_E_VERSION = 22,
    CRUMPLE_E_UNSUPPORTED = 23,
    CRUMPLE_E_CORRUPT = 24,
    CRUMPLE_E_REJECTED = 25,

    // Only here.
    CRUMPLE_E_HANDLE = 1000,   ///< Null, stale, or of another kind. For an entity it is CRUMPLE_E_UNKNOWN_ENTITY.
    CRUMPLE_E_ARGUMENT = 1001, ///< A null pointer, or a `size` that was not set.
    CRUMPLE_E_BUSY = 1002,     ///< Another call is using the world.
    CRUMPLE_E_ABANDONED = 1003 ///< Memory ran out or a callback threw. The world can then only be destroyed.
};

/// The name of a status, such as "E_RANGE".
const char* crumple_status_name(CrumpleStatus status);

/// The argument or field at fault in the last call that failed on this thread, such as "components.Body.mass". It may
/// be empty, and is valid until the next call fails.
const char* crumple_error_path(void);
/// The cause of that failure and any remedy, valid for as long.
const char* crumple_error_message(void);

/// The version of the library that is loaded, such as "1.2.0".
const char* crumple_version(void);

// Geometry. These never grow, so they carry no size.

/// A vector in two dimensions.
typedef struct CrumpleVec2 {
    float x, y;
} CrumpleVec2;

/// A vector in three dimensions.
typedef struct CrumpleVec3 {
    float x, y, z;
} CrumpleVec3;

/// A vector in three dimensions, in double precision.
typedef struct CrumpleDVec3 {
    double x, y, z;
} CrumpleDVec3;

/// A vector in four dimensions.
typedef struct CrumpleVec4 {
    float x, y, z, w;
} CrumpleVec4;

/// A rotation, as a unit quaternion.
typedef struct CrumpleQuat {
    float x, y, z, w;
} CrumpleQuat;

/// A rigid transform: a rotation, and then a translation.
typedef struct CrumplePose {
    CrumpleVec3 position; ///< Translation in m.
    CrumpleQuat rotation; ///< Rotation about the origin.
} CrumplePose;

/// An affine map, as the images of the three axes and of the origin. It may mirror.
typedef struct CrumpleAffine {
    CrumpleVec3 x, y, z, origin; ///< The columns of the matrix. `origin` is in m.
} CrumpleAffine;

/// An axis-aligned box.
typedef struct CrumpleBounds {
    CrumpleVec3 min; ///< Lowest corner, in m.
    CrumpleVec3 max; ///< Highest corner, in m.
} CrumpleBounds;

/// A colour in linear RGB with alpha, as in glTF.
typedef struct CrumpleColor {
    float r, g, b, a;
} CrumpleColor;

// Worlds

/// A handle to a world.
typedef uint64_t CrumpleWorld;
/// A handle to an entity of one world, until that loads a scene. It is not the `id` in a command's reply.
typedef uint64_t CrumpleEntity;
/// A handle to a moment of a world, kept in memory. Any world can go back to it.
typedef uint64_t CrumpleSnapshot;
/// A handle to entities that are ready to be placed. Worlds on any threads can share it.
typedef uint64_t CrumplePrefab;

/// Instruction sets for the kernels. BEST is the widest that the processor has.
enum {
    CRUMPLE_SIMD_BEST = 0,
    CRUMPLE_SIMD_SCALAR = 1,
    CRUMPLE_SIMD_AVX2 = 2,
    CRUMPLE_SIMD_AVX512 = 3,
    CRUMPLE_SIMD_NEON = 4,
    CRUMPLE_SIMD_WASM = 5
};

/// One task for the host's job system.
typedef void (*CrumpleTask)(void* task_context);

/// Calls `task(task_context)` `count` times, on any threads, together or in turn, and returns when all have returned.
typedef void (*CrumpleRunTasks)(void* context, uint32_t count, CrumpleTask task, void* task_context);

/// How a world runs. None of it changes a result. The command `space3d.configure` sets gravity, the tick rate and the
/// rest.
typedef struct CrumpleWorldOptions {
    uint32_t size;     ///< The sizeof this struct.
    uint32_t threads;  ///< Counting the caller's; zero is one. With `run_tasks`, how many tasks can run at once.
    int32_t simd;      ///< A CRUMPLE_SIMD_ constant.
    uint32_t keep_log; ///< For `space3d.log`. docs/c.md says which typed calls it leaves out.
    CrumpleRunTasks run_tasks; ///< The host's job system, in place of threads of the world's own.
    void* context;             ///< For `run_tasks`.
    const char* root;          ///< Commands name files from this folder, and can reach none outside it. May be NULL.
} CrumpleWorldOptions;

/// Makes an empty world. `options` may be NULL.
CrumpleStatus crumple_create_world(const CrumpleWorldOptions* options, CrumpleWorld* world);
/// Frees a world and all that is in it.
CrumpleStatus crumple_destroy_world(CrumpleWorld world);

/// Runs a JSON command, or several that follow each other. `*replies` gets one line of JSON for each, valid until this
/// world's next command; `replies` may be NULL. A refusal does not stop the rest, and the status is that of the first.
CrumpleStatus crumple_command(CrumpleWorld world, const char* commands, const char** replies);

/// Advances by `frames` steps.
CrumpleStatus crumple_step(CrumpleWorld world, uint32_t frames);
/// The number of steps so far.
CrumpleStatus crumple_get_frame(CrumpleWorld world, uint64_t* frame);
/// A hash of the whole state. It is the same on any thread count and instruction set.
CrumpleStatus crumple_get_hash(CrumpleWorld world, uint64_t* hash);

/// The point of the world's fixed frame that all other positions are measured from, in m.
CrumpleStatus crumple_get_origin(CrumpleWorld world, CrumpleDVec3* origin);
/// Puts the origin somewhere else. Everything stays where it is in the fixed frame. It is logged, as a command is.
CrumpleStatus crumple_move_origin(CrumpleWorld world, const CrumpleDVec3* origin);

/// The entity with that name.
CrumpleStatus crumple_find_entity(CrumpleWorld world, const char* name, CrumpleEntity* entity);
/// An entity's name, valid until the next call of this function for this world.
CrumpleStatus crumple_get_name(CrumpleWorld world, CrumpleEntity entity, const char** name);
/// Lists every entity.
CrumpleStatus crumple_get_entities(CrumpleWorld world, CrumpleEntity* entities, uint32_t capacity, uint32_t* count);

/// Makes an empty snapshot.
CrumpleStatus crumple_create_snapshot(CrumpleSnapshot* snapshot);
/// Frees a snapshot.
CrumpleStatus crumple_destroy_snapshot(CrumpleSnapshot snapshot);
/// Saves the world into a snapshot, and reuses its memory.
CrumpleStatus crumple_save(CrumpleWorld world, CrumpleSnapshot snapshot);
/// Takes the world back to a snapshot.
CrumpleStatus crumple_restore(CrumpleWorld world, CrumpleSnapshot snapshot);

// Each step. docs/commands.md gives the unit and the meaning of each field.

/// What a collider is like to drive on.
enum {
    CRUMPLE_SURFACE_ASPHALT = 0,
    CRUMPLE_SURFACE_CONCRETE = 1,
    CRUMPLE_SURFACE_GRASS = 2,
    CRUMPLE_SURFACE_DIRT = 3,
    CRUMPLE_SURFACE_SAND = 4,
    CRUMPLE_SURFACE_GRAVEL = 5,
    CRUMPLE_SURFACE_SNOW = 6,
    CRUMPLE_SURFACE_ICE = 7,
    CRUMPLE_SURFACE_WET = 8,
    CRUMPLE_SURFACE_METAL = 9,
    CRUMPLE_SURFACE_RUBBER = 10,
    CRUMPLE_SURFACE_CUSTOM_1 = 11,
    CRUMPLE_SURFACE_CUSTOM_2 = 12,
    CRUMPLE_SURFACE_CUSTOM_3 = 13,
    CRUMPLE_SURFACE_CUSTOM_4 = 14,
    CRUMPLE_SURFACE_CUSTOM_5 = 15,
    CRUMPLE_SURFACE_CUSTOM_6 = 16,
    CRUMPLE_SURFACE_CUSTOM_7 = 17,
    CRUMPLE_SURFACE_CUSTOM_8 = 18,
    CRUMPLE_SURFACE_CUSTOM_9 = 19,
    CRUMPLE_SURFACE_CUSTOM_10 = 20,
    CRUMPLE_SURFACE_CUSTOM_11 = 21,
    CRUMPLE_SURFACE_CUSTOM_12 = 22,
    CRUMPLE_SURFACE_CUSTOM_13 = 23,
    CRUMPLE_SURFACE_CUSTOM_14 = 24,
    CRUMPLE_SURFACE_CUSTOM_15 = 25,
    CRUMPLE_SURFACE_CUSTOM_16 = 26
};

/// The driver's controls. They are held until set again, apart from `shift` and `gear`, which act once.
typedef struct CrumpleInput {
    uint32_t size;     ///< The sizeof this struct.
    float throttle;    ///< From -1 to 1. Negative reverses, after braking to a stop.
    float brake;       ///< Brake pedal, from 0 to 1.
    float steer;       ///< From -1 for full left to 1 for full right.
    float handbrake;   ///< From 0 to 1.
    float clutch;      ///< Clutch pedal, from 0 to 1 for open. It acts when `auto_clutch` is off.
    int32_t shift;     ///< +1 shifts up, and -1 shifts down.
    uint32_t has_gear; ///< Whether `gear` is set.
    int32_t gear;      ///< Selects a gear: -1 is reverse and 0 is neutral.
    uint32_t analog;   ///< True for a stick and triggers, which are followed directly. Keys are ramped.
} CrumpleInput;

/// A rigid body's pose and velocity, in the world.
typedef struct CrumpleMotion {
    uint32_t size;                ///< The sizeof this struct.
    CrumplePose pose;             ///< Pose of the origin.
    CrumpleVec3 linear_velocity;  ///< Velocity of the centre of mass, in m/s.
    CrumpleVec3 angular_velocity; ///< In rad/s, in world axes.
} CrumpleMotion;

/// A vehicle after the last step.
typedef struct CrumpleTelemetry {
    uint32_t size;         ///< The sizeof this struct.
    uint32_t wheel_count;  ///< Number of wheels.
    CrumpleVec3 position;  ///< The chassis origin in the world, in m.
    float heading;         ///< In rad about +Y, from +Z towards +X.
    float speed;           ///< Speed of the centre of mass, in m/s.
    float forward_speed;   ///< Speed along the chassis, in m/s.
    float speed_kmh;       ///< `speed` in km/h.
    float rpm;             ///< Engine speed in rpm.
    float rpm_norm;        ///< Engine speed, from 0 at idle to 1 at the red line.
    int32_t gear;          ///< -1 is reverse and 0 is neutral.
    int32_t gear_count;    ///< Number of forward gears.
    float clutch;          ///< Clutch engagement, from 0 for open to 1.
    float throttle;        ///< As the engine gets it, from 0 to 1.
    float brake;           ///< As the brakes get it, from 0 to 1.
    float steer;           ///< Fraction of the steering lock, after input shaping.
    float steer_angle;     ///< In rad. Positive to the right.
    float steering_torque; ///< Force feedback at the steering wheel, in N m. Positive turns it right.
    float handbrake;       ///< From 0 to 1.
    float engine_torque;   ///< In N m. Negative while the engine brakes.
    float engine_energy;   ///< Work that the engine has done, less regeneration, in J.
    uint32_t shifting;     ///< Whether a gear change is under way.
    uint32_t rev_limiter;  ///< Whether the rev limiter is cutting in.
    uint32_t abs_active;   ///< Whether ABS is holding a brake back.
    uint32_t tcs_active;   ///< Whether traction control is cutting torque.
    uint32_t airborne;     ///< Whether no wheel reaches the ground.
    float skid;            ///< The greatest `skid` of the wheels.
    float skid_mean;       ///< The mean `skid` of the wheels.
    int32_t surface;       ///< The CRUMPLE_SURFACE_ constant under the most loaded wheel.
    float drift_angle;     ///< Angle between the chassis and its path, in rad. Positive sliding left.
    float longitudinal_g;  ///< Acceleration along the chassis, without collisions, in g.
    float lateral_g;       ///< Acceleration to the right, without collisions, in g.
    float yaw_rate;        ///< In rad/s. Positive turning right.
    float power_scale;     ///< Fraction of its power that damage has left the engine.
} CrumpleTelemetry;

/// One wheel after the last step.
typedef struct CrumpleWheel {
    uint32_t size;              ///< The sizeof this struct.
    uint32_t in_contact;        ///< Whether it reaches the ground.
    float load;                 ///< The ground's force along its normal, in N.
    float slip_ratio;           ///< Positive when the wheel spins, and -1 when it is locked.
    float slip_angle;           ///< In rad. Positive when the tyre slides to its left, as in a right turn.
    float skid;                 ///< From 0 up to the peak of grip, to 1 in a full slide.
    int32_t surface;            ///< The CRUMPLE_SURFACE_ constant that it rolls on.
    float compression;          ///< Suspension compression from its rest length, in m. Negative in droop.
    float suspension_velocity;  ///< In m/s. Positive while compressing.
    float rpm;                  ///< Rotation speed in rpm. Positive rolling forwards.
    float steer_angle;          ///< In rad. Positive to the right.
    float spin_angle;           ///< Rotation about its axle, in rad, within one turn.
    float radius;               ///< Rolling radius in m.
    CrumpleVec3 position;       ///< The centre in the world at the end of the step, in m.
    CrumpleVec3 local_center;   ///< The centre in the chassis frame, in m.
    CrumpleVec3 contact_point;  ///< Where the step found the ground, in m.
    CrumpleVec3 contact_normal; ///< The ground's normal there.
    float longitudinal_force;   ///< Tyre force in N. Positive forwards.
    float lateral_force;        ///< Tyre force in N. Positive to the right.
    float aligning_moment;      ///< The ground's moment on the tyre, in N m. Positive to the right.
    float lean;                 ///< Against the chassis, in rad. Positive with its top to the right.
    float tire_deflection;      ///< How far the load flattens the tyre, in m.
    CrumpleEntity ground;       ///< The body that it stands on. None in the air, or on a host's ground.
} CrumpleWheel;

/// The damage that a body has taken.
typedef struct CrumpleDamage {
    uint32_t size;           ///< The sizeof this struct.
    float body;              ///< Body health, from 1 down to 0.
    float engine;            ///< Engine health, from 1 down to 0.
    float power;             ///< Fraction of its power that the engine has left.
    float deepest_dent;      ///< Depth of the deepest recorded dent, in m.
    uint32_t parts_detached; ///< Number of parts that have torn off.
} CrumpleDamage;

/// How a pane breaks.
enum { CRUMPLE_PANE_WINDOW = 0, CRUMPLE_PANE_WINDSCREEN = 1, CRUMPLE_PANE_LAMP = 2 };

/// One window or lamp of a body or of its parts.
typedef struct CrumplePane {
    uint32_t size;        ///< The sizeof this struct.
    int32_t kind;         ///< A CRUMPLE_PANE_ constant.
    CrumpleEntity entity; ///< The body or the part that holds it.
    const char* name;     ///< Valid until the next call of `crumple_get_panes` for this world.
    CrumpleVec3 min;      ///< Lowest corner of the box around it, in the body's frame at rest, in m.
    CrumpleVec3 max;      ///< Highest corner of that box.
    CrumpleVec3 origin;   ///< Where it broke, in the same frame.
    uint32_t broken;      ///< Whether it has burst, cracked or shattered.
} CrumplePane;

/// The kinds of event. crumple/events.hpp says which fields each sets.
enum {
    CRUMPLE_EVENT_VEHICLE_IMPACT = 0,
    CRUMPLE_EVENT_BODY_IMPACT = 1,
    CRUMPLE_EVENT_VEHICLE_REPAIRED = 2,
    CRUMPLE_EVENT_BODY_REPAIRED = 3,
    CRUMPLE_EVENT_PART_DETACHED = 4,
    CRUMPLE_EVENT_PART_UNLATCHED = 5,
    CRUMPLE_EVENT_WHEEL_DETACHED = 6,
    CRUMPLE_EVENT_PART_EXPIRED = 7,
    CRUMPLE_EVENT_BODY_DEFORMED = 8,
    CRUMPLE_EVENT_JOINT_BROKEN = 9,
    CRUMPLE_EVENT_PATH_FINISHED = 10,
    CRUMPLE_EVENT_STRUCTURE_WOKE = 11,
    CRUMPLE_EVENT_STRUCTURE_SETTLED = 12,
    CRUMPLE_EVENT_VESSEL_BREACH = 13,
    CRUMPLE_EVENT_VESSEL_FLOODED = 14,
    CRUMPLE_EVENT_VESSEL_CRUSHED = 15,
    CRUMPLE_EVENT_VESSEL_SURFACED = 16,
    CRUMPLE_EVENT_VESSEL_SUBMERGED = 17,
    CRUMPLE_EVENT_VESSEL_CAPSIZED = 18,
    CRUMPLE_EVENT_BUMPED = 19,
    CRUMPLE_EVENT_FIRST_TOUCHED = 20,
    CRUMPLE_EVENT_BECAME_VEHICLE = 21,
    CRUMPLE_EVENT_BODY_LEFT_WORLD = 22,
    CRUMPLE_EVENT_BODY_UNSTABLE = 23,
    CRUMPLE_EVENT_BODY_TORN = 24,
    CRUMPLE_EVENT_GLASS_BROKEN = 25,
    CRUMPLE_EVENT_LAMP_BROKEN = 26,
    CRUMPLE_EVENT_BODY_SCRAPED = 27,
    CRUMPLE_EVENT_SENSOR_ENTERED = 28,
    CRUMPLE_EVENT_SENSOR_LEFT = 29
};

/// Something that happened in a step.
typedef struct CrumpleEvent {
    uint32_t size;         ///< The sizeof this struct.
    int32_t kind;          ///< A CRUMPLE_EVENT_ constant. Skip one that you do not know: later releases add more.
    uint64_t frame;        ///< The frame in which it happened.
    CrumpleEntity entity;  ///< What it happened to.
    CrumpleEntity other;   ///< The other entity involved, if any.
    CrumpleVec3 point;     ///< Position in the world, in m.
    float speed;           ///< The change of speed, less the threshold, in m/s.
    float depth;           ///< Depth of the dent, crush or overlap, in m.
    float force;           ///< In N: the impulse over 1/60 s, whatever the tick rate.
    float body_health;     ///< Body health after the hit, from 1 down to 0.
    uint32_t compartment;  ///< Index in the Vessel's compartments.
    uint32_t repeated;     ///< Whether it was reported before a rollback, within three frames of this one.
    int32_t joint;         ///< Index in the entity's Joints, or -1 for its Joint.
    uint32_t pane;         ///< Index in the entity's panes.
    uint32_t reserved;     ///< For later releases. Leave it zero.
    CrumpleEntity part;    ///< The attached part where it happened, if any.
    float sliding_speed;   ///< How fast the two surfaces slid in an impact or a scrape, in m/s.
    float power;           ///< Of their friction, in W.
    int32_t surface;       ///< Of `entity` there: a CRUMPLE_SURFACE_ constant.
    int32_t other_surface; ///< The same, of `other`.
} CrumpleEvent;

/// Two bodies that touch.
typedef struct CrumpleContact {
    uint32_t size;                ///< The sizeof this struct.
    uint32_t began;               ///< Whether they were apart in the step before.
    CrumpleEntity a;              ///< One entity.
    CrumpleEntity b;              ///< The other.
    CrumpleEntity part_a;         ///< The attached part of `a` that touches, if any.
    CrumpleEntity part_b;         ///< The same, of `b`.
    CrumpleVec3 point;            ///< Centre of pressure in the world, in m.
    CrumpleVec3 normal;           ///< Unit normal, from `a` towards `b`.
    float impulse;                ///< Solved impulse along the normal, in N s. Zero for a sensor.
    CrumpleVec3 friction_impulse; ///< Friction impulse on `b`, in N s.
    CrumpleVec3 sliding_velocity; ///< Of `b` over `a` at the point, across the normal, in m/s.
    float power;                  ///< Of the friction, in W.
    int32_t surface_a;            ///< Of the collider of `a`: a CRUMPLE_SURFACE_ constant.
    int32_t surface_b;            ///< The same, of `b`.
} CrumpleContact;

/// Sets the controls of each of `count` vehicles.
CrumpleStatus crumple_set_inputs(CrumpleWorld world, const CrumpleEntity* vehicles, uint32_t count,
                                 const CrumpleInput* inputs);
/// Writes the pose of each of `count` entities.
CrumpleStatus crumple_get_poses(CrumpleWorld world, const CrumpleEntity* entities, uint32_t count, CrumplePose* poses);
/// Writes the pose and velocity of each of `count` entities.
CrumpleStatus crumple_get_motions(CrumpleWorld world, const CrumpleEntity* entities, uint32_t count,
                                  CrumpleMotion* motions);
/// Writes the readings of each of `count` vehicles.
CrumpleStatus crumple_get_telemetry(CrumpleWorld world, const CrumpleEntity* vehicles, uint32_t count,
                                    CrumpleTelemetry* telemetry);
/// Writes the damage of each of `count` entities.
CrumpleStatus crumple_get_damage(CrumpleWorld world, const CrumpleEntity* entities, uint32_t count,
                                 CrumpleDamage* damage);
/// Lists the windows and lamps of a body and its parts.
CrumpleStatus crumple_get_panes(CrumpleWorld world, CrumpleEntity entity, CrumplePane* panes, uint32_t capacity,
                                uint32_t* count);

/// Lists the wheels, vehicle by vehicle and axle by axle, left before right.
CrumpleStatus crumple_get_wheels(CrumpleWorld world, const CrumpleEntity* vehicles, uint32_t vehicle_count,
                                 CrumpleWheel* wheels, uint32_t capacity, uint32_t* count);

/// Lists the events of the last `crumple_step` or `crumple_step_with_host`. Read those that a command causes with
/// `space3d.events`.
CrumpleStatus crumple_get_events(CrumpleWorld world, CrumpleEvent* events, uint32_t capacity, uint32_t* count);
/// Over the same time, lists the events that were reported before a rollback and have now failed to happen again.
CrumpleStatus crumple_get_withdrawn_events(CrumpleWorld world, CrumpleEvent* events, uint32_t capacity,
                                           uint32_t* count);

/// Lists the bodies that touched in the last step, sorted by entity.
CrumpleStatus crumple_get_contacts(CrumpleWorld world, CrumpleContact* contacts, uint32_t capacity, uint32_t* count);

/// One stage of the last step.
typedef struct CrumpleStage {
    uint32_t size;     ///< The sizeof this struct.
    uint32_t count;    ///< How many things it worked on.
    const char* name;  ///< Valid until the next call of `crumple_get_profile` for this world.
    float seconds;     ///< The time that it took. Zero until the command `space3d.set_profiling`.
    uint32_t reserved; ///< For later releases. Leave it zero.
} CrumpleStage;

/// Lists the stages of the last step, in their order.
CrumpleStatus crumple_get_profile(CrumpleWorld world, CrumpleStage* stages, uint32_t capacity, uint32_t* count);

// Prefabs. Making one takes the time and needs no world, so any thread may.

/// Loads a scene, or rigs a model. `rig` is NULL, or JSON as `space3d.instantiate` takes it under that name.
CrumpleStatus crumple_load_prefab(const char* path, const char* rig, CrumplePrefab* prefab);
/// Rigs triangles that the host holds. Each has three indices, counter-clockwise seen from outside.
CrumpleStatus crumple_rig_triangles(const CrumpleVec3* positions, uint32_t position_count, const uint32_t* indices,
                                    uint32_t index_count, const char* rig, CrumplePrefab* prefab);
/// Frees a prefab. Its instances stay.
CrumpleStatus crumple_destroy_prefab(CrumplePrefab prefab);
/// Places a prefab on the ground at `place`, and gives the entity that took the name. With NULL, a name is made up.
CrumpleStatus crumple_instantiate(CrumpleWorld world, CrumplePrefab prefab, const char* name, const CrumplePose* place,
                                  CrumpleEntity* entity);
/// Frees the models, colliders and meshes that no entity, snapshot or prefab uses any more.
CrumpleStatus crumple_unload_unused(CrumpleWorld world);

// Acting on one entity. Each is logged as its command is.

/// Removes an entity, its parts and the joints to it.
CrumpleStatus crumple_despawn(CrumpleWorld world, CrumpleEntity entity);
/// Sets the velocities, in m/s and rad/s, with NULL for zero. A vehicle's wheels and gear are set to match.
CrumpleStatus crumple_set_velocity(CrumpleWorld world, CrumpleEntity entity, const CrumpleVec3* linear,
                                   const CrumpleVec3* angular);
/// Applies an impulse in N s at a point in the world, or with NULL at the centre of mass.
CrumpleStatus crumple_apply_impulse(CrumpleWorld world, CrumpleEntity entity, const CrumpleVec3* impulse,
                                    const CrumpleVec3* point);
/// Adds a force in N to the next step alone, at a point in the world, or with NULL at the centre of mass.
CrumpleStatus crumple_apply_force(CrumpleWorld world, CrumpleEntity entity, const CrumpleVec3* force,
                                  const CrumpleVec3* point);
/// Adds a torque in N m, in world axes, to the next step alone.
CrumpleStatus crumple_apply_torque(CrumpleWorld world, CrumpleEntity entity, const CrumpleVec3* torque);
/// Moves an arcade car by `shift` in m, and adds `velocity` in m/s to its own. Either may be NULL.
CrumpleStatus crumple_nudge(CrumpleWorld world, CrumpleEntity car, const CrumpleVec3* shift,
                            const CrumpleVec3* velocity);
/// Puts a vehicle at rest at a pose, or with NULL upright where it is. With `repair` it is as new.
CrumpleStatus crumple_reset_vehicle(CrumpleWorld world, CrumpleEntity vehicle, const CrumplePose* pose,
                                    uint32_t repair);
/// Changes the layer and the mask of a Body or a Vehicle as it moves, and keeps its damage.
CrumpleStatus crumple_set_layers(CrumpleWorld world, CrumpleEntity entity, uint32_t layer, uint32_t collides_with);
/// Gives an entity a number of the host's own, within ±2⁵³. It is in the hash.
CrumpleStatus crumple_set_user_data(CrumpleWorld world, CrumpleEntity entity, int64_t user_data);
/// Writes that number for each of `count` entities.
CrumpleStatus crumple_get_user_data(CrumpleWorld world, const CrumpleEntity* entities, uint32_t count,
                                    int64_t* user_data);
/// Lists every entity that has a tag.
CrumpleStatus crumple_get_tagged(CrumpleWorld world, const char* tag, CrumpleEntity* entities, uint32_t capacity,
                                 uint32_t* count);

// Queries. They find bodies and arcade cars, and run on the world's threads.

/// What a query passes through. It never finds a sensor, or a body that collides with nothing.
typedef struct CrumpleFilter {
    uint32_t size;               ///< The sizeof this struct.
    uint32_t skipped_layers;     ///< One bit for each layer to leave out.
    const CrumpleEntity* ignore; ///< It passes through these and their parts.
    uint32_t ignore_count;       ///< Length of `ignore`.
    uint32_t reserved;           ///< For later releases. Leave it zero.
} CrumpleFilter;

/// A ray in the world.
typedef struct CrumpleRay {
    uint32_t size;         ///< The sizeof this struct.
    CrumpleVec3 origin;    ///< Start, in m.
    CrumpleVec3 direction; ///< The way that it points.
    float max_distance;    ///< Length in m.
} CrumpleRay;

/// The shapes of a query. A cylinder and a capsule lie along Y.
enum { CRUMPLE_SHAPE_BOX = 0, CRUMPLE_SHAPE_SPHERE = 1, CRUMPLE_SHAPE_CYLINDER = 2, CRUMPLE_SHAPE_CAPSULE = 3 };

/// A shape in the world, and for a cast the line that it moves along without turning.
typedef struct CrumpleShapeQuery {
    uint32_t size;            ///< The sizeof this struct.
    int32_t shape;            ///< A CRUMPLE_SHAPE_ constant.
    CrumpleVec3 half_extents; ///< Half the size of a box, in m.
    float radius;             ///< Of the others, in m.
    float half_height;        ///< Half the length of a cylinder, or of a capsule without its caps, in m.
    CrumplePose pose;         ///< Where it is, or starts.
    CrumpleVec3 direction;    ///< The way that it moves.
    float max_distance;       ///< How far it moves, in m.
} CrumpleShapeQuery;

/// The first thing that a ray or a moving shape meets.
typedef struct CrumpleHit {
    uint32_t size;        ///< The sizeof this struct.
    float distance;       ///< How far it went, in m.
    CrumpleEntity entity; ///< What it met. None for a miss.
    CrumpleEntity part;   ///< The attached part of `entity` there, if any.
    CrumpleVec3 point;    ///< Position in the world, in m.
    CrumpleVec3 normal;   ///< Unit normal of the surface there.
    int32_t surface;      ///< A CRUMPLE_SURFACE_ constant.
    int32_t triangle;     ///< Its index in a mesh, a height field or a model that is not dynamic. Otherwise -1.
} CrumpleHit;

/// An entity that one shape of a query overlaps.
typedef struct CrumpleOverlap {
    uint32_t size;        ///< The sizeof this struct.
    uint32_t shape;       ///< Index in the shapes.
    CrumpleEntity entity; ///< What it overlaps.
} CrumpleOverlap;

/// Writes one hit for each of `count` rays. Here and below, `filter` may be NULL.
CrumpleStatus crumple_raycasts(CrumpleWorld world, const CrumpleRay* rays, uint32_t count, const CrumpleFilter* filter,
                               CrumpleHit* hits);
/// Writes one hit for each of `count` moving shapes.
CrumpleStatus crumple_shape_casts(CrumpleWorld world, const CrumpleShapeQuery* casts, uint32_t count,
                                  const CrumpleFilter* filter, CrumpleHit* hits);
/// Lists what the shapes overlap, shape by shape.
CrumpleStatus crumple_overlaps(CrumpleWorld world, const CrumpleShapeQuery* shapes, uint32_t shape_count,
                               const CrumpleFilter* filter, CrumpleOverlap* overlaps, uint32_t capacity,
                               uint32_t* count);

// Drawing

/// A handle to a model. It is shared by all that look alike and never reused, so it can key a cache. It and its arrays
/// stay valid and unchanged for as long as each call of `crumple_get_drawables` lists it.
typedef uint64_t CrumpleModel;

/// One model at one place. An entity can have several: a car has its body and each of its wheels.
typedef struct CrumpleDrawable {
    uint32_t size;           ///< The sizeof this struct.
    uint32_t water;          ///< Whether it is the surface of the water, which has no entity.
    CrumpleEntity entity;    ///< The entity that it shows.
    CrumpleModel model;      ///< The model to draw.
    uint64_t deformed_id;    ///< Its mesh updates have the same. Zero while it has none. Never reused.
    CrumpleAffine transform; ///< From the model to the world. It may mirror.
    CrumpleColor tint;       ///< Multiplies the base colour of `tinted` materials.
    uint32_t scenery;        ///< Whether it is neither a moving body nor a part of one.
    uint32_t reserved;       ///< For later releases. Leave it zero.

    // With `gpu_lattices`, a bent body has these in place of mesh updates. crumple/view.hpp explains them. The arrays
    // are valid until the world is next changed or drawn.
    uint32_t nodes_x, nodes_y, nodes_z; ///< Nodes along each axis.
    uint32_t bent_mesh_count;           ///< Length of `bent_meshes`.
    const CrumpleVec3* node_rest;       ///< Where each node is at rest, in m, with X counting fastest.
    const CrumpleVec3* node_offsets;    ///< How far each has moved, in m. NULL for no lattice.
    const CrumpleVec2* node_wear;       ///< Of each, as in CrumpleMeshUpdate.
    const uint32_t* bent_meshes;        ///< The `mesh` of each CrumpleMesh that the lattice bends.
} CrumpleDrawable;

/// Which drawables to list, and how much work to do on their meshes.
typedef struct CrumpleDrawOptions {
    uint32_t size;                 ///< The sizeof this struct.
    uint32_t only_entities;        ///< Whether to list only `entities`. A part is an entity of its own.
    const CrumpleEntity* entities; ///< In the order in which to list them.
    uint32_t entity_count;         ///< Length of `entities`.
    uint32_t max_vertices;         ///< Unless 0: once so many have changed, the other bodies wait for the next call.
    uint32_t gpu_lattices;         ///< Whether to leave lattices for the renderer to apply.
    float lag; ///< How far back in the last step to show the world, from 0 for its end to 1 for its start.
} CrumpleDrawOptions;

/// Triangles of one material, at one place in a model.
typedef struct CrumpleMesh {
    uint32_t size;     ///< The sizeof this struct.
    uint32_t mesh;     ///< Names its vertices within the model. A mesh that has several places is listed for each.
    uint32_t material; ///< Index in the model's materials.
    uint32_t faceted;  ///< Its file gave no normals, and glTF asks for flat shading.
    uint32_t vertex_count, index_count; ///< Lengths of the arrays.
    const CrumpleVec3* positions;       ///< Vertex positions, in m.
    const CrumpleVec3* normals;         ///< Unit normals.
    const CrumpleVec4* tangents;        ///< Tangents, with the handedness in `w`. May be NULL.
    const CrumpleVec2* uvs;             ///< Texture coordinates. May be NULL.
    const CrumpleColor* colors;         ///< Vertex colours. May be NULL.
    const uint32_t* indices;            ///< Three for each triangle, counter-clockwise seen from outside.
    CrumpleAffine transform;            ///< From the mesh to the model.
    const CrumpleVec3* lattice_places;  ///< Where each vertex is among the nodes, in cells. NULL unless it deforms.
} CrumpleMesh;

/// Whether alpha is ignored, tested against a cutoff, or blended.
enum { CRUMPLE_ALPHA_OPAQUE = 0, CRUMPLE_ALPHA_MASK = 1, CRUMPLE_ALPHA_BLEND = 2 };

/// glTF's metallic-roughness material.
typedef struct CrumpleMaterial {
    uint32_t size;             ///< The sizeof this struct.
    int32_t alpha_mode;        ///< A CRUMPLE_ALPHA_ constant.
    const char* name;          ///< Its name in the file.
    CrumpleColor base_color;   ///< Multiplies the base colour texture.
    CrumpleVec3 emissive;      ///< Emitted light, in linear RGB.
    float metallic;            ///< From 0 to 1. It multiplies its channel of the texture.
    float roughness;           ///< From 0 to 1. It multiplies its channel of the texture.
    float normal_scale;        ///< Strength of the normal texture.
    float transmission;        ///< Fraction of light that passes through.
    float clearcoat;           ///< Strength of a clear coat, from 0 to 1.
    float clearcoat_roughness; ///< Its roughness, from 0 to 1.
    float alpha_cutoff;        ///< With CRUMPLE_ALPHA_MASK, lower alpha is not drawn.
    uint32_t double_sided;     ///< Whether back faces are drawn.
    uint32_t unlit;            ///< Whether it is drawn in its base colour, without lighting.
    uint32_t tinted;   ///< Whether an entity's `base_color` applies. False for the built-in car's glass and trim.
    uint32_t reserved; ///< For later releases. Leave it zero.
} CrumpleMaterial;

/// What a material uses a texture for.
enum {
    CRUMPLE_TEXTURE_BASE_COLOR = 0,
    CRUMPLE_TEXTURE_METALLIC_ROUGHNESS = 1,
    CRUMPLE_TEXTURE_NORMAL = 2,
    CRUMPLE_TEXTURE_OCCLUSION = 3,
    CRUMPLE_TEXTURE_EMISSIVE = 4
};

/// What a texture shows outside the coordinates 0 to 1.
enum { CRUMPLE_WRAP_REPEAT = 0, CRUMPLE_WRAP_CLAMP = 1, CRUMPLE_WRAP_MIRROR = 2 };

/// An image, and how a material samples it.
typedef struct CrumpleTexture {
    uint32_t size;          ///< The sizeof this struct.
    uint32_t material;      ///< Index of the material that uses it.
    int32_t use;            ///< A CRUMPLE_TEXTURE_ constant.
    uint32_t nearest;       ///< Magnify without filtering.
    uint32_t width, height; ///< Size in pixels.
    const uint8_t* pixels;  ///< Eight-bit RGBA, top row first. Textures of one image have the same pointer.
    int32_t wrap_u, wrap_v; ///< A CRUMPLE_WRAP_ constant for each coordinate.
    CrumpleVec2 scale;      ///< Scale of the coordinates. They are scaled, then rotated, then offset.
    float rotation;         ///< Rotation of the coordinates, in rad.
    CrumpleVec2 offset;     ///< Offset of the coordinates.
    uint32_t reserved;      ///< For later releases. Leave it zero.
} CrumpleTexture;

/// The present vertices of a dented mesh, to draw in place of the model's. A repaired mesh stays listed.
typedef struct CrumpleMeshUpdate {
    uint32_t size;        ///< The sizeof this struct.
    uint32_t mesh;        ///< The `mesh` of the CrumpleMesh that it replaces.
    uint64_t deformed_id; ///< The same as its drawable's.
    uint64_t version; ///< Grows by one with each change. A copy that is one version old needs only the changed range.
    uint32_t first_changed, changed_count; ///< The range of vertices that the last change touched.
    uint32_t vertex_count;                 ///< Length of the arrays.
    uint32_t drawable;                     ///< Its place in the list of drawables.
    const CrumpleVec3* positions;          ///< Vertex positions, in m.
    const CrumpleVec3* normals;            ///< Unit normals.
    const CrumpleVec4* tangents;           ///< Tangents. May be NULL.
    CrumpleBounds bounds;                  ///< Box around the positions.
    const CrumpleVec2* wear;               ///< How crumpled (`x`) and how scraped (`y`) the paint is, each from 0 to 1.
} CrumpleMeshUpdate;

/// Lists all that there is to draw. It brings dented meshes up to date, which changes no state.
CrumpleStatus crumple_get_drawables(CrumpleWorld world, CrumpleDrawable* drawables, uint32_t capacity, uint32_t* count);
/// Lists the dented meshes, and brings them up to date. The vertices are valid until the world is next changed.
CrumpleStatus crumple_get_mesh_updates(CrumpleWorld world, CrumpleMeshUpdate* updates, uint32_t capacity,
                                       uint32_t* count);
/// As `crumple_get_drawables`, but it leaves dented meshes as they are, and keeps the models that it does not list for
/// as long as the world has them.
CrumpleStatus crumple_select_drawables(CrumpleWorld world, const CrumpleDrawOptions* options,
                                       CrumpleDrawable* drawables, uint32_t capacity, uint32_t* count);
/// As `crumple_get_mesh_updates`, for the drawables of the same options. Call it first, so that they have their
/// `deformed_id`.
CrumpleStatus crumple_select_mesh_updates(CrumpleWorld world, const CrumpleDrawOptions* options,
                                          CrumpleMeshUpdate* updates, uint32_t capacity, uint32_t* count);

/// Lists a model's meshes.
CrumpleStatus crumple_get_meshes(CrumpleWorld world, CrumpleModel model, CrumpleMesh* meshes, uint32_t capacity,
                                 uint32_t* count);
/// Lists a model's materials.
CrumpleStatus crumple_get_materials(CrumpleWorld world, CrumpleModel model, CrumpleMaterial* materials,
                                    uint32_t capacity, uint32_t* count);
/// Lists the textures of all of a model's materials.
CrumpleStatus crumple_get_textures(CrumpleWorld world, CrumpleModel model, CrumpleTexture* textures, uint32_t capacity,
                                   uint32_t* count);

/// As `crumple_get_poses`, from `lag` of the way back through the last step.
CrumpleStatus crumple_get_lagged_poses(CrumpleWorld world, const CrumpleEntity* entities, uint32_t count, float lag,
                                       CrumplePose* poses);

/// What `crumple_get_debug_lines` draws. crumple/view.hpp gives the colours and the scales.
typedef struct CrumpleDebugOptions {
    uint32_t size;                                      ///< The sizeof this struct.
    uint32_t colliders, contacts, joints, tires, beams; ///< Whether to draw each.
    CrumpleVec3 center;                                 ///< It leaves out what is far from this point, in m.
    float radius;                                       ///< How far, in m. At zero it leaves out nothing.
    float lag;                                          ///< As in CrumpleDrawOptions.
} CrumpleDebugOptions;

/// A line in the world.
typedef struct CrumpleDebugLine {
    uint32_t size;        ///< The sizeof this struct.
    CrumpleVec3 from, to; ///< Its ends, in m.
    CrumpleColor color;   ///< Its colour.
} CrumpleDebugLine;

/// Lists lines that show what the simulation sees.
CrumpleStatus crumple_get_debug_lines(CrumpleWorld world, const CrumpleDebugOptions* options, CrumpleDebugLine* lines,
                                      uint32_t capacity, uint32_t* count);

// Games with physics of their own. docs/host-physics.md explains both ways, and crumple/host.hpp each field.

/// What the host calls one of its bodies.
typedef uint64_t CrumpleHostId;
/// A handle to a shape, a kind and a mass, which proxies of any world can share.
typedef uint64_t CrumpleBody;

/// A ray from a wheel's anchor down its suspension, in the world. It ends at the tread of the wheel at full droop.
typedef struct CrumpleGroundQuery {
    uint32_t size;         ///< The sizeof this struct.
    uint32_t wheel;        ///< Index in the telemetry's wheels.
    CrumpleEntity vehicle; ///< The wheel's vehicle. Its own chassis must not count as ground.
    CrumpleVec3 origin;    ///< Start of the ray, in m.
    CrumpleVec3 direction; ///< Direction of the ray.
    float max_distance;    ///< Length of the ray, in m.
    /// The wheel's size in m, for a host that sweeps a cylinder or a sphere. Such a host answers with the distance that
    /// it swept, plus `radius`.
    float radius, half_width;
    CrumpleVec3 axle; ///< Direction of the wheel's axle, in the world.
} CrumpleGroundQuery;

/// The host's answer to a CrumpleGroundQuery.
typedef struct CrumpleGroundHit {
    uint32_t size;        ///< The sizeof this struct.
    uint32_t hit;         ///< Whether the ray met the ground.
    CrumpleHostId body;   ///< Given back with the wheel's impulse, when `inverse_mass` is not zero.
    float distance;       ///< Distance along the ray, in m.
    CrumpleVec3 normal;   ///< The ground's unit normal, in the world.
    float friction;       ///< The ground's coefficient of friction.
    int32_t surface;      ///< A CRUMPLE_SURFACE_ constant.
    CrumpleVec3 velocity; ///< The ground's velocity at that point, in m/s.
    float inverse_mass;   ///< In 1/kg. Zero for ground that does not give way.
} CrumpleGroundHit;

/// Answers the wheels of all vehicles at once. Each hit starts as a miss, on level asphalt with a friction of 1.
typedef void (*CrumpleFindGround)(void* context, const CrumpleGroundQuery* queries, CrumpleGroundHit* hits,
                                  uint32_t count);

/// The host's part in one step.
typedef struct CrumpleHostStep {
    uint32_t size;                 ///< The sizeof this struct.
    uint32_t hosted_count;         ///< Length of `hosted`.
    const CrumpleEntity* hosted;   ///< Those that the host moves. They touch nothing in the world.
    CrumpleFindGround find_ground; ///< Answers the wheels. May be NULL.
    void* context;                 ///< For `find_ground`.
    uint32_t query_size, hit_size; ///< The sizeof the two structs that it takes.
} CrumpleHostStep;

/// An impulse for the host to apply to a body of its own, before its next step. It leaves out gravity.
typedef struct CrumpleHostImpulse {
    uint32_t size;       ///< The sizeof this struct.
    CrumpleVec3 point;   ///< Position in the world, in m.
    CrumpleHostId body;  ///< The body to push.
    CrumpleVec3 linear;  ///< Impulse at that point, in N s.
    CrumpleVec3 angular; ///< Further angular impulse, in N m s.
} CrumpleHostImpulse;

/// An impulse for the host to apply to a hosted entity, before its next step. It leaves out gravity.
typedef struct CrumpleHostedImpulse {
    uint32_t size;        ///< The sizeof this struct.
    uint32_t rebuilt;     ///< Whether this step changed its mass or colliders.
    CrumpleEntity entity; ///< The entity to push.
    CrumpleVec3 linear;   ///< Impulse at the centre of mass, in N s.
    CrumpleVec3 angular;  ///< Angular impulse, in N m s.
} CrumpleHostedImpulse;

/// A body of the host's that Crumple's can touch. It is the entity named `proxy:ID`.
typedef struct CrumpleProxy {
    uint32_t size;                ///< The sizeof this struct.
    CrumplePose pose;             ///< Pose of the origin.
    CrumpleHostId id;             ///< The host's id for it.
    CrumpleBody body;             ///< Its shape, kind and mass. May be null for an id that was in the list before.
    CrumpleVec3 linear_velocity;  ///< Velocity of the centre of mass, in m/s.
    CrumpleVec3 angular_velocity; ///< In rad/s, in world axes.
} CrumpleProxy;

/// What the host needs to move an entity with a rigid body of its own, in the entity's frame.
typedef struct CrumpleBuild {
    uint32_t size;                ///< The sizeof this struct.
    float mass;                   ///< Mass in kg.
    CrumpleVec3 center_of_mass;   ///< Centre of mass, in m.
    CrumpleVec3 inertia;          ///< Moments about the entity's axes through the centre of mass, in kg m².
    CrumpleVec3 inertia_products; ///< The tensor's xy, xz and yz, in kg m².
} CrumpleBuild;

/// One collider of an entity, as triangles in its frame.
typedef struct CrumpleCollider {
    uint32_t size;                      ///< The sizeof this struct.
    uint32_t vertex_count, index_count; ///< Lengths of the arrays.
    uint32_t reserved;                  ///< For later releases. Leave it zero.
    const CrumpleVec3* vertices;        ///< Positions in m.
    const uint32_t* indices;            ///< Three vertices for each triangle.
} CrumpleCollider;

/// One point at which the host's solver pushed a hosted entity in its last step.
typedef struct CrumpleHostContact {
    uint32_t size;        ///< The sizeof this struct.
    float impulse;        ///< Impulse along the normal, in N s.
    CrumpleEntity entity; ///< The hosted entity.
    CrumpleEntity other;  ///< What it touched, for events to name. None if that has no entity.
    CrumpleVec3 point;    ///< Position in the world, in m, as that step found it.
    CrumpleVec3 normal;   ///< Unit normal, pointing into the entity.
    float approach_speed; ///< In m/s before that step, if known. It lets a body be crushed between two others.
    uint32_t reserved;    ///< For later releases. Leave it zero.
} CrumpleHostContact;

/// One step, in place of `crumple_step`.
CrumpleStatus crumple_step_with_host(CrumpleWorld world, const CrumpleHostStep* step);
/// Lists that step's impulses on the host's ground and proxies.
CrumpleStatus crumple_get_host_impulses(CrumpleWorld world, CrumpleHostImpulse* impulses, uint32_t capacity,
                                        uint32_t* count);
/// Lists that step's impulses on the hosted entities, in the order in which they were given.
CrumpleStatus crumple_get_hosted_impulses(CrumpleWorld world, CrumpleHostedImpulse* impulses, uint32_t capacity,
                                          uint32_t* count);

/// Makes a body for proxies, from the JSON of a Body component.
CrumpleStatus crumple_create_body(const char* json, CrumpleBody* body);
/// Frees a body's handle.
CrumpleStatus crumple_destroy_body(CrumpleBody body);
/// A box for each moving body that is no proxy, around all that it can touch in the next step.
CrumpleStatus crumple_get_reach(CrumpleWorld world, CrumpleBounds* boxes, uint32_t capacity, uint32_t* count);
/// Makes these the world's proxies: it adds the new ones, moves the others and removes those that are left out.
CrumpleStatus crumple_set_proxies(CrumpleWorld world, const CrumpleProxy* proxies, uint32_t count);
/// The host's id for a proxy. CRUMPLE_E_COMPONENT for any other entity.
CrumpleStatus crumple_get_host_id(CrumpleWorld world, CrumpleEntity entity, CrumpleHostId* id);

/// An entity's present mass properties.
CrumpleStatus crumple_get_build(CrumpleWorld world, CrumpleEntity entity, CrumpleBuild* build);
/// Lists an entity's colliders. Their arrays are valid until the next call of this function for this world.
CrumpleStatus crumple_get_colliders(CrumpleWorld world, CrumpleEntity entity, CrumpleCollider* colliders,
                                    uint32_t capacity, uint32_t* count);
/// After the host's step: where it left the hosted entities, and what they touched.
CrumpleStatus crumple_follow(CrumpleWorld world, const CrumpleEntity* hosted, uint32_t count,
                             const CrumpleMotion* motions, const CrumpleHostContact* contacts, uint32_t contact_count);

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)

#endif

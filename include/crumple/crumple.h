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
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

// Errors

typedef int32_t CrumpleStatus;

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

/// Such as "E_RANGE".
const char* crumple_status_name(CrumpleStatus status);

/// Of the last call that failed on this thread, and valid until the next one does. The path names the argument or field
/// at fault, such as "components.Body.mass", and may be empty. The message gives the cause and any remedy.
const char* crumple_error_path(void);
const char* crumple_error_message(void);

/// Of the library that is loaded, such as "1.2.0".
const char* crumple_version(void);

// Geometry. These never grow, so they carry no size.

typedef struct CrumpleVec2 {
    float x, y;
} CrumpleVec2;

typedef struct CrumpleVec3 {
    float x, y, z;
} CrumpleVec3;

typedef struct CrumpleVec4 {
    float x, y, z, w;
} CrumpleVec4;

typedef struct CrumpleQuat {
    float x, y, z, w;
} CrumpleQuat;

typedef struct CrumplePose {
    CrumpleVec3 position;
    CrumpleQuat rotation;
} CrumplePose;

/// The images of the three axes and of the origin. It may mirror.
typedef struct CrumpleAffine {
    CrumpleVec3 x, y, z, origin;
} CrumpleAffine;

typedef struct CrumpleBounds {
    CrumpleVec3 min, max;
} CrumpleBounds;

/// Linear light, as in glTF.
typedef struct CrumpleColor {
    float r, g, b, a;
} CrumpleColor;

// Worlds

typedef uint64_t CrumpleWorld;
typedef uint64_t CrumpleEntity;   ///< Of one world, until it loads a scene. It is not the `id` in a command's reply.
typedef uint64_t CrumpleSnapshot; ///< A moment of a world, kept in memory. Any world can go back to it.

enum { CRUMPLE_SIMD_BEST = 0, CRUMPLE_SIMD_SCALAR = 1, CRUMPLE_SIMD_AVX2 = 2, CRUMPLE_SIMD_AVX512 = 3 };

typedef void (*CrumpleTask)(void* task_context);

/// Calls `task(task_context)` `count` times, on any threads, together or in turn, and returns when all have returned.
typedef void (*CrumpleRunTasks)(void* context, uint32_t count, CrumpleTask task, void* task_context);

/// None of it changes a result. Gravity, the tick rate and the rest are set by the command `space3d.configure`.
typedef struct CrumpleWorldOptions {
    uint32_t size;
    uint32_t threads; ///< Counting the caller's; zero is one. With `run_tasks`, how many tasks can run at once.
    int32_t simd;
    uint32_t keep_log;         ///< For `space3d.log`: commands, inputs and steps. Other typed calls are not logged.
    CrumpleRunTasks run_tasks; ///< The host's job system, in place of threads of the world's own.
    void* context;             ///< For `run_tasks`.
    const char* root;          ///< Commands name files from this folder, and can reach none outside it. May be NULL.
} CrumpleWorldOptions;

/// `options` may be NULL.
CrumpleStatus crumple_create_world(const CrumpleWorldOptions* options, CrumpleWorld* world);
CrumpleStatus crumple_destroy_world(CrumpleWorld world);

/// Runs a JSON command, or several that follow each other. `*replies` gets one line of JSON for each, valid until this
/// world's next command; `replies` may be NULL. A refusal does not stop the rest, and the status is that of the first.
CrumpleStatus crumple_command(CrumpleWorld world, const char* commands, const char** replies);

CrumpleStatus crumple_step(CrumpleWorld world, uint32_t frames);
CrumpleStatus crumple_get_frame(CrumpleWorld world, uint64_t* frame);
CrumpleStatus crumple_get_hash(CrumpleWorld world, uint64_t* hash);

CrumpleStatus crumple_find_entity(CrumpleWorld world, const char* name, CrumpleEntity* entity);
/// `*name` is valid until the next call of this function for this world.
CrumpleStatus crumple_get_name(CrumpleWorld world, CrumpleEntity entity, const char** name);
CrumpleStatus crumple_get_entities(CrumpleWorld world, CrumpleEntity* entities, uint32_t capacity, uint32_t* count);

CrumpleStatus crumple_create_snapshot(CrumpleSnapshot* snapshot);
CrumpleStatus crumple_destroy_snapshot(CrumpleSnapshot snapshot);
/// Reuses the snapshot's memory.
CrumpleStatus crumple_save(CrumpleWorld world, CrumpleSnapshot snapshot);
CrumpleStatus crumple_restore(CrumpleWorld world, CrumpleSnapshot snapshot);

// Each step. docs/commands.md gives the unit and the meaning of each field.

enum {
    CRUMPLE_SURFACE_ASPHALT = 0,
    CRUMPLE_SURFACE_CONCRETE = 1,
    CRUMPLE_SURFACE_GRASS = 2,
    CRUMPLE_SURFACE_DIRT = 3,
    CRUMPLE_SURFACE_SAND = 4,
    CRUMPLE_SURFACE_GRAVEL = 5,
    CRUMPLE_SURFACE_SNOW = 6,
    CRUMPLE_SURFACE_ICE = 7,
    CRUMPLE_SURFACE_WET = 8
};

/// Held until it is set again, apart from `shift` and `gear`, which act once.
typedef struct CrumpleInput {
    uint32_t size;
    float throttle; ///< Negative reverses, after braking to a stop.
    float brake;
    float steer; ///< Positive to the right.
    float handbrake;
    float clutch;
    int32_t shift; ///< +1 or -1.
    uint32_t has_gear;
    int32_t gear;    ///< -1 is reverse and 0 is neutral.
    uint32_t analog; ///< A stick and triggers are followed directly; keys are ramped.
} CrumpleInput;

typedef struct CrumpleMotion {
    uint32_t size;
    CrumplePose pose;
    CrumpleVec3 linear_velocity; ///< Of the centre of mass.
    CrumpleVec3 angular_velocity;
} CrumpleMotion;

typedef struct CrumpleTelemetry {
    uint32_t size;
    uint32_t wheel_count;
    CrumpleVec3 position;
    float heading, speed, forward_speed, speed_kmh;
    float rpm, rpm_norm;
    int32_t gear, gear_count;
    float clutch, throttle, brake, steer, steer_angle, steering_torque, handbrake;
    float engine_torque, engine_energy;
    uint32_t shifting, rev_limiter, abs_active, tcs_active, airborne;
    float skid, skid_mean;
    int32_t surface;
    float drift_angle, longitudinal_g, lateral_g, yaw_rate;
    float power_scale;
} CrumpleTelemetry;

typedef struct CrumpleWheel {
    uint32_t size;
    uint32_t in_contact;
    float load, slip_ratio, slip_angle, skid;
    int32_t surface;
    float compression, suspension_velocity;
    float rpm, steer_angle, spin_angle, radius;
    CrumpleVec3 position;     ///< Of the centre, in the world.
    CrumpleVec3 local_center; ///< The same, in the chassis frame.
    CrumpleVec3 contact_point, contact_normal;
    float longitudinal_force, lateral_force, aligning_moment;
} CrumpleWheel;

/// Health runs from 1 down to 0.
typedef struct CrumpleDamage {
    uint32_t size;
    float body, engine, power;
    float deepest_dent;
    uint32_t parts_detached;
} CrumpleDamage;

/// crumple/events.hpp says which fields each kind has.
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
    CRUMPLE_EVENT_BODY_UNSTABLE = 23
};

typedef struct CrumpleEvent {
    uint32_t size;
    int32_t kind; ///< Pass over one that you do not know: later releases add more.
    uint64_t frame;
    CrumpleEntity entity, other;
    CrumpleVec3 point;
    float speed, depth, force, body_health;
    uint32_t compartment;
    uint32_t repeated; ///< It was reported before a rollback, within three frames of this one.
    uint32_t reserved;
} CrumpleEvent;

/// These take or give one struct for each of `count` entities.
CrumpleStatus crumple_set_inputs(CrumpleWorld world, const CrumpleEntity* vehicles, uint32_t count,
                                 const CrumpleInput* inputs);
CrumpleStatus crumple_get_poses(CrumpleWorld world, const CrumpleEntity* entities, uint32_t count, CrumplePose* poses);
CrumpleStatus crumple_get_motions(CrumpleWorld world, const CrumpleEntity* entities, uint32_t count,
                                  CrumpleMotion* motions);
CrumpleStatus crumple_get_telemetry(CrumpleWorld world, const CrumpleEntity* vehicles, uint32_t count,
                                    CrumpleTelemetry* telemetry);
CrumpleStatus crumple_get_damage(CrumpleWorld world, const CrumpleEntity* entities, uint32_t count,
                                 CrumpleDamage* damage);

/// Vehicle by vehicle and axle by axle, left before right.
CrumpleStatus crumple_get_wheels(CrumpleWorld world, const CrumpleEntity* vehicles, uint32_t vehicle_count,
                                 CrumpleWheel* wheels, uint32_t capacity, uint32_t* count);

/// Those of the last `crumple_step` or `crumple_step_with_host`. What a command causes is read with `space3d.events`.
CrumpleStatus crumple_get_events(CrumpleWorld world, CrumpleEvent* events, uint32_t capacity, uint32_t* count);
/// In the same time: those that were reported before a rollback, and have now failed to happen again.
CrumpleStatus crumple_get_withdrawn_events(CrumpleWorld world, CrumpleEvent* events, uint32_t capacity,
                                           uint32_t* count);

// Drawing

/// Shared by all that look alike, and never reused, so it can key a cache. It and its arrays stay valid and unchanged
/// for as long as each call of `crumple_get_drawables` lists it.
typedef uint64_t CrumpleModel;

/// One model at one place. An entity can have several: a car has its body and each of its wheels.
typedef struct CrumpleDrawable {
    uint32_t size;
    uint32_t water; ///< It is the surface of the water, which has no entity.
    CrumpleEntity entity;
    CrumpleModel model;
    uint64_t deformed_id;    ///< Its mesh updates have the same. Zero while it has none. Never reused.
    CrumpleAffine transform; ///< From the model to the world.
    CrumpleColor tint;       ///< Multiplies the base colour of `tinted` materials.
    uint32_t scenery;        ///< It is neither a moving body nor a part of one.
    uint32_t reserved;
} CrumpleDrawable;

/// Triangles of one material, at one place in a model.
typedef struct CrumpleMesh {
    uint32_t size;
    uint32_t mesh; ///< Names its vertices within the model. A mesh that has several places is listed for each.
    uint32_t material;
    uint32_t faceted; ///< Its file gave no normals, and glTF asks for flat shading.
    uint32_t vertex_count, index_count;
    const CrumpleVec3* positions;
    const CrumpleVec3* normals;
    const CrumpleVec4* tangents; ///< This and the next two may be NULL.
    const CrumpleVec2* uvs;
    const CrumpleColor* colors;
    const uint32_t* indices; ///< Three for each triangle, counter-clockwise seen from outside.
    CrumpleAffine transform; ///< From the mesh to the model.
} CrumpleMesh;

enum { CRUMPLE_ALPHA_OPAQUE = 0, CRUMPLE_ALPHA_MASK = 1, CRUMPLE_ALPHA_BLEND = 2 };

/// glTF's metallic-roughness material.
typedef struct CrumpleMaterial {
    uint32_t size;
    int32_t alpha_mode;
    const char* name;
    CrumpleColor base_color;
    CrumpleVec3 emissive;
    float metallic, roughness, normal_scale, transmission, clearcoat, clearcoat_roughness, alpha_cutoff;
    uint32_t double_sided, unlit, tinted;
    uint32_t reserved;
} CrumpleMaterial;

enum {
    CRUMPLE_TEXTURE_BASE_COLOR = 0,
    CRUMPLE_TEXTURE_METALLIC_ROUGHNESS = 1,
    CRUMPLE_TEXTURE_NORMAL = 2,
    CRUMPLE_TEXTURE_OCCLUSION = 3,
    CRUMPLE_TEXTURE_EMISSIVE = 4
};

enum { CRUMPLE_WRAP_REPEAT = 0, CRUMPLE_WRAP_CLAMP = 1, CRUMPLE_WRAP_MIRROR = 2 };

typedef struct CrumpleTexture {
    uint32_t size;
    uint32_t material;
    int32_t use;      ///< A CRUMPLE_TEXTURE_ constant.
    uint32_t nearest; ///< Magnify without filtering.
    uint32_t width, height;
    const uint8_t* pixels; ///< Eight-bit RGBA, top row first. Textures of one image have the same pointer.
    int32_t wrap_u, wrap_v;
    CrumpleVec2 scale; ///< Coordinates are scaled, then rotated, then offset.
    float rotation;
    CrumpleVec2 offset;
    uint32_t reserved;
} CrumpleTexture;

/// The present vertices of a mesh that has been dented, in place of the model's. A repaired mesh stays listed.
typedef struct CrumpleMeshUpdate {
    uint32_t size;
    uint32_t mesh;
    uint64_t deformed_id;
    uint64_t version; ///< Grows by one with each change. A copy that is one version old needs only the changed range.
    uint32_t first_changed, changed_count;
    uint32_t vertex_count;
    uint32_t drawable; ///< Its place in the list of drawables.
    const CrumpleVec3* positions;
    const CrumpleVec3* normals;
    const CrumpleVec4* tangents; ///< May be NULL.
    CrumpleBounds bounds;
} CrumpleMeshUpdate;

/// Brings dented meshes up to date, which changes no state.
CrumpleStatus crumple_get_drawables(CrumpleWorld world, CrumpleDrawable* drawables, uint32_t capacity, uint32_t* count);
/// The same. The vertices are valid until the world is next changed.
CrumpleStatus crumple_get_mesh_updates(CrumpleWorld world, CrumpleMeshUpdate* updates, uint32_t capacity,
                                       uint32_t* count);

CrumpleStatus crumple_get_meshes(CrumpleWorld world, CrumpleModel model, CrumpleMesh* meshes, uint32_t capacity,
                                 uint32_t* count);
CrumpleStatus crumple_get_materials(CrumpleWorld world, CrumpleModel model, CrumpleMaterial* materials,
                                    uint32_t capacity, uint32_t* count);
CrumpleStatus crumple_get_textures(CrumpleWorld world, CrumpleModel model, CrumpleTexture* textures, uint32_t capacity,
                                   uint32_t* count);

// Games with physics of their own. docs/host-physics.md explains both ways, and crumple/host.hpp each field.

typedef uint64_t CrumpleHostId; ///< What the host calls one of its bodies.
typedef uint64_t CrumpleBody;   ///< A shape, a kind and a mass, which proxies of any world can share.

/// A ray from a wheel's anchor down its suspension, in the world. It ends at the tread of the wheel at full droop.
typedef struct CrumpleGroundQuery {
    uint32_t size;
    uint32_t wheel;
    CrumpleEntity vehicle; ///< Its own chassis is no ground.
    CrumpleVec3 origin, direction;
    float max_distance;
    float radius, half_width; ///< For a host that sweeps the wheel. It answers with that distance plus `radius`.
    CrumpleVec3 axle;
} CrumpleGroundQuery;

typedef struct CrumpleGroundHit {
    uint32_t size;
    uint32_t hit;
    CrumpleHostId body; ///< Given back with the wheel's impulse, when `inverse_mass` is not zero.
    float distance;
    CrumpleVec3 normal;
    float friction;
    int32_t surface;
    CrumpleVec3 velocity; ///< Of the ground at that point.
    float inverse_mass;   ///< Zero for ground that does not give way.
} CrumpleGroundHit;

/// Answers the wheels of all vehicles at once. Each hit starts as a miss, on level asphalt with a friction of 1.
typedef void (*CrumpleFindGround)(void* context, const CrumpleGroundQuery* queries, CrumpleGroundHit* hits,
                                  uint32_t count);

typedef struct CrumpleHostStep {
    uint32_t size;
    uint32_t hosted_count;
    const CrumpleEntity* hosted;   ///< Those that the host moves. They touch nothing in the world.
    CrumpleFindGround find_ground; ///< May be NULL.
    void* context;                 ///< For `find_ground`.
    uint32_t query_size, hit_size; ///< The sizeof the two structs that it takes.
} CrumpleHostStep;

/// For the host to apply before its next step. It leaves out gravity.
typedef struct CrumpleHostImpulse {
    uint32_t size;
    CrumpleVec3 point; ///< In the world.
    CrumpleHostId body;
    CrumpleVec3 linear, angular;
} CrumpleHostImpulse;

/// The same for a hosted entity, at its centre of mass.
typedef struct CrumpleHostedImpulse {
    uint32_t size;
    uint32_t rebuilt; ///< This step changed its build or its colliders.
    CrumpleEntity entity;
    CrumpleVec3 linear, angular;
} CrumpleHostedImpulse;

/// A body of the host's that Crumple's can touch. It is the entity named `proxy:ID`.
typedef struct CrumpleProxy {
    uint32_t size;
    CrumplePose pose;
    CrumpleHostId id;
    CrumpleBody body; ///< May be null for an id that was in the list before.
    CrumpleVec3 linear_velocity, angular_velocity;
} CrumpleProxy;

/// What the host needs to move an entity with a rigid body of its own, in the entity's frame.
typedef struct CrumpleBuild {
    uint32_t size;
    float mass;
    CrumpleVec3 center_of_mass;
    CrumpleVec3 inertia;
    CrumpleVec3 inertia_products; ///< The tensor's xy, xz and yz.
} CrumpleBuild;

typedef struct CrumpleCollider {
    uint32_t size;
    uint32_t vertex_count, index_count;
    uint32_t reserved;
    const CrumpleVec3* vertices;
    const uint32_t* indices;
} CrumpleCollider;

/// One point at which the host's solver pushed a hosted entity in its last step.
typedef struct CrumpleHostContact {
    uint32_t size;
    float impulse;
    CrumpleEntity entity, other; ///< `other` is for the events to name, and may be null.
    CrumpleVec3 point;
    CrumpleVec3 normal; ///< Into the entity.
    float approach_speed;
    uint32_t reserved;
} CrumpleHostContact;

/// One step, in place of `crumple_step`.
CrumpleStatus crumple_step_with_host(CrumpleWorld world, const CrumpleHostStep* step);
/// Of that step: on the ground and the proxies, and on the hosted entities in the order in which they were given.
CrumpleStatus crumple_get_host_impulses(CrumpleWorld world, CrumpleHostImpulse* impulses, uint32_t capacity,
                                        uint32_t* count);
CrumpleStatus crumple_get_hosted_impulses(CrumpleWorld world, CrumpleHostedImpulse* impulses, uint32_t capacity,
                                          uint32_t* count);

/// From the JSON of a Body component.
CrumpleStatus crumple_create_body(const char* json, CrumpleBody* body);
CrumpleStatus crumple_destroy_body(CrumpleBody body);
/// A box for each moving body that is no proxy, around all that it can touch in the next step.
CrumpleStatus crumple_get_reach(CrumpleWorld world, CrumpleBounds* boxes, uint32_t capacity, uint32_t* count);
/// Makes these the world's proxies: it adds the new ones, moves the others and removes those that are left out.
CrumpleStatus crumple_set_proxies(CrumpleWorld world, const CrumpleProxy* proxies, uint32_t count);
/// CRUMPLE_E_COMPONENT for an entity that is no proxy.
CrumpleStatus crumple_get_host_id(CrumpleWorld world, CrumpleEntity entity, CrumpleHostId* id);

CrumpleStatus crumple_get_build(CrumpleWorld world, CrumpleEntity entity, CrumpleBuild* build);
/// Their arrays are valid until the next call of this function for this world.
CrumpleStatus crumple_get_colliders(CrumpleWorld world, CrumpleEntity entity, CrumpleCollider* colliders,
                                    uint32_t capacity, uint32_t* count);
/// After the host's step: where it left the hosted entities, and what they touched.
CrumpleStatus crumple_follow(CrumpleWorld world, const CrumpleEntity* hosted, uint32_t count,
                             const CrumpleMotion* motions, const CrumpleHostContact* contacts, uint32_t contact_count);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)

#endif

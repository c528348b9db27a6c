// A world owns everything. Several can run side by side, each used by one thread at a time.
#pragma once

#include <crumple/components.hpp>
#include <crumple/driving.hpp>
#include <crumple/error.hpp>
#include <crumple/events.hpp>
#include <crumple/execution.hpp>
#include <crumple/export.hpp>
#include <crumple/vessel_orders.hpp>
#include <crumple/view.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace crumple {

class Prefab;

namespace world {
struct Access;
struct Simulation;
struct Saved;
} // namespace world

/// The settings of a world. Places in them are in its fixed frame, so they stay as they are when its origin moves.
struct WorldConfig {
    float tick_rate = 60;          ///< Steps in a simulated second, in Hz.
    Vec3 gravity{0, -9.80665f, 0}; ///< Acceleration of free fall, in m/s².
    bool sleeping = true;          ///< Whether bodies at rest stop being simulated.
    bool fast_collisions = true;   ///< Whether fast bodies are swept, so that they cannot pass through thin things.
    /// How many `on_impact` structures may be awake at once. The others are crushed as rigid bodies.
    std::uint32_t max_awake_structures = 32;
    /// Height of the water, in m. If unset, it is 0 when the world has waves or a boat. Otherwise there is no water.
    std::optional<float> water_level;
    float water_density = 1000; ///< In kg/m³. The sea's is 1025.
    Vec3 wind;                  ///< Velocity of the air around vessels, in m/s.
    std::vector<Wave> waves;    ///< Up to 16, which add up.
    /// Lowest corner of the world, in m. A body that leaves the bounds is stopped. A side at ±1e6 is that far from the
    /// origin, wherever the origin is.
    Vec3 bounds_min{-1e6f, -2e4f, -1e6f};
    Vec3 bounds_max{1e6f, 1e6f, 1e6f}; ///< Highest corner of the world, in m.
    /// The work that crashes may take as nodes and beams, in cars of the usual grid. Two bodies always get it.
    float structure_budget = 4;
    Vec3 current;                      ///< Velocity of the water, in m/s. It carries the waves along.
    std::vector<SurfaceKind> surfaces; ///< The game's own kinds of surface, and its changes to the built-in ones.
};

/// An entity's pose and motion, in the world.
struct EntityState {
    Vec3 position;              ///< Position of the origin, in m.
    Quat rotation;              ///< Rotation about the origin.
    Vec3 scale{1, 1, 1};        ///< Scale as it is drawn. Debris shrinks to nothing.
    Vec3 linear_velocity;       ///< Velocity of the centre of mass, in m/s.
    Vec3 angular_velocity;      ///< In rad/s, in world axes.
    float mass = 0;             ///< Mass in kg, with attached parts. Zero unless it is dynamic or a part.
    Vec3 center_of_mass;        ///< Position of the centre of mass, in m.
    bool sleeping = false;      ///< Whether it has a body that is asleep.
    bool debris = false;        ///< Whether it is a part or a wheel that has torn off.
    std::int64_t user_data = 0; ///< The host's own number.
};

/// The first thing that a ray or a moving shape meets.
struct RayHit {
    bool hit = false;                      ///< Whether it met anything.
    Entity entity;                         ///< What it met.
    float distance = 0;                    ///< How far it went, in m.
    Vec3 point;                            ///< Position in the world, in m.
    Vec3 normal;                           ///< Unit normal of the surface there.
    Surface surface = Surface::asphalt;    ///< What the collider is like to drive on.
    Entity part;                           ///< The attached part of `entity` there, if any.
    std::optional<std::uint32_t> triangle; ///< Its index, in a Mesh, a HeightField or a Model that is not dynamic.
};

/// A track that has been added to a world.
struct SpawnedTrack {
    Entity entity;         ///< It has the picture and the collider.
    Pose start;            ///< On the ground, facing along the longest open straight.
    std::vector<Vec3> lap; ///< Once round the road from there, or out and back, for a PathDriver. It may be empty.
};

/// A prefab that has been placed in a world.
struct Instance {
    Entity entity;                ///< The one that took the name: its first vehicle, or else its first entity.
    std::vector<Entity> entities; ///< All that were made, with that one first and the parts last.
};

/// One stage of the last step.
struct Stage {
    std::string name;        ///< Such as `vehicles`.
    float seconds = 0;       ///< The time that it took. Zero unless the world is profiling.
    std::uint32_t count = 0; ///< How many things it worked on. docs/games.md says which.
};

/// Puts a vehicle upright and at rest.
struct VehicleReset {
    std::optional<Vec3> position; ///< Position in m. If unset, on the ground under it.
    std::optional<Quat> rotation; ///< Its new rotation.
    std::optional<float> yaw; ///< Heading in rad about +Y, in place of `rotation`. With neither, it keeps its heading.
    bool repair = false;      ///< Whether to repair it too.
};

/// A moment of a world, kept in memory. Any world of this process can go back to it.
class Snapshot {
    friend class World;
    std::shared_ptr<world::Saved> saved_;
};

/// The result of opening a saved world.
struct Restored {
    /// Whether it will go on to the bit as the saved world did. If not, a model or Crumple has changed since.
    bool exact = false;
};

/// The first thing in which two worlds differ.
struct Difference {
    std::uint64_t frame = 0;        ///< The frame of the world that was asked.
    std::string entity;             ///< The entity's name. Empty for a field of the world as a whole.
    std::string field;              ///< Its path in a saved world, such as `vehicle.wheels[2].spin`.
    std::string value, other_value; ///< The field in each world, as text.
};

/// A simulation, and the owner of all that is in it.
class CRUMPLE_API World {
public:
    /// Makes an empty world.
    static Result<World> create(const WorldConfig& config = {}, const Execution& execution = {});
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    /// Its present settings.
    const WorldConfig& config() const;
    /// Replaces its settings.
    Status configure(const WorldConfig& config);

    /// The point of the world's fixed frame that all other positions are measured from, in m. It starts at zero.
    DVec3 origin() const;
    /// Puts the origin somewhere else, to keep positions small. Everything stays where it is in the fixed frame.
    Status move_origin(DVec3 origin);

    // Entities

    /// Adds an entity. Names are unique, and an empty one is made up.
    Result<Entity> spawn(std::string_view name, const Components& components);
    /// Removes an entity, its parts and the joints to it.
    Status despawn(Entity entity);
    /// Adds or replaces the components that `changed` has, and takes away the `removed` ones.
    Status set(Entity entity, const Components& changed, const std::vector<Component>& removed = {});
    /// Goes back to an empty world at frame 0 with its origin at zero, which hands out the same handles as a new one.
    void clear();
    /// Adds a copy of a prefab that stands on the ground at `place`. The names of its other entities start with `name`.
    Result<Instance> instantiate(const Prefab& prefab, std::string_view name, const Pose& place);
    /// Frees the models, colliders and meshes that no entity, snapshot or prefab uses any more.
    void unload_unused();
    /// Adds a model as fixed scenery with the surfaces of a `track`, and finds its road.
    Result<SpawnedTrack> spawn_track(std::string_view name, const std::string& path,
                                     const std::vector<MaterialSurface>& surfaces = {});
    /// Changes the layer and the mask of a Body or a Vehicle as it moves, and keeps its damage.
    Status set_layers(Entity entity, std::uint32_t layer, std::uint32_t collides_with);

    /// The entity with that name.
    Result<Entity> find(std::string_view name) const;
    /// The entity's name.
    Result<std::string> name(Entity entity) const;
    /// Every entity in the world.
    std::vector<Entity> entities() const;
    /// The entity's components, with defaults filled in. `transform` is the present pose or, for a part, its pose on
    /// its carrier.
    Result<Components> components(Entity entity) const;

    /// Gives the entity a number of the host's own within ±2⁵³, which `state` gives back. It is in the hash.
    Status set_user_data(Entity entity, std::int64_t user_data);
    /// Replaces the entity's tags.
    Status set_tags(Entity entity, const std::vector<std::string>& tags);
    /// The entity's tags.
    Result<std::vector<std::string>> tags(Entity entity) const;
    /// Every entity that has this tag.
    std::vector<Entity> tagged(std::string_view tag) const;

    // Motion

    /// The entity's pose and motion.
    Result<EntityState> state(Entity entity) const;
    /// Writes one pose for each entity, from `lag` of the way back through the last step.
    Status poses(std::span<const Entity> entities, std::span<Pose> poses, float lag = 0) const;
    /// Sets the velocities, in m/s and rad/s. A vehicle's wheels and gear are set to match.
    Status set_velocity(Entity entity, Vec3 linear, Vec3 angular = {});
    /// Applies an impulse in N s, at a point in the world or else at the centre of mass.
    Status apply_impulse(Entity entity, Vec3 impulse, std::optional<Vec3> point = {});
    /// Adds a force in N to the next step alone, at a point in the world or else at the centre of mass.
    Status apply_force(Entity entity, Vec3 force, std::optional<Vec3> point = {});
    /// Adds a torque in N m, in world axes, to the next step alone.
    Status apply_torque(Entity entity, Vec3 torque);
    /// Moves an arcade car by `shift` in m, and adds `velocity` in m/s to its own. It ignores their heights.
    Status nudge(Entity car, Vec3 shift, Vec3 velocity = {});

    // Queries. They find bodies and arcade cars.

    /// Finds the first thing along a ray. It passes through a body that it starts in.
    Result<RayHit> raycast(const Ray& ray, const QueryFilter& filter = {}) const;
    /// Writes one hit for each ray, on the world's threads.
    Status raycasts(std::span<const Ray> rays, std::span<RayHit> hits, const QueryFilter& filter = {}) const;
    /// Finds the first thing that a moving shape touches. What it starts in is at a distance of zero.
    Result<RayHit> shape_cast(const ShapeCast& cast, const QueryFilter& filter = {}) const;
    /// Writes one hit for each cast, on the world's threads.
    Status shape_casts(std::span<const ShapeCast> casts, std::span<RayHit> hits, const QueryFilter& filter = {}) const;
    /// Finds all that a convex shape in the world, or a compound of them, overlaps.
    Result<std::vector<Entity>> overlap(const PlacedShape& shape, const QueryFilter& filter = {}) const;
    /// Writes one list for each shape, on the world's threads.
    Status overlaps(std::span<const PlacedShape> shapes, std::span<std::vector<Entity>> entities,
                    const QueryFilter& filter = {}) const;

    // Joints. `index` is one in the entity's list of joints, or `single_joint` for its Joint.

    /// Changes a joint's motor, limits, length or strength as it works. Its kind, its other body, its anchors and its
    /// axis have to stay as they are.
    Status tune_joint(Entity entity, const Joint& joint, std::int32_t index = single_joint);
    /// A joint's position, load and bend.
    Result<JointState> joint_state(Entity entity, std::int32_t index = single_joint) const;

    // Time

    /// Advances by `frames` steps of 1 / `tick_rate` seconds each.
    Status step(std::uint32_t frames = 1);
    /// The number of steps so far.
    std::uint64_t frame() const;
    /// The events since the last call to `step` or `clear_events` began, by frame and then in a repeatable order.
    std::span<const Event> events() const;
    /// Over the same time, the events that were reported before a rollback and have now failed to happen again.
    std::span<const Event> withdrawn_events() const;
    /// Empties both lists of events.
    void clear_events();
    /// The contacts of the last frame, sorted by entity.
    std::span<const Contact> contacts();
    /// Starts or stops timing the stages of each step. No result depends on it.
    void set_profiling(bool enabled);
    /// The stages of the last step, in their order.
    std::vector<Stage> profile() const;

    // Vehicles. All but `tune` also take an arcade car.

    /// Sets a vehicle's controls.
    Status set_input(Entity vehicle, const VehicleInput& input);
    /// Sets the controls of several vehicles, with one input for each.
    Status set_inputs(std::span<const Entity> vehicles, std::span<const VehicleInput> inputs);
    /// Sets the controls of every CarDrive that is `keyboard_controlled` and has no PathDriver.
    Status set_keyboard_input(const VehicleInput& input);
    /// A vehicle's present controls.
    Result<VehicleInput> input(Entity vehicle) const;
    /// A vehicle's readings after the last step.
    Result<Telemetry> telemetry(Entity vehicle) const;
    /// The readings of several vehicles. It reuses the memory of `telemetry`.
    Status telemetry(std::span<const Entity> vehicles, std::span<Telemetry> telemetry) const;
    /// Changes a vehicle as it drives. Its wheels, its chassis and its mass have to stay as they are.
    Status tune(Entity vehicle, const VehicleDesc& desc);
    /// Puts a vehicle upright and at rest.
    Status reset(Entity vehicle, const VehicleReset& reset = {});

    // Vessels

    /// Gives a vessel an order.
    Status order(Entity vessel, const VesselOrder& order);
    /// A vessel's present state and readings.
    Result<VesselInfo> vessel_info(Entity vessel) const;
    /// The righting arm in m at each heel in rad, with the trim held level.
    Result<std::vector<float>> righting_arms(Entity vessel, std::span<const float> heels) const;
    /// Steady sailing in flat water at each angle in rad to a true wind in m/s, with the heading held and the sails
    /// trimmed.
    Result<std::vector<PolarPoint>> sail_polar(Entity vessel, float wind_speed, std::span<const float> angles) const;
    /// Replaces the level and the waves with the host's own sea, until it is given an empty function. No snapshot or
    /// hash covers it.
    void set_water_surface(WaterSurface surface);
    /// Adds the host's own flow to that of the current and the waves, until it is given an empty function. No snapshot
    /// or hash covers it.
    void set_water_velocity(WaterVelocity velocity);
    /// The height of the water over a position, both in m.
    Result<float> water_height(float x, float z) const;
    /// The velocity of the water in m/s, at a position in m. Above the surface it is that of the surface.
    Result<Vec3> water_velocity(Vec3 position) const;

    // Damage

    /// The damage that an entity has taken.
    Result<DamageState> damage(Entity entity) const;
    /// The windows and lamps of a body and its parts.
    Result<std::vector<Pane>> panes(Entity entity) const;
    /// Damages an entity without pushing it.
    Status hit(Entity entity, const Hit& hit);
    /// Tears a part off its carrier.
    Status detach(Entity part);
    /// Undoes an entity's damage.
    Status repair(Entity entity);

    // Structures

    /// The state of an entity's SoftBody.
    Result<StructureState> structure(Entity entity) const;
    /// The nodes of a SoftBody or a Deformation. A mesh follows them by trilinear weights.
    Result<NodeGrid> node_grid(Entity entity) const;
    /// Writes the entity's mesh as a GLB file, skinned to that grid with four joints for each vertex.
    Status save_skin(Entity entity, const std::filesystem::path& path) const;

    // Pictures

    /// All that there is to draw, valid until the next call that is not const. It brings dented meshes up to date,
    /// which changes no state.
    std::span<const Drawable> drawables(const DrawOptions& options = {});
    /// The same for these entities alone, in this order. A part is an entity of its own.
    Result<std::span<const Drawable>> drawables(std::span<const Entity> entities, const DrawOptions& options = {});
    /// Lines that show what the simulation sees, valid until the next call that is not const.
    Result<std::span<const DebugLine>> debug_lines(const DebugOptions& options);

    // Repeatability

    /// A hash of the whole state. It is the same on any thread count and instruction set.
    std::uint64_t hash() const;
    /// Takes a snapshot, and reuses the memory of `snapshot`.
    void save(Snapshot& snapshot) const;
    /// Goes back to a snapshot.
    Status restore(const Snapshot& snapshot);
    /// The first difference from another world. Nothing when the hashes are equal.
    std::optional<Difference> difference(const World& other) const;

    // Saved worlds, which any process and any later release can restore. Models are named, not copied.

    /// Writes the world to a file.
    Status save_file(const std::filesystem::path& path) const;
    /// Replaces the world with the one in a file.
    Result<Restored> restore_file(const std::filesystem::path& path);
    /// As `save_file`, into memory. Models are named relative to `folder`.
    Result<std::vector<std::byte>> save_bytes(const std::filesystem::path& folder = {}) const;
    /// As `restore_file`, from memory. Models are found relative to `folder`.
    Result<Restored> restore_bytes(std::span<const std::byte> bytes, const std::filesystem::path& folder = {});

private:
    friend struct world::Access;
    explicit World(std::unique_ptr<world::Simulation> simulation);
    std::unique_ptr<world::Simulation> simulation_;
};

} // namespace crumple

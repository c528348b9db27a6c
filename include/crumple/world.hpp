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

namespace world {
struct Access;
struct Simulation;
struct Saved;
} // namespace world

struct WorldConfig {
    float tick_rate = 60;
    Vec3 gravity{0, -9.80665f, 0};
    bool sleeping = true;
    bool fast_collisions = true;
    std::uint32_t max_awake_structures = 32; ///< Further crashes dent a lattice.
    std::optional<float> water_level;        ///< Unset, it is 0 in a world with waves or a boat, and any other is dry.
    float water_density = 1000;
    Vec3 wind;
    std::vector<Wave> waves;
    Vec3 bounds_min{-1e6f, -2e4f, -1e6f}; ///< What leaves the bounds is stopped.
    Vec3 bounds_max{1e6f, 1e6f, 1e6f};
};

struct EntityState {
    Vec3 position;
    Quat rotation;
    Vec3 scale{1, 1, 1};  ///< As it is drawn. Debris shrinks to nothing.
    Vec3 linear_velocity; ///< Of the centre of mass.
    Vec3 angular_velocity;
    float mass = 0;      ///< With the parts that are still on. Zero unless it is dynamic or a part.
    Vec3 center_of_mass; ///< In the world.
    bool sleeping = false;
    bool debris = false; ///< It is a part or a wheel that has torn off.
};

struct RayHit {
    bool hit = false;
    Entity entity;
    float distance = 0;
    Vec3 point;
    Vec3 normal;
    Surface surface = Surface::asphalt;
};

/// Puts a vehicle upright and at rest.
struct VehicleReset {
    std::optional<Vec3> position; ///< Unset, on the ground under it.
    std::optional<Quat> rotation;
    std::optional<float> yaw; ///< About +Y, in place of `rotation`. With neither, it keeps its heading.
    bool repair = false;
};

/// A moment of a world, kept in memory. Any world of this process can go back to it.
class Snapshot {
    friend class World;
    std::shared_ptr<world::Saved> saved_;
};

struct Restored {
    /// Whether it will go on to the bit as the saved world did. If not, a model, Jolt or Crumple has changed since.
    bool exact = false;
};

/// The first thing in which two worlds differ.
struct Difference {
    std::uint64_t frame = 0;
    std::string entity; ///< Its name. Empty for a field of the world as a whole.
    std::string field;  ///< Its path in a saved world, such as `vehicle.wheels[2].spin`.
    std::string value, other_value;
};

class CRUMPLE_API World {
public:
    static Result<World> create(const WorldConfig& config = {}, const Execution& execution = {});
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    const WorldConfig& config() const;
    Status configure(const WorldConfig& config);

    // Entities

    /// Names are unique. An empty one is made up.
    Result<Entity> spawn(std::string_view name, const Components& components);
    /// Its parts go with it, and joints to it are removed.
    Status despawn(Entity entity);
    /// Adds or replaces the components that `changed` has, and takes away the `removed` ones.
    Status set(Entity entity, const Components& changed, const std::vector<Component>& removed = {});
    /// Goes back to an empty world at frame 0, which hands out the same handles as a new one.
    void clear();

    Result<Entity> find(std::string_view name) const;
    Result<std::string> name(Entity entity) const;
    std::vector<Entity> entities() const;
    /// With defaults filled in. `transform` is the present pose or, for a part, its place on its carrier.
    Result<Components> components(Entity entity) const;

    // Motion

    Result<EntityState> state(Entity entity) const;
    Status poses(std::span<const Entity> entities, std::span<Pose> poses) const;
    /// A vehicle's wheels and gear are set to match.
    Status set_velocity(Entity entity, Vec3 linear, Vec3 angular = {});
    /// At a point in the world, or else at the centre of mass.
    Status apply_impulse(Entity entity, Vec3 impulse, std::optional<Vec3> point = {});
    Result<RayHit> raycast(const Ray& ray) const;

    // Time

    Status step(std::uint32_t frames = 1);
    std::uint64_t frame() const;
    /// Since the last call to `step` or `clear_events` began, by frame and then in a repeatable order.
    std::span<const Event> events() const;
    /// In the same time: those that were reported before a rollback, and have now failed to happen again.
    std::span<const Event> withdrawn_events() const;
    void clear_events();
    /// Those of the last frame, sorted by entity.
    std::span<const Contact> contacts();

    // Vehicles. All but `tune` also take an arcade car.

    Status set_input(Entity vehicle, const VehicleInput& input);
    Status set_inputs(std::span<const Entity> vehicles, std::span<const VehicleInput> inputs);
    /// For every CarDrive that is `keyboard_controlled` and has no PathDriver.
    Status set_keyboard_input(const VehicleInput& input);
    Result<VehicleInput> input(Entity vehicle) const;
    Result<Telemetry> telemetry(Entity vehicle) const;
    /// Reuses the memory of `telemetry`.
    Status telemetry(std::span<const Entity> vehicles, std::span<Telemetry> telemetry) const;
    /// Changes a vehicle as it drives. Its wheels, its chassis and its mass have to stay as they are.
    Status tune(Entity vehicle, const VehicleDesc& desc);
    Status reset(Entity vehicle, const VehicleReset& reset = {});

    // Vessels

    Status order(Entity vessel, const VesselOrder& order);
    Result<VesselInfo> vessel_info(Entity vessel) const;
    /// The lever that turns it upright at each heel, with the trim held level.
    Result<std::vector<float>> righting_arms(Entity vessel, std::span<const float> heels) const;
    /// How it sails in flat water at each angle to the true wind, with its heading held and its sails trimmed.
    Result<std::vector<PolarPoint>> sail_polar(Entity vessel, float wind_speed, std::span<const float> angles) const;
    /// Takes the place of the level and the waves, until it is given an empty one. No snapshot or hash covers it.
    void set_water_surface(WaterSurface surface);
    Result<float> water_height(float x, float z) const;

    // Damage

    Result<DamageState> damage(Entity entity) const;
    Status hit(Entity entity, const Hit& hit);
    Status detach(Entity part);
    Status repair(Entity entity);

    // Structures

    Result<StructureState> structure(Entity entity) const;
    /// Of a SoftBody or a Deformation. A mesh follows it by trilinear weights.
    Result<NodeGrid> node_grid(Entity entity) const;
    /// Writes the entity's mesh as a GLB file, skinned to that grid with four joints for each vertex.
    Status save_skin(Entity entity, const std::filesystem::path& path) const;

    // Pictures

    /// Brings dented meshes up to date, which changes no state. Valid until the next call that is not const.
    std::span<const Drawable> drawables();

    // Repeatability

    std::uint64_t hash() const;
    /// Reuses the memory of `snapshot`.
    void save(Snapshot& snapshot) const;
    Status restore(const Snapshot& snapshot);
    /// Nothing when the hashes are equal.
    std::optional<Difference> difference(const World& other) const;

    // Saved worlds, which any process and any later release can restore. Models are named, not copied.

    Status save_file(const std::filesystem::path& path) const;
    Result<Restored> restore_file(const std::filesystem::path& path);
    /// The same without a file. Models are named relative to `folder`.
    Result<std::vector<std::byte>> save_bytes(const std::filesystem::path& folder = {}) const;
    Result<Restored> restore_bytes(std::span<const std::byte> bytes, const std::filesystem::path& folder = {});

private:
    friend struct world::Access;
    explicit World(std::unique_ptr<world::Simulation> simulation);
    std::unique_ptr<world::Simulation> simulation_;
};

} // namespace crumple

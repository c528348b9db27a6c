// A world as plain values with field tables, which is how it is saved, compared and sent. Their names are a file
// format: docs/saved-worlds.md says how one may change.
#pragma once

#include "world/fields.hpp"
#include "world/simulation.hpp"

namespace crumple::world {

struct StoredScars {
    std::optional<DamageState> damage;
    std::optional<deform::LatticeData> lattice;
    std::optional<soft::Wreck> wreck;
};

/// Its shapes follow from the entity's description, its lattice and its parts. The rest is as it was last fitted.
struct StoredBody {
    physics::BodyProgress progress;
    MassProperties mass;
    bool bent = false;
    std::vector<Pose> colliders;
    std::optional<Index> ignored;
};

/// Only the first lane counts.
struct StoredVehicle {
    vehicle::CarState car;
    std::vector<vehicle::WheelState> wheels;
};

struct StoredBeams {
    std::vector<float> rest, length, limit, whole;
};

struct StoredStructure {
    MassProperties mass;
    Vec3 origin;
    std::vector<Vec3> position, velocity;
    std::array<StoredBeams, soft::direction_count> beams;
    Pose frame;
    double plastic = 0, damped = 0;
    deform::LatticeData shape;
    Pose shown;
    float quiet_for = 0;
    std::vector<PulseSample> pulse;
    std::vector<Index> touching;
};

struct StoredBoat {
    float mass = 0;
    vessel::State state;
};

/// Where an entity is kept, and so in which order it is visited. No hash covers this.
struct Seating {
    std::optional<vehicle::Slot> vehicle;
    std::uint32_t arcade = 0, debris = 0;
    std::uint32_t news = 0;
};

/// One for each index, also for a free one. Causes come before their effects, for the sake of `World::difference`.
struct StoredEntity {
    std::uint32_t generation = 0;
    std::string name;
    std::optional<Components> components;
    std::uint64_t content = 0;
    std::optional<std::uint32_t> lost_wheel;
    std::optional<std::int64_t> replica; ///< Its scars' lead.

    std::optional<driver::State> driver;
    std::optional<StoredVehicle> vehicle;
    std::optional<arcade::Car> arcade;
    std::optional<StoredBoat> vessel;
    std::optional<float> swamped;
    std::optional<StoredStructure> structure;
    std::optional<StoredBody> body;
    Pose pose;
    std::optional<physics::JointDef> joint;

    std::vector<damage::Episode> hits;
    StoredScars scars;
    double next_yield = 0;
    std::optional<Mount> mount;
    std::vector<Entity> lost_wheels;
    std::optional<Debris> debris;
    Seating seating;
};

/// What belongs to no entity.
struct StoredWorld {
    WorldConfig config;
    std::uint64_t frame = 0;
    double time = 0;
    std::vector<std::array<Index, 2>> touching;
};

StoredScars stored(const Scars& scars);
StoredEntity stored(const Simulation& sim, Index index);
StoredWorld stored(const State& state);

/// Refuses scars that do not fit the record. A part's are a copy of its carrier's, and need not fit anything.
Result<Scars> scars_from(const StoredScars& scars, const Record& record);

} // namespace crumple::world

namespace crumple {

const Type& describe(Tag<Pose>);
const Type& describe(Tag<world::PartPhase>);
const Type& describe(Tag<world::StoredScars>);
const Type& describe(Tag<world::StoredEntity>);
const Type& describe(Tag<world::StoredWorld>);

} // namespace crumple

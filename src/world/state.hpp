// Everything about a world that a later step depends on, apart from its rigid bodies. It is a value: a copy of it is a
// snapshot, and hash.cpp visits all of it.
#pragma once

#include "core/copy_on_write.hpp"
#include "damage/episodes.hpp"
#include "deform/lattice.hpp"
#include "driver/driver.hpp"
#include "soft/awake.hpp"
#include "vehicle/fleet.hpp"
#include "vessel/state.hpp"
#include "world/record.hpp"

#include <crumple/world.hpp>

#include <map>
#include <set>

namespace crumple::world {

/// An entity's index. It is also the id of its rigid body and of its joint.
using Index = std::uint32_t;

/// What hits have done to a body. A part that leaves keeps a copy, since it takes its dents with it.
struct Scars {
    std::shared_ptr<const DamageState> damage;
    std::optional<deform::Lattice> lattice; ///< Also the shape of a structure, once it has been hit.
    std::shared_ptr<const soft::Wreck> wreck;
    std::int64_t lead = 0; ///< On a replica: the frames by which its owner's world, which dated the hits, is ahead.
};

enum class PartPhase : std::uint32_t { attached, swinging, debris, gone };

struct Mount {
    Index carrier = 0;
    Pose rest; ///< In the carrier's frame.
    PartPhase phase = PartPhase::attached;
    float load = 0; ///< N s, from all hits so far.
};

struct Object {
    std::uint32_t generation = 0;
    RecordPtr record; ///< Null while the index is free.
    Pose pose;        ///< Of an entity that has no body and is no part, and of a part that is gone.

    std::optional<vehicle::Slot> vehicle;
    std::optional<physics::JointDef> joint;
    Scars scars;
    double next_yield = 0; ///< s. The lattice takes no blow before this time.

    std::optional<Mount> mount;
    std::vector<Index> parts;        ///< Those that it carries, or did, in order.
    std::vector<Entity> lost_wheels; ///< Some may have expired.
    bool is_replica = false;         ///< Its damage comes from its owner alone.
};

/// A part or a wheel that has torn off.
struct Debris {
    Index index = 0;
    Entity source;
    float lifetime = 0, fade = 0;
    std::uint32_t solid = 0; ///< Whether it collides with its source yet.
    double born = 0;
};

struct Driver {
    Index index = 0;
    driver::State state;
};

/// A body with a SoftBody, and what each step asks of its record.
struct Structured {
    Index index = 0;
    float yield_speed = 0;
    bool stays_soft = false;
};

/// A vessel of any kind.
struct Boat {
    Index index = 0;
    float mass = 0; ///< kg, in the last step.
    vessel::DesignPtr design;
    vessel::State state;
};

struct Registry {
    std::vector<Object> objects;
    std::set<Index> vacant;
    std::vector<Index> jointed; ///< Those that have a Joint, in order.
};

struct State {
    WorldConfig config;
    std::uint64_t frame = 0;
    double time = 0; ///< s
    CopyOnWrite<Registry> registry;
    CopyOnWrite<std::map<std::string, Index, std::less<>>> names;
    vehicle::Fleet fleet;
    arcade::Traffic traffic;
    damage::Episodes episodes;
    std::vector<Debris> debris;
    std::vector<Driver> drivers; ///< In order of index, as are the next two.
    CopyOnWrite<std::vector<Structured>> structured;
    std::vector<soft::Awake> awake;
    std::vector<Boat> boats;        ///< In order of index.
    std::map<Index, float> swamped; ///< The share of its air that each wet car has lost.
};

void hash(const Scars& scars, Hasher& hasher);
std::uint64_t hash(const State& state, const physics::Scene& scene);

} // namespace crumple::world

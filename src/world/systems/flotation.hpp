// Buoyancy and drag for the dynamic bodies that are neither vessels nor cars.
#pragma once

#include "models/vessel/floater.hpp"
#include "world/systems/part_store.hpp"
#include "world/systems/vessels.hpp"

#include <map>

namespace crumple::world {

struct FlotationStore {
    /// For each body that the water can reach: its velocity as the water left it in its last step.
    SparseMap<vessel::Twist> velocities;

    static StateTable table();
};

/// The shape by which each body floats: its own undented one, with the parts that are on it. A shape is prepared when
/// it first comes near the water.
class Displacers {
public:
    /// Null for a body that has forces of its own, or that is a host's.
    const vessel::Displacer* of(Index index, const Registry& entities, const PartStore& parts);

private:
    struct Entry {
        DefPtr def; ///< Set while the shape follows from this alone.
        std::shared_ptr<const vessel::Displacer> shape;
    };

    std::vector<Entry> entries_;
    std::map<std::uint64_t, std::shared_ptr<const vessel::Displacer>> shapes_;
    std::size_t trim_at_ = 0;
};

struct Flotation {
    FlotationStore& store;
    const Globals& globals;
    const Registry& entities;
    const PartStore& parts;
    const Vessels& vessels;
    physics::Scene& scene;
    Jobs& jobs;
    Displacers displacers;
    std::vector<Index> low, near_water, awake, sleepers;
    std::vector<const vessel::Displacer*> shapes; ///< Of `near_water`.
    std::vector<vessel::Floater> floaters;        ///< Of `awake`.

    /// Call it after setting the motion directly, so that the jump is not taken for an outside force.
    void forget_last_step(Index index) { store.velocities.erase(index); }
    void step();
    /// Gives the bodies that have been woken since `step` their forces after all.
    void catch_up();

private:
    void find_near_water(const vessel::Sea& sea);
    void relist();
    void add_floater(Index index, const vessel::Displacer* shape, vessel::Twist& velocity);
    void push_floaters(const vessel::Surroundings& around);
};

} // namespace crumple::world

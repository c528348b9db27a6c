// Water at rest, outside a hull and inside it.
#pragma once

#include "models/vessel/immersion.hpp"
#include "models/vessel/state.hpp"

namespace crumple::vessel {

/// A volume of water with a flat surface, in the vessel's frame.
struct Pool {
    Vec3 up;
    float level = 0; ///< Along `up`.
    Vec3 center;
    float inertia = 0; ///< m⁴, of its surface about the fore-and-aft axis.

    float depth(Vec3 at) const { return std::max(0.0f, level - dot(up, at)); }
};

/// The water in each compartment, with its surface square to `up` unless it is `sloshing`.
void find_pools(const Design& design, const State& state, Vec3 up, bool sloshing, Simd simd, std::vector<Pool>& pools);

/// The vessel with the water in its tanks and in those pools.
MassProperties loaded(const Design& design, const State& state, std::span<const Pool> pools, float density);
/// The same, with all the water at rest.
MassProperties loaded(const Design& design, const State& state, Vec3 up, const Surroundings& surroundings);

Stability stability(const Design& design, const State& state, const Surroundings& surroundings);

Result<std::vector<float>> righting_arms(const Design& design, const State& state, const Surroundings& surroundings,
                                         std::span<const float> heels);

} // namespace crumple::vessel

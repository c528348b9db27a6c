#include "models/vessel/hydrostatics.hpp"

#include "core/elementary.hpp"
#include "core/error.hpp"

namespace crumple::vessel {
namespace {

/// The plane that cuts `volume` off a hull scaled by `size`, by Newton's method with bisection as a fallback.
Pool pool_in(const Hull& hull, Vec3 size, Vec3 up, float volume, Simd simd) {
    constexpr int max_rounds = 30;
    const Vec3 ahead = normalized(cross(cross(up, {0, 0, 1}), up), perpendicular(up));
    const Mat3 from_level{cross(up, ahead), up, ahead};
    const Mat3 axes = transposed(from_level) * diagonal(size);
    const Affine to_level{axes.x, axes.y, axes.z};
    const Bounds box = to_level * hull.bounds;
    const float full = hull.volume() * size.x * size.y * size.z;
    if (volume <= 0 || volume >= full) {
        return {up, volume <= 0 ? box.min.y : box.max.y, scaled(size, hull.solid.center)};
    }
    float low = box.min.y;
    float high = box.max.y;
    float level = mix(low, high, volume / full);
    for (int round = 1;; ++round) {
        const Immersion wet = immerse(hull, to_level, {level}, simd);
        const float excess = wet.volume - volume;
        if (std::abs(excess) <= 1e-5f * volume + 1e-7f * full || round == max_rounds) {
            return {up, level, from_level * wet.center, wet.waterplane.xx};
        }
        (excess > 0 ? high : low) = level;
        const float guess = wet.waterplane.area > 0 ? level - excess / wet.waterplane.area : low;
        level = guess > low && guess < high ? guess : (low + high) / 2;
    }
}

Pool displacement(const Design& design, float mass, Vec3 up, const Surroundings& surroundings) {
    return pool_in(*design.hull, splat(1), up, mass / surroundings.water_density, surroundings.simd);
}

} // namespace

void find_pools(const Design& design, const State& state, Vec3 up, bool sloshing, Simd simd, std::vector<Pool>& pools) {
    pools.clear();
    for (std::size_t i = 0; i < state.floods.size(); ++i) {
        const CompartmentDesc& compartment = design.desc.compartments[i];
        const Vec3 normal = sloshing && compartment.slosh ? normalized({state.floods[i].tilt, up.y, up.z}, up) : up;
        Pool pool = pool_in(unit_box(), compartment.size, normal, static_cast<float>(state.floods[i].volume), simd);
        pool.level += dot(normal, compartment.at);
        pool.center += compartment.at;
        pools.push_back(pool);
    }
}

MassProperties loaded(const Design& design, const State& state, std::span<const Pool> pools, float density) {
    MassProperties all = state.dry;
    for (std::size_t i = 0; i < state.tanks.size(); ++i) {
        if (const auto volume = static_cast<float>(state.tanks[i].volume); volume > 0) {
            all = combined(all, {density * volume, design.desc.tanks[i].at});
        }
    }
    for (std::size_t i = 0; i < pools.size(); ++i) {
        if (const auto volume = static_cast<float>(state.floods[i].volume); volume > 0) {
            const CompartmentDesc& compartment = design.desc.compartments[i];
            MassProperties water =
                solid_box(density * volume, scaled(compartment.size / 2, {1, volume / capacity(compartment), 1}));
            water.center = pools[i].center;
            all = combined(all, water);
        }
    }
    return all;
}

MassProperties loaded(const Design& design, const State& state, Vec3 up, const Surroundings& surroundings) {
    std::vector<Pool> pools;
    find_pools(design, state, up, false, surroundings.simd, pools);
    return loaded(design, state, pools, surroundings.water_density);
}

Stability stability(const Design& design, const State& state, const Surroundings& surroundings) {
    constexpr Vec3 up{0, 1, 0};
    std::vector<Pool> pools;
    find_pools(design, state, up, false, surroundings.simd, pools);
    const MassProperties mass = loaded(design, state, pools, surroundings.water_density);
    const Pool displaced = displacement(design, mass.mass, up, surroundings);
    const float keel = design.hull->bounds.min.y;
    const float volume = std::min(mass.mass / surroundings.water_density, design.hull->volume());

    Stability found{displaced.level - keel, volume, displaced.center.y - keel, mass.center.y - keel,
                    displaced.inertia / volume};
    for (const Pool& pool : pools) {
        found.free_surface += pool.inertia * surroundings.water_density / mass.mass;
    }
    found.gm = found.kb + found.bm - found.kg - found.free_surface;
    return found;
}

Result<std::vector<float>> righting_arms(const Design& design, const State& state, const Surroundings& surroundings,
                                         std::span<const float> heels) {
    std::vector<float> arms;
    for (const float heel : heels) {
        if (std::isnan(heel) || std::abs(heel) > 2 * pi) {
            return fail(ErrorCode::range, "heels", "must be from -2π to 2π rad, not {}", heel);
        }
        const Vec3 up{math::sin(heel), math::cos(heel), 0};
        const MassProperties mass = loaded(design, state, up, surroundings);
        arms.push_back(cross(mass.center - displacement(design, mass.mass, up, surroundings).center, up).z);
    }
    return arms;
}

} // namespace crumple::vessel

#include "vessel/hydrostatics.hpp"

#include "core/elementary.hpp"
#include "core/error.hpp"

namespace crumple::vessel {
namespace {

/// The plane that cuts `volume` off a hull stretched by `size`: Newton's method, kept between two bounds.
Pool pool_in(const Hull& hull, Vec3 size, Vec3 up, float volume, Simd simd) {
    constexpr int most_rounds = 30;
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
        if (std::abs(excess) <= 1e-5f * volume + 1e-7f * full || round == most_rounds) {
            return {up, level, from_level * wet.center, wet.waterplane.xx};
        }
        (excess > 0 ? high : low) = level;
        const float guess = wet.waterplane.area > 0 ? level - excess / wet.waterplane.area : low;
        level = guess > low && guess < high ? guess : (low + high) / 2;
    }
}

Pool displacement(const Design& design, float mass, Vec3 up, const Surroundings& around) {
    return pool_in(*design.hull, splat(1), up, mass / around.water_density, around.simd);
}

} // namespace

void find_pools(const Design& design, const State& state, Vec3 up, bool sloshing, Simd simd, std::vector<Pool>& pools) {
    pools.clear();
    for (std::size_t i = 0; i < state.floods.size(); ++i) {
        const CompartmentDesc& room = design.desc.compartments[i];
        const Vec3 normal = sloshing && room.slosh ? normalized({state.floods[i].tilt, up.y, up.z}, up) : up;
        Pool pool = pool_in(unit_box(), room.size, normal, static_cast<float>(state.floods[i].volume), simd);
        pool.level += dot(normal, room.at);
        pool.center += room.at;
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
            const CompartmentDesc& room = design.desc.compartments[i];
            MassProperties water = solid_box(density * volume, scaled(room.size / 2, {1, volume / capacity(room), 1}));
            water.center = pools[i].center;
            all = combined(all, water);
        }
    }
    return all;
}

MassProperties loaded(const Design& design, const State& state, Vec3 up, const Surroundings& around) {
    std::vector<Pool> pools;
    find_pools(design, state, up, false, around.simd, pools);
    return loaded(design, state, pools, around.water_density);
}

Stability stability(const Design& design, const State& state, const Surroundings& around) {
    constexpr Vec3 up{0, 1, 0};
    std::vector<Pool> pools;
    find_pools(design, state, up, false, around.simd, pools);
    const MassProperties mass = loaded(design, state, pools, around.water_density);
    const Pool displaced = displacement(design, mass.mass, up, around);
    const float keel = design.hull->bounds.min.y;
    const float volume = std::min(mass.mass / around.water_density, design.hull->volume());

    Stability found{displaced.level - keel, volume, displaced.center.y - keel, mass.center.y - keel,
                    displaced.inertia / volume};
    for (const Pool& pool : pools) {
        found.free_surface += pool.inertia * around.water_density / mass.mass;
    }
    found.gm = found.kb + found.bm - found.kg - found.free_surface;
    return found;
}

Result<std::vector<float>> righting_arms(const Design& design, const State& state, const Surroundings& around,
                                         std::span<const float> heels) {
    std::vector<float> arms;
    for (const float heel : heels) {
        if (std::isnan(heel) || std::abs(heel) > 2 * pi) {
            return fail(ErrorCode::range, "heels", "must be from -2π to 2π rad, not {}", heel);
        }
        const Vec3 up{math::sin(heel), math::cos(heel), 0};
        const MassProperties mass = loaded(design, state, up, around);
        arms.push_back(cross(mass.center - displacement(design, mass.mass, up, around).center, up).z);
    }
    return arms;
}

} // namespace crumple::vessel

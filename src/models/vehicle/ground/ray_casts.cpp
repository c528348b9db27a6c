// Each vehicle first picks the triangles under its wheels, with a triangle in each lane. Then each wheel is cast at its
// picks, with a vehicle in each lane.
#include "models/vehicle/ground/ray_casts.hpp"

#include "core/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/vehicle/ground/ray_casts.cpp"
#include <hwy/foreach_target.h>

#include "models/vehicle/kernel/chassis-inl.hpp"

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace driving {
namespace {

/// In the chassis frame every wheel casts straight down, so the test is two-dimensional.
struct PlanPoint {
    Real x, z;
};

struct PlanView {
    Real3 x_axis, z_axis;

    HWY_INLINE PlanPoint operator()(const Real3& point) const { return {dot(point, x_axis), dot(point, z_axis)}; }
};

struct PlanTriangle {
    PlanPoint a, b, c;
};

/// Two triangles compare the same two products for the edge that they share, so no ray slips between them.
HWY_INLINE Mask covers(const PlanTriangle& triangle, const PlanPoint& ray) {
    const auto inside = [&](const PlanPoint& p, const PlanPoint& q)
                            HWY_ATTR { return (p.z - ray.z) * (q.x - ray.x) >= (p.x - ray.x) * (q.z - ray.z); };
    return inside(triangle.a, triangle.b) & inside(triangle.b, triangle.c) & inside(triangle.c, triangle.a);
}

HWY_INLINE Mask may_touch(const PlanTriangle& triangle, const PlanPoint& middle, Vec2 half) {
    const auto inside = [&](const PlanPoint& p, const PlanPoint& q) HWY_ATTR {
        return (p.z - middle.z) * (q.x - middle.x) + (abs(q.z - p.z) * half.x + abs(q.x - p.x) * half.y) >=
               (p.x - middle.x) * (q.z - middle.z);
    };
    return inside(triangle.a, triangle.b) & inside(triangle.b, triangle.c) & inside(triangle.c, triangle.a);
}

/// Sets `under` to the triangles of one set for which `test(triangle, wheel)` holds.
template <class Test>
HWY_INLINE void pick(const GroundCache& cache, std::size_t first, const PlanView& view, std::span<TriangleSet> under,
                     const Test& test) {
    const std::size_t count = std::min(cache.triangle_infos().size() - first, triangles_in_set);
    for (std::size_t t = 0; t < count; t += width) {
        const TriangleBlock& block = cache.blocks()[(first + t) / lane_count];
        const Slice at{t % lane_count};
        const std::uint32_t filled = (1U << std::min(count - t, width)) - 1;
        const PlanTriangle triangle{view(at(block.a)), view(at(block.b)), view(at(block.c))};
        for (std::size_t i = 0; i < under.size(); ++i) {
            under[i] = (t == 0 ? 0 : under[i]) | TriangleSet{bits(test(triangle, i)) & filled} << t;
        }
    }
}

void cull(const GroundCache& cache, std::size_t first, const Frame& frame, std::span<const Probe> probes,
          std::span<TriangleSet> under) {
    const PlanView view{broadcast(frame.axes.x), broadcast(frame.axes.z)};
    const PlanPoint origin = view(broadcast(frame.origin));
    pick(cache, first, view, under.first(probes.size()), [&](const PlanTriangle& triangle, std::size_t i) HWY_ATTR {
        return may_touch(triangle, {origin.x + probes[i].anchor.x, origin.z + probes[i].anchor.z}, probes[i].footprint);
    });
}

struct WheelRay {
    Lanes3 offset; ///< Of the anchor from the chassis' origin, along the world's axes.
    Lanes plan_x, plan_z;
};

/// One triangle for each lane.
struct Picks {
    Lanes3 corner;
    HitLanes hit;
};

/// One for each thread, since filling it with defaults would cost as much as using it.
struct Scratch {
    std::array<WheelRay, 2 * max_axles> rays;
    std::array<std::array<TriangleSet, 2 * max_axles>, lane_count> under{};
    std::array<const TriangleInfo*, lane_count> infos{};
    Picks picks;
    Lanes plain;
};

HWY_INLINE void aim(Slice at, const RayCasts& casts, const Batch& batch, std::span<HitLanes> hits, Scratch& scratch) {
    const Matrix axes = load_matrix(at, casts.chassis.axes);
    const PlanPoint origin = PlanView{axes.x, axes.z}(at(casts.survey.position));
    for (std::size_t i = 0; i < hits.size(); ++i) {
        const AxleConstants& axle = batch.setup->constants.axles[i / 2];
        const Real3 anchor =
            at(batch.wheels[i].shift) + Real3{at(axle.half_track) * side_of(i), at(axle.height), at(axle.position)};
        at.set(scratch.rays[i].offset, axes.times(anchor));
        at.set(scratch.rays[i].plan_x, origin.x + anchor.x);
        at.set(scratch.rays[i].plan_z, origin.z + anchor.z);
        for (Lanes& field : fields_of(hits[i])) {
            at.set(field, 0);
        }
        at.set(hits[i].length, no_ground);
        at.set(hits[i].normal_y, 1);
    }
}

/// Moves each lane's next triangle for a wheel into `picks`. Returns whether any lane has more.
HWY_INLINE bool take_picks(Slice at, std::size_t wheel, Scratch& scratch) {
    static constexpr TriangleInfo none{};
    Picks& picks = scratch.picks;
    TriangleSet more = 0;
    for (std::size_t lane = at.first; lane < at.first + width; ++lane) {
        TriangleSet& left = scratch.under[lane][wheel];
        const TriangleInfo& info = left == 0 ? none : scratch.infos[lane][std::countr_zero(left)];
        left &= left - 1;
        more |= left;
        picks.corner.set(lane, info.corner);
        picks.hit.body[lane] = info.body;
        picks.hit.normal_x[lane] = info.normal.x;
        picks.hit.normal_y[lane] = info.normal.y;
        picks.hit.normal_z[lane] = info.normal.z;
        picks.hit.friction[lane] = info.friction;
        picks.hit.surface[lane] = info.surface;
    }
    return more != 0;
}

/// The triangle's plane is taken along the world's axes, where a level floor of any size is exact.
HWY_INLINE void cast(Slice at, const RayCasts& casts, const AxleConstants& axle, const WheelRay& ray, Picks& picks,
                     HitLanes& best) {
    const Real3 normal{at(picks.hit.normal_x), at(picks.hit.normal_y), at(picks.hit.normal_z)};
    const Real upright = dot(normal, at(casts.chassis.axes[1]));
    const Real height = dot(at(casts.survey.position) - at(picks.corner) + at(ray.offset), normal);
    const Real reach = at(axle.rest) + at(axle.droop) + at(axle.radius);
    const Mask is_hit = (upright >= min_up_cosine) & (height >= 0) & (height <= reach * upright);
    at.set(picks.hit.length, height / max(upright, min_up_cosine) - at(axle.radius));

    // A total order, so that the winner does not depend on the order of the triangles.
    const std::span offered = fields_of(picks.hit);
    const std::span kept = fields_of(best);
    Mask wins = Real(0) > 0;
    for (std::size_t key = kept.size(); key-- > 0;) {
        wins = (at(offered[key]) < at(kept[key])) | ((at(offered[key]) == at(kept[key])) & wins);
    }
    for (std::size_t key = 0; key < kept.size(); ++key) {
        at.set(kept[key], select(wins & is_hit, at(offered[key]), at(kept[key])));
    }
}

HWY_INLINE void stand_on_fixed(Slice at, Mask chosen, const HitLanes& hit, const SurfaceTable& surfaces,
                               WheelState& wheel) {
    Real grip = surfaces[Surface::asphalt].friction;
    Real rolling_resistance = surfaces[Surface::asphalt].rolling_resistance;
    for (std::uint32_t rest = bits(at(hit.surface) > 0); rest != 0;) {
        const float number = hit.surface[at.first + static_cast<std::size_t>(std::countr_zero(rest))];
        const Mask has_it = at(hit.surface) == number;
        grip = select(has_it, surfaces[surface_of(number)].friction, grip);
        rolling_resistance = select(has_it, surfaces[surface_of(number)].rolling_resistance, rolling_resistance);
        rest &= ~bits(has_it);
    }
    const auto set = [&](Lanes& field, Real value) HWY_ATTR { at.set(field, select(chosen, value, at(field))); };
    Ground& ground = wheel.ground;
    const Mask found = at.flag(wheel.present) & (at(hit.length) < no_ground);
    set(ground.found, when(found, 1));
    set(ground.body, when(found, at(hit.body) + 1));
    set(ground.length, at(hit.length));
    set(ground.normal.x, at(hit.normal_x));
    set(ground.normal.y, at(hit.normal_y));
    set(ground.normal.z, at(hit.normal_z));
    set(ground.velocity.x, 0);
    set(ground.velocity.y, 0);
    set(ground.velocity.z, 0);
    set(ground.mobility, 0);
    set(ground.friction, at(hit.friction) * grip);
    set(ground.rolling_resistance, rolling_resistance);
    set(ground.surface, at(hit.surface));
    set(ground.is_edge, 0);
    set(ground.side, 0);
}

/// Picks from one set of each lane's triangles. Returns whether any lane has a further set.
HWY_INLINE bool pick_for_rays(Slice at, const RayCasts& casts, std::size_t first, std::size_t wheels,
                              Scratch& scratch) {
    bool has_more = false;
    for (std::size_t lane = at.first; lane < at.first + width; ++lane) {
        const GroundCache& cache = casts.caches[lane];
        casts.caches[(lane + 1) % lane_count].prefetch();
        if (!has_lane(casts.lanes, lane) || cache.triangle_infos().size() <= first) {
            continue;
        }
        has_more |= cache.triangle_infos().size() > first + triangles_in_set;
        scratch.infos[lane] = &cache.triangle_infos()[first];
        const auto spread = [&](const Lanes3& v) HWY_ATTR { return Real3{v.x[lane], v.y[lane], v.z[lane]}; };
        pick(cache, first, {spread(casts.chassis.axes[0]), spread(casts.chassis.axes[2])},
             std::span(scratch.under[lane]).first(wheels), [&](const PlanTriangle& triangle, std::size_t i) HWY_ATTR {
                 return covers(triangle, {scratch.rays[i].plan_x[lane], scratch.rays[i].plan_z[lane]});
             });
        for (const TriangleSet under : std::span(scratch.under[lane]).first(wheels)) {
            hwy::Prefetch(scratch.infos[lane] + (under == 0 ? 0 : std::countr_zero(under)));
        }
    }
    return has_more;
}

HWY_INLINE Mask cast_slice(Slice at, const RayCasts& casts, Batch& batch, std::span<HitLanes> hits, Scratch& scratch) {
    aim(at, casts, batch, hits, scratch);
    bool has_more_sets = true;
    for (std::size_t first = 0; has_more_sets; first += triangles_in_set) {
        has_more_sets = pick_for_rays(at, casts, first, hits.size(), scratch);
        for (std::size_t i = 0; i < hits.size(); ++i) {
            for (bool has_more = true; has_more;) {
                has_more = take_picks(at, i, scratch);
                cast(at, casts, batch.setup->constants.axles[i / 2], scratch.rays[i], scratch.picks, hits[i]);
            }
        }
    }
    Mask done = at.flag(scratch.plain);
    Mask stands = Real(0) > 0;
    for (std::size_t i = 0; i < hits.size(); ++i) {
        const Real upright =
            dot({at(hits[i].normal_x), at(hits[i].normal_y), at(hits[i].normal_z)}, at(casts.chassis.axes[1]));
        const Mask found = (at(hits[i].length) < no_ground) & at.flag(batch.wheels[i].present);
        stands = stands | found;
        done = done & (~found | (upright > standing_cosine));
    }
    done = done & stands;
    for (std::size_t i = 0; i < hits.size(); ++i) {
        stand_on_fixed(at, done, hits[i], casts.surfaces, batch.wheels[i]);
    }
    return done;
}

} // namespace
} // namespace driving

namespace {

vehicle::LaneSet cast_rays(const vehicle::RayCasts& casts, vehicle::Batch& batch, std::span<vehicle::HitLanes> hits) {
    thread_local driving::Scratch scratch;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        scratch.plain[lane] = vehicle::has_lane(casts.plain, lane) ? 1 : 0;
    }
    vehicle::LaneSet done = 0;
    for (Slice at; at.first < lane_count; at.first += width) {
        if (driving::has_any(at, casts.lanes)) {
            done |= bits(driving::cast_slice(at, casts, batch, hits, scratch)) << at.first;
        }
    }
    return done;
}

} // namespace
} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::vehicle {

CastKernels cast_kernels_for(Simd simd) {
    return {CRUMPLE_KERNEL(simd, cast_rays), CRUMPLE_KERNEL(simd, driving::cull)};
}

} // namespace crumple::vehicle
#endif

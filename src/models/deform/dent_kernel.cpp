// The shape of dents: metal is pushed in and packed together.
#include "core/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/deform/dent_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/elementary-inl.hpp"
#include "models/deform/dent_field.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

/// Avoids division by zero where there is no dent.
constexpr float epsilon = 1e-12f;

HWY_INLINE Real squared_distance(const Bounds& box, const Real3& p) {
    const Real3 outside{p.x - clamp(p.x, box.min.x, box.max.x), p.y - clamp(p.y, box.min.y, box.max.y),
                        p.z - clamp(p.z, box.min.z, box.max.z)};
    return dot(outside, outside);
}

/// 1 on a dent's patch, falling evenly to 0 at its radius.
HWY_INLINE Real closeness(const deform::Dent& dent, const Real3& p) {
    const Real distance = sqrt(squared_distance(dent.patch, p) + dent.rounding * dent.rounding) - dent.rounding;
    return max(1 - distance * (1 / dent.radius), 0);
}

struct Softness {
    Real strength, limit;
};

HWY_INLINE Softness softness(const deform::DentParams& params, const Real3& p) {
    Softness here{1, params.limit};
    for (const deform::Zone& zone : params.zones) {
        const Real share =
            square(max(1 - squared_distance(zone.box, p) * (1 / (params.zone_edge * params.zone_edge)), 0));
        here = {mix(zone.strength, here.strength, 1 - share), mix(zone.limit, here.limit, 1 - share)};
    }
    return here;
}

HWY_INLINE Real3 pushed_in(std::span<const deform::Dent> dents, const Softness& soft, const Real3& p) {
    Real3 push{0, 0, 0};
    Real limit = 0;
    for (const deform::Dent& dent : dents) {
        const Real falloff = square(closeness(dent, p)) * dent.formed;
        push += broadcast(dent.direction) * (falloff * dent.depth);
        limit = max(limit, falloff * min(soft.limit, deform::max_depth_per_radius * dent.radius));
    }
    // The limit falls off as the dents do. A flat limit would let many hits push a whole block through what is behind.
    const Real size = length(push);
    return push * (min(limit * tanh(soft.strength * size / max(limit, epsilon)), deform::within_limit * soft.limit) /
                   max(size, epsilon));
}

void dent_points(const deform::DentParams& params, std::span<const deform::Dent> dents, std::span<Vec3> points,
                 std::span<float> limits) {
    for (std::size_t i = 0; i < points.size(); i += width) {
        Real3 p;
        hn::LoadInterleaved3(Floats(), &points[i].x, p.x.raw, p.y.raw, p.z.raw);
        const Softness soft = softness(params, p);
        const Real3 move = pushed_in(dents, soft, p);
        hn::StoreInterleaved3(move.x.raw, move.y.raw, move.z.raw, Floats(), &points[i].x);
        hn::StoreU(soft.limit.raw, Floats(), &limits[i]);
    }
}

} // namespace
} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::deform {

Vec3 dent_displacement(const DentParams& params, std::span<const Dent> dents, Vec3 point) {
    float limit = 0;
    N_SCALAR::dent_points(params, dents, {&point, 1}, {&limit, 1});
    return point;
}

void dent_points(Simd simd, const DentParams& params, std::span<const Dent> dents, std::span<Vec3> points,
                 std::span<float> limits) {
    CRUMPLE_KERNEL(simd, dent_points)(params, dents, points, limits);
}

} // namespace crumple::deform
#endif

// The shape of dents: metal is pushed in and packed together, and the length that it loses goes into folds.
#if defined(CRUMPLE_DEFORM_DENT_SHAPE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CRUMPLE_DEFORM_DENT_SHAPE_INL
#undef CRUMPLE_DEFORM_DENT_SHAPE_INL
#else
#define CRUMPLE_DEFORM_DENT_SHAPE_INL
#endif

#include "core/elementary-inl.hpp"
#include "models/deform/dent_field.hpp"

#include <array>

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {

/// Avoids division by zero where there is no dent.
inline constexpr float epsilon = 1e-12f;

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

/// The combined effect of all dents at a point, weighted by their depths there.
struct Crush {
    Real3 direction;
    Real depth;
    Real closeness;
    Real radius;
};

HWY_INLINE Crush crush(std::span<const deform::Dent> dents, const Softness& soft, const Real3& p) {
    Real3 push{0, 0, 0};
    Real limit = 0;
    Real weights = 0;
    Real weighted_closeness = 0;
    Real radius = 0;
    for (const deform::Dent& dent : dents) {
        const Real close = closeness(dent, p);
        const Real falloff = square(close) * dent.formed;
        const Real weight = falloff * dent.depth;
        push += broadcast(dent.direction) * weight;
        limit = max(limit, falloff * min(soft.limit, deform::max_depth_per_radius * dent.radius));
        weights += weight;
        weighted_closeness += weight * close;
        radius += weight * dent.radius;
    }
    // The limit falls off as the dents do. A flat limit would let many hits push a whole block through what is behind.
    const Real size = length(push);
    const Real per_weight = 1 / max(weights, epsilon);
    return {push * (1 / max(size, epsilon)), limit * tanh(soft.strength * size / max(limit, epsilon)),
            weighted_closeness * per_weight, radius * per_weight};
}

/// A triangle wave from −1 to 1 with a period of 1: flat panels that meet in creases.
HWY_INLINE Real zigzag(Real x) { return 4 * abs(x - round(x)) - 1; }
HWY_INLINE Real zigzag(const Real3& p, Vec3 waves, float phase) { return zigzag(dot(p, broadcast(waves)) + phase); }

/// Blunts the tips of a zigzag.
HWY_INLINE Real blunted(Real wave, float roundness) {
    return wave + wave * (1 - square(wave)) * (roundness * roundness / 2);
}

/// The lower of two slopes, with the crest between them rounded.
HWY_INLINE Real ridge(Real a, Real b, float roundness) {
    const float crest = 0.5f * roundness * roundness + 1e-3f;
    return min(a, b) - square(max(crest - abs(a - b), 0)) * (0.25f / crest);
}

/// From −1 to 1, in flat facets of uneven size. The waves have no common period, and none runs along an axis.
HWY_INLINE Real facets(const Real3& p) {
    const Real a = zigzag(p, {0.71f, 0.43f, 0.29f}, 0.13f);
    const Real b = zigzag(p, {-0.47f, 0.79f, 0.53f}, 0.41f);
    const Real c = zigzag(p, {0.23f, -0.61f, 0.83f}, 0.77f);
    return 0.5f * (max(a, b) + min(a, c));
}

HWY_INLINE Real3 without(const Real3& v, const Real3& unit) { return v - unit * dot(v, unit); }

/// Sheet metal does not shorten. It tents up once between the dent and what stays put, bulges to the sides, and
/// creases across the push. All of it shears the body rather than packing it further. This is a picture of buckling
/// and no simulation of it: the coefficients were chosen from renderings of crashed cars.
HWY_INLINE Real3 buckling(const deform::DentParams& params, const Crush& crushed, const Real3& p) {
    const Real close = crushed.closeness;
    const Real3 from_center = p - broadcast(params.center);
    const Real x = clamp(from_center.x * params.per_half_extent.x, -1, 1);
    const Real z = clamp(from_center.z * params.per_half_extent.z, -1, 1);
    const Real rise = saturate(from_center.y * params.per_half_extent.y + 0.8f); // The floor stays flat.

    // Facets are laid out across the push only, so that they do not add to the packing along it.
    const Real3 across = without(from_center * params.folds_per_metre, crushed.direction);
    const Real relief = facets(across * 0.7f);
    const Real chevron = zigzag(across, {0.27f, 0.31f, 0.23f}, 0.06f);
    const Real folds = (1 - close) * crushed.radius * params.folds_per_metre;
    const Real crease = blunted(zigzag(folds + 0.3f * relief + 0.25f * chevron), params.roundness);

    // The tent is measured along the metal as it is packed, which keeps both its sides flat.
    const Real full_depth = crushed.depth / max(square(close), epsilon);
    const Real packing = min(full_depth / max(crushed.radius, epsilon), deform::max_depth_per_radius);
    const Real along = (1 - close) * (1 - packing * (1 + close));
    const Real foot = close * min(close * 3, 1);
    const Real tent = max(ridge(along * (4.4f + chevron), foot * (1.9f - 0.35f * chevron), params.roundness), 0);
    const Real creased = crease * min(foot * 2, 1) * saturate((1 - close) * 6);

    // The tent belongs on the hood: lifting the wings or the face that was hit would stretch arches and grilles.
    const Real3 outward{x * abs(x), 0, z * abs(z)};
    const Real3 side = without(outward, crushed.direction);
    const Real behind_face = clamp(3.4f * (1 + dot(outward, crushed.direction)), 0.15f, 1);
    const Real flank = min(dot(side, side), 1);

    // As shares of the depth at the patch, for a crinkle of 1.
    const Real upwards = (2.1f * tent * (1 - 0.6f * flank) + 0.17f * creased) * rise * behind_face;
    const Real sideways = 0.35f * tent + 0.42f * creased;
    const Real back = 0.7f * (relief + 0.4f) * close * min(close * 2, 1);

    const Real3 outwards = side * sideways + without({0, upwards, 0}, crushed.direction);
    return (outwards - crushed.direction * back) * (params.crinkle * full_depth);
}

/// Each stage is one long chain of dependent operations, so the points go through it together and overlap.
template <std::size_t Count>
HWY_INLINE std::array<Real3, Count> displacements(const deform::DentParams& params, std::span<const deform::Dent> dents,
                                                  const std::array<Real3, Count>& points) {
    std::array<Softness, Count> soft;
    std::array<Crush, Count> crushed;
    std::array<Real3, Count> moves;
    for (std::size_t i = 0; i < Count; ++i) {
        soft[i] = softness(params, points[i]);
    }
    for (std::size_t i = 0; i < Count; ++i) {
        crushed[i] = crush(dents, soft[i], points[i]);
    }
    for (std::size_t i = 0; i < Count; ++i) {
        moves[i] = crushed[i].direction * crushed[i].depth + buckling(params, crushed[i], points[i]);
    }
    for (std::size_t i = 0; i < Count; ++i) {
        // Folds come on top of the soft limit. The margin covers the rounding of a position.
        moves[i] = moves[i] * min(0.998f * soft[i].limit / max(length(moves[i]), epsilon), 1);
    }
    return moves;
}

} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

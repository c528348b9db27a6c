#include "models/deform/dent_field.hpp"

#include "core/elementary.hpp"
#include "core/vector.hpp"
#include "platform/float_mode.hpp"

#include <algorithm>

namespace crumple::deform {
namespace {

/// A dent is complete after this many time constants, when a thousandth of it is left: 35 steps by default.
constexpr float settling_time = 6.999f;
/// The fraction of its radius that a dent extends towards the obstacle at full depth, since a mesh may stick out of its
/// collider.
constexpr float overhang = 0.2f;
constexpr float min_size = 1e-4f; // m

float formed_share(const Impact& impact, const Dents& dents) {
    if (impact.frame > dents.frame) {
        return 0;
    }
    const float age = (static_cast<float>(dents.frame - impact.frame) + 1) * dents.dt * dents.desc.settle_rate;
    return age > 0 && age < settling_time ? (1 - math::exp(-age)) / (1 - math::exp(-settling_time)) : 1;
}

/// The inward normal of the body's box, with its edges rounded.
Vec3 inwards(const DentParams& params, Vec3 point, Vec3 fallback) {
    const Vec3 q = clamp(scaled(point - params.center, params.per_half_extent), splat(-1), splat(1));
    const Vec3 cubed = scaled(q, scaled(q, q));
    return normalized(-scaled(q, scaled(cubed, cubed)), fallback);
}

/// The deepest that one impact can go anywhere within its own radius.
float deepest(const Impact& impact, const DentParams& params) {
    float strength = 1;
    for (const Zone& zone : params.zones) {
        if (overlap(grown(zone.box, params.zone_edge), box_around(impact.point, impact.spread))) {
            strength = std::max(strength, zone.strength);
        }
    }
    return params.limit * math::tanh(strength * impact.depth / std::max(params.limit, min_size));
}

Dent dent_of(const Impact& impact, float formed, float inward_blend, const DentParams& params) {
    const Vec3 inward = inwards(params, impact.point, impact.direction);
    // Only a glancing push is turned. Otherwise an off-centre hit on a wall would bend the nose sideways.
    const float glancing = std::clamp(1 - dot(inward, impact.direction), 0.0f, 1.0f);
    const Vec3 direction = normalized(mix(impact.direction, inward, inward_blend * glancing), impact.direction);
    const float radius = std::max({impact.radius, deepest(impact, params) / max_depth_per_radius, min_size});
    const float rounding = 0.08f * params.roundness * radius;
    const Bounds patch = swept(box_around(impact.point, impact.spread), impact.direction * (-overhang * radius));
    return {patch, direction, impact.depth, radius, rounding, formed};
}

} // namespace

DentParams params_of(const Dents& dents) {
    const DeformDesc& desc = dents.desc;
    const Bounds body = is_empty(dents.body) ? Bounds{{}, {}} : dents.body;
    const Vec3 half = max(half_extents(body), splat(std::max(desc.max_deform / 2, min_size)));
    float sharpness = 1;
    for (std::uint32_t pass = 0; pass < desc.smooth_iterations; ++pass) {
        sharpness *= 1 - desc.smoothing;
    }
    DentParams params{.limit = desc.max_deform,
                      .zone_edge = std::max(2 * desc.max_deform, min_size),
                      .center = center(body),
                      .per_half_extent = {1 / half.x, 1 / half.y, 1 / half.z},
                      .roundness = 1 - sharpness};
    if (desc.regions) {
        for (const CrumpleRegion& region : *desc.regions) {
            params.zones.push_back({box_around(region.center, region.half_extents), region.strength,
                                    std::min(region.max_deform.value_or(desc.max_deform), desc.max_deform)});
        }
    }
    std::ranges::stable_sort(params.zones, [](const Zone& a, const Zone& b) {
        return a.limit != b.limit ? a.limit > b.limit : a.strength > b.strength;
    });
    return params;
}

std::vector<Dent> form_dents(const Dents& dents, const DentParams& params) {
    std::vector<Dent> formed;
    for (const Impact& impact : dents.record) {
        if (const float share = formed_share(impact, dents); share > 0 && impact.depth > 0) {
            formed.push_back(dent_of(impact, share, dents.desc.inward_blend, params));
        }
    }
    return formed;
}

bool have_settled(const Dents& dents) {
    return std::ranges::all_of(dents.record, [&](const Impact& impact) { return formed_share(impact, dents) == 1; });
}

Vec3 displacement_at(const Dents& dents, Vec3 point) {
    if (dents.record.empty()) {
        return {};
    }
    const FloatMode mode;
    const DentParams params = params_of(dents);
    return dent_displacement(params, form_dents(dents, params), point);
}

} // namespace crumple::deform

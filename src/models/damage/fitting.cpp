#include "models/damage/fitting.hpp"

#include "core/vector.hpp"

namespace crumple::damage {

DeformDesc fitted(DeformDesc desc, const Bounds& hull, bool is_vehicle) {
    if (desc.regions) {
        return desc;
    }
    desc.regions.emplace();
    if (is_vehicle) {
        const Vec3 half = half_extents(hull);
        // The regions are taller and wider than the hull, which often leaves out the roof and the mirrors.
        const auto slice = [&](float middle, float length, float strength) {
            return CrumpleRegion{
                center(hull) + Vec3{0, 0, middle * half.z}, {2 * half.x, 4 * half.y, length * half.z}, strength};
        };
        CrumpleRegion cabin = slice(-0.05f, 0.4f, 0.6f);
        cabin.max_deform = 0.6f * desc.max_deform;
        desc.regions = {slice(0.85f, 0.35f, 1.15f), cabin, slice(-0.85f, 0.3f, 1.1f)};
    }
    return desc;
}

DamageDesc fitted(DamageDesc desc, const Bounds& hull, bool is_vehicle) {
    const Vec3 half = half_extents(hull);
    desc.deform = fitted(desc.deform, hull, is_vehicle);
    desc.impact_radius = desc.impact_radius.value_or(std::min(length(half), std::max(0.5f * length(half), 0.6f)));
    desc.engine_zone_center = desc.engine_zone_center.value_or(center(hull) + Vec3{0, 0, 0.75f * half.z});
    desc.engine_zone_half = desc.engine_zone_half.value_or(Vec3{0.75f * half.x, 2 * half.y, 0.4f * half.z});
    return desc;
}

} // namespace crumple::damage

#include "models/vehicle/fields.hpp"
#include "models/vehicle/surfaces.hpp"
#include "tools/rig/options.hpp"
#include "world/fields.hpp"

#include <crumple/catalog.hpp>

namespace crumple {

std::span<const std::string_view> enum_names(Surface /*any*/) { return type_of<Surface>().names; }
std::span<const std::string_view> enum_names(VehiclePreset /*any*/) { return type_of<VehiclePreset>().names; }
std::span<const std::string_view> enum_names(SuspensionKind /*any*/) { return rig::suspensions; }
std::span<const std::string_view> enum_names(rig::Craft /*any*/) { return rig::crafts; }
std::span<const std::string_view> enum_names(rig::PartKind /*any*/) { return rig::part_kinds; }

SurfaceKind built_in_surface(Surface surface) {
    const vehicle::SurfaceGrip grip = vehicle::grip_of(std::min(surface, vehicle::last_surface));
    return {surface, grip.friction, grip.rolling_resistance};
}

} // namespace crumple

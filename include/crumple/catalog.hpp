// What there is to choose from, for a menu or a command line.
#pragma once

#include <crumple/rig.hpp>

#include <span>
#include <string_view>

namespace crumple {

/// The names of all surfaces as scenes spell them, in order. Only the argument's type counts.
CRUMPLE_API std::span<const std::string_view> enum_names(Surface any);
/// The same for presets.
CRUMPLE_API std::span<const std::string_view> enum_names(VehiclePreset any);
/// The same for suspensions.
CRUMPLE_API std::span<const std::string_view> enum_names(SuspensionKind any);
/// The same for what a model can be rigged as.
CRUMPLE_API std::span<const std::string_view> enum_names(rig::Craft any);
/// The same for the ways that a part is held on.
CRUMPLE_API std::span<const std::string_view> enum_names(rig::PartKind any);

/// The name of one value. Empty for a number that is none of its enumerators.
template <class Enum> std::string_view enum_name(Enum value) {
    const std::span<const std::string_view> names = enum_names(value);
    const auto index = static_cast<std::size_t>(value);
    return index < names.size() ? names[index] : std::string_view();
}

/// A surface's grip and drag in a world whose settings do not redefine it.
CRUMPLE_API SurfaceKind built_in_surface(Surface surface);

} // namespace crumple

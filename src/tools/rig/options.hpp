// The names and the table of the options for rigging.
#pragma once

#include "core/fields.hpp"

#include <crumple/rig.hpp>

namespace crumple::rig {

const Type& describe(Tag<Craft>);
const Type& describe(Tag<Drive>);
const Type& describe(Tag<Collider>);
const Type& describe(Tag<PartKind>);
const Type& describe(Tag<NamedPart>);
const Type& describe(Tag<Options>);

// In the order of their enumerations.
inline constexpr std::array<std::string_view, 7> crafts{"car",           "boat",     "motorcycle", "bicycle",
                                                        "three-wheeler", "tricycle", "tank"};
inline constexpr std::array<std::string_view, 5> suspensions{"slider", "strut", "double_wishbone", "twist_beam",
                                                             "solid_axle"};
inline constexpr std::array<std::string_view, 6> presets{"sedan", "sport", "rally", "hatchback", "electric", "truck"};
inline constexpr std::array<std::string_view, 6> part_kinds{"hood", "door", "bumper", "mirror", "spoiler", "boot"};

constexpr std::string_view name_of(Craft craft) { return crafts[static_cast<std::size_t>(craft)]; }
constexpr bool is_pedalled(Craft craft) { return craft == Craft::bicycle || craft == Craft::tricycle; }

/// A car or a tank may have more.
constexpr int wheel_count(Craft craft) { return std::array{4, 0, 2, 2, 3, 3, 4}[static_cast<std::size_t>(craft)]; }

struct Unit {
    std::string_view symbol, name;
    float metres = 1;
};

/// The likeliest first.
inline constexpr std::array<Unit, 5> units{{{"m", "metres", 1},
                                            {"cm", "centimetres", 0.01f},
                                            {"mm", "millimetres", 0.001f},
                                            {"in", "inches", 0.0254f},
                                            {"ft", "feet", 0.3048f}}};

} // namespace crumple::rig

// The user's overrides of each guess. Errors name these by their flags, such as `--wheel-radius`.
#pragma once

#include <crumple/vehicle.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace crumple::rig {

enum class Craft { car, boat, motorcycle, bicycle, three_wheeler, tricycle };
enum class Drive { front, rear, all };
enum class Collider { hull, box };
enum class PartKind { hood, door, bumper, mirror, spoiler, boot };

// In the order of their enumerations.
inline constexpr std::array<std::string_view, 6> crafts{"car",     "boat",          "motorcycle",
                                                        "bicycle", "three-wheeler", "tricycle"};
inline constexpr std::array<std::string_view, 5> suspensions{"slider", "strut", "double_wishbone", "twist_beam",
                                                             "solid_axle"};
inline constexpr std::array<std::string_view, 6> presets{"sedan", "sport", "rally", "hatchback", "electric", "truck"};
inline constexpr std::array<std::string_view, 6> part_kinds{"hood", "door", "bumper", "mirror", "spoiler", "boot"};

constexpr std::string_view name_of(Craft craft) { return crafts[static_cast<std::size_t>(craft)]; }
constexpr bool is_pedalled(Craft craft) { return craft == Craft::bicycle || craft == Craft::tricycle; }

/// A car may have more.
constexpr int wheel_count(Craft craft) { return std::array{4, 0, 2, 2, 3, 3}[static_cast<std::size_t>(craft)]; }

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

struct NamedPart {
    std::string node;
    std::optional<PartKind> kind; ///< Unset, by its name or else by its place.
};

/// Nodes go by name, or by number as in `#12`. Lengths are in metres and in the frame of the rigged vehicle.
struct Options {
    std::optional<Craft> craft;
    std::vector<std::string> vehicle; ///< Its nodes, or its number among several.
    std::vector<std::string> ignore;

    std::optional<Vec3> up, forward; ///< In the model's axes.
    std::optional<float> scale;      ///< Metres in one unit of the model.
    std::optional<float> length;

    std::optional<std::vector<std::string>> wheels; ///< Empty to take none of the model's geometry for a wheel.
    std::string wheel_model;                        ///< A file or a node to draw at every wheel.
    std::vector<float> axles;                       ///< Along Z.
    std::optional<float> wheel_radius, track;
    std::optional<float> clearance; ///< Between the road and the bodywork.

    std::optional<float> mass;
    std::optional<Vec3> center_of_mass, inertia;
    std::optional<float> ride_frequency; ///< Hz
    std::optional<VehiclePreset> preset;
    std::optional<Drive> drive;
    std::optional<std::array<SuspensionKind, 2>> suspension; ///< At the front, and at the rear.
    std::optional<bool> dual;                                ///< Whether the axles that do not steer have twin tyres.
    std::optional<Collider> collider;
    std::optional<std::vector<NamedPart>> parts;
    std::optional<bool> cut; ///< Whether to cut out the panels that are not nodes. Unset, yes unless `parts` is set.

    std::vector<std::string> hull; ///< A boat's nodes that keep the water out.
    std::optional<float> draft;
};

} // namespace crumple::rig

#include "flags.hpp"

#include "apps/choice.hpp"
#include "core/error.hpp"
#include "core/names.hpp"
#include "core/vector.hpp"

#include <crumple/catalog.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>

namespace crumple::app {
namespace {

using rig::Options;
using Text = std::string_view;

// In the order of their enumerations.
constexpr std::array<Text, 2> answers{"no", "yes"};
constexpr std::array<Text, 3> drives{"front", "rear", "all"};
constexpr std::array<Text, 2> colliders{"hull", "box"};

constexpr std::size_t rigged_presets = static_cast<std::size_t>(VehiclePreset::truck) + 1;
constexpr float farthest = 50; // m from the origin of a car

template <class Target, class Value> Status set(Target& target, Result<Value> value) {
    CRUMPLE_TRY_ASSIGN(target, std::move(value));
    return {};
}

template <class Enum> Result<Enum> one_of(Text text) { return chosen_by<Enum>(text, enum_names(Enum{})); }

Result<float> number(Text text, float least, float most) {
    const Text digits = text.substr(text.starts_with('+') ? 1 : 0);
    float value = 0;
    const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (problem != std::errc() || end != digits.data() + digits.size() || std::isnan(value)) {
        return fail(ErrorCode::type, "", "'{}' is not a number such as 1.5", text);
    }
    if (value < least || value > most) {
        return fail(ErrorCode::range, "", "is {}, and has to be from {} to {}", value, least, most);
    }
    return value;
}

Result<std::vector<std::string>> list(Text text) {
    std::vector<std::string> items;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        const Text item = text.substr(start, end - start);
        const std::size_t first = item.find_first_not_of(' ');
        if (first == Text::npos) {
            return fail(ErrorCode::range, "", "'{}' has an empty item; put one comma between items", text);
        }
        items.emplace_back(item.substr(first, item.find_last_not_of(' ') + 1 - first));
        start = end + 1;
    }
    return items;
}

Result<std::vector<std::string>> list_or_none(Text text) {
    return same_name(text, "none") ? std::vector<std::string>() : list(text);
}

Result<std::vector<float>> numbers(Text text, float least, float most) {
    CRUMPLE_TRY_ASSIGN(const auto items, list(text));
    std::vector<float> values;
    for (const std::string& item : items) {
        CRUMPLE_TRY_ASSIGN(values.emplace_back(), number(item, least, most));
    }
    return values;
}

Result<Vec3> vector(Text text, float least, float most) {
    CRUMPLE_TRY_ASSIGN(const auto values, numbers(text, least, most));
    if (values.size() != 3) {
        return fail(ErrorCode::type, "", "needs three numbers with commas between them, and has {}", values.size());
    }
    return Vec3{values[0], values[1], values[2]};
}

Result<Vec3> direction(Text text) {
    constexpr std::array<std::pair<Text, Vec3>, 3> axes{{{"x", {1, 0, 0}}, {"y", {0, 1, 0}}, {"z", {0, 0, 1}}}};
    for (const auto& [name, axis] : axes) {
        if (same_name(text.substr(text.starts_with('+') || text.starts_with('-') ? 1 : 0), name)) {
            return text.starts_with('-') ? -axis : axis;
        }
    }
    const Result<Vec3> given = vector(text, -1e6f, 1e6f);
    if (!given || length(*given) < 1e-6f) {
        return fail(ErrorCode::range, "", "cannot be '{}': give an axis such as -z, or a direction such as 1,0,1",
                    text);
    }
    return normalized(*given);
}

Result<float> scale(Text text) {
    constexpr std::array<std::pair<Text, float>, 5> units{
        {{"m", 1}, {"cm", 0.01f}, {"mm", 0.001f}, {"in", 0.0254f}, {"ft", 0.3048f}}};
    for (const auto& [symbol, metres] : units) {
        if (same_name(text, symbol)) {
            return metres;
        }
    }
    Result<float> value = number(text, 1e-6f, 1e6f);
    if (!value && value.error().code == ErrorCode::type) {
        return fail(ErrorCode::type, "", "cannot be '{}': give a number, or m, cm, mm, in or ft", text);
    }
    return value;
}

Result<std::vector<rig::NamedPart>> parts(Text text) {
    CRUMPLE_TRY_ASSIGN(const auto items, list_or_none(text));
    std::vector<rig::NamedPart> named;
    for (const std::string& item : items) {
        const std::size_t equals = item.rfind('=');
        named.push_back({item.substr(0, equals)});
        if (equals != Text::npos) {
            CRUMPLE_TRY(set(named.back().kind, one_of<rig::PartKind>(item.substr(equals + 1))));
        }
    }
    return named;
}

Result<std::array<SuspensionKind, 2>> suspension(Text text) {
    CRUMPLE_TRY_ASSIGN(const auto items, list(text));
    if (items.size() > 2) {
        return fail(ErrorCode::range, "", "has {} kinds; give one, or the front's and the rear's", items.size());
    }
    CRUMPLE_TRY_ASSIGN(const auto front, one_of<SuspensionKind>(items.front()));
    CRUMPLE_TRY_ASSIGN(const auto rear, one_of<SuspensionKind>(items.back()));
    return std::array{front, rear};
}

} // namespace

std::span<const RigFlag> rig_flags() {
    static constexpr auto flags = std::to_array<RigFlag>({
        {"--as", "KIND", "car, tank, motorcycle, bicycle, three-wheeler, tricycle or boat",
         [](Text t, Options& o) { return set(o.craft, one_of<rig::Craft>(t)); }},
        {"--vehicle", "NODES|N", "Which of several vehicles",
         [](Text t, Options& o) { return set(o.vehicle, list(t)); }},
        {"--ignore", "NODES", "Leave these out, such as a display stand",
         [](Text t, Options& o) { return set(o.ignore, list(t)); }},
        {"--up", "AXIS", "Such as y or z", [](Text t, Options& o) { return set(o.up, direction(t)); }},
        {"--forward", "AXIS", "Where the nose points, such as -z or 1,0,1",
         [](Text t, Options& o) { return set(o.forward, direction(t)); }},
        {"--scale", "UNIT", "m, cm, mm, in, ft, or the metres in one unit",
         [](Text t, Options& o) { return set(o.scale, scale(t)); }},
        {"--length", "M", "Scale it to this length",
         [](Text t, Options& o) { return set(o.length, number(t, 0.5f, 500)); }},
        {"--wheels", "NODES|none", "The nodes that are its wheels",
         [](Text t, Options& o) { return set(o.wheels, list_or_none(t)); }},
        {"--wheel-model", "FILE|NODE", "One wheel, to draw in every place",
         [](Text t, Options& o) { return set(o.wheel_model, Result(std::string(t))); }},
        {"--axles", "Z,Z", "Where the axles are",
         [](Text t, Options& o) { return set(o.axles, numbers(t, -farthest, farthest)); }},
        {"--track", "M", "Between left and right wheels",
         [](Text t, Options& o) { return set(o.track, number(t, 0.2f, 10)); }},
        {"--wheel-radius", "M", "Of every wheel",
         [](Text t, Options& o) { return set(o.wheel_radius, number(t, 0.05f, 3)); }},
        {"--clearance", "M", "Between the ground and the body",
         [](Text t, Options& o) { return set(o.clearance, number(t, 0, 3)); }},
        {"--mass", "KG", "With its parts", [](Text t, Options& o) { return set(o.mass, number(t, 10, 1e9f)); }},
        {"--center-of-mass", "X,Y,Z", "In metres",
         [](Text t, Options& o) { return set(o.center_of_mass, vector(t, -500, 500)); }},
        {"--inertia", "X,Y,Z", "In pitch, yaw and roll, in kg m2",
         [](Text t, Options& o) { return set(o.inertia, vector(t, 1e-2f, 1e15f)); }},
        {"--ride-frequency", "HZ", "Of the springs: 1.2 is soft and 2.5 is hard",
         [](Text t, Options& o) { return set(o.ride_frequency, number(t, 0.8f, 4)); }},
        {"--preset", "NAME", "Engine and tyres: sedan, sport, rally, hatchback, electric or truck",
         [](Text t, Options& o) {
             return set(o.preset, chosen_by<VehiclePreset>(t, enum_names(VehiclePreset{}).first(rigged_presets)));
         }},
        {"--drive", "WHEELS", "front, rear or all",
         [](Text t, Options& o) { return set(o.drive, chosen_by<rig::Drive>(t, drives)); }},
        {"--suspension", "KIND,KIND", "Front and rear: strut, double_wishbone, twist_beam, solid_axle or slider",
         [](Text t, Options& o) { return set(o.suspension, suspension(t)); }},
        {"--dual", "yes|no", "Twin tyres on the axles that do not steer",
         [](Text t, Options& o) { return set(o.dual, chosen_by<bool>(t, answers)); }},
        {"--collider", "SHAPE", "hull or box",
         [](Text t, Options& o) { return set(o.collider, chosen_by<rig::Collider>(t, colliders)); }},
        {"--parts", "NODES|none", "What can come off; NODE=door also says how",
         [](Text t, Options& o) { return set(o.parts, parts(t)); }},
        {"--cut", "yes|no", "Cut a hood, doors, a boot lid and bumpers out of a body that has no such nodes",
         [](Text t, Options& o) { return set(o.cut, chosen_by<bool>(t, answers)); }},
        {"--hull", "NODES", "What keeps the water out of a boat",
         [](Text t, Options& o) { return set(o.hull, list(t)); }},
        {"--draft", "M", "How deep a boat floats",
         [](Text t, Options& o) { return set(o.draft, number(t, 0.01f, 50)); }},
    });
    return flags;
}

Result<Options> read_rig_flags(const RigFlags& flags) {
    Options options;
    for (const RigFlag& flag : rig_flags()) {
        if (const auto given = flags.find(std::string(flag.name)); given != flags.end()) {
            CRUMPLE_TRY(within(flag.name, flag.read(given->second, options)));
        }
    }
    CRUMPLE_TRY(rig::check_options(options));
    return options;
}

Status check_no_rig_flags(const RigFlags& flags) {
    if (!flags.empty()) {
        return fail(ErrorCode::range, flags.begin()->first, "is about a bare model; name one, or leave it out");
    }
    return {};
}

} // namespace crumple::app

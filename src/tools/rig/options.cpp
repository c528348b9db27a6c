#include "tools/rig/options.hpp"

#include "core/error.hpp"
#include "core/vector.hpp"
#include "models/vehicle/fields.hpp"
#include "models/vehicle/rules.hpp"

#include <algorithm>

namespace crumple::rig {
namespace {

Status check_together(const Options& options) {
    if (options.scale && options.length) {
        return fail(ErrorCode::range, "--length", "and --scale both give the size; leave one out");
    }
    for (const auto& [flag, direction] : {std::pair("--up", options.up), {"--forward", options.forward}}) {
        if (direction && length(*direction) < 1e-6f) {
            return fail(ErrorCode::range, flag, "has no direction");
        }
    }
    if (options.up && options.forward && std::abs(dot(normalized(*options.up), normalized(*options.forward))) > 0.7f) {
        return fail(ErrorCode::range, "--forward", "has to be at right angles to --up");
    }
    if (options.mass && options.draft) {
        return fail(ErrorCode::range, "--draft", "follows from --mass; leave one out");
    }
    if (options.preset && *options.preset > VehiclePreset::truck) {
        return fail(ErrorCode::range, "--preset", "has to be sedan, sport, rally, hatchback, electric or truck");
    }
    std::vector<float> places = options.axles;
    std::ranges::sort(places);
    const bool apart =
        std::ranges::adjacent_find(places, [](float a, float b) { return b - a < 0.1f; }) == places.end();
    if (places.size() == 1 || places.size() > vehicle::max_axles || !apart) {
        return fail(ErrorCode::range, "--axles", "needs from 2 to {} places at least 0.1 m apart, as in 1.3,-1.3",
                    vehicle::max_axles);
    }
    return {};
}

} // namespace

const Type& describe(Tag<Craft>) {
    static const Type type =
        enumeration<Craft>({"car", "boat", "motorcycle", "bicycle", "three_wheeler", "tricycle", "tank"});
    return type;
}

const Type& describe(Tag<Drive>) {
    static const Type type = enumeration<Drive>({"front", "rear", "all"});
    return type;
}

const Type& describe(Tag<Collider>) {
    static const Type type = enumeration<Collider>({"hull", "box"});
    return type;
}

const Type& describe(Tag<PartKind>) {
    static const Type type = enumeration<PartKind>({"hood", "door", "bumper", "mirror", "spoiler", "boot"});
    return type;
}

const Type& describe(Tag<NamedPart>) {
    using T = NamedPart;
    static const Type type =
        record<T>("NamedPart", field<&T::node>("node", "Its name, or its number as in #12.").required().shorthand(),
                  field<&T::kind>("kind", "Unset, by its name or else by its place."));
    return type;
}

const Type& describe(Tag<Options>) {
    using T = Options;
    constexpr Range direction{-1e6, 1e6};
    static const Type type = record<T>(
        "RigOptions", field<&T::craft>("craft", "What it is."),
        field<&T::vehicle>("vehicle", "Which of several: its nodes, or its number."),
        field<&T::ignore>("ignore", "Nodes to leave out, such as a display stand."),
        field<&T::up>("up", "", direction, "In the model's axes."),
        field<&T::forward>("forward", "", direction, "Where the nose points, in the model's axes."),
        field<&T::scale>("scale", "m", {1e-6, 1e6}, "Of one unit of the model."),
        field<&T::length>("length", "m", {0.5, 500}, "The length to scale it to."),
        field<&T::wheels>("wheels", "The nodes that are its wheels."),
        field<&T::wheel_model>("wheel_model", "A file or a node to draw at every wheel."),
        field<&T::axles>("axles", "m", {-50, 50}, "Their places along Z."),
        field<&T::wheel_radius>("wheel_radius", "m", {0.05, 3}, "Of every wheel."),
        field<&T::track>("track", "m", {0.2, 10}, "Between left and right wheels."),
        field<&T::clearance>("clearance", "m", {0, 3}, "Between the ground and the body."),
        field<&T::mass>("mass", "kg", {10, 1e9}, "With its parts."),
        field<&T::center_of_mass>("center_of_mass", "m", {-500, 500}, "In the rigged vehicle's frame."),
        field<&T::inertia>("inertia", "kg m²", {1e-2, 1e15}, "In pitch, yaw and roll."),
        field<&T::ride_frequency>("ride_frequency", "Hz", {0.8, 4}, "Of the springs: 1.2 is soft and 2.5 is hard."),
        field<&T::preset>("preset", "Whose engine and tyres it gets: one of the first six."),
        field<&T::drive>("drive", "The driven wheels."),
        field<&T::suspension>("suspension", "At the front, and at the rear."),
        field<&T::dual>("dual", "Twin tyres on the axles that do not steer."),
        field<&T::collider>("collider", "The shape of the body."), field<&T::parts>("parts", "What can come off."),
        field<&T::cut>("cut", "Cut panels out of a body that has no such nodes. Unset, yes unless parts is given."),
        field<&T::hull>("hull", "The nodes that keep the water out of a boat."),
        field<&T::draft>("draft", "m", {0.01, 50}, "How deep a boat floats."));
    return type;
}

Status check_options(const Options& options) {
    CRUMPLE_TRY(validate(options));
    return check_together(options);
}

} // namespace crumple::rig

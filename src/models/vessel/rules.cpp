#include "models/vessel/rules.hpp"

#include "core/vector.hpp"

#include <fmt/format.h>

namespace crumple::vessel {
namespace {

constexpr float min_direction = 1e-6f;

template <class Part> Status check_names(std::string_view list, const std::vector<Part>& parts) {
    if (parts.size() > max_parts) {
        return fail(ErrorCode::capacity, list, "has {}, and the limit is {}", parts.size(), max_parts);
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const std::string& name = parts[i].name;
        if (!name.empty() && *find_part(parts, name, "") != i) {
            return fail(ErrorCode::duplicate_name, fmt::format("{}[{}].name", list, i), "'{}' is taken", name);
        }
    }
    return {};
}

Status check_door(const DoorDesc& door, const std::vector<CompartmentDesc>& compartments) {
    CRUMPLE_TRY(within("a", find_part(compartments, door.a, "compartment")));
    CRUMPLE_TRY(within("b", find_part(compartments, door.b, "compartment")));
    if (door.a == door.b) {
        return fail(ErrorCode::range, "b", "is '{}' again; a door joins two compartments", door.b);
    }
    return {};
}

Status check_inertia(Vec3 moments) {
    constexpr float rounding = 1.001f;
    const float greatest = std::max({moments.x, moments.y, moments.z});
    const float others = moments.x + moments.y + moments.z - greatest;
    if (greatest > others * rounding) {
        return fail(ErrorCode::range, "inertia", "is impossible: {} is more than the sum of the other two, {}",
                    greatest, others);
    }
    return {};
}

} // namespace

Status check_hull(const HullDesc& hull) {
    for (const float count : {hull.cells.x, hull.cells.y, hull.cells.z}) {
        if (count != std::floor(count)) {
            return fail(ErrorCode::range, "cells", "must be whole numbers, not {}", count);
        }
    }
    const bool is_placed = hull.position != Vec3{} || hull.rotation != Quat{} || hull.scale != splat(1);
    if (hull.model.empty() && (is_placed || hull.convex || !hull.node.empty())) {
        return fail(ErrorCode::missing_field, "model",
                    "is missing: node, convex, position, rotation and scale are for a model, not for a box");
    }
    return {};
}

Status check_thruster(const ThrusterDesc& thruster) {
    if (length(thruster.axis) < min_direction) {
        return fail(ErrorCode::range, "axis", "has no direction");
    }
    return {};
}

Status check_surface(const SurfaceDesc& surface) {
    if (length(surface.hinge) < min_direction) {
        return fail(ErrorCode::range, "hinge", "has no direction");
    }
    if (length(cross(normalized(surface.hinge), surface.chord)) < min_direction) {
        return fail(ErrorCode::range, "chord", "must be a direction across the hinge");
    }
    return {};
}

Status check_vessel(const Vessel& vessel) {
    for (const Status& status :
         {check_names("tanks", vessel.tanks), check_names("compartments", vessel.compartments),
          check_names("doors", vessel.doors), check_names("envelopes", vessel.envelopes),
          check_names("thrusters", vessel.thrusters), check_names("surfaces", vessel.surfaces)}) {
        CRUMPLE_TRY(status);
    }
    for (std::size_t i = 0; i < vessel.doors.size(); ++i) {
        CRUMPLE_TRY(within(fmt::format("doors[{}]", i), check_door(vessel.doors[i], vessel.compartments)));
    }
    return vessel.inertia ? check_inertia(*vessel.inertia) : Status();
}

} // namespace crumple::vessel

#include "models/vessel/orders.hpp"

#include "models/vessel/fields.hpp"
#include "models/vessel/rules.hpp"

namespace crumple::vessel {
namespace {

void report_hole(const Hole& hole, const Pose& pose, Event prototype, std::vector<Event>& events) {
    prototype.kind = EventKind::vessel_breach;
    prototype.point = pose * hole.breach.at;
    prototype.compartment = static_cast<std::uint32_t>(hole.compartment);
    events.push_back(prototype);
}

/// Calls `act` with the index of the named part, or of each part when there is no name.
template <class Part, class Act>
Status for_parts(const std::vector<Part>& parts, const std::string& name, std::string_view path, std::string_view kind,
                 const Act& act) {
    if (name.empty() && !parts.empty()) {
        for (std::size_t i = 0; i < parts.size(); ++i) {
            act(i);
        }
        return {};
    }
    CRUMPLE_TRY_ASSIGN(const std::size_t index, within(path, find_part(parts, name, kind)));
    act(index);
    return {};
}

struct OrderVisitor {
    const Design* design;
    State* state;
    Pose pose;
    Vec3 center;
    Event prototype;
    std::vector<Event>* events;

    Status operator()(const FillTank& order) const {
        return for_parts(design->desc.tanks, order.tank, "tank", "tank", [&](std::size_t i) {
            const TankDesc& tank = design->desc.tanks[i];
            state->tanks[i] = {state->tanks[i].volume, order.fraction * tank.volume, tank.rate};
        });
    }

    Status operator()(const BlowTank& order) const {
        return for_parts(design->desc.tanks, order.tank, "tank", "tank", [&](std::size_t i) {
            const TankDesc& tank = design->desc.tanks[i];
            state->tanks[i] = {state->tanks[i].volume, 0, tank.blow_rate.value_or(tank.rate)};
        });
    }

    Status operator()(const SetThrust& order) const {
        return for_parts(design->desc.thrusters, order.part, "part", "thruster", [&](std::size_t i) {
            ThrusterState& thruster = state->thrusters[i];
            thruster.command = order.command;
            thruster.source = order.source.value_or(0);
            thruster.has_source = order.source ? 1 : 0;
        });
    }

    Status operator()(const SetSurface& order) const {
        CRUMPLE_TRY_ASSIGN(const std::size_t i,
                           within("part", find_part(design->desc.surfaces, order.part, "surface")));
        state->foils[i].angle = order.angle;
        state->foils[i].trim = order.trim.value_or(-1);
        return {};
    }

    Status operator()(const SetBurner& order) const {
        return for_parts(design->desc.envelopes, order.part, "part", "envelope",
                         [&](std::size_t i) { state->envelopes[i].burner = order.on ? 1 : 0; });
    }

    Status operator()(const SetVent& order) const {
        return for_parts(design->desc.envelopes, order.part, "part", "envelope",
                         [&](std::size_t i) { state->envelopes[i].vent = order.opening; });
    }

    Status operator()(const SetDoor& order) const {
        return for_parts(design->desc.doors, order.door, "door", "door", [&](std::size_t i) {
            state->open_doors = order.open ? state->open_doors | bit(i) : state->open_doors & ~bit(i);
        });
    }

    Status operator()(const Breach& order) const {
        CRUMPLE_TRY_ASSIGN(
            const std::size_t compartment,
            within("compartment", find_part(design->desc.compartments, order.compartment, "compartment")));
        std::vector<Hole>& holes = state->holes;
        std::erase_if(holes, [&](const Hole& hole) { return !order.name.empty() && hole.breach.name == order.name; });
        if (holes.size() == max_parts) {
            return fail(ErrorCode::capacity, "", "a vessel has at most {} breaches", max_parts);
        }
        report_hole(holes.emplace_back(Hole{order, compartment}), pose, prototype, *events);
        return {};
    }

    Status operator()(const Salvage&) const {
        salvage(*design, *state);
        return {};
    }

    Status operator()(const ApplyForce& order) const {
        state->force += order.force;
        state->torque +=
            order.torque + cross(order.point ? *order.point - pose.position : pose.rotation * center, order.force);
        return {};
    }
};

} // namespace

Status apply_order(const Design& design, State& state, const VesselOrder& order, const Pose& pose, Vec3 center,
                   const Event& prototype, std::vector<Event>& events) {
    CRUMPLE_TRY(std::visit([](const auto& given) { return validate(given); }, order));
    return std::visit(OrderVisitor{&design, &state, pose, center, prototype, &events}, order);
}

void tear_open(const Design& design, State& state, Vec3 point, Vec3 direction, float energy, const Pose& pose,
               const Event& prototype, std::vector<Event>& events) {
    constexpr float tearing_work = 47.2e6f; // J for each m³ of steel that is destroyed, by Minorsky
    // The plating with its frames and decks is 30 mm thick on a ship of 60 m.
    constexpr float steel_per_length = 0.0005f;
    const Bounds& hull = design.hull->bounds;
    const Vec3 size = hull.max - hull.min;
    const float longest = std::max({size.x, size.y, size.z});
    const float area = std::min(energy / (tearing_work * steel_per_length * longest), size.y * longest / 4);
    const std::vector<CompartmentDesc>& compartments = design.desc.compartments;
    if (compartments.empty() || area < 1e-6f) {
        return;
    }
    // A blow from the side splits the plating downwards, four times as far as the gash is wide. Water enters at its
    // foot.
    const float split = 2 * std::sqrt(area) * (1 - std::abs(direction.y));
    const float bilge = mix(hull.min.y, hull.max.y, 0.1f);
    const Vec3 at = point - Vec3{0, std::clamp(point.y - bilge, 0.0f, std::max(split, 0.0f)), 0};
    if (state.holes.size() == max_parts) {
        Hole& nearest =
            *std::ranges::min_element(state.holes, {}, [&](const Hole& hole) { return length(hole.breach.at - at); });
        nearest.breach.area += area;
        report_hole(nearest, pose, prototype, events);
        return;
    }
    const auto compartment = std::ranges::min_element(compartments, {}, [&](const CompartmentDesc& each) {
        return distance(box_around(each.at, each.size / 2), at);
    });
    state.holes.push_back({{.compartment = compartment->name, .at = at, .area = area},
                           static_cast<std::size_t>(compartment - compartments.begin())});
    report_hole(state.holes.back(), pose, prototype, events);
}

void salvage(const Design& design, State& state) {
    const State intact = initial_state(design, {});
    state.holes.clear();
    state.floods = intact.floods;
    state.flooded = intact.flooded;
    state.conditions &= ~condition::crushed;
}

} // namespace crumple::vessel

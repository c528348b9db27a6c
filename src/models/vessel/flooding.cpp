#include "models/vessel/flooding.hpp"

#include "core/elementary.hpp"

namespace crumple::vessel {
namespace {

/// s, in which the sea fills whatever it has crushed.
constexpr float collapse_time = 2;

/// A compartment is flooded when it is this full, or when its water stands within `level_with_sea` of the sea's.
constexpr float full_fraction = 0.98f;
constexpr float level_with_sea = 0.01f; // m

/// Of a compartment in a second. Less does not keep a vessel awake.
constexpr float least_flow = 1e-7f;

/// m² of surface, on average between empty and full.
float mean_area(const CompartmentDesc& compartment, const Pool& pool) {
    return capacity(compartment) / dot(abs(pool.up), compartment.size);
}

/// m³ through an opening in one step. Torricelli's law has an infinite slope at zero head, so the flow is limited to
/// half of what would level the two sides.
double flow_volume(float area, float head, float surface, float gravity, float dt) {
    const float limit = std::abs(head) * surface / 2;
    return std::clamp(discharge(area, head, gravity) * dt, -limit, limit);
}

double free_volume(const CompartmentDesc& compartment, const Flood& flood) {
    return std::max(0.0, capacity(compartment) - flood.volume);
}

} // namespace

float discharge(float area, float head, float gravity) {
    return std::copysign(area * std::sqrt(2 * gravity * std::abs(head)), head);
}

bool pump_tanks(const Design& design, State& state, float dt) {
    bool has_moved = false;
    for (std::size_t i = 0; i < state.tanks.size(); ++i) {
        TankState& tank = state.tanks[i];
        const float full = design.desc.tanks[i].volume;
        const double limit = (state.is_crushed() ? full / collapse_time : tank.rate) * dt;
        const double wanted = state.is_crushed() ? full : tank.wanted;
        has_moved |= tank.volume != wanted;
        tank.volume = std::clamp(wanted, tank.volume - limit, tank.volume + limit);
    }
    return has_moved;
}

bool flood(const Design& design, State& state, std::span<const Pool> pools, const Pose& pose,
           const Surroundings& surroundings, float dt) {
    const std::vector<CompartmentDesc>& compartments = design.desc.compartments;
    const float gravity = downwards(surroundings.gravity);
    thread_local std::vector<Flood> before;
    before = state.floods;
    bool has_moved = false;
    for (const auto& [hole, i] : state.holes) {
        Flood& water = state.floods[i];
        const float outside = std::max(0.0f, surroundings.sea.depth(pose * hole.at));
        const float inside = water.volume > 0 ? pools[i].depth(hole.at) : 0;
        const double in =
            flow_volume(hole.cd * hole.area, outside - inside, mean_area(compartments[i], pools[i]), gravity, dt);
        water.volume += std::clamp(in, -water.volume, free_volume(compartments[i], water));
        state.flooded |= inside > level_with_sea && std::abs(outside - inside) < level_with_sea ? bit(i) : 0;
    }
    for (std::size_t i = 0; i < design.door_ends.size(); ++i) {
        if ((state.open_doors & bit(i)) == 0) {
            continue;
        }
        const DoorDesc& door = design.desc.doors[i];
        const auto [a, b] = design.door_ends[i];
        const float surface = 1 / (1 / mean_area(compartments[a], pools[a]) + 1 / mean_area(compartments[b], pools[b]));
        const float head = pools[a].depth(door.at) - pools[b].depth(door.at);
        const double moved =
            std::clamp(flow_volume(door.cd * door.area, head, surface, gravity, dt),
                       -std::min(state.floods[b].volume, free_volume(compartments[a], state.floods[a])),
                       std::min(state.floods[a].volume, free_volume(compartments[b], state.floods[b])));
        state.floods[a].volume -= moved;
        state.floods[b].volume += moved;
    }
    for (std::size_t i = 0; i < compartments.size(); ++i) {
        Flood& water = state.floods[i];
        if (state.is_crushed()) {
            water.volume +=
                std::min<double>(capacity(compartments[i]) * dt / collapse_time, free_volume(compartments[i], water));
        }
        state.flooded |= water.volume >= full_fraction * capacity(compartments[i]) ? bit(i) : 0;
        state.flooded &= water.volume > 0 ? ~std::uint64_t{0} : ~bit(i);
        has_moved |= std::abs(water.volume - before[i].volume) > least_flow * capacity(compartments[i]) * dt;
    }
    return has_moved;
}

void slosh(const Design& design, State& state, float tilt, float gravity, float dt) {
    for (std::size_t i = 0; i < state.floods.size(); ++i) {
        const CompartmentDesc& compartment = design.desc.compartments[i];
        Flood& water = state.floods[i];
        if (!compartment.slosh) {
            continue;
        }
        // The first standing wave across the beam. Its frequency is limited to what the step can resolve.
        const float number = pi / compartment.size.x;
        const float depth = static_cast<float>(water.volume) / (compartment.size.x * compartment.size.z);
        const float frequency = std::min(std::sqrt(gravity * number * math::tanh(number * depth)), 1 / dt);
        water.tilt_rate = (water.tilt_rate + square(frequency) * (tilt - water.tilt) * dt) /
                          (1 + 2 * compartment.slosh_damping * frequency * dt);
        water.tilt += water.tilt_rate * dt;
        if (std::abs(water.tilt) > 1 || water.volume == 0) {
            water.tilt = std::clamp(water.volume == 0 ? tilt : water.tilt, -1.0f, 1.0f);
            water.tilt_rate = 0;
        }
    }
}

} // namespace crumple::vessel

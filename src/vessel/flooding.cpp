#include "vessel/flooding.hpp"

#include "core/elementary.hpp"

namespace crumple::vessel {
namespace {

/// s, in which the sea fills whatever it has crushed.
constexpr float collapse_time = 2;

/// A compartment is flooded when it is this full, or when its water stands within `level_with_sea` of the sea's.
constexpr float brim = 0.98f;
constexpr float level_with_sea = 0.01f; // m

/// m² of surface, on average between empty and full.
float mean_area(const CompartmentDesc& room, const Pool& pool) { return capacity(room) / dot(abs(pool.up), room.size); }

/// What passes an opening in a step. The law's slope is infinite at no head, so it is held to half of what would
/// level the two sides.
double passing(float area, float head, float surface, float gravity, float dt) {
    const float most = std::abs(head) * surface / 2;
    return std::clamp(discharge(area, head, gravity) * dt, -most, most);
}

double room_left(const CompartmentDesc& room, const Flood& flood) {
    return std::max(0.0, capacity(room) - flood.volume);
}

} // namespace

float discharge(float area, float head, float gravity) {
    return std::copysign(area * std::sqrt(2 * gravity * std::abs(head)), head);
}

void pump_tanks(const Design& design, State& state, float dt) {
    for (std::size_t i = 0; i < state.tanks.size(); ++i) {
        TankState& tank = state.tanks[i];
        const float full = design.desc.tanks[i].volume;
        const double most = (state.is_crushed() ? full / collapse_time : tank.rate) * dt;
        tank.volume =
            std::clamp<double>(state.is_crushed() ? full : tank.wanted, tank.volume - most, tank.volume + most);
    }
}

void flood(const Design& design, State& state, std::span<const Pool> pools, const Pose& pose,
           const Surroundings& around, float dt) {
    const std::vector<CompartmentDesc>& rooms = design.desc.compartments;
    const float gravity = downwards(around.gravity);
    for (const auto& [hole, i] : state.holes) {
        Flood& water = state.floods[i];
        const float outside = std::max(0.0f, around.sea.depth(pose * hole.at));
        const float inside = water.volume > 0 ? pools[i].depth(hole.at) : 0;
        const double in = passing(hole.cd * hole.area, outside - inside, mean_area(rooms[i], pools[i]), gravity, dt);
        water.volume += std::clamp(in, -water.volume, room_left(rooms[i], water));
        state.flooded |= inside > level_with_sea && std::abs(outside - inside) < level_with_sea ? bit(i) : 0;
    }
    for (std::size_t i = 0; i < design.door_ends.size(); ++i) {
        if ((state.open_doors & bit(i)) == 0) {
            continue;
        }
        const DoorDesc& door = design.desc.doors[i];
        const auto [a, b] = design.door_ends[i];
        const float surface = 1 / (1 / mean_area(rooms[a], pools[a]) + 1 / mean_area(rooms[b], pools[b]));
        const float head = pools[a].depth(door.at) - pools[b].depth(door.at);
        const double moved = std::clamp(passing(door.cd * door.area, head, surface, gravity, dt),
                                        -std::min(state.floods[b].volume, room_left(rooms[a], state.floods[a])),
                                        std::min(state.floods[a].volume, room_left(rooms[b], state.floods[b])));
        state.floods[a].volume -= moved;
        state.floods[b].volume += moved;
    }
    for (std::size_t i = 0; i < rooms.size(); ++i) {
        Flood& water = state.floods[i];
        if (state.is_crushed()) {
            water.volume += std::min<double>(capacity(rooms[i]) * dt / collapse_time, room_left(rooms[i], water));
        }
        state.flooded |= water.volume >= brim * capacity(rooms[i]) ? bit(i) : 0;
        state.flooded &= water.volume > 0 ? ~std::uint64_t{0} : ~bit(i);
    }
}

void slosh(const Design& design, State& state, float tilt, float gravity, float dt) {
    for (std::size_t i = 0; i < state.floods.size(); ++i) {
        const CompartmentDesc& room = design.desc.compartments[i];
        Flood& water = state.floods[i];
        if (!room.slosh) {
            continue;
        }
        // The first standing wave across the breadth. One too quick for the step is slowed to what it can follow.
        const float number = pi / room.size.x;
        const float depth = static_cast<float>(water.volume) / (room.size.x * room.size.z);
        const float frequency = std::min(std::sqrt(gravity * number * math::tanh(number * depth)), 1 / dt);
        water.tilt_rate = (water.tilt_rate + square(frequency) * (tilt - water.tilt) * dt) /
                          (1 + 2 * room.slosh_damping * frequency * dt);
        water.tilt += water.tilt_rate * dt;
        if (std::abs(water.tilt) > 1 || water.volume == 0) {
            water.tilt = std::clamp(water.volume == 0 ? tilt : water.tilt, -1.0f, 1.0f);
            water.tilt_rate = 0;
        }
    }
}

} // namespace crumple::vessel

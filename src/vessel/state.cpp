#include "vessel/state.hpp"

#include "vessel/envelope.hpp"

namespace crumple::vessel {

State initial_state(const Design& design, const Pose& pose) {
    const Vessel& desc = design.desc;
    State state{.dry = design.dry};
    for (const TankDesc& tank : desc.tanks) {
        const float volume = tank.fill * tank.volume;
        state.tanks.push_back({volume, volume, tank.rate});
    }
    for (const CompartmentDesc& room : desc.compartments) {
        state.flooded |= room.fill == 1 ? bit(state.floods.size()) : 0;
        state.floods.push_back({room.fill * capacity(room)});
    }
    for (std::size_t i = 0; i < desc.doors.size(); ++i) {
        state.open_doors |= desc.doors[i].open ? bit(i) : 0;
    }
    for (const EnvelopeDesc& envelope : desc.envelopes) {
        state.envelopes.push_back(inflated(envelope, air_around(envelope, pose)));
    }
    state.thrusters.resize(desc.thrusters.size());
    for (const SurfaceDesc& foil : desc.surfaces) {
        state.foils.push_back({foil.angle, foil.trim.value_or(-1)});
    }
    return state;
}

void hash(const State& state, Hasher& hasher) {
    static_assert(sizeof(MassProperties) == 52 && sizeof(TankState) == 16 && sizeof(Flood) == 16 &&
                      sizeof(EnvelopeState) == 24 && sizeof(ThrusterState) == 28 && sizeof(Wake) == 52,
                  "these are hashed as bytes, so they must have no padding");
    hasher.add(state.dry);
    hasher.add_all(state.tanks);
    hasher.add_all(state.floods);
    for (const auto& [breach, compartment] : state.holes) {
        hasher.add_all(breach.name);
        hasher.add(compartment);
        hasher.add(std::array{breach.at.x, breach.at.y, breach.at.z, breach.area, breach.cd});
    }
    hasher.add_all(state.envelopes);
    hasher.add_all(state.thrusters);
    hasher.add_all(state.foils);
    hasher.add(std::array<std::uint64_t, 3>{state.open_doors, state.flooded, state.conditions});
    hasher.add(std::array{state.force, state.torque});
    hasher.add(state.wake);
}

} // namespace crumple::vessel

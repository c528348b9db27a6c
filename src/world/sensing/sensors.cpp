#include "world/sensing/sensors.hpp"

#include "world/state_table.hpp"

namespace crumple::world {

StateTable SensorStore::table() { return state_table<SensorStore>(global<&SensorStore::inside>("sensed")); }

void Sensors::step() {
    sensed.clear();
    scene.find_sensed(sensed);
    for (const Index sensor : queries.arcade.traffic.cars().empty() ? std::span<const Index>() : scene.sensors()) {
        cars.clear();
        queries.find_cars_in(sensor, cars);
        for (const Index car : cars) {
            sensed.emplace_back(sensor, car);
        }
    }
    inside.clear();
    for (const auto& [sensor, other] : sensed) {
        inside.push_back({entities.entity(sensor), entities.entity(other)});
    }
    std::ranges::sort(inside);
    inside.erase(std::ranges::unique(inside).begin(), inside.end());

    const auto report = [&](EventKind kind, const std::vector<SensedPair>& pairs, const std::vector<SensedPair>& but) {
        for (const SensedPair& pair : pairs) {
            if (!std::ranges::binary_search(but, pair) && entities.exists(pair[0])) {
                events.emit(kind, pair[0], pair[1]);
            }
        }
    };
    if (inside != store.inside) {
        report(EventKind::sensor_left, store.inside, inside);
        report(EventKind::sensor_entered, inside, store.inside);
        store.inside = inside;
    }
}

} // namespace crumple::world

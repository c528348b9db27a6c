#include "world/strays.hpp"

#include "world/bodies.hpp"
#include "world/health.hpp"
#include "world/vessels.hpp"

namespace crumple::world {
namespace {

void report(Simulation& sim, EventKind kind, Index index) {
    sim.emit(kind, sim.entity(index)).point = motion_of(sim, index).pose.position;
}

/// Whatever blew the body up may linger in the model that drives it.
void start_anew(Simulation& sim, Index index) {
    sim.state.episodes.forget(index);
    if (const std::optional<vehicle::Slot> slot = sim.object(index).vehicle) {
        vehicle::start(sim.state.fleet[*slot], slot->lane);
        apply_wear(sim, index);
    }
    scrap(sim, index);
    if (sim.record(index).design) {
        launch(sim, index, sim.scene->motion(index).pose);
        refit_body(sim, index);
    }
}

void stop_arcade_cars(Simulation& sim) {
    const std::span<arcade::Car> cars = sim.state.traffic.cars();
    for (std::size_t i = 0; i < cars.size(); ++i) {
        const Vec3 position = raised(cars[i].position, cars[i].height);
        if (contains({sim.state.config.bounds_min, sim.state.config.bounds_max}, {position, position})) {
            continue;
        }
        if (cars[i].footing != arcade::Footing::stopped) {
            report(sim, EventKind::body_left_world, sim.state.traffic.roster().ids[i]);
        }
        stop(cars[i]);
    }
}

} // namespace

void report_strays(Simulation& sim) {
    for (const physics::Stray& stray : sim.scene->take_strays()) {
        report(sim, stray.is_unsound ? EventKind::body_unstable : EventKind::body_left_world, stray.body);
        if (stray.is_unsound) {
            start_anew(sim, stray.body);
        }
    }
    stop_arcade_cars(sim);
}

} // namespace crumple::world

// A world's calls about arcade cars alone. Those that serve both kinds of car are with the vehicles'.
#include "core/error.hpp"
#include "world/fields.hpp"
#include "world/simulation.hpp"

namespace crumple {

Status World::set_keyboard_input(const VehicleInput& input) {
    CRUMPLE_TRY(validate(input));
    arcade::Traffic& traffic = simulation_->state.traffic;
    for (const world::Index index : traffic.keyboard_cars()) {
        traffic[index].controls = arcade::controls_of(input);
    }
    return {};
}

} // namespace crumple

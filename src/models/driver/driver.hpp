// A driver that follows a route. It takes the car's motion as data and gives back its controls.
#pragma once

#include "core/state_fields.hpp"
#include "models/driver/pedals.hpp"
#include "models/driver/route.hpp"
#include "models/driver/steering.hpp"

#include <cstdint>

namespace crumple::driver {

enum class Phase : std::uint32_t { joining, following, finished };
const Type& describe(Tag<Phase>);

struct State {
    double progress = 0; ///< m along the route. It only increases, so the driver cannot jump at a crossing.
    Phase phase = Phase::joining;
    SteeringState steering;
    SpeedState speed_state;

    static Type table();
};

struct Controls {
    Pedals pedals;
    float steer = 0; ///< A fraction of the lock. Right is positive, as in a vehicle's input.
};

/// The tightest turn to plan for a car at rest, which leaves it some lock for corrections.
float tightest_radius(const Car& car);

Controls drive(State& state, const PathDriver& path, const Route& route, const Car& car, const Motion& motion,
               float dt);

} // namespace crumple::driver

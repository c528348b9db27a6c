// A driver that follows a route or chases a target. It takes the car's motion as data and gives back its controls.
#pragma once

#include "core/state_fields.hpp"
#include "models/driver/grip.hpp"
#include "models/driver/pedals.hpp"
#include "models/driver/recovery.hpp"
#include "models/driver/route.hpp"
#include "models/driver/steering.hpp"

#include <cstdint>

namespace crumple::driver {

enum class Phase : std::uint32_t { joining, following, finished, chasing };

/// While its controls hardly change, a driver leaves out every other turn at them.
enum class Attention : std::uint32_t { full, will_skip, has_skipped };

const Type& describe(Tag<Phase>);
const Type& describe(Tag<Attention>);

struct Controls {
    Pedals pedals;
    float steer = 0; ///< A fraction of the lock. Right is positive, as in a vehicle's input.

    static Type table();
};

struct State {
    double progress = 0; ///< m along the route. It changes gradually, so the driver cannot jump at a crossing.
    Phase phase = Phase::joining;
    SteeringState steering;
    SpeedState speed_state;
    Controls controls;
    Lane lane;
    float offset = 0; ///< m to the left of the path. It moves over to the lane's.
    Recovery recovery;
    Room verges{-no_limit, no_limit}; ///< What walls and edges left it, where it last looked for them.
    Grip grip;
    float bearing = 0; ///< rad to the left of its way to a target or back to its path, to get round a fixed body.
    Attention attention = Attention::full;
    Bookmark bookmark = 0;

    static Type table();
};

/// What a driver chases, in the level plane.
struct Quarry {
    Vec3 position, velocity;
};

/// The tightest turn to plan for a car at rest, which leaves it some lock for corrections.
float tightest_radius(const Car& car);

/// Whether it is slow only for now: held up by others, or moving off.
bool is_waiting(const State& state, float speed);

/// Whether the controls and the speed are much as they were, and the car is well within its grip.
bool is_steady(const State& state, const Controls& before, const Car& car, const Motion& motion);

/// Where to drive to meet a quarry.
Vec3 intercept(const Quarry& quarry, const Motion& motion);

/// These two set the state's controls for the next `dt`.
void follow(State& state, const PathDriver& path, const Route& route, const Car& car, const Motion& motion, float dt);
void chase(State& state, const PathDriver& path, const Quarry& quarry, const Car& car, const Motion& motion, float dt);

} // namespace crumple::driver

#include "world/systems/drivers.hpp"

#include "world/state_table.hpp"

namespace crumple::world {
namespace {

Status finish_loading_driver(const std::optional<driver::State>& state, Index index, const Registry& entities) {
    return expect(state.has_value() == entities.def(index).components.path_driver.has_value());
}

} // namespace

StateTable DriverStore::table() {
    return state_table<DriverStore>(per_entity<&DriverStore::drivers, finish_loading_driver>("driver"));
}

driver::Motion Drivers::level_motion(Index index) const {
    const physics::Motion motion = motions.of(index);
    const Vec3 forward = normalized(driver::level(motion.pose.rotation * Vec3{0, 0, 1}), {0, 0, 1});
    return {.position = driver::level(motion.pose * entities.def(index).body->mass.center),
            .forward = forward,
            .yaw_rate = motion.angular_velocity.y,
            .speed = dot(motion.linear_velocity, forward),
            .side_speed = cross(forward, motion.linear_velocity).y};
}

// The handbrake, the clutch and the gears stay with the game.
void Drivers::set_controls(Index index, const driver::Controls& controls) {
    VehicleInput input = cars.input(index);
    input.throttle = controls.pedals.throttle;
    input.brake = controls.pedals.brake;
    input.steer = controls.steer;
    input.analog = true;
    cars.set_input(index, input);
}

Status Drivers::check(const PathDriver& path, Entity self) const {
    if (path.target) {
        CRUMPLE_TRY(within("PathDriver.target", entities.resolve(path.target)));
    }
    return path.target && path.target == self
               ? fail(ErrorCode::component, "PathDriver.target", "cannot be the car itself")
               : Status();
}

void Drivers::update(Index index, bool keeps_place) {
    const bool had_one = store.drivers.contains(index);
    if (entities.def(index).components.path_driver) {
        if (!had_one || !keeps_place) {
            store.drivers.put(index, {});
        }
    } else if (had_one) {
        store.drivers.erase(index);
        if (cars.has(index)) {
            set_controls(index, {});
        }
    }
}

std::uint32_t Drivers::period() const {
    return std::max(static_cast<std::uint32_t>(globals.config.tick_rate / 30), 1U);
}

std::optional<driver::Quarry> Drivers::quarry_of(const PathDriver& path) const {
    if (!entities.exists(path.target)) {
        return {};
    }
    const physics::Motion motion = motions.of(path.target.index);
    return driver::Quarry{driver::level(motion.pose.position), driver::level(motion.linear_velocity)};
}

void Drivers::drive(Index index, driver::State& state) {
    const EntityDef& def = entities.def(index);
    const PathDriver& path = *def.components.path_driver;
    const driver::Motion motion = level_motion(index);
    const float dt = static_cast<float>(period()) * globals.dt();
    driver::Car car = def.car;
    car.steer_lock = cars.steer_lock_at(index, motion.speed);
    const driver::Phase before = state.phase;
    if (const std::optional<driver::Quarry> quarry = quarry_of(path)) {
        chase(state, path, *quarry, car, motion, dt);
    } else if (def.route) {
        follow(state, path, *def.route, car, motion, dt);
    } else {
        state = {.phase = driver::Phase::finished, .controls{{.brake = 1}}};
    }
    if (state.phase == driver::Phase::finished && before != state.phase) {
        events.emit_early(EventKind::path_finished, entities.entity(index));
    }
    // A car that the game holds is not stuck.
    if (state.recovery.held > 0 && cars.input(index).handbrake > 0) {
        state.recovery.held = 0;
    }
}

void Drivers::step() {
    const std::uint32_t every = period();
    const auto turn = static_cast<std::uint32_t>(globals.frame % every);
    for (std::size_t i = 0; i < store.drivers.size(); ++i) {
        const Index index = store.drivers.indices()[i];
        driver::State& state = store.drivers.values()[i];
        if (i % every == turn || state.phase == driver::Phase::joining) {
            drive(index, state);
        }
        set_controls(index, state.controls);
    }
}

void Drivers::look(Index index, driver::State& state) {
    constexpr float behind = 4; // m beyond its room to pass, in which it also sees what is beside and behind it
    const EntityDef& def = entities.def(index);
    const PathDriver& path = *def.components.path_driver;
    const std::optional<driver::Quarry> quarry = state.phase == driver::Phase::chasing ? quarry_of(path) : std::nullopt;
    if (!path.avoid || (!quarry && (state.phase != driver::Phase::following || !def.route))) {
        return;
    }
    const driver::Motion motion = level_motion(index);
    const float sight = driver::sight(path, std::max(motion.speed, 0.0f));
    const Vec3 way = quarry ? intercept(*quarry, motion) - motion.position : Vec3{};
    const driver::Corridor corridor =
        quarry ? driver::Corridor(motion.position, normalized(way, motion.forward), std::min(sight, length(way)))
               : driver::Corridor(*def.route, state.progress, state.bookmark, sight);
    const driver::Wish wish{state.recovery.detour,
                            quarry ? path.speed
                                   : std::min(path.speed, def.route->speed(state.progress, state.bookmark) + 1)};
    const std::span obstacles =
        lookout.obstacles_in(corridor.bounds(path.passing_room + behind), index, quarry ? path.target : Entity{});
    if (obstacles.empty() && wish.offset == 0) {
        state.lane = {};
        return;
    }
    const auto choose = [&](driver::Room room) {
        return choose_lane(state.lane, wish, path, def.car, motion, corridor, room, obstacles);
    };

    // Rays cost more than all the rest, so it looks for walls only once it wants to leave its line.
    driver::Room room = quarry ? driver::Room{-path.passing_room, path.passing_room}
                               : room_in_bends(path, *def.route, state.progress, state.bookmark,
                                               std::max(motion.speed, 0.0f), tightest_radius(def.car));
    driver::Lane lane = choose(room);
    for (int sides = 0; sides < 2 && std::abs(lane.offset) > 0.5f; ++sides) {
        const float free = lookout.room_for(lane.offset, corridor, index, motion);
        if (free == std::abs(lane.offset)) {
            break;
        }
        (lane.offset > 0 ? room.left : room.right) = std::copysign(free, lane.offset);
        lane = choose(room);
    }
    state.lane = lane;
}

void Drivers::look() {
    const std::uint32_t every = 3 * period();
    for (std::size_t i = globals.frame % every; i < store.drivers.size(); i += every) {
        look(store.drivers.indices()[i], store.drivers.values()[i]);
    }
}

} // namespace crumple::world

#include "world/systems/drivers.hpp"

#include "platform/processor.hpp"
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

// Each driver has a definition and a route of its own, which the rest of a step pushes out of the cache.
void Drivers::prefetch_after(std::size_t i, std::size_t stride) const {
    const auto fetch = [](const auto& member) {
        prefetch(std::as_bytes(std::span(&member, 1)).first(std::min(sizeof member, std::size_t{128})));
    };
    if (i + 2 * stride < store.drivers.size()) {
        const EntityDef& def = entities.def(store.drivers.indices()[i + 2 * stride]);
        fetch(def.route);
        fetch(def.car);
        fetch(def.components.path_driver);
        fetch(def.body);
    }
    if (i + stride < store.drivers.size()) {
        const EntityDef& def = entities.def(store.drivers.indices()[i + stride]);
        if (def.route) {
            def.route->prefetch(store.drivers.values()[i + stride].bookmark);
        }
    }
}

void Drivers::step() {
    const std::uint32_t every = period();
    const auto turn = static_cast<std::uint32_t>(globals.frame % every);
    for (std::size_t i = 0; i < store.drivers.size(); ++i) {
        const Index index = store.drivers.indices()[i];
        driver::State& state = store.drivers.values()[i];
        if (i % every == turn || state.phase == driver::Phase::joining) {
            prefetch_after(i, every);
            drive(index, state);
        }
        set_controls(index, state.controls);
    }
}

void Drivers::look(Index index, driver::State& state, bool is_thorough) {
    constexpr float at_ease = 4; // m/s below its limit, from which it leaves out every other look
    constexpr float behind = 4;  // m beyond its room to pass, in which it also sees what is beside and behind it
    const EntityDef& def = entities.def(index);
    const PathDriver& path = *def.components.path_driver;
    const std::optional<driver::Quarry> quarry = state.phase == driver::Phase::chasing ? quarry_of(path) : std::nullopt;
    if (!path.avoid || (!quarry && (state.phase != driver::Phase::following || !def.route))) {
        return;
    }
    const driver::Motion motion = level_motion(index);
    if (!is_thorough && state.lane.speed_limit > motion.speed + at_ease) {
        return;
    }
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
        state.verges = driver::State().verges;
        return;
    }
    const driver::Room most = quarry ? driver::Room{-path.passing_room, path.passing_room}
                                     : room_in_bends(path, *def.route, state.progress, state.bookmark,
                                                     std::max(motion.speed, 0.0f), tightest_radius(def.car));
    driver::Room& verges = state.verges;
    const auto choose = [&] {
        const driver::Room room{std::max(most.right, verges.right), std::min(most.left, verges.left)};
        return choose_lane(state.lane, wish, path, def.car, motion, corridor, room, obstacles);
    };
    // Rays cost more than all the rest. It looks for an edge only on the side that it wants, and slowly forgets it.
    constexpr float forgetting = 0.15f; // m at each look
    verges = is_thorough ? driver::Room{std::max(verges.right - forgetting, -path.passing_room),
                                        std::min(verges.left + forgetting, path.passing_room)}
                         : verges;
    driver::Lane lane = choose();
    if (std::abs(lane.offset) > 0.4f && (is_thorough || std::abs(lane.offset - state.lane.offset) > 1)) {
        if (const float free = lookout.room_for(lane.offset, corridor, index, motion); free < std::abs(lane.offset)) {
            (lane.offset > 0 ? verges.left : verges.right) = std::copysign(free, lane.offset);
            lane = choose();
        }
    }
    state.lane = lane;
}

void Drivers::look() {
    const std::uint32_t every = 6 * period();
    for (std::size_t i = globals.frame % every; i < store.drivers.size(); i += every) {
        prefetch_after(i, every);
        look(store.drivers.indices()[i], store.drivers.values()[i], (globals.frame / every + i) % 2 == 0);
    }
}

} // namespace crumple::world

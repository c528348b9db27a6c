#include "world/systems/drivers.hpp"

#include "models/driver/dodging.hpp"
#include "models/vehicle/surfaces.hpp"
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
    const std::uint32_t turns = state.attention == driver::Attention::has_skipped ? 2 : 1;
    const float dt = static_cast<float>(turns * period()) * globals.dt();
    const driver::Controls held = state.controls;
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
    state.attention =
        path.avoid && is_steady(state, held, car, motion) ? driver::Attention::will_skip : driver::Attention::full;
    // A car that the game holds is not stuck.
    if (state.recovery.held > 0 && cars.input(index).handbrake > 0) {
        state.recovery.held = 0;
    }
}

// Each driver has a definition and a route of its own, which the rest of a step pushes out of the cache.
void Drivers::prefetch_after(std::size_t n) const {
    const auto fetch = [](const auto& member) {
        prefetch(std::as_bytes(std::span(&member, 1)).first(std::min(sizeof member, std::size_t{128})));
    };
    if (n + 2 < due.size()) {
        const EntityDef& def = entities.def(store.drivers.indices()[due[n + 2]]);
        fetch(def.route);
        fetch(def.car);
        fetch(def.components.path_driver);
        fetch(def.body);
    }
    if (n + 1 < due.size()) {
        const EntityDef& def = entities.def(store.drivers.indices()[due[n + 1]]);
        if (const VehicleDesc* desc = def.vehicle()) {
            prefetch(&desc->steer_lock);
        }
        if (def.route) {
            def.route->prefetch(store.drivers.values()[due[n + 1]].bookmark);
        }
    }
}

void Drivers::step() {
    const std::uint32_t every = period();
    const auto turn = static_cast<std::uint32_t>(globals.frame % every);
    due.clear();
    std::uint32_t place = 0;
    for (std::size_t i = 0; i < store.drivers.size(); ++i) {
        const Index index = store.drivers.indices()[i];
        driver::State& state = store.drivers.values()[i];
        const bool has_turn = std::exchange(place, place + 1 < every ? place + 1 : 0) == turn;
        if (has_turn && state.attention == driver::Attention::will_skip) {
            state.attention = driver::Attention::has_skipped;
        } else if (has_turn || state.phase == driver::Phase::joining) {
            due.push_back(i);
            continue;
        }
        set_controls(index, state.controls);
    }
    for (std::size_t n = 0; n < due.size(); ++n) {
        prefetch_after(n);
        drive(store.drivers.indices()[due[n]], store.drivers.values()[due[n]]);
        set_controls(store.drivers.indices()[due[n]], store.drivers.values()[due[n]].controls);
    }
}

struct Drivers::Look {
    Index index;
    driver::State& state;
    const EntityDef& def;
    const PathDriver& path;
    const driver::Motion& motion;
    std::optional<Vec3> to_quarry;
    driver::Wish wish;

    float speed() const { return std::max(motion.speed, 0.0f); }
    Entity quarry() const { return to_quarry ? path.target : Entity{}; }
    driver::Room room() const {
        return to_quarry
                   ? driver::Room{-path.passing_room, path.passing_room}
                   : room_in_bends(path, *def.route, state.progress, state.bookmark, speed(), tightest_radius(def.car));
    }
    /// Where it steers for.
    driver::RoutePoint near(const driver::Corridor& corridor) const {
        return corridor.place(std::max(3 + 1.1f * speed(), 7.0f));
    }
};

// Surfaces do nothing to an arcade car.
void Drivers::feel_road(const Look& look, const driver::Corridor& corridor) const {
    if (!cars.vehicles.has(look.index)) {
        return;
    }
    const auto share = [&](float friction) {
        return share_of_effort(look.path, look.def.car, friction * length(globals.config.gravity));
    };
    const std::size_t lane = cars.vehicles.slot(look.index).lane;
    float friction = 0;
    float wheels = 0;
    for (const vehicle::WheelState& wheel : cars.vehicles.batch(look.index).wheels) {
        friction += wheel.ground.found[lane] > 0 ? wheel.ground.friction[lane] : 0;
        wheels += wheel.ground.found[lane] > 0 ? 1 : 0;
    }
    driver::Grip& grip = look.state.grip;
    grip.here = wheels > 0 ? share(friction / wheels) : grip.here;
    if (look.to_quarry || lookout.scenery.is_uniform()) {
        grip.see(1, 0);
    } else {
        const auto road = lookout.road_at(corridor.end(), corridor.length(), look.index);
        grip.see(road ? share(road->friction * vehicle::SurfaceTable(globals.config.surfaces)[road->surface].friction)
                      : 1,
                 corridor.length());
    }
}

driver::Lane Drivers::pass_traffic(const Look& look, const driver::Corridor& corridor,
                                   std::span<const driver::Obstacle> obstacles, bool is_thorough) const {
    constexpr float forgetting = 0.15f; // m at each look
    constexpr float margin = 1.4f;      // m from a wall or an edge
    const driver::Lane& before = look.state.lane;
    driver::Room& verges = look.state.verges;
    if (obstacles.empty() && look.wish.offset == 0) {
        verges = driver::State().verges;
        return {};
    }
    const driver::Room most = look.room();
    const auto choose = [&] {
        const driver::Room room{std::max(most.right, verges.right), std::min(most.left, verges.left)};
        return choose_lane(before, look.wish, look.path, look.def.car, look.motion, corridor, room, obstacles);
    };
    // Rays cost more than all the rest. It looks for an edge only on the side that it wants, and slowly forgets it.
    verges = is_thorough ? driver::Room{std::max(verges.right - forgetting, -look.path.passing_room),
                                        std::min(verges.left + forgetting, look.path.passing_room)}
                         : verges;
    const driver::Lane lane = choose();
    if (std::abs(lane.offset) > 0.4f && (is_thorough || std::abs(lane.offset - before.offset) > 1)) {
        if (const float free = lookout.room_for(lane.offset, margin, look.near(corridor), look.index, look.speed());
            free < std::abs(lane.offset)) {
            (lane.offset > 0 ? verges.left : verges.right) = std::copysign(free, lane.offset);
            return choose();
        }
    }
    return lane;
}

driver::Lane Drivers::dodge_scenery(const Look& look, const driver::Corridor& corridor,
                                    std::span<const driver::Obstacle> obstacles, driver::Lane lane) {
    constexpr float standoff = 1; // m from a wall that it only happens to face
    const driver::Motion& motion = look.motion;
    const driver::RoadPlace own = corridor.from_start(motion.position);
    const bool is_off_road = look.to_quarry || std::abs(own.across) > look.path.passing_room + 2;
    const bool is_askew = is_off_road || dot(motion.forward, own.direction) < 0.85f;
    const Scenery::Viewer viewer = lookout.viewer(look.index, look.quarry(), std::max(look.speed(), look.wish.speed));
    const float before = std::exchange(look.state.bearing, 0);
    if (!is_askew &&
        !lookout.scenery.has_any_in(
            corridor.bounds(look.path.passing_room + look.def.car.half_width + corridor.length() / 6), viewer)) {
        return lane;
    }
    Index first_met = physics::no_body;
    const driver::Dodging dodging{
        look.def.car, motion, look.wish.braking, [&](std::span<const Vec3> line, float radius) {
            const std::optional<Scenery::Wall> wall = lookout.scenery.sweep(line, radius, viewer);
            first_met = wall && first_met == physics::no_body ? wall->body : first_met;
            return wall ? wall->distance : driver::no_limit;
        }};
    if (is_off_road) {
        look.state.bearing =
            dodging.choose_bearing(look.to_quarry.value_or(look.near(corridor).position - motion.position), before);
    } else {
        const auto has_road = [&](float offset, float along) {
            return std::ranges::all_of(std::array{look.near(corridor), corridor.place(along)}, [&](const auto& place) {
                return lookout.room_for(offset, 0.2f, place, look.index, look.speed(), first_met) == std::abs(offset);
            });
        };
        const driver::Dodging::Line line =
            dodging.choose_line(corridor, look.room(), lane.offset, look.state.lane, has_road);
        if (const float offset = line.offset; offset != lane.offset) {
            lane = choose_lane(lane, look.wish, look.path, look.def.car, motion, corridor, {offset, offset}, obstacles);
            lane.offset = offset;
            lane.is_dodging = true;
        }
        dodging.slow_for(line, look.path.passing_room > 0 ? driver::room_to_steer : standoff, lane);
    }
    if (is_askew) {
        dodging.stop_within(dodging.run_ahead(), standoff, lane);
    }
    return lane;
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
    if (!is_thorough && state.lane.speed_limit > motion.speed + at_ease && !state.lane.is_dodging &&
        state.bearing == 0) {
        return;
    }
    const float grip = state.grip.planned();
    const Look look{
        index,
        state,
        def,
        path,
        motion,
        quarry ? std::optional(intercept(*quarry, motion) - motion.position) : std::nullopt,
        {state.recovery.detour,
         quarry ? path.speed : std::min(path.speed, def.route->speed(state.progress, state.bookmark, grip) + 1),
         grip * path.braking}};
    const float sight = driver::sight(look.wish.braking, look.speed());
    const driver::Corridor corridor =
        quarry ? driver::Corridor(motion.position,
                                  driver::turned(normalized(*look.to_quarry, motion.forward), state.bearing),
                                  std::min(sight, length(*look.to_quarry)))
               : driver::Corridor(*def.route, state.progress, state.bookmark, sight);
    if (is_thorough) {
        feel_road(look, corridor);
    }
    const std::span obstacles = lookout.obstacles_in(corridor.bounds(path.passing_room + behind), index, look.quarry());
    const driver::Lane lane = pass_traffic(look, corridor, obstacles, is_thorough);
    if (lookout.scenery.is_empty()) {
        state.bearing = 0;
        state.lane = lane;
    } else {
        state.lane = dodge_scenery(look, corridor, obstacles, lane);
    }
}

void Drivers::look() {
    const std::uint32_t every = 6 * period();
    due.clear();
    for (std::size_t i = globals.frame % every; i < store.drivers.size(); i += every) {
        due.push_back(i);
    }
    if (!due.empty()) {
        lookout.scenery.update(entities.size());
    }
    for (std::size_t n = 0; n < due.size(); ++n) {
        prefetch_after(n);
        look(store.drivers.indices()[due[n]], store.drivers.values()[due[n]],
             (globals.frame / every + due[n]) % 2 == 0);
    }
}

} // namespace crumple::world

#include "scenes.hpp"

#include "apps/crash/photograph.hpp"
#include "apps/crash/run.hpp"
#include "core/error.hpp"
#include "core/vector.hpp"
#include "scenes/derby.hpp"
#include "scenes/scenes.hpp"

#include <fmt/format.h>

namespace crumple::gallery {
namespace {

using namespace app;

constexpr float kmh_per_speed = 3.6f;

Status step(World& world, effects::Particles& particles) {
    CRUMPLE_TRY(world.step());
    particles.add_step(world, time_of(world), world.events(), world.contacts());
    return {};
}

Scene crash_test(std::string name, Obstacle obstacle, float kmh) {
    const Procedure& procedure = procedure_of(obstacle);
    return {std::move(name), fmt::format("{}, {:.0f} km/h", procedure.name, kmh),
            [=](Renderer& renderer, const rig::Assembly& car) -> Result<Image> {
                const CrashPlan plan{car, kmh / kmh_per_speed, obstacle};
                CRUMPLE_TRY_ASSIGN(Course course, set_up_course(plan, {}));
                CRUMPLE_TRY_ASSIGN(const CrashRun run, run_course(course, plan));
                return photograph(renderer, course.world, course.car.body, course.outline, procedure.cameras.still,
                                  run.particles);
            }};
}

/// The car steers into a wall on its left for 300 m, while a cable holds its speed. The picture is taken halfway, or
/// once it has stopped beyond the wall.
Result<Image> scrape(Renderer& renderer, const rig::Assembly& model, bool is_halfway) {
    constexpr float speed = 140 / kmh_per_speed;
    constexpr float wall_length = 300; // m
    const rig::Assembly assembly = prepared(model, DeformKind::structure);
    const float height = 0.6f * (assembly.bounds.max.y - assembly.ground);
    CRUMPLE_TRY_ASSIGN(World world, World::create());
    CRUMPLE_TRY(world.spawn("Floor", scenes::floor()));
    CRUMPLE_TRY(world.spawn("Wall", scenes::block({assembly.bounds.max.x + 0.35f, height / 2, wall_length / 2 - 5},
                                                  {0.2f, height / 2, wall_length / 2 + 5})));
    CRUMPLE_TRY_ASSIGN(const rig::Spawned car, rig::spawn(world, "Car", assembly, {{0, -assembly.ground, 0}}));
    CRUMPLE_TRY_ASSIGN(std::vector<Vec3> outline, outline_of(world, car.body));
    CRUMPLE_TRY(world.set_velocity(car.body, {0, 0, speed}));

    effects::Particles particles;
    for (bool is_over = false; !is_over && time_of(world) < 30;) {
        CRUMPLE_TRY_ASSIGN(const EntityState state, world.state(car.body));
        const bool is_past = state.position.z > wall_length;
        CRUMPLE_TRY(
            world.apply_impulse(car.body, {0, 0, is_past ? 0 : state.mass * (speed - state.linear_velocity.z)}));
        CRUMPLE_TRY(world.set_input(car.body, {.brake = is_past ? 1.0f : 0,
                                               .steer = state.position.z > wall_length - 20 ? 0 : -0.1f,
                                               .gear = 0,
                                               .analog = true}));
        CRUMPLE_TRY(step(world, particles));
        is_over = is_halfway ? state.position.z > wall_length / 2 : length(state.linear_velocity) < 0.01f;
    }
    if (!is_halfway) {
        return photograph(renderer, world, car.body, outline, {1, 0.2f, 0.45f}, particles);
    }
    outline.push_back({assembly.bounds.max.x, 0, assembly.bounds.min.z - 2});
    CRUMPLE_TRY_ASSIGN(const Camera camera, close_up(world, car.body, outline, {0.45f, 0.55f, -0.7f}));
    show_particles(renderer, particles, time_of(world), camera);
    return renderer.capture(world, {photograph_width, photograph_height, camera});
}

/// A low, wide car only slides from the dolly of the standard test, so this one is thrown rolling.
Result<Image> tumble(Renderer& renderer, const rig::Assembly& model) {
    constexpr double duration = 8; // s
    const rig::Assembly assembly = prepared(model, DeformKind::structure);
    CRUMPLE_TRY_ASSIGN(World world, World::create());
    CRUMPLE_TRY(world.spawn("Floor", scenes::floor()));
    CRUMPLE_TRY_ASSIGN(const rig::Spawned car, rig::spawn(world, "Car", assembly, {{0, 1.2f - assembly.ground, 0}}));
    CRUMPLE_TRY_ASSIGN(const std::vector<Vec3> outline, outline_of(world, car.body));
    CRUMPLE_TRY(world.set_velocity(car.body, {80 / kmh_per_speed, 0, 0}, {0.5f, 0, -8}));
    CRUMPLE_TRY(world.set_input(car.body, {.brake = 1, .analog = true}));
    effects::Particles particles;
    while (time_of(world) < duration) {
        CRUMPLE_TRY(step(world, particles));
    }
    return photograph(renderer, world, car.body, outline, {0.75f, 0.3f, 0.65f}, particles);
}

/// From a corner of the car: the one that shows the most dents, with some favour for the sunny side.
Vec3 worst_side(const DamageState& damage, Quat rotation) {
    const auto score = [&](Vec3 corner) {
        float depth = 0;
        for (const Impact& impact : damage.impacts) {
            depth += impact.depth * std::max(0.0f, -dot(impact.direction, corner));
        }
        return depth * (1 + dot(rotation * corner, RendererOptions{}.sun));
    };
    return std::ranges::max({Vec3{0.75f, 0.35f, 0.65f}, Vec3{-0.75f, 0.35f, 0.65f}, Vec3{0.75f, 0.35f, -0.65f},
                             Vec3{-0.75f, 0.35f, -0.65f}},
                            {}, score);
}

/// The worst of eight such cars after a minute.
Result<Image> derby(Renderer& renderer, const rig::Assembly& model) {
    constexpr double duration = 60, braking_time = 3; // s
    const rig::Assembly assembly = prepared(model, DeformKind::structure);
    CRUMPLE_TRY_ASSIGN(World world, World::create());
    CRUMPLE_TRY_ASSIGN(scenes::Derby drivers, scenes::Derby::spawn(world, {&assembly, 1}, 8));
    CRUMPLE_TRY_ASSIGN(const std::vector<Vec3> outline, outline_of(world, drivers.cars()[0]));
    effects::Particles particles;
    while (time_of(world) < duration) {
        CRUMPLE_TRY(drivers.drive(world));
        CRUMPLE_TRY(step(world, particles));
    }
    for (const Entity car : drivers.cars()) {
        CRUMPLE_TRY(world.set_input(car, {.brake = 1, .handbrake = 1, .analog = true}));
    }
    while (time_of(world) < duration + braking_time) {
        CRUMPLE_TRY(step(world, particles));
    }
    const Entity worst = std::ranges::min(drivers.cars(), {}, [&](Entity car) { return world.damage(car)->body; });
    const Vec3 side = worst_side(*world.damage(worst), world.state(worst)->rotation);
    return photograph(renderer, world, worst, outline, side, particles);
}

} // namespace

std::vector<Scene> all_scenes() {
    std::vector<Scene> all;
    for (const float kmh : {30.0f, 56.0f, 80.0f, 120.0f}) {
        all.push_back(crash_test(fmt::format("wall-{}", kmh), Obstacle::wall, kmh));
    }
    for (std::size_t i = 1; i < procedures.size(); ++i) {
        all.push_back(crash_test(std::string(procedures.at(i).name), static_cast<Obstacle>(i), procedures.at(i).kmh));
    }
    all.push_back({"tumble", "thrown rolling, 80 km/h", tumble});
    all.push_back({"sparks", "along a wall, 140 km/h",
                   [](Renderer& renderer, const rig::Assembly& car) { return scrape(renderer, car, true); }});
    all.push_back({"scrape", "after 300 m of that",
                   [](Renderer& renderer, const rig::Assembly& car) { return scrape(renderer, car, false); }});
    all.push_back({"derby", "the end of a derby", derby});
    return all;
}

} // namespace crumple::gallery

#include "race.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#define TRY(call)                                                                                                      \
    if (const auto& result = (call); !result) {                                                                        \
        return result.error();                                                                                         \
    }

namespace demolition {
namespace {

using namespace crumple;
using namespace crumple::vec;

enum Layer : std::uint8_t { scenery, solid_cars, ghosts, props };
constexpr std::uint32_t everything = 0xffffffff;
constexpr int gate_count = 12;
constexpr float half_road = 7; // m
constexpr Vec3 up{0, 1, 0};

/// A car's standing, which fits into its `user_data`.
struct Standing {
    std::uint32_t since = 0; ///< The frame of its last gate or respawn.
    std::uint16_t gates = 0; ///< Passed so far.
    std::uint16_t ghost = 0;

    static Standing of(const EntityState& car) { return std::bit_cast<Standing>(car.user_data); }
    Status store(World& world, Entity car) const {
        return world.set_user_data(car, std::bit_cast<std::int64_t>(*this));
    }
};

/// On the middle of the road, facing along it, after some share of a lap.
Pose on_road(float laps) {
    const float t = 2 * std::numbers::pi_v<float> * (laps + 0.1f);
    return {{75 * std::sin(t), 0, 36 * std::sin(2 * t)}, facing({75 * std::cos(t), 0, 72 * std::cos(2 * t)})};
}

Pose gate(int number) { return on_road(static_cast<float>(number + 1) / gate_count); }

Components prop(const Pose& place, Body body, Color color) {
    return {.transform = Transform3D{place.position, place.rotation},
            .mesh_renderer = MeshRenderer{"builtin:collider", color},
            .body = std::move(body)};
}

Status build_ground(World& world) {
    const Body field{.kind = BodyKind::fixed, .shape = BoxShape{{400, 0.5f, 400}}, .surface = Surface::dirt};
    TRY(world.spawn("Field", prop({{0, -0.52f, 0}}, field, {0.13f, 0.12f, 0.06f, 1})));
    MeshShape road;
    for (std::uint32_t i = 0, sections = 120; i < sections; ++i) {
        const Pose place = on_road(static_cast<float>(i) / static_cast<float>(sections));
        road.vertices.insert(road.vertices.end(), {place * Vec3{-half_road, 0, 0}, place * Vec3{half_road, 0, 0}});
        const std::uint32_t next = 2 * ((i + 1) % sections);
        road.indices.insert(road.indices.end(), {2 * i, next, 2 * i + 1, 2 * i + 1, next, next + 1});
    }
    TRY(world.spawn("Road", prop({}, {.kind = BodyKind::fixed, .shape = road}, {0.07f, 0.07f, 0.075f, 1})));
    for (int side = 0; side < 4; ++side) {
        const Quat turn = rotation_about(up, static_cast<float>(side) * std::numbers::pi_v<float> / 2);
        const Body wall{.kind = BodyKind::fixed, .shape = BoxShape{{90, 2.5f, 0.5f}}};
        TRY(world.spawn(
            "", prop({turn * Vec3{0, 2.5f, side % 2 == 0 ? 48.0f : 87.0f}, turn}, wall, {0.4f, 0.4f, 0.38f, 1})));
    }
    return {};
}

/// Guardrails give way and stay bent. Fences snap off.
Status build_furniture(World& world) {
    for (int i = 0; i < 64; ++i) {
        const bool is_far_bend = i >= 32;
        const Pose middle = on_road((is_far_bend ? 0.525f : 0.025f) + static_cast<float>(i % 32) / 128);
        const Pose place = middle * Pose{{(is_far_bend ? 1.0f : -1.0f) * (half_road + 0.5f), 0.55f, 0}};
        Components rail = prop(place,
                               {.shape = BoxShape{{0.08f, 0.25f, 1.7f}},
                                .mass = 90,
                                .surface = Surface::metal,
                                .layer = props,
                                .collides_with = ~(1U << props)},
                               {0.6f, 0.62f, 0.65f, 1});
        rail.joint = Joint{.yield_force = 6e4f, .yield_torque = 3e4f, .break_distance = 2.5f};
        TRY(world.spawn("Rail" + std::to_string(i), rail));
    }
    for (int i = 0; i < 24; ++i) {
        const Pose place =
            on_road(i < 12 ? 0.3f : 0.8f) * Pose{{1.15f * (static_cast<float>(i % 12) - 5.5f), 0.65f, 0}};
        Components board = prop(place, {.shape = BoxShape{{0.5f, 0.6f, 0.02f}}, .mass = 8, .layer = props},
                                i % 2 == 0 ? Color{0.8f, 0.8f, 0.75f, 1} : Color{0.7f, 0.06f, 0.03f, 1});
        board.joint = Joint{.anchor{0, -0.6f, 0}, .break_force = 1500.0f};
        TRY(world.spawn("Fence" + std::to_string(i), board));
    }
    for (int i = 0; i < gate_count; ++i) {
        const auto sensor =
            world.spawn("Gate" + std::to_string(i), {.transform = Transform3D{gate(i).position, gate(i).rotation},
                                                     .body = Body{.kind = BodyKind::fixed,
                                                                  .shape = BoxShape{{2 * half_road, 3, 0.5f}},
                                                                  .sensor = true,
                                                                  .collides_with = 1U << solid_cars | 1U << ghosts}});
        TRY(sensor ? world.set_user_data(*sensor, i) : sensor.error());
    }
    return {};
}

/// A tractor's tyre on a rope, for the others to dodge.
Status tow_tyre(World& world, Entity car, const Pose& place) {
    Components tyre = prop(place * Pose{{0, 0.3f, -6}},
                           {.shape = CylinderShape{0.7f, 0.25f}, .mass = 60, .friction = 0.3f, .layer = props},
                           {0.02f, 0.02f, 0.02f, 1});
    tyre.joint = Joint{.kind = JointKind::rope, .other = car, .other_anchor = Vec3{0, -0.3f, -2}, .break_force = 8e4f};
    TRY(world.spawn("Tyre", tyre));
    return {};
}

/// Every second one looks out for nobody, and takes the bends faster than it can.
PathDriver driver_number(int number) {
    const bool is_reckless = number % 2 != 0;
    PathDriver driver{.speed = 21 + static_cast<float>(number * 7 % 9),
                      .loop = true,
                      .lateral_acceleration = is_reckless ? 9 + 0.5f * static_cast<float>(number) : 7,
                      .acceleration = 6,
                      .braking = 7,
                      .avoid = !is_reckless};
    for (int i = 0; i < 100; ++i) {
        driver.points.push_back(on_road(static_cast<float>(i) / 100).position);
    }
    return driver;
}

} // namespace

Result<std::vector<Prefab>> load_cars(std::span<const std::string> models) {
    constexpr std::array<Color, 4> paints{
        {{0.62f, 0.05f, 0.04f, 1}, {0.03f, 0.12f, 0.5f, 1}, {0.75f, 0.5f, 0.02f, 1}, {0.04f, 0.3f, 0.08f, 1}}};
    std::vector<Prefab> prefabs;
    for (std::size_t i = 0; i < (models.empty() ? paints.size() : models.size()); ++i) {
        const std::string path = models.empty() ? "builtin:car_body" : models[i];
        const Result<Model> model = load_model(path);
        Result<rig::Rig> rigged = model ? rig::rig_model(*model, path) : model.error();
        TRY(rigged ? Status() : rigged.error());
        if (rig::Assembly& car = rigged->vehicle; models.empty()) {
            car.body.mesh_renderer->base_color = paints.at(i);
            std::ranges::for_each(car.parts,
                                  [&](rig::Part& part) { part.components.mesh_renderer->base_color = paints.at(i); });
        }
        const Result<Prefab> prefab = Prefab::from_assembly(rigged->vehicle);
        TRY(prefab);
        prefabs.push_back(*prefab);
    }
    return prefabs;
}

Result<Race> Race::start(World& world, std::span<const Prefab> prefabs, int cars, bool has_player) {
    TRY(build_ground(world));
    TRY(build_furniture(world));
    Race race;
    for (int i = 0; i < cars; ++i) {
        // The field starts spread over half a lap, so that it meets itself at the crossing.
        const auto lead = static_cast<std::uint16_t>((cars - 1 - i) / 2);
        const Pose place = gate(lead - 1) * Pose{{i % 2 == 0 ? 2.5f : -2.5f, 0.02f, 0}};
        const Result<Instance> car = world.instantiate(prefabs[i % prefabs.size()], "Car" + std::to_string(i), place);
        TRY(car);
        race.cars_.push_back(car->entity);
        TRY(world.set_layers(car->entity, solid_cars, everything));
        TRY(Standing{.gates = lead}.store(world, car->entity));
        if (i == cars - 2) {
            TRY(tow_tyre(world, car->entity, place));
        }
        if (has_player && i == cars - 1) {
            race.player_ = car->entity;
        } else {
            TRY(world.set(car->entity, {.path_driver = driver_number(i)}));
        }
    }
    return race;
}

float Race::laps_of(const World& world, Entity car) {
    return static_cast<float>(Standing::of(*world.state(car)).gates) / gate_count;
}

Status Race::watch(World& world, Entity car) const {
    const Result<EntityState> state = world.state(car);
    TRY(state);
    Standing standing = Standing::of(*state);
    const auto now = static_cast<std::uint32_t>(world.frame());
    const float seconds = static_cast<float>(now - standing.since) / world.config().tick_rate;
    const bool is_overturned = (state->rotation * up).y < 0.3f;
    if ((is_overturned && seconds > 5) || (car != player_ && seconds > 12)) {
        const Pose place = gate(standing.gates - 1);
        TRY(world.reset(car, {.position = place.position + up, .rotation = place.rotation, .repair = true}));
        TRY(world.set_layers(car, ghosts, 1U << scenery));
        return Standing{now, standing.gates, 1}.store(world, car);
    }
    if (standing.ghost != 0 && seconds > 2) {
        const auto near = world.overlap({SphereShape{3.5f}, state->position}, {.collides_with = 1U << solid_cars});
        if (near && near->empty()) {
            standing.ghost = 0;
            TRY(world.set_layers(car, solid_cars, everything));
            return standing.store(world, car);
        }
    }
    return {};
}

Status Race::referee(World& world) const {
    for (const Event& event : world.events()) {
        if (event.kind == EventKind::sensor_entered && std::ranges::count(cars_, event.other) > 0) {
            Standing standing = Standing::of(*world.state(event.other));
            if (world.state(event.entity)->user_data == standing.gates % gate_count) {
                standing.since = static_cast<std::uint32_t>(world.frame());
                ++standing.gates;
                TRY(standing.store(world, event.other));
            }
        }
    }
    for (const Entity car : cars_) {
        TRY(watch(world, car));
    }
    return {};
}

Camera chase_camera(const World& world, Entity car) {
    const EntityState state = *world.state(car);
    const Vec3 target = state.position + up;
    const Vec3 ahead = state.rotation * Vec3{0, 0, 1};
    const Vec3 way = normalized(normalized({-ahead.x, 0, -ahead.z}) + up * 0.25f);
    constexpr float distance = 8; // m
    const auto wall =
        world.shape_cast({SphereShape{0.3f}, target, {}, way, distance}, {.collides_with = 1U << scenery});
    return {.position = target + way * (wall && wall->hit ? std::max(wall->distance, 0.5f) : distance),
            .target = target,
            .fov = 0.9f};
}

} // namespace demolition

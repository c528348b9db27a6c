#include "scenes/derby.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/vector.hpp"
#include "io/path_text.hpp"
#include "scenes/scenes.hpp"

#include <crumple/rig.hpp>

#include <fmt/format.h>

namespace crumple::scenes {
namespace {

constexpr float ring_radius = 36;  // m
constexpr float arena_radius = 44; // m

/// On the ground at a distance from the middle, facing it.
Pose facing_middle(float turns, float distance) {
    const Quat heading = rotation_about({0, 1, 0}, 2 * pi * turns);
    return {heading * Vec3{0, 0, -distance}, heading};
}

Components loose_box(const Pose& place, Vec3 half_extents, float mass) {
    Components box = block(place * Vec3{0, half_extents.y, 0}, half_extents, place.rotation);
    box.mesh_renderer->base_color = Color{0.45f, 0.28f, 0.1f, 1};
    box.body = Body{.shape = BoxShape{half_extents}, .mass = mass, .friction = 0.6f};
    return box;
}

/// Of every five, three are crates, one is a fence that breaks away, and one is a pole that does not.
Components prop(int index, const Pose& place) {
    if (index % 5 == 0) {
        return {.transform = Transform3D{place * Vec3{0, 2, 0}, {}, {0.254f, 4, 0.254f}},
                .mesh_renderer = MeshRenderer{"builtin:cylinder"},
                .body = Body{.kind = BodyKind::fixed, .shape = CylinderShape{0.127f, 2}}};
    }
    if (index % 5 == 1) {
        Components fence = loose_box(place * Pose{{0, 0.1f, 0}}, {1.5f, 0.5f, 0.04f}, 30);
        fence.joint = Joint{.anchor{0, -0.5f, 0}, .break_force = 20'000};
        return fence;
    }
    return loose_box(place, splat(0.4f), 40);
}

Status build_arena(World& world) {
    constexpr int walls = 24;
    constexpr int props = 50;
    constexpr float golden_turn = 0.381966f; // Spreads the props evenly, like a sunflower's seeds.
    CRUMPLE_TRY(world.spawn("Floor", floor()));
    for (int i = 0; i < walls; ++i) {
        const Pose place = facing_middle(static_cast<float>(i) / walls, arena_radius + 0.5f);
        const Vec3 half{1.05f * pi * arena_radius / walls, 1, 0.5f};
        CRUMPLE_TRY(world.spawn(fmt::format("Wall{}", i), block(place * Vec3{0, half.y, 0}, half, place.rotation)));
    }
    for (int i = 0; i < props; ++i) {
        const auto n = static_cast<float>(i);
        const float distance = (ring_radius - 5) * std::sqrt((n + 6) / (props + 5));
        CRUMPLE_TRY(world.spawn(fmt::format("Prop{}", i), prop(i, facing_middle(n * golden_turn, distance))));
    }
    return {};
}

/// Another car, and a new one every few seconds.
std::size_t prey_of(std::size_t hunter, std::size_t count, float time) {
    constexpr float patience = 6; // s
    const auto round = static_cast<std::size_t>(time / patience);
    const auto skipped = static_cast<std::size_t>(500 * (1 + noise(round * count + hunter)));
    return (hunter + 1 + skipped % std::max<std::size_t>(count - 1, 1)) % count;
}

} // namespace

Result<std::vector<rig::Assembly>> derby_models(const std::filesystem::path& data) {
    std::vector<rig::Assembly> models;
    for (const char* name :
         {"car-concept-quantized.glb", "muscle-car-draco.glb", "kenney-racing/vehicle-truck-red.glb"}) {
        const std::filesystem::path path = data / "models" / to_path(name);
        if (std::error_code ignored; std::filesystem::exists(path, ignored)) {
            CRUMPLE_TRY_ASSIGN(const Model model, load_model(path));
            CRUMPLE_TRY_ASSIGN(rig::Rig rigged, rig::rig_model(model, to_utf8(path)));
            models.push_back(std::move(rigged.vehicle));
        } else {
            rig::Assembly& sedan = models.emplace_back(sedan_with_parts());
            sedan.body.soft_body = structure_for(sedan);
        }
    }
    return models;
}

Result<Derby> Derby::spawn(World& world, std::span<const rig::Assembly> models, std::size_t count) {
    CRUMPLE_TRY(build_arena(world));
    Derby derby;
    for (std::size_t i = 0; i < count; ++i) {
        const rig::Assembly& model = models[i % models.size()];
        Pose pose = facing_middle(static_cast<float>(i) / static_cast<float>(count), ring_radius);
        pose.position.y = -model.ground;
        CRUMPLE_TRY_ASSIGN(const rig::Spawned car, rig::spawn(world, fmt::format("Car{}", i), model, pose));
        derby.cars_.push_back(car.body);
    }
    derby.drivers_.resize(count);
    return derby;
}

Status Derby::drive(World& world) {
    constexpr float charge_time = 6; // s
    constexpr float crawl = 1;       // m/s
    const float dt = 1 / world.config().tick_rate;
    const float time = static_cast<float>(world.frame()) * dt;
    for (std::size_t i = 0; i < cars_.size(); ++i) {
        CRUMPLE_TRY_ASSIGN(const EntityState own, world.state(cars_[i]));
        CRUMPLE_TRY_ASSIGN(const EntityState prey, world.state(cars_[prey_of(i, cars_.size(), time)]));
        const bool hunts = time > charge_time;
        Driver& driver = drivers_[i];
        driver.reversing -= dt;
        driver.stuck = hunts && driver.reversing <= 0 && length(own.linear_velocity) < crawl ? driver.stuck + dt : 0;
        if (driver.stuck > 1.5f) {
            driver.reversing = 3 + noise(i);
        }
        const Vec3 aim = inverse(own.rotation) * ((hunts ? prey.position : Vec3{}) - own.position);
        const float steer = std::clamp(-2 * math::atan2(aim.x, aim.z), -1.0f, 1.0f);
        const float way = driver.reversing > 0 ? -1 : 1;
        CRUMPLE_TRY(world.set_input(cars_[i], {.throttle = way, .steer = way * steer, .analog = true}));
    }
    return {};
}

} // namespace crumple::scenes

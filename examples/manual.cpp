// The fragments that pages of the manual show. They are compiled, so that they stay true to the headers, and not run.
#include <crumple/prefab.hpp>
#include <crumple/recorder.hpp>
#include <crumple/render.hpp>
#include <crumple/replication.hpp>
#include <crumple/rollback.hpp>
#include <crumple/tire.hpp>

#include <cstdio>

// NOLINTBEGIN(misc-use-internal-linkage, clang-analyzer-deadcode.*, bugprone-unused-*): nothing calls or reads them
namespace manual {

using namespace crumple;

void driving(World& world) {
    VehicleDesc desc = vehicle_preset(VehiclePreset::rally);
    desc.tires.lateral.d = 1.1f;
    const auto car =
        world.spawn("Car", {.transform = Transform3D{{0, 0.8f, 0}}, .vehicle = Vehicle{.overrides = desc}});
}

void models() {
    const crumple::Result<crumple::Model> car = crumple::load_model("car.glb");
    if (!car) {
        std::puts(crumple::to_string(car.error()).c_str());
    }
    const auto coupe = crumple::load_model("assets/cars/coupe.gltf", "assets");
}

void rollback(World& world, std::uint64_t f) {
    SnapshotRing ring(16); // <crumple/rollback.hpp>
    // Each frame: set the inputs, known or guessed, and then
    const Status stepped = world.step();
    ring.save(world);
    // When a guess about frame f turns out wrong:
    const Status restored = ring.restore(world, f); // and play the frames from f again
}

void replication(World& world, const LinkKey& key, Entity my_car, std::span<const std::byte> packet) {
    auto net = Replicator::create(world, {.self = 1}); // <crumple/replication.hpp>
    const Status added = net->add_peer({.id = 2, .key = key, .first_body = 200, .body_count = 100});
    const Status shared = net->share(100, my_car); // with its parts
    // Each frame:
    const Status received = net->receive(2, packet); // for each that has arrived
    const Status stepped = world.step();
    const auto out = net->update(1.0f / 60); // send out->packets, and read out->notices
    const Entity theirs = net->replica(200);
}

void pictures(World& world, Entity car) {
    auto renderer = crumple::Renderer::create();
    if (!renderer) {
        return; // renderer.error() says why; the simulation is unaffected
    }
    if (const auto image = renderer->capture(world, {.width = 1280, .height = 720, .subject = car})) {
        const auto saved = crumple::save_png(*image, "car.png");
    }
}

void visible_meshes(World& world, const std::vector<Entity>& seen) {
    const auto drawables = world.drawables(seen, {.max_vertices = 200'000});
    const auto for_a_shader = world.drawables({.gpu_lattices = true});
}

constexpr std::uint32_t scenery = 0, cars = 1, ghosts = 2;

void queries(const World& world, Entity car, Vec3 eye, Vec3 way, const std::vector<Ray>& rays) {
    const QueryFilter not_me{.ignore = {car}};
    const auto ahead = world.raycast({.origin = eye, .direction = way, .max_distance = 50}, not_me);
    const auto camera = world.shape_cast({.shape = SphereShape{0.3f}, .position = eye, .direction = way}, not_me);
    const auto in_blast = world.overlap({.shape = SphereShape{8}, .position = eye}, {.collides_with = 1U << cars});

    std::vector<RayHit> hits(rays.size());
    const Status scanned = world.raycasts(rays, hits, not_me);
}

void layers(World& world, Entity car) {
    const Status ghost = world.set_layers(car, ghosts, 1U << scenery);
    // Some seconds later, once an overlap finds no car there:
    const Status solid = world.set_layers(car, cars, 0xffffffff);
}

void prefabs(World& world) {
    const Result<Prefab> coupe = Prefab::load("coupe.glb", {.mass = 1400.0f});
    const Result<Instance> rival = world.instantiate(*coupe, "Rival", {.position = {4, 0, 20}});
}

void vectors(const Pose& pose, Quat before) {
    using namespace crumple::vec;
    const Vec3 behind = pose * Vec3{0, 2, -6};
    const Quat view = slerp(before, facing(pose.position - behind), 0.1f);
}

void between_steps(World& world, float unspent_seconds, Vec3 eye) {
    const float lag = 1 - unspent_seconds * world.config().tick_rate;
    const auto pictures = world.drawables({.lag = lag});
    const auto lines = world.debug_lines({.colliders = true, .tires = true, .center = eye, .radius = 40, .lag = lag});
}

void recording(World& world, Entity floor) {
    auto recorder = Recorder::create({.hidden = {floor}}); // <crumple/recorder.hpp>
    // At the start, and after each step:
    const Status added = recorder->add(world);
    // At any time:
    const Status animation = recorder->save_glb("run.glb");
    const Status telemetry = recorder->save_csv("run.csv");
}

void tire_files() {
    const auto forces = crumple::evaluate_tire("samples/tires/touring.tir", {.fz = 4000, .kappa = 0.05f});
}

} // namespace manual
// NOLINTEND(misc-use-internal-linkage, clang-analyzer-deadcode.*, bugprone-unused-*)

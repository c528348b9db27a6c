#include "must.hpp"

#include <crumple/prefab.hpp>
#include <crumple/render.hpp>

#include <algorithm>
#include <map>

using namespace crumple;

namespace {

void add_block(World& world, std::string_view name, Vec3 center, Vec3 half_extents, Color color) {
    must(world.spawn(name, {.transform = Transform3D{.position = center},
                            .mesh_renderer = MeshRenderer{.model = "builtin:collider", .base_color = color},
                            .body = Body{.kind = BodyKind::fixed, .shape = BoxShape{half_extents}}}));
}

Entity build_level(World& world, const char* car_model) {
    add_block(world, "Road", {0, -0.5f, 0}, {200, 0.5f, 200}, {0.2f, 0.2f, 0.2f});
    add_block(world, "Wall", {0, 0.75f, 40}, {4, 0.75f, 0.5f}, {0.5f, 0.5f, 0.5f});
    const Prefab car = must(Prefab::load(car_model));
    return must(world.instantiate(car, "Car", {.position = {0, 0, 0}})).entity;
}

VehicleInput read_controls(bool has_crashed) {
    return has_crashed ? VehicleInput{.brake = 1} : VehicleInput{.throttle = 1};
}

bool report_events(const World& world) {
    bool has_crashed = false;
    for (const Event& event : world.events()) {
        if (event.kind == EventKind::vehicle_impact) {
            std::printf("Hit the %s. Health is %.0f%%\n", must(world.name(event.other)).c_str(),
                        100 * event.body_health);
            has_crashed = true;
        } else if (event.kind == EventKind::part_unlatched) {
            std::printf("%s came loose\n", must(world.name(event.entity)).c_str());
        }
    }
    return has_crashed;
}

struct Screen {
    std::map<std::pair<std::uint64_t, std::uint32_t>, std::uint64_t> versions;
    int uploads = 0;

    void draw(const Drawable& drawable) {
        for (const DeformedMesh& dented : drawable.deformed) {
            std::uint64_t& version = versions[{drawable.deformed_id, dented.mesh}];
            if (version != dented.version) {
                version = dented.version;
                ++uploads; // A renderer copies dented.positions and dented.normals to the GPU here.
            }
        }
        // It then draws drawable.model at drawable.transform.
    }
};

void play(World& world, Entity car) {
    const float step_seconds = 1 / world.config().tick_rate;
    float unspent_seconds = 0;
    bool has_crashed = false;
    Screen screen;

    for (int frame = 0; frame < 6 * 144; ++frame) {
        const float frame_seconds = 1.0f / 144; // A game reads its clock here.
        unspent_seconds += std::min(frame_seconds, 0.1f);

        while (unspent_seconds >= step_seconds) {
            must(world.set_input(car, read_controls(has_crashed)));
            must(world.step());
            has_crashed |= report_events(world);
            unspent_seconds -= step_seconds;
        }

        for (const Drawable& drawable : world.drawables({.lag = 1 - unspent_seconds / step_seconds})) {
            screen.draw(drawable);
        }
    }
    std::printf("Uploaded a dented mesh %d times\n", screen.uploads);
}

void photograph(World& world, Entity car) {
    const Vec3 at = must(world.state(car)).position;
    const Camera camera{.position = {at.x + 7, 2, at.z + 2}, .target = {at.x, 0.6f, at.z + 1}};
    Renderer renderer = must(Renderer::create());
    must(save_png(must(renderer.capture(world, {.camera = camera})), "wreck.png"));
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): must tests each result
int main(int argc, char** argv) {
    World world = must(World::create());
    const Entity car = build_level(world, argc > 1 ? argv[1] : "builtin:car_body");
    play(world, car);
    photograph(world, car);
}

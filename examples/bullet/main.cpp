// Bullet owns the level, and a Crumple car drives over its hump, through its crates and into its wall.
#include "hosted.hpp"
#include "proxies.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string_view>

namespace {

using namespace crumple;

Result<Entity> spawn_car(World& world) {
    Result<Entity> car = world.spawn("Car", {.transform = Transform3D{{0, 0.8f, 0}},
                                             .mesh_renderer = MeshRenderer{"builtin:car_body"},
                                             .vehicle = Vehicle{VehiclePreset::sedan},
                                             .damage = VehicleDamage{},
                                             .deformable_mesh = DeformableMesh{}});
    const Result<Entity> bumper =
        car ? world.spawn("Bumper", {.part = DetachablePart{.vehicle = *car, .nodes = {"BumperFront"}}}) : car;
    return bumper ? car : bumper;
}

/// The furthest that a vertex of the car's mesh has moved.
float deepest_dent(World& world, Entity car) {
    float deepest = 0;
    for (const Drawable& drawable : world.drawables()) {
        for (const DeformedMesh& mesh : drawable.entity == car ? drawable.deformed : std::span<DeformedMesh>()) {
            const std::vector<Vec3>& original = drawable.model->meshes[mesh.mesh].positions;
            for (std::size_t i = 0; i < original.size(); ++i) {
                deepest =
                    std::max(deepest, example::to_bullet(original[i]).distance(example::to_bullet(mesh.positions[i])));
            }
        }
    }
    return deepest;
}

Status run(bool hosts_chassis) {
    Result<World> world = World::create();
    const Result<Entity> car = world ? spawn_car(*world) : world.error();
    if (!car) {
        return car.error();
    }
    example::Level level;
    HostBridge bridge(*world);
    example::HostedBodies hosted(level, *world);
    Status status = hosts_chassis ? hosted.host(*car) : Status();

    float top_speed = 0;
    while (status && world->frame() < 600) {
        const float speed = world->telemetry(*car)->speed;
        top_speed = std::max(top_speed, speed);
        const bool has_crashed = speed < top_speed / 2 - 1;
        status =
            world->set_input(*car, {.throttle = has_crashed ? 0.0f : 1.0f, .handbrake = has_crashed ? 1.0f : 0.0f});
        if (status) {
            status = hosts_chassis ? hosted.step() : example::step_with_proxies(level, bridge);
        }
    }
    const DamageState damage = *world->damage(*car);
    const Vec3 bumper = world->state(*world->find("Bumper"))->position;
    std::printf("top speed      %.2f m/s\ncrates pushed  %.2f m\nshort of wall  %.2f m\nbody health    %.3f\n"
                "mesh dented    %.2f m\nparts lost     %u\nbumper height  %.2f m\n",
                top_speed, level.scatter(), example::Level::wall_z - world->state(*car)->position.z, damage.body,
                deepest_dent(*world, *car), damage.parts_detached, bumper.y);
    return status;
}

} // namespace

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): each Result is tested or cannot fail
    const std::string_view mode = argc == 2 ? argv[1] : "";
    if (mode != "proxies" && mode != "hosted") {
        std::fputs("usage: crumple-bullet proxies|hosted\n", stderr);
        return 2;
    }
    const Status status = run(mode == "hosted");
    if (!status) {
        std::fprintf(stderr, "%s\n", to_string(status.error()).c_str());
    }
    return status ? 0 : 1;
}

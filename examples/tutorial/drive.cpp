#include "must.hpp"

#include <crumple/world.hpp>

using namespace crumple;

// NOLINTNEXTLINE(bugprone-exception-escape): must tests each result
int main() {
    World world = must(World::create());

    const Body slab{.kind = BodyKind::fixed, .shape = BoxShape{.half_extents = {200, 0.5f, 200}}};
    must(world.spawn("Road", {.transform = Transform3D{.position = {0, -0.5f, 0}}, .body = slab}));
    const Entity car = must(world.spawn("Car", {.transform = Transform3D{.position = {0, 0.8f, 0}},
                                                .vehicle = Vehicle{.preset = VehiclePreset::sedan}}));

    must(world.set_input(car, {.throttle = 1}));
    for (int second = 1; second <= 5; ++second) {
        must(world.step(60));
        const Telemetry now = must(world.telemetry(car));
        std::printf("%d s: %.0f km/h in gear %d\n", second, now.speed_kmh, now.gear);
    }
}

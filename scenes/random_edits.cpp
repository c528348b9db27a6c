#include "core/vector.hpp"
#include "scenes/scenes.hpp"

#include <random>

namespace crumple::scenes {

void apply_random_edit(World& world, std::uint32_t seed) {
    std::mt19937 random(std::uint64_t{seed} * 100'000 + world.frame());
    const auto share = [&] { return static_cast<float>(random() % 1000) / 1000; };
    const std::vector<Entity> all = world.entities();
    const Entity any = all[1 + random() % (all.size() - 1)];
    const Pose somewhere{{40 * share() - 20, 1 + share(), -30 * share()}};
    // Many of these fail, and the failures must be deterministic too.
    switch (random() % 40) {
    case 0: static_cast<void>(world.despawn(any)); break;
    case 1: static_cast<void>(spawn_sedan_with_parts(world, "New" + std::to_string(world.frame()), somewhere)); break;
    case 2: static_cast<void>(world.repair(any)); break;
    case 3: static_cast<void>(world.detach(any)); break;
    case 4:
    case 5: static_cast<void>(world.hit(any, {.speed = 20 * share(), .direction = Vec3{share() - 0.5f, 0, -1}})); break;
    case 6: static_cast<void>(world.reset(any)); break;
    case 7:
        static_cast<void>(
            world.set(any, {.car_drive = CarDrive{}}, {Component::vehicle, Component::joint, Component::joints}));
        break;
    case 8: static_cast<void>(world.set(any, {.vehicle = Vehicle{}}, {Component::car_drive})); break;
    case 9: static_cast<void>(world.set(any, {.soft_body = SoftBody{}}, {Component::deformation})); break;
    case 10: static_cast<void>(world.set(any, {.deformation = Deformation{}}, {Component::soft_body})); break;
    case 11: static_cast<void>(world.set(any, {}, {static_cast<Component>(random() % 17)})); break;
    case 12: static_cast<void>(world.set_velocity(any, {0, 0, 20 * share()})); break;
    case 13: static_cast<void>(world.tune(any, {.spring_stiffness = 30'000 + 9000 * share()})); break;
    case 14: static_cast<void>(world.move_origin({100.0 * share(), 0.1 * share(), 0})); break;
    case 15:
        static_cast<void>(world.set(any, {.joints = {{Joint{.kind = JointKind::rope,
                                                            .other = all[random() % all.size()],
                                                            .break_force = 5000,
                                                            .length = 5 * share()}}}}));
        break;
    case 16:
        static_cast<void>(world.set_layers(any, static_cast<std::uint32_t>(world.frame() % 3),
                                           1 | static_cast<std::uint32_t>(random())));
        break;
    case 17:
        static_cast<void>(
            world.apply_force(any, {0, 5000 * share(), 0}, world.state(any)->position + Vec3{0.3f, 0, 0.2f}));
        break;
    case 18: static_cast<void>(world.nudge(any, {share(), 0, 0}, {0, 0, 1})); break;
    case 19:
        static_cast<void>(world.set(any, {.path_driver = PathDriver{.target = all[random() % all.size()]}}));
        break;
    default: static_cast<void>(world.set_input(any, {.throttle = share(), .steer = share() - 0.5f}));
    }
}

} // namespace crumple::scenes

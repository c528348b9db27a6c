#pragma once

#include "arcade/lot.hpp"

namespace crumple::test {

inline PathDriver straight_on(float speed, float passing_room = 3.5f) {
    return {.points{{0, 0, -100}, {0, 0, 1500}}, .speed = speed, .passing_room = passing_room};
}

/// A straight road along +Z.
struct Road : Lot {
    using Lot::Lot;

    Entity add_driver(Vec3 place, const PathDriver& path, float speed = 0) {
        Components car = scenes::sedan({place + Vec3{0, scenes::ride_height, 0}});
        car.path_driver = path;
        return launch(car, {0, 0, speed});
    }

    Entity add_wreck(Vec3 place, float yaw = 0) {
        const Entity wreck =
            spawn(scenes::sedan({place + Vec3{0, scenes::ride_height, 0}, rotation_about({0, 1, 0}, yaw)}));
        must(world.set_input(wreck, {.brake = 1}));
        return wreck;
    }

    /// For a while, and says whether a car touched anything.
    bool touches(Entity car, float seconds) {
        bool touched = false;
        for (int i = 0; i < static_cast<int>(seconds * world.config().tick_rate); ++i) {
            step();
            touched |= std::ranges::any_of(world.contacts(),
                                           [&](const Contact& each) { return each.a == car || each.b == car; });
        }
        return touched;
    }
};

} // namespace crumple::test

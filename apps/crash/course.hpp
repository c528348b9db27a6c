// The ground, the obstacle and the car, ready for a crash. The car faces +Z, and is hit near the origin.
#pragma once

#include "procedure.hpp"

#include <crumple/rig.hpp>

namespace crumple::app {

enum class DeformKind { dents, lattice, structure };

struct CrashPlan {
    rig::Assembly car;
    float speed = 0; ///< m/s
    Obstacle obstacle = Obstacle::wall;
    DeformKind deform = DeformKind::structure;
};

struct Course {
    World world;
    rig::Spawned car;
    Entity obstacle, floor;
    Entity mover;            ///< The car or the obstacle: the one that is brought up to speed.
    Vec3 heading{0, 0, 1};   ///< The way that it moves.
    float run_up = 0;        ///< m
    Vec3 direction{0, 0, 1}; ///< From the car to what it meets. The pulse is measured along it.
    /// Stands for the mover's castors: what it slides on, which has no friction until the instruments stop.
    std::optional<Entity> slide;
    std::vector<Vec3> outline; ///< Of the car, for cameras.
};

/// The built-in sedan with its parts, and with a collider for its cabin: the preset's box ends at the belt line.
rig::Assembly sedan_with_roof();

/// With that way to deform, and with debris that stays.
rig::Assembly prepared(rig::Assembly car, DeformKind deform);

/// Points on the surface of a car, its wheels and its parts, in its own frame. It is still undamaged.
Result<std::vector<Vec3>> outline_of(World& world, Entity car);

Result<Course> set_up_course(const CrashPlan& plan, const Execution& execution);

} // namespace crumple::app

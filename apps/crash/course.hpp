// The ground, the obstacle and the car, ready for a crash. The car drives along +Z, and the obstacle starts at z = 0.
#pragma once

#include "tools/rig/assembly.hpp"

namespace crumple::app {

enum class Obstacle { wall, offset, pole, car };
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
};

Result<Course> set_up_course(const CrashPlan& plan, const Execution& execution);

} // namespace crumple::app

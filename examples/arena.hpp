// A walled square, and cars to wreck in it.
#pragma once

#include <crumple/world.hpp>

namespace example {

inline constexpr std::uint32_t tick_rate = 60;

enum class Crumpling { dents, lattice, structure };

crumple::World make_arena();

/// On a circle around the middle, and facing it. `bearing` goes once round from -1 to 1.
crumple::Pose starting_pose(float bearing);

/// A sedan with a bumper and a hood to lose.
crumple::Entity spawn_car(crumple::World& world, const std::string& name, const crumple::Pose& pose,
                          Crumpling crumpling);

} // namespace example

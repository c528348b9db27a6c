// Scenes that the program, the tests and the benchmarks share.
#pragma once

#include "tools/rig/assembly.hpp"

#include <crumple/world.hpp>

#include <cstddef>
#include <vector>

namespace crumple::scenes {

/// m. How high the origin of each car preset rests above the road.
inline constexpr float ride_height = 0.8f;

inline constexpr Color sedan_paint{0.62f, 0.05f, 0.04f, 1};

/// A fixed box, drawn in grey.
Components block(Vec3 center, Vec3 half_extents, Quat rotation = {});

/// Level ground whose top is at y = 0.
Components floor(float half_size = 2000, Surface surface = Surface::asphalt);

/// The built-in sedan with its body, its damage model and its dents.
Components sedan(const Pose& pose);

/// A preset that stands on the ground at `place`, with its damage model and its dents. The cars have the sedan's body.
Components standing(VehiclePreset preset, const Pose& place, Color paint);

/// m. How high a vehicle's origin rests above the road.
float ride_height_of(const VehicleDesc& desc);

/// The sedan with its bumpers and its hood as parts. They are in its usual mass.
rig::Assembly sedan_with_three_parts(Color color = sedan_paint);

/// The sedan with all its panels on hinges.
rig::Assembly sedan_with_parts(Color color = sedan_paint);

/// The one with three parts. They are named after it: `Car.Hood`.
Result<Entity> spawn_sedan_with_parts(World& world, const std::string& name, const Pose& pose);

/// The hills that `fleet` drives on: height 3 sin(0.02 x) cos(0.015 z), on square cells around the origin.
float hill_height(float x, float z);
MeshShape hills(std::uint32_t cells = 400, float cell_size = 4);

/// Where `count` cars stand on those hills, in a square around `middle`, lying along the ground and facing +Z.
std::vector<Pose> fleet_poses(std::size_t count, float spacing = 14, Vec2 middle = {}, float height = ride_height);

/// Cars with parts on rings around the origin of a floor, all driving at its middle.
Result<std::vector<Entity>> spawn_pileup(World& world, std::size_t count);

/// An island and a sea with every system at work on them. Most of its crashes come in the first two seconds.
Result<World> everything(const Execution& execution = {});

/// Makes a random edit before a step: spawns, drives, hits, repairs, changes or removes something. It depends only on
/// the seed, the frame and the world.
void apply_random_edit(World& world, std::uint32_t seed);

} // namespace crumple::scenes

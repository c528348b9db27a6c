// The crash tests that there are.
#pragma once

#include <crumple/math.hpp>

#include <array>
#include <cstddef>
#include <string_view>

namespace crumple::app {

enum class Obstacle { wall, offset, pole, car, small_overlap, side_pole, side_barrier, rear, roof, rollover };

/// Where the cameras stand, as directions from a car that faces +Z, and how fast the film runs.
struct Cameras {
    Vec3 still{0.8f, 0.3f, 0.62f}; ///< On the sunny side, and facing the damage.
    Vec3 film{1, 0.26f, -0.05f};
    std::size_t frames = 40;
    std::size_t half_steps = 1; ///< From one frame to the next.
};

struct Procedure {
    std::string_view name;   ///< As `--against` takes it.
    std::string_view phrase; ///< Follows the car's name in a title.
    float kmh = 56;
    Cameras cameras;
};

inline constexpr Cameras side_cameras{{0.85f, 0.3f, 0.45f}, {0.05f, 0.55f, 1}};

/// In the order of `Obstacle`.
inline constexpr std::array<Procedure, 10> procedures{{
    {"wall", "into a wall"},
    {"offset", "into an offset wall"},
    {"pole", "into a pole"},
    {"car", "into a parked car"},
    {"small-overlap", "into a small-overlap barrier", 64.4f, {{0.75f, 0.32f, 0.62f}, {1, 0.9f, -0.2f}}},
    {"side-pole", "sideways into a pole", 32, side_cameras},
    {"side-barrier", "hit in the side by a barrier", 53, side_cameras},
    {"rear", "hit from behind by a barrier", 80, {{0.75f, 0.33f, -0.65f}, {1, 0.26f, 0}}},
    {"roof", "under a plate that presses its roof", 1, {{0.8f, 0.3f, 0.55f}, {0.45f, 0.1f, 1}, 40, 2}},
    {"rollover", "thrown sideways off a dolly", 48, {.film = {0.1f, 0.2f, 1}, .frames = 60, .half_steps = 6}},
}};

constexpr const Procedure& procedure_of(Obstacle obstacle) { return procedures.at(static_cast<std::size_t>(obstacle)); }

} // namespace crumple::app

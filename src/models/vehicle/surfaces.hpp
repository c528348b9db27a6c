#pragma once

#include <crumple/body.hpp>

#include <array>
#include <cstddef>

namespace crumple::vehicle {

/// Both are multiples of what a tyre has on dry asphalt.
struct SurfaceGrip {
    float friction, rolling_resistance;
};

constexpr SurfaceGrip grip_of(Surface surface) {
    constexpr std::array<SurfaceGrip, 11> table{{
        {1, 1},       // asphalt
        {0.95f, 1},   // concrete
        {0.5f, 5},    // grass
        {0.65f, 3},   // dirt
        {0.5f, 12},   // sand
        {0.6f, 2.5f}, // gravel
        {0.3f, 3},    // snow
        {0.1f, 1},    // ice
        {0.7f, 1.2f}, // wet
        {1, 1},       // metal, such as a deck, whose own friction says how well it grips
        {1, 1.5f},    // rubber
    }};
    return table[static_cast<std::size_t>(surface)];
}

} // namespace crumple::vehicle

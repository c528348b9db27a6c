#pragma once

#include <crumple/body.hpp>

#include <array>
#include <cstddef>
#include <span>

namespace crumple::vehicle {

/// Both are multiples of what a tyre has on dry asphalt.
struct SurfaceGrip {
    float friction = 1, rolling_resistance = 1;

    bool operator==(const SurfaceGrip&) const = default;
};

inline constexpr Surface last_surface = Surface::custom_16;

/// The grip of each surface in one world.
class SurfaceTable {
public:
    constexpr SurfaceTable() = default;
    constexpr explicit SurfaceTable(std::span<const SurfaceKind> own) {
        for (const SurfaceKind& kind : own) {
            grips_[static_cast<std::size_t>(kind.surface)] = {kind.grip, kind.drag};
        }
    }

    constexpr SurfaceGrip operator[](Surface surface) const { return grips_[static_cast<std::size_t>(surface)]; }
    bool operator==(const SurfaceTable&) const = default;

private:
    std::array<SurfaceGrip, static_cast<std::size_t>(last_surface) + 1> grips_{{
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
};

/// As it is built in.
constexpr SurfaceGrip grip_of(Surface surface) { return SurfaceTable()[surface]; }

} // namespace crumple::vehicle

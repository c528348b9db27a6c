// The water and the air at one moment.
#pragma once

#include "core/vector.hpp"

#include <crumple/execution.hpp>
#include <crumple/vessel.hpp>

#include <array>
#include <span>

namespace crumple::vessel {

inline constexpr float sea_level_pressure = 101325; // Pa
inline constexpr float gas_constant = 8.31432f;     // J/(mol K), as the standard atmosphere has it
inline constexpr float air_molar_mass = 0.0289644f; // kg/mol

struct Air {
    float temperature = 0; ///< K
    float pressure = 0;    ///< Pa
    float density = 0;     ///< kg/m³
};

/// The US Standard Atmosphere of 1976, from 5 km below the sea to 86 km above it, and constant beyond.
Air standard_atmosphere(float altitude);

/// A wave at one moment: its height is `amplitude` sin(`kx` x + `kz` z + `phase`).
struct Sinusoid {
    float amplitude, kx, kz, phase;
    float number;    ///< rad/m
    float frequency; ///< rad/s, in water that does not flow.
};

struct Sea {
    float level = 0;
    std::span<const Sinusoid> sinusoids;
    const WaterSurface* surface = nullptr; ///< The host's. It overrides `level` and `sinusoids`.
    double time = 0;
    Vec3 current;
    const WaterVelocity* velocity = nullptr; ///< The host's.
    float gravity = standard_gravity;

    bool is_flat() const { return sinusoids.empty() && surface == nullptr; }
    /// The water is nowhere further from `level` than this.
    float reach() const;
    /// The water is at rest below this height, which may be infinite either way.
    float still_below() const;
    float height(float x, float z) const;
    float depth(Vec3 point) const { return height(point.x, point.z) - point.y; }
};

/// `travel` after a further `dt` of `current`.
constexpr DVec3 carried(DVec3 travel, Vec3 current, double dt) {
    return {travel.x + current.x * dt, 0, travel.z + current.z * dt};
}

/// For positions that are measured from `origin`, when the current has carried the waves by `travel`. Reuses the memory
/// of `sinusoids`.
void evaluate_waves(std::span<const Wave> waves, float gravity, double time, std::vector<Sinusoid>& sinusoids,
                    DVec3 travel, DVec3 origin = {});

/// The phase at a position, reduced to ±π in double precision.
float phase_at(const Sinusoid& sinusoid, float x, float z);

struct Surroundings {
    Sea sea;
    float water_density = 1000;
    Vec3 gravity;
    Vec3 wind;
    Simd simd = Simd::scalar;
    float base_altitude = 0; ///< m, where Y is zero.

    Air air_at(Vec3 point) const { return standard_atmosphere(base_altitude + point.y); }
};

/// m/s², the downward part of gravity. The water stays level whichever way gravity points.
constexpr float downwards(Vec3 gravity) { return std::max(0.0f, -gravity.y); }

} // namespace crumple::vessel

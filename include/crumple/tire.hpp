// Tyre property files (.tir). Everything here is in the file's own axes, ISO-W: x forward, y to the left and z up.
#pragma once

#include <crumple/error.hpp>
#include <crumple/export.hpp>

#include <filesystem>
#include <optional>

namespace crumple {

/// The operating point of a tyre.
struct TireConditions {
    float fz = 0;                  ///< Load, N.
    float kappa = 0;               ///< Slip ratio: (rolling speed − vx) / |vx|. A locked wheel going forward has −1.
    float alpha = 0;               ///< Slip angle, rad: atan(vy / |vx|).
    float gamma = 0;               ///< Inclination, rad, about x.
    float vx = 10;                 ///< Forward speed, m/s. Only its sign matters.
    std::optional<float> pressure; ///< Inflation pressure, Pa. If unset, the file's own.
};

/// The ground's forces on a tyre.
struct TireForces {
    float fx = 0, fy = 0; ///< Forces forward and to the left, N.
    float mz = 0;         ///< Aligning moment, N m.
};

/// The steady-state Magic Formula of a PAC2002 or MF 5.0 to 6.2 file.
CRUMPLE_API Result<TireForces> evaluate_tire(const std::filesystem::path& path, const TireConditions& conditions);

} // namespace crumple

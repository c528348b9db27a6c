#pragma once

#include "core/vector.hpp"
#include "models/driver/route.hpp"

#include <array>
#include <optional>

namespace crumple::driver {

/// A point, measured along a corridor from its start, and across it to the left.
struct RoadPlace {
    float along = 0, across = 0;
    Vec3 direction; ///< Of the corridor there.
};

/// The stretch of its way that a driver looks along.
class Corridor {
public:
    Corridor(const Route& route, double progress, Bookmark near, float length);
    /// A straight one.
    Corridor(Vec3 from, Vec3 direction, float length);

    float length() const { return spacing_ * chords; }
    Vec3 end() const { return points_.back(); }
    /// Around it and all that is within `margin` of it, at any height.
    Bounds bounds(float margin) const;
    /// Nothing for a point that is clearly further from it than `margin`.
    std::optional<RoadPlace> locate(Vec3 point, float margin) const;
    RoadPlace from_start(Vec3 point) const;
    /// Its middle, that far along.
    RoutePoint place(float along) const;

private:
    static constexpr std::size_t chords = 3;

    std::array<Vec3, chords + 1> points_;
    Vec3 direction_; ///< At its start.
    float spacing_ = 0;
    const Route* route_ = nullptr;
    double progress_ = 0;
    Bookmark near_ = 0;
};

} // namespace crumple::driver

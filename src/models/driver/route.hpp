// A path as it is driven: straights, with an arc in place of each corner, and the speed that each allows.
//
// All of it lies in the level plane. Headings, curvatures and turns are about +Y, so left is positive.
#pragma once

#include <crumple/driver.hpp>
#include <crumple/error.hpp>

#include <vector>

namespace crumple::driver {

/// Refuses a path that leads nowhere.
Status check_path(const PathDriver& path);

constexpr Vec3 level(Vec3 v) { return {v.x, 0, v.z}; }
constexpr Vec3 left_of(Vec3 direction) { return {direction.z, 0, -direction.x}; }
float heading_of(Vec3 direction);
Vec3 direction_of(float heading);
/// To the left.
Vec3 turned(Vec3 direction, float angle);
/// The same angle, from −π to π.
float wrapped(float angle);

struct RoutePoint {
    Vec3 position;
    float heading = 0;
    Vec3 direction{0, 0, 1}; ///< The same, as a vector.
};

/// Where in a route to start looking. It changes no result.
using Bookmark = std::uint32_t;

/// Distances are along the route from its start. A loop takes any, and an open route those from zero to its length.
class Route {
public:
    /// `path` has passed `check_path`. Corners are widened towards `tightest_radius` where there is room.
    Route(const PathDriver& path, float tightest_radius, float most_cornering = 1000);

    double length() const { return length_; }
    bool is_loop() const { return loop_; }
    /// The same place, from zero to the length.
    double on_route(double distance) const;

    RoutePoint place(double distance, Bookmark near = 0) const;
    /// The mean over a stretch around `distance`, which evens out the steps between arcs and the noise in points.
    float curvature(double distance, float stretch, Bookmark near = 0) const;
    /// m/s, the highest from which the car can still brake for every corner ahead, and for the end.
    /// `share` scales the driver's cornering and braking.
    float speed(double distance, Bookmark near = 0, float share = 1) const;

    Bookmark bookmark(double distance, Bookmark near) const;
    /// Starts to bring the stretch around a bookmark into the processor's cache.
    void prefetch(Bookmark near) const;

    /// The distance at which a car should join: close to it, in its direction and, on an open route, early.
    double entry(Vec3 position, float heading) const;

private:
    struct Plan {
        float top_speed = 0, exit_speed = 0, braking = 0;

        /// That far before the end of its arc.
        float speed(float rest) const;
    };

    /// A straight is an arc with no curvature.
    struct Arc {
        RoutePoint from;
        float length = 0;
        double start = 0, turned = 0; ///< The distance and the angle of all before it.
        float curvature = 0;
        /// With no cruising speed, every speed of a plan goes as the root of the grip. So one serves for all roads.
        Plan cruising, flat_out;

        RoutePoint place(float along) const;
    };

    void add(const RoutePoint& from, float length, float turn);
    void plan_speeds(Plan Arc::* which, float top_speed, float lateral, float braking, float tightest_radius);
    double turned(double distance, Bookmark near) const;

    std::vector<Arc> arcs_;
    bool loop_ = false;
    double length_ = 0, turn_ = 0;
};

} // namespace crumple::driver

// The driver's model of its car. Anything that steers like a bicycle can fill it in.
#pragma once

#include <crumple/math.hpp>

namespace crumple::driver {

struct Car {
    float wheelbase = 0;         ///< m. A slow turn has the curvature tan(steering angle) / wheelbase.
    float rear_arm = 0;          ///< m from the axle that it turns about, forward to its centre.
    float steer_lock = 0;        ///< rad at full steering, at the present speed.
    float full_braking = 0;      ///< m/s² at full pedal, if the tyres held.
    float full_throttle = 4;     ///< m/s². Engines and gears differ, and the driver's feedback makes up for it.
    float response_time = 0.15f; ///< s, from steering to cornering.
    float half_length = 0, half_width = 0; ///< m from its centre to its furthest end and side.
    float tire_friction = 1;
    float most_cornering = 1000; ///< m/s² that its steering can give at any speed.
    float skid_rate = 0;         ///< With tracks: rad/s of yaw for each rad of steering, whatever its speed.
    float step = 0.25f;          ///< m, the highest edge that it drives over.
    float floor = 0, height = 0; ///< m from its origin up to the road, which is negative, and from there to its roof.
};

/// Of the car's centre, in the level plane. Left is positive.
struct Motion {
    Vec3 position;
    Vec3 forward{0, 0, 1};
    float yaw_rate = 0;
    float speed = 0, side_speed = 0; ///< Along its heading, and across.
};

} // namespace crumple::driver

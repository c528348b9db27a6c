// The manoeuvres themselves. Each gets a car that stands at the origin, and a setup with its speed or radius filled in.
#pragma once

#include "tools/maneuver/rig.hpp"

namespace crumple::maneuver {

Result<Report> accelerate(Rig& rig, const Setup& setup);
Result<Report> brake(Rig& rig, const Setup& setup);
Result<Report> coast_down(Rig& rig, const Setup& setup);
Result<Report> circle(Rig& rig, const Setup& setup);
Result<Report> step_steer(Rig& rig, const Setup& setup);
Result<Report> change_lanes(Rig& rig, const Setup& setup);

} // namespace crumple::maneuver

#pragma once

#include "tools/rig/assembly.hpp"
#include "tools/rig/findings.hpp"

namespace crumple::rig {

/// A level plane, or a V along the centre line.
struct Floor {
    float height = 0;
    float slope = 0; ///< To either side.

    float at(float x) const { return height + slope * std::abs(x); }
};

/// How low a collider can be without striking a kerb, or the road in a landing or a lean.
Floor safe_floor(const Assembly& vehicle);

/// A hull of about a hundred corners at most, around one or more points. Those below `floor` are raised to it.
Result<ConvexShape> hull_above(std::vector<Vec3> points, Floor floor);

/// The collider of a vehicle on wheels or tracks.
Result<Shape> fit_collider(const Rig& rig, const Options& options, Findings& findings);

} // namespace crumple::rig

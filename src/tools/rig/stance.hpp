// Finds vehicles by how they stand: on two or more pairs of wheels in line, which also tell up from down.
#pragma once

#include "tools/rig/discs.hpp"
#include "tools/rig/options.hpp"

namespace crumple::rig {

using WheelPair = std::array<Disc, 2>;

/// One vehicle, in the frame that the geometry had when it was detected.
struct DetectedVehicle {
    Pieces pieces; ///< With its wheels, and without what it stands on.
    std::vector<WheelPair> axles;
    Vec3 up;         ///< These two are known only where there are axles.
    Vec3 lengthwise; ///< To either end.
};

std::vector<DetectedVehicle> find_on_wheels(const ModelGeometry& geometry, const Pieces& pool,
                                            const std::vector<Disc>& discs, const Options& options);

/// Grows `seed` by every box within `margin` of it, and returns their pieces. `boxes` is parallel to `pool`.
Pieces grow_cluster(const Pieces& pool, std::span<const Bounds> boxes, Bounds& seed, float margin);

} // namespace crumple::rig

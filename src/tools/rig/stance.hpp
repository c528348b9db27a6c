// Finds vehicles by how they stand: on two or more pairs of wheels in line, which also tell up from down.
#pragma once

#include "tools/rig/discs.hpp"
#include "tools/rig/options.hpp"

namespace crumple::rig {

using WheelPair = std::array<Disc, 2>;

/// One vehicle, in the frame that the survey had when it was seen.
struct Sighting {
    Pieces pieces; ///< With its wheels, and without what it stands on.
    std::vector<WheelPair> axles;
    Vec3 up;         ///< These two are known only where there are axles.
    Vec3 lengthwise; ///< To either end.
};

std::vector<Sighting> find_on_wheels(const Survey& survey, const Pieces& pool, const std::vector<Disc>& discs,
                                     const Options& options);

/// The pieces that `seed` reaches by taking in every box that comes within `margin` of it. `boxes` go with `pool`.
Pieces huddle(const Pieces& pool, std::span<const Bounds> boxes, Bounds& seed, float margin);

} // namespace crumple::rig

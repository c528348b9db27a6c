// How deep a hull floats.
#pragma once

#include "models/vessel/hull.hpp"
#include "tools/rig/measures.hpp"
#include "tools/rig/options.hpp"

namespace crumple::rig {

inline constexpr float water_density = 1000; // kg/m³, as in a new world

/// The middle of a hull, which a keel, a dome under the bow or a raised stem does not change.
struct Midships {
    float bottom = 0, sheer = 0;
    bool is_open = false; ///< Its floor can be seen from above.
};

Midships midships_of(const DepthMap& plan);

struct Displacement {
    float volume = 0;
    Vec3 center;
    float metacentric_radius = 0; ///< BM: the waterplane's second moment about the centre line, over the volume.
};

Displacement displacement_at(const vessel::Hull& hull, float level);

/// From the draft or the mass, where `options` have one, and else from the hull's size.
Result<float> find_waterline(const vessel::Hull& hull, const Midships& middle, const Options& options);

} // namespace crumple::rig

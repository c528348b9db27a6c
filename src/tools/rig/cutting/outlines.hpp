// Finds where a car's panels lie, from its profile, its wheels and its glass.
#pragma once

#include "tools/rig/cutting/coachwork.hpp"
#include "tools/rig/parts.hpp"

namespace crumple::rig {

/// Places on the centre line, with the roof's height and the belt line's.
struct Cabin {
    float front = 0, rear = 0; ///< Along Z: the feet of the windscreen and of the rear window.
    float roof_front = 0, roof_rear = 0;
    float belt = 0, roof = 0;
    bool has_windows = false; ///< Whether they are panes, and not merely painted on.
};

/// Empty for a body that shows neither a windscreen's slope nor glass, such as a trailer.
std::optional<Cabin> find_cabin(const Coachwork& body);

struct Outline {
    PartKind kind = PartKind::hood;
    std::string name;
    Vec3 outwards;
    std::vector<Plane> planes;         ///< Around the skin that is the panel. None if it is only `shells`.
    std::vector<std::uint32_t> shells; ///< These go with it whole.
};

/// Those of the kinds that the shape has, and that are not among its `own` panels.
std::vector<Outline> find_outlines(const Coachwork& body, const Cabin& cabin, std::span<const Panel> own);

} // namespace crumple::rig

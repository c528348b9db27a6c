// The bottom of a hull as a grid of panels, seen from below. A lane is a strip from the bow to the stern.
#pragma once

#include "models/vessel/skin.hpp"

namespace crumple::vessel {

/// The panels across the hull at one station.
struct Station {
    Lanes3 center;
    Lanes3 normal;   ///< Outwards, so downwards.
    Lanes cover;     ///< The share of each panel's plan that the hull takes up.
    Lanes pile_up;   ///< m, by which the water that a vee pushes aside rises here.
    Lanes thickness; ///< m, up to the deck.
    Lanes relief;    ///< The share of the static pressure that is lost when the flow leaves the stern cleanly.
    Lanes is_last;   ///< 1 where a strip ends.
};

struct Bottom {
    float width = 0, length = 0;   ///< m, of a panel.
    std::vector<Station> stations; ///< The bow comes first.
};

Bottom bottom_of(const std::vector<Triangle>& triangles, const Bounds& bounds);

} // namespace crumple::vessel

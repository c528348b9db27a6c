// A description, with all that follows from it alone.
#pragma once

#include "vessel/hull.hpp"

#include <utility>

namespace crumple::vessel {

struct Design {
    Vessel desc; ///< Its axes have length 1, and each chord is square to its hinge.
    HullPtr hull;
    MassProperties dry;
    Vec3 gyration; ///< m². The squares of the hull's radii of gyration, as a solid.
    std::vector<std::pair<std::size_t, std::size_t>> door_ends;
};

using DesignPtr = std::shared_ptr<const Design>;

/// `desc` has passed validation.
DesignPtr make_design(Vessel desc, HullPtr hull);

constexpr float capacity(const CompartmentDesc& room) { return room.size.x * room.size.y * room.size.z; }

} // namespace crumple::vessel

// A vessel's description, with the constants that are derived from it.
#pragma once

#include "models/vessel/hull.hpp"

#include <utility>

namespace crumple::vessel {

struct Design {
    Vessel desc; ///< Its axes have length 1, and each chord is square to its hinge.
    HullPtr hull;
    MassProperties dry;
    Vec3 gyration; ///< m². The squares of the hull's radii of gyration, as a solid.
    std::vector<std::pair<std::size_t, std::size_t>> door_ends;
    std::vector<std::optional<std::size_t>> steering; ///< For each thruster, the foil with which it turns.
};

using DesignPtr = std::shared_ptr<const Design>;

/// `desc` has passed validation.
DesignPtr make_design(Vessel desc, HullPtr hull);

constexpr float capacity(const CompartmentDesc& compartment) {
    return compartment.size.x * compartment.size.y * compartment.size.z;
}

} // namespace crumple::vessel

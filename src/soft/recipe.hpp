// A SoftBody with all that it left unset filled in.
#pragma once

#include "soft/layout.hpp"

#include <crumple/deform.hpp>
#include <crumple/error.hpp>
#include <crumple/structure.hpp>

namespace crumple::soft {

struct Recipe {
    LayoutPtr layout;
    SoftMode mode = SoftMode::on_impact;
    /// Hz. Stiffness is held as the fewest substeps that keep it stable, so it stays in proportion to the mass.
    float rate = 0;
    float strength = 0; ///< Pa
    float damping = 0;
    float hardening = 0;
    float break_strain = 0;
    float yield_speed = 0; ///< m/s. A slower hit on a wall leaves no mark.
    std::vector<StructureZone> zones;

    std::uint32_t substeps(float dt) const;
    bool yields() const;
    /// The lattice that holds the structure's shape, and takes the hits for which it does not wake.
    Deformation lattice() const;
};

using RecipePtr = std::shared_ptr<const Recipe>;

/// `desc` has passed validation.
Index3 resolution_of(const SoftBody& desc, const Bounds& bounds, bool is_vehicle);

/// Refuses a stiffness that no allowed number of substeps keeps stable.
Result<RecipePtr> make_recipe(const SoftBody& desc, const LayoutPtr& layout, float mass, bool is_vehicle);

} // namespace crumple::soft

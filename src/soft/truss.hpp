// The constants of a structure that is awake. They are made when it wakes, so that a sleeping one takes no memory.
#pragma once

#include "core/mass.hpp"
#include "soft/column.hpp"
#include "soft/recipe.hpp"

namespace crumple::soft {

/// The beams of one direction, each under the number of its lower node. Where there is none, all is zero.
struct Family {
    std::uint32_t step = 0; ///< From the lower node's number to the higher one's.
    float length = 0;       ///< As built.
    Column stiffness;
    Column strength; ///< N, as built.
    Column slack;    ///< How far it gives before it bears a load in earnest.
    Column relief;   ///< How much less stiff it is until then.
};

struct Truss {
    RecipePtr recipe;
    MassProperties whole; ///< What it was built for.
    Column3 rest;         ///< Each node's place in the body's frame.
    Column mass, inverse_mass;
    /// Each node's say in the body's pose. They add up to one, and the strongest cells have nearly all of it.
    Column cabin;
    std::array<Family, direction_count> families;
    std::vector<bool> has_slack; ///< For each `lane_count` nodes: whether any of their beams does.

    const Layout& layout() const { return *recipe->layout; }
    /// The furthest apart that the numbers of two neighbours are.
    std::size_t longest_step() const { return families.back().step; }
};

std::shared_ptr<const Truss> build_truss(const RecipePtr& recipe, const MassProperties& mass);

/// It is saved as `whole`, from which `build_truss` makes the rest again.
const Type& describe(Tag<std::shared_ptr<const Truss>>);

} // namespace crumple::soft

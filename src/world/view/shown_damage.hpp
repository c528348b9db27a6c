// The folds that an entity shows, and the damage that they were made from.
#pragma once

#include "models/deform/folds.hpp"
#include "models/deform/lattice.hpp"

#include <crumple/damage.hpp>

namespace crumple::world {

/// Damage is immutable, so it has not changed while its address is the same.
struct ShownDamage {
    deform::FoldsPtr folds;
    std::shared_ptr<const DamageState> health;
    std::optional<deform::Lattice> lattice;
    std::uint64_t frame = 0;
    float dt = 0;
    bool has_settled = false; ///< Whether later frames look the same.
};

} // namespace crumple::world

// What names and materials say about a mesh being glass or a lamp.
#pragma once

#include <crumple/damage.hpp>
#include <crumple/model.hpp>

#include <span>

namespace crumple::glass {

struct Hint {
    PaneKind kind = PaneKind::none;
    bool is_ruled = false; ///< A PaneRule says so, and its place does not matter.
};

bool is_see_through(const Material& material);

/// Refuses a rule that names nothing in a body's model, unless it is marked as one for the model of a part.
Status check_rules(const Model& model, std::span<const PaneRule> rules);

/// For each node, a hint for each of its meshes.
std::vector<std::vector<Hint>> hints_of(const Model& model, std::span<const PaneRule> rules);

} // namespace crumple::glass

// Makes a motor boat of a hull.
#pragma once

#include "tools/rig/rigged.hpp"
#include "tools/rig/survey.hpp"

namespace crumple::rig {

/// For something upright that has no wheels: whether it comes to a point at one end, or is called a boat.
bool looks_like_a_boat(const Survey& survey, const Pieces& pieces, const std::string& path);

/// The survey is in the boat's frame.
Result<Rig> rig_boat(const Survey& survey, const Pieces& boat, const std::string& path, const Options& options,
                     Findings findings);

} // namespace crumple::rig

// A game's collision shapes, which its model holds but which it never draws.
#pragma once

#include "tools/rig/options.hpp"
#include "tools/rig/survey.hpp"

namespace crumple::rig {

/// A survey without the nodes that names or `extras` mark as such, unless the options ask for just those.
Survey survey_without_proxies(const Model& model, const Options& options = {});

} // namespace crumple::rig

// `crumple play`, as far as the `crumple` program knows it.
#pragma once

#include "options.hpp"

namespace crumple::app {

/// Checks the call, and becomes the viewer.
Exit run_play(const play::Options& options, const CommonOptions& common);

} // namespace crumple::app

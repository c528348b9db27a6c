// The loop of the window.
#pragma once

#include "../game.hpp"

namespace crumple::play {

/// Opens a window, and plays until it is closed.
Status run_viewer(Game& game, const Call& call);

} // namespace crumple::play

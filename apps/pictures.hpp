#pragma once

#include <crumple/control.hpp>
#include <crumple/render.hpp>

namespace crumple::app {

/// Fails in a build that has none.
Status check_renderer();

/// Its capture function makes the renderer at the first picture, so work without pictures needs no graphics adapter.
ControlOptions with_pictures(const RendererOptions& settings = {});

} // namespace crumple::app

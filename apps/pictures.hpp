#pragma once

#include <crumple/control.hpp>
#include <crumple/render.hpp>

namespace crumple::app {

/// Its capture function makes the renderer at the first picture, so work without pictures needs no graphics adapter.
ControlOptions with_pictures(const RendererOptions& settings = {});

} // namespace crumple::app

// Guesses a model's unit, its facing and its origin.
#pragma once

#include "rig/survey.hpp"

namespace crumple::rig {

/// From the model's frame to the chassis frame: metres, nose towards +Z, and centred from side to side. Up is taken to
/// be +Y. The model is surveyed as it is, and has some length.
Transform3D guess_frame(const Survey& model);

} // namespace crumple::rig

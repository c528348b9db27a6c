// A rigged vehicle as a scene for a person to edit.
#pragma once

#include "io/json.hpp"

#include <crumple/rig.hpp>

namespace crumple::app {

/// On level ground, or on water. It leaves out what is at its default, and rounds the rest. Files are named from
/// `folder`.
Json scene_with(const rig::Assembly& vehicle, const std::string& description, const std::filesystem::path& folder);

/// To five figures, and no finer than a tenth of a millimetre.
Json rounded(float value);

} // namespace crumple::app

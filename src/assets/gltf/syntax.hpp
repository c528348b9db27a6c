// One pass over a glTF file's JSON, before the parser takes any memory for it.
#pragma once

#include <crumple/error.hpp>

#include <string>

namespace crumple::assets::gltf {

/// Blanks out trailing commas, and refuses too many values or too deep a nesting. Other faults are the parser's to
/// name. Returns a warning about the first key that an object has twice, or nothing: glTF says that the later one
/// counts.
Result<std::string> tidy_json(std::string& text);

} // namespace crumple::assets::gltf

// Formats that hulls come in. Only their triangles are read: no materials, normals or texture coordinates.
#pragma once

#include <crumple/model.hpp>

#include <string_view>

namespace crumple::assets {

/// Wavefront OBJ, with a node for each object or group.
Result<Model> read_obj(std::string_view bytes);

/// STL, as text or binary.
Result<Model> read_stl(std::string_view bytes);

} // namespace crumple::assets

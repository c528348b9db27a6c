#pragma once

#include <crumple/model.hpp>

namespace crumple::render {

/// Fewer triangles on the same vertices, whose surface stays within about `tolerance` of the mesh's. Its normals and
/// texture coordinates count too.
std::vector<std::uint32_t> simplified_indices(const Mesh& mesh, float tolerance);

} // namespace crumple::render

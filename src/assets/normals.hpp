// Normalises normals and tangents. Unit vectors keep their bits, so saving and loading changes nothing.
#pragma once

#include <crumple/model.hpp>

namespace crumple::assets {

/// The mesh's normals with length 1. One that is absent or zero is the average of the triangles around its vertex.
std::vector<Vec3> unit_normals(const Mesh& mesh);

/// With length 1, and a handedness of 1 or −1.
Vec4 unit_tangent(Vec4 tangent);

} // namespace crumple::assets

// Splitting triangles that are too large to show a dent.
#pragma once

#include <crumple/model.hpp>

#include <cstddef>
#include <span>

namespace crumple::deform {

inline constexpr std::size_t max_added_triangles = 40000;

/// Halves edges until none is over `edge`, or as far as `max_added_triangles` allows. Whether an edge is halved depends
/// on its two ends alone, so triangles that met still meet, also across seams and from one mesh to the next. If none
/// is over twice `edge`, the meshes are left as they are.
void subdivide(std::span<Mesh* const> meshes, float edge);

} // namespace crumple::deform

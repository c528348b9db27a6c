#pragma once

#include <crumple/model.hpp>

#include <cstdint>
#include <vector>

namespace crumple::deform {

/// Lays a grid of at most `max_cells` over a model. For each cell that is not empty, gives points whose hull holds
/// what the model has there: its surface, and the cell's corners that the surface surrounds.
std::vector<std::vector<Vec3>> points_by_cell(const Model& baked, std::uint32_t max_cells);

} // namespace crumple::deform

#pragma once

#include <crumple/body.hpp>
#include <crumple/error.hpp>

namespace crumple::app {

/// Convex pieces that together follow a concave mesh. It has CoACD find them, in a program of its own.
Result<std::vector<ConvexShape>> decompose(const MeshShape& mesh, std::uint32_t max_pieces);

} // namespace crumple::app

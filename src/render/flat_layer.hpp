#pragma once

#include <crumple/math.hpp>

#include <cstdint>
#include <vector>

namespace crumple::render {

struct FlatVertex {
    Vec2 pixel; ///< From the top left.
    Vec2 uv;
    std::uint32_t color = 0; ///< Bytes of sRGB and alpha, with red the lowest.
};

struct FlatBatch {
    std::uint64_t texture = 0;
    Vec2 clip_min, clip_max; ///< In pixels.
    std::uint32_t first_index = 0, index_count = 0;
};

/// Textured triangles on the screen, blended in order.
struct FlatLayer {
    std::vector<FlatVertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<FlatBatch> batches;
};

} // namespace crumple::render

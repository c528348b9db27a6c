#include "models/deform/grid.hpp"

#include "models/deform/axes.hpp"

namespace crumple::deform {

Vec3 Grid::cell_size() const {
    const Vec3 size = box.max - box.min;
    return {size.x / static_cast<float>(nodes[0] - 1), size.y / static_cast<float>(nodes[1] - 1),
            size.z / static_cast<float>(nodes[2] - 1)};
}

float Grid::plane(std::size_t axis, std::uint32_t index) const {
    return mix(box.min.*axes[axis], box.max.*axes[axis],
               static_cast<float>(index) / static_cast<float>(nodes[axis] - 1));
}

Vec3 Grid::coordinates(Vec3 point) const {
    const Vec3 cell = cell_size();
    const Vec3 within = point - box.min;
    return {within.x / cell.x, within.y / cell.y, within.z / cell.z};
}

IndexRange Grid::nodes_around(const Bounds& region) const {
    const Vec3 low = coordinates(region.min);
    const Vec3 high = coordinates(region.max);
    IndexRange range{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto last = static_cast<float>(nodes[axis] - 1);
        range.first[axis] = static_cast<std::uint32_t>(std::clamp(std::floor(low.*axes[axis] + on_plane), 0.0f, last));
        range.last[axis] = static_cast<std::uint32_t>(std::clamp(std::ceil(high.*axes[axis] - on_plane), 0.0f, last));
    }
    return range;
}

Weights Grid::weights_at(Vec3 point) const {
    const Vec3 at = coordinates(point);
    const Vec3 size = cell_size();
    Weights weights;
    Index3 cell{};
    Vec3 share;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float inside = std::clamp(at.*axes[axis], 0.0f, static_cast<float>(nodes[axis] - 1));
        cell[axis] = std::min(static_cast<std::uint32_t>(inside), nodes[axis] - 2);
        share.*axes[axis] = inside - static_cast<float>(cell[axis]);
        weights.per_metre.*axes[axis] = std::abs(inside - at.*axes[axis]) < on_plane ? 1 / size.*axes[axis] : 0;
    }
    weights.first_node = number(cell);
    const std::array<Vec3, 2> sides{splat(1) - share, share};
    for (std::uint32_t i = 0; i < 8; ++i) {
        weights.corners[i] = sides[i & 1].x * sides[i >> 1 & 1].y * sides[i >> 2].z;
    }
    return weights;
}

Vec3 Grid::interpolate(const Weights& weights, std::span<const Vec3> values) const {
    Vec3 sum;
    for (std::uint32_t i = 0; i < 8; ++i) {
        sum += values[corner(weights.first_node, i)] * weights.corners[i];
    }
    return sum;
}

Mat3 Grid::gradient(const Weights& weights, std::span<const Vec3> values) const {
    // Each of the four edges along an axis counts by the weights of its two ends together.
    const auto along = [&](std::uint32_t step, std::array<std::uint32_t, 4> starts) {
        Vec3 sum;
        for (const std::uint32_t i : starts) {
            sum += (values[corner(weights.first_node, i + step)] - values[corner(weights.first_node, i)]) *
                   (weights.corners[i] + weights.corners[i + step]);
        }
        return sum;
    };
    return {along(1, {0, 2, 4, 6}) * weights.per_metre.x, along(2, {0, 1, 4, 5}) * weights.per_metre.y,
            along(4, {0, 1, 2, 3}) * weights.per_metre.z};
}

} // namespace crumple::deform

// Typed arrays, whatever their layout in the file.
#pragma once

#include "assets/gltf/asset.hpp"

#include <crumple/math.hpp>

namespace crumple::assets::gltf {

/// Rows of one to four finite numbers.
struct Rows {
    std::size_t width = 1;
    std::vector<float> values;

    std::size_t size() const { return values.size() / width; }

    /// What a row lacks is filled in as for a vertex attribute: with 0, 0, 0, 1.
    Vec4 vec4(std::size_t row) const {
        const float* v = &values[row * width];
        return {v[0], width > 1 ? v[1] : 0, width > 2 ? v[2] : 0, width > 3 ? v[3] : 1};
    }

    Vec3 vec3(std::size_t row) const {
        const Vec4 v = vec4(row);
        return {v.x, v.y, v.z};
    }

    /// Each of these refuses, in the name of `source`, rows that are otherwise.
    void require_finite(const JsonView& source) const;
    void require_shape(const JsonView& source, std::size_t rows, std::size_t min_width) const;
};

/// These three read the accessor that `reference` names.
std::vector<Affine> read_matrices(Asset& asset, const JsonView& reference);
Rows read_rows(Asset& asset, const JsonView& reference);
std::vector<std::uint32_t> read_indices(Asset& asset, const JsonView& reference);

/// From sixteen numbers, column by column.
inline Affine affine_of(std::span<const float, 16> m) {
    return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

} // namespace crumple::assets::gltf

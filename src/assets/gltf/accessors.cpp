#include "assets/gltf/accessors.hpp"

#include "assets/gltf/format.hpp"
#include "assets/limits.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <type_traits>

namespace crumple::assets::gltf {
namespace {

constexpr std::array<std::string_view, 4> type_names{"SCALAR", "VEC2", "VEC3", "VEC4"};

struct Layout {
    JsonView component; ///< The `componentType` member.
    std::size_t count = 0, width = 1;
    bool normalized = false;
};

/// Copies out the elements that `source` locates with its `bufferView` and `byteOffset`. Every byte of an accessor is
/// read here, behind one check of the bounds.
template <class Stored, class Out>
std::vector<Out> gather_as(Asset& asset, const JsonView& source, const Layout& layout) {
    if (std::is_integral_v<Out> && !std::is_unsigned_v<Stored>) {
        layout.component.refuse("must be an unsigned integer type, since these are indices");
    }
    const std::string_view bytes = asset.view(source["bufferView"]);
    const std::size_t element_size = layout.width * sizeof(Stored);
    const JsonView given_stride = source["bufferView"].item_of(asset["bufferViews"])["byteStride"];
    const std::size_t stride = given_stride.integer(0) > 0 ? given_stride.integer() : element_size;
    if (stride < element_size) {
        given_stride.refuse("is {}, but each element of {} has {} bytes", stride, source.path(), element_size);
    }
    const std::uint64_t offset = source["byteOffset"].integer(0);
    const std::uint64_t end = layout.count > 0 ? offset + std::uint64_t{layout.count - 1} * stride + element_size : 0;
    if (end > bytes.size()) {
        source.refuse("ends at byte {}, but its buffer view has {}", end, bytes.size());
    }
    std::vector<Out> values(layout.count * layout.width);
    for (std::size_t row = 0; row < layout.count; ++row) {
        for (std::size_t column = 0; column < layout.width; ++column) {
            Stored stored{};
            std::memcpy(&stored, &bytes[offset + row * stride + column * sizeof(Stored)], sizeof(Stored));
            values[row * layout.width + column] = static_cast<Out>(+stored);
        }
    }
    if constexpr (std::is_integral_v<Stored> && std::is_floating_point_v<Out>) {
        if (layout.normalized) {
            for (float& value : values) {
                value = std::max(value / static_cast<float>(std::numeric_limits<Stored>::max()), -1.0f);
            }
        }
    }
    return values;
}

template <class Out> std::vector<Out> gather(Asset& asset, const JsonView& source, const Layout& layout) {
    switch (layout.component.integer()) {
    case code_of(Component::int8): return gather_as<std::int8_t, Out>(asset, source, layout);
    case code_of(Component::uint8): return gather_as<std::uint8_t, Out>(asset, source, layout);
    case code_of(Component::int16): return gather_as<std::int16_t, Out>(asset, source, layout);
    case code_of(Component::uint16): return gather_as<std::uint16_t, Out>(asset, source, layout);
    case code_of(Component::uint32): return gather_as<std::uint32_t, Out>(asset, source, layout);
    case code_of(Component::float32): return gather_as<float, Out>(asset, source, layout);
    default: layout.component.refuse("is {}, which is not a component type of glTF", layout.component.integer());
    }
}

template <class Out> void apply_sparse(Asset& asset, const JsonView& sparse, Layout layout, std::vector<Out>& values) {
    const std::size_t rows = std::exchange(layout.count, sparse["count"].integer());
    if (layout.count > rows) {
        sparse["count"].refuse("is {}, but the accessor has {} elements", layout.count, rows);
    }
    const JsonView indices = sparse["indices"];
    const auto places = gather<std::uint32_t>(asset, indices, {indices["componentType"], layout.count});
    const std::vector<Out> replacements = gather<Out>(asset, sparse["values"], layout);
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (places[i] >= rows) {
            indices.refuse("holds {}, but the accessor has {} elements", places[i], rows);
        }
        std::copy_n(&replacements[i * layout.width], layout.width, &values[places[i] * layout.width]);
    }
}

Layout layout_of(const JsonView& accessor) {
    return {accessor["componentType"], accessor["count"].integer(), accessor["type"].choice(type_names) + 1,
            accessor["normalized"].flag(false)};
}

template <class Out> std::vector<Out> read(Asset& asset, const JsonView& accessor, const Layout& layout) {
    asset.charge_memory(std::uint64_t{layout.count} * layout.width * sizeof(Out), accessor["count"]);
    std::vector<Out> values =
        accessor["bufferView"] ? gather<Out>(asset, accessor, layout) : std::vector<Out>(layout.count * layout.width);
    if (const JsonView sparse = accessor["sparse"]) {
        apply_sparse(asset, sparse, layout, values);
    }
    return values;
}

} // namespace

void Rows::require_finite(const JsonView& source) const {
    const auto bad = std::ranges::find_if(values, [](float value) { return !std::isfinite(value); });
    if (bad != values.end()) {
        source.refuse("element {} holds {}, which is not a finite number",
                      static_cast<std::size_t>(bad - values.begin()) / width, *bad);
    }
}

void Rows::require_shape(const JsonView& source, std::size_t rows, std::size_t min_width) const {
    if (width < min_width) {
        source.refuse("must be {}, not {}", type_names.at(min_width - 1), type_names.at(width - 1));
    }
    if (size() != rows) {
        source.refuse("has {} elements, but the other attributes have {}", size(), rows);
    }
}

std::vector<Affine> read_matrices(Asset& asset, const JsonView& reference) {
    constexpr std::size_t width = 16;
    const JsonView accessor = reference.item_of(asset["accessors"]);
    if (accessor["type"].text() != "MAT4") {
        accessor["type"].refuse("must be MAT4, since these are matrices");
    }
    const Layout layout{accessor["componentType"], accessor["count"].integer(), width,
                        accessor["normalized"].flag(false)};
    accessor["count"].limit(layout.count, max_nodes, "joints");
    const Rows rows{width, read<float>(asset, accessor, layout)};
    rows.require_finite(accessor);
    std::vector<Affine> matrices(layout.count);
    for (std::size_t i = 0; i < matrices.size(); ++i) {
        matrices[i] = affine_of(std::span(rows.values).subspan(i * width).first<width>());
    }
    return matrices;
}

Rows read_rows(Asset& asset, const JsonView& reference) {
    const JsonView accessor = reference.item_of(asset["accessors"]);
    const Layout layout = layout_of(accessor);
    accessor["count"].limit(layout.count, max_vertices, "vertices");
    Rows rows{layout.width, read<float>(asset, accessor, layout)};
    rows.require_finite(accessor);
    return rows;
}

std::vector<std::uint32_t> read_indices(Asset& asset, const JsonView& reference) {
    const JsonView accessor = reference.item_of(asset["accessors"]);
    const Layout layout = layout_of(accessor);
    accessor["count"].limit(layout.count / 3, max_triangles, "triangles");
    if (layout.width != 1) {
        accessor["type"].refuse("must be SCALAR, since these are indices");
    }
    return read<std::uint32_t>(asset, accessor, layout);
}

} // namespace crumple::assets::gltf

#include "assets/gltf/primitives.hpp"

#include "assets/baking.hpp"
#include "assets/gltf/accessors.hpp"
#include "assets/gltf/draco.hpp"
#include "assets/gltf/format.hpp"
#include "assets/limits.hpp"
#include "assets/normals.hpp"
#include "core/vector.hpp"

#include <numeric>

namespace crumple::assets::gltf {
namespace {

/// The arrays of a primitive, wherever each is kept.
class Arrays {
public:
    Arrays(Asset& asset, const JsonView& primitive, JsonView weights)
        : asset_(asset), primitive_(primitive), weights_(std::move(weights)),
          compression_(primitive.extension("KHR_draco_mesh_compression")) {
        if (compression_) {
            draco_.emplace(asset, compression_);
        }
    }

    bool is_compressed() const { return draco_.has_value(); }

    /// No rows if there is no such attribute. All have as many as the first one that was read.
    Rows attribute(const std::string& name, std::size_t min_width) {
        const JsonView reference = primitive_["attributes"][name];
        if (!reference) {
            return {};
        }
        const JsonView draco_id = compression_["attributes"][name];
        const bool normalized = reference.item_of(asset_["accessors"])["normalized"].flag(false);
        Rows rows = draco_id ? draco_->attribute(asset_, draco_id, normalized) : read_rows(asset_, reference);
        vertices_ = vertices_.value_or(rows.size());
        rows.require_shape(reference, *vertices_, min_width);
        morph(rows, name);
        rows.require_finite(reference);
        return rows;
    }

    std::vector<Influences> influences() {
        std::vector<Influences> sets;
        const JsonView attributes = primitive_["attributes"];
        for (std::string n = "0"; attributes["JOINTS_" + n] && attributes["WEIGHTS_" + n];
             n = std::to_string(sets.size())) {
            sets.push_back({attributes["JOINTS_" + n], attribute("JOINTS_" + n, 4), attribute("WEIGHTS_" + n, 4)});
        }
        return sets;
    }

    std::vector<std::uint32_t> indices(std::size_t vertices) {
        const JsonView reference = primitive_["indices"];
        std::vector<std::uint32_t> indices;
        if (draco_) {
            indices = draco_->indices();
        } else if (reference) {
            indices = read_indices(asset_, reference);
        } else {
            indices.resize(vertices);
            std::iota(indices.begin(), indices.end(), 0U);
        }
        for (const std::uint32_t index : indices) {
            if (index >= vertices) {
                reference.refuse("holds the index {}, but there are {} vertices", index, vertices);
            }
        }
        return indices;
    }

private:
    void morph(Rows& rows, const std::string& name) {
        const JsonView targets = primitive_["targets"];
        for (std::size_t target = 0; target < std::min(targets.size(), weights_.size()); ++target) {
            asset_.charge_memory(sizeof(JsonView), targets); // Looking costs time even where there is nothing to add.
            const float weight = weights_.at(target).number();
            const JsonView reference = targets.at(target)[name];
            if (weight == 0 || !reference) {
                continue;
            }
            const Rows offsets = read_rows(asset_, reference);
            offsets.require_shape(reference, rows.size(), 1);
            for (std::size_t row = 0; row < rows.size(); ++row) {
                for (std::size_t column = 0; column < std::min(rows.width, offsets.width); ++column) {
                    rows.values[row * rows.width + column] += weight * offsets.values[row * offsets.width + column];
                }
            }
        }
    }

    Asset& asset_;
    JsonView primitive_, weights_, compression_;
    std::optional<DracoMesh> draco_;
    std::optional<std::size_t> vertices_;
};

template <class Make> auto each_row(const Rows& rows, Make make) {
    std::vector<decltype(make(Vec4{}))> items(rows.size());
    for (std::size_t row = 0; row < items.size(); ++row) {
        items[row] = make(rows.vec4(row));
    }
    return items;
}

Vec3 to_vec3(Vec4 v) { return {v.x, v.y, v.z}; }

std::vector<std::uint32_t> triangle_list(const JsonView& primitive, Topology topology,
                                         std::vector<std::uint32_t> corners) {
    if (topology == Topology::triangles) {
        if (corners.size() % 3 != 0) {
            primitive.refuse("has {} corners, which is not a whole number of triangles", corners.size());
        }
        return corners;
    }
    primitive.limit(corners.size(), max_triangles, "triangles");
    std::vector<std::uint32_t> list;
    for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
        if (topology == Topology::strip) {
            list.insert(list.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
        } else {
            list.insert(list.end(), {corners[i + 1], corners[i + 2], corners[0]});
        }
    }
    return list;
}

/// A primitive with no joints and weights stays with its node.
void apply_skin(Mesh& mesh, const JsonView& primitive, std::span<const Influences> sets, const SkinPose& skin) {
    mesh.skinned = true;
    if (sets.empty()) {
        return;
    }
    pose_mesh(mesh, sets, skin);
    if (!std::ranges::all_of(mesh.positions, is_moderate) || !std::ranges::all_of(mesh.normals, is_moderate)) {
        primitive.refuse("its skin scales or moves it beyond ±{}", max_magnitude);
    }
    if (mesh.faceted) {
        mesh.normals.clear();
    }
    mesh.normals = unit_normals(mesh);
}

} // namespace

std::optional<Mesh> read_primitive(Asset& asset, const JsonView& primitive, const JsonView& weights,
                                   std::uint32_t uv_set, const std::optional<SkinPose>& skin) {
    const std::uint32_t mode = primitive["mode"].integer(code_of(Topology::triangles));
    if (mode > code_of(Topology::fan)) {
        primitive["mode"].refuse("must be from 0 to 6, not {}", mode);
    }
    const JsonView position = primitive["attributes"]["POSITION"];
    if (mode < code_of(Topology::triangles) || !position) {
        asset.warn(primitive, position ? "points and lines are left out" : "left out, since it has no POSITION");
        return {};
    }
    Arrays arrays(asset, primitive, weights);
    Mesh mesh;
    mesh.positions = each_row(arrays.attribute("POSITION", 3), to_vec3);
    const Topology topology = arrays.is_compressed() ? Topology::triangles : static_cast<Topology>(mode);
    mesh.indices = triangle_list(primitive, topology, arrays.indices(mesh.positions.size()));
    if (mesh.indices.empty()) {
        return {};
    }
    mesh.bounds = bounds_of(mesh.positions);
    if (!std::ranges::all_of(mesh.positions, is_moderate)) {
        position.refuse("holds a number beyond ±{}", max_magnitude);
    }
    mesh.normals = each_row(arrays.attribute("NORMAL", 3), to_vec3);
    mesh.faceted = mesh.normals.empty();
    if (!mesh.faceted) {
        mesh.tangents = each_row(arrays.attribute("TANGENT", 4), unit_tangent);
    }
    mesh.uvs =
        each_row(arrays.attribute("TEXCOORD_" + std::to_string(uv_set), 2), [](Vec4 v) { return Vec2{v.x, v.y}; });
    mesh.colors = each_row(arrays.attribute("COLOR_0", 3), [](Vec4 v) { return Color{v.x, v.y, v.z, v.w}; });
    mesh.wear = each_row(arrays.attribute("_WEAR", 2), [](Vec4 v) { return Vec2{v.x, v.y}; });
    mesh.normals = unit_normals(mesh);
    if (skin) {
        apply_skin(mesh, primitive, arrays.influences(), *skin);
    }
    return mesh;
}

} // namespace crumple::assets::gltf

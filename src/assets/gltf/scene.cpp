#include "assets/gltf/scene.hpp"

#include "assets/gltf/accessors.hpp"
#include "assets/gltf/hierarchy.hpp"
#include "assets/gltf/materials.hpp"
#include "assets/gltf/primitives.hpp"
#include "assets/limits.hpp"
#include "core/vector.hpp"

#include <tuple>

namespace crumple::assets::gltf {
namespace {

Vec3 vector_of(const Json& value, float fallback) {
    const auto [x, y, z] = value.numbers<3>({fallback, fallback, fallback});
    return {x, y, z};
}

Affine local_transform(const Json& node) {
    if (const Json matrix = node["matrix"]) {
        const auto m = matrix.numbers<16>({});
        return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    }
    const auto [x, y, z, w] = node["rotation"].numbers<4>({0, 0, 0, 1});
    return to_affine({vector_of(node["translation"], 0), normalized(Quat{x, y, z, w})}, vector_of(node["scale"], 1));
}

/// The transforms of EXT_mesh_gpu_instancing.
std::vector<Affine> read_instances(Asset& asset, const Json& attributes) {
    std::optional<std::size_t> count;
    const auto read = [&](std::string_view name, std::size_t width) {
        const Json reference = attributes[name];
        if (!reference) {
            return Rows();
        }
        Rows rows = read_rows(asset, reference);
        count = count.value_or(rows.size());
        rows.require_shape(reference, *count, width);
        return rows;
    };
    const Rows translations = read("TRANSLATION", 3);
    const Rows rotations = read("ROTATION", 4);
    const Rows scales = read("SCALE", 3);
    attributes.limit(count.value_or(0), max_nodes, "nodes");
    std::vector<Affine> instances(count.value_or(0));
    for (std::size_t i = 0; i < instances.size(); ++i) {
        const Vec4 q = rotations.size() > 0 ? rotations.vec4(i) : Vec4{0, 0, 0, 1};
        const Pose pose{translations.size() > 0 ? translations.vec3(i) : Vec3{}, normalized(Quat{q.x, q.y, q.z, q.w})};
        instances[i] = to_affine(pose, scales.size() > 0 ? scales.vec3(i) : splat(1));
    }
    return instances;
}

bool is_moderate(std::initializer_list<Vec3> vectors) {
    return std::ranges::all_of(vectors, [](Vec3 v) {
        return std::abs(v.x) <= max_magnitude && std::abs(v.y) <= max_magnitude && std::abs(v.z) <= max_magnitude;
    });
}

class SceneReader {
public:
    explicit SceneReader(Asset& asset) : asset_(asset) {}

    Model read() && {
        const std::vector<ShownNode> shown = shown_nodes(asset_);
        materials_ = read_materials(asset_);
        const Json nodes = asset_["nodes"];
        std::vector<std::uint32_t> new_index(nodes.size());
        for (const auto& [index, parent] : shown) {
            new_index[index] = read_node(nodes.at(index), parent ? std::optional(new_index[*parent]) : std::nullopt);
        }
        // A file without nodes is a library of meshes, and whoever loads it wants to see them.
        for (std::size_t index = 0; nodes.size() == 0 && index < asset_["meshes"].size(); ++index) {
            const Json mesh = asset_["meshes"].at(index);
            add_node(mesh,
                     {.name = std::string(mesh["name"].text("")), .meshes = read_mesh(mesh, mesh["weights"], false)});
        }
        model_.materials = std::move(materials_.list);
        return std::move(model_);
    }

private:
    std::uint32_t read_node(const Json& json, std::optional<std::uint32_t> parent) {
        Node node{std::string(json["name"].text("")), parent, local_transform(json), meshes_of(json)};
        const Json instancing = json.extension("EXT_mesh_gpu_instancing")["attributes"];
        const std::vector<Affine> instances = read_instances(asset_, instancing);
        if (instances.empty()) {
            return add_node(json, std::move(node));
        }
        const std::vector<std::uint32_t> meshes = std::exchange(node.meshes, {});
        const std::uint32_t index = add_node(json, std::move(node));
        for (const Affine& instance : instances) {
            add_node(instancing, {.parent = index, .transform = instance, .meshes = meshes});
        }
        return index;
    }

    /// Nodes share a mesh unless they skin or morph it differently.
    std::vector<std::uint32_t> meshes_of(const Json& node) {
        const Json reference = node["mesh"];
        if (!reference) {
            return {};
        }
        const Json mesh = reference.item_of(asset_["meshes"]);
        const Json weights = node["weights"] ? node["weights"] : mesh["weights"];
        const bool skinned = static_cast<bool>(node["skin"]);
        const auto [entry, is_new] = meshes_.try_emplace({reference.whole(), skinned, weights.path()});
        if (is_new) {
            entry->second = read_mesh(mesh, weights, skinned);
        }
        return entry->second;
    }

    std::vector<std::uint32_t> read_mesh(const Json& json, const Json& weights, bool skinned) {
        const Json primitives = json["primitives"];
        primitives.limit(primitives_read_ += primitives.size(), max_primitives, "primitives");
        std::vector<std::uint32_t> indices;
        for (std::size_t i = 0; i < primitives.size(); ++i) {
            const Json primitive = primitives.at(i);
            const Json reference = primitive["material"];
            const std::uint32_t uv_set = reference ? materials_.uv_sets[reference.index_into(asset_["materials"])] : 0;
            if (std::optional<Mesh> mesh = read_primitive(asset_, primitive, weights, uv_set)) {
                count(primitive, *mesh, stored_);
                mesh->material = reference ? reference.whole() : default_material();
                mesh->skinned = skinned;
                indices.push_back(static_cast<std::uint32_t>(model_.meshes.size()));
                model_.meshes.push_back(*std::move(mesh));
            }
        }
        return indices;
    }

    std::uint32_t default_material() {
        const std::size_t index = materials_.uv_sets.size();
        materials_.list.resize(index + 1);
        return static_cast<std::uint32_t>(index);
    }

    struct Totals {
        std::uint64_t primitives = 0, vertices = 0, triangles = 0;
    };

    static void count(const Json& where, const Mesh& mesh, Totals& totals) {
        where.limit(++totals.primitives, max_primitives, "primitives");
        where.limit(totals.vertices += mesh.positions.size(), max_vertices, "vertices");
        where.limit(totals.triangles += mesh.indices.size() / 3, max_triangles, "triangles");
    }

    std::uint32_t add_node(const Json& json, Node node) {
        json.limit(model_.nodes.size() + 1, max_nodes, "nodes");
        const Affine to_model = node.parent ? to_model_[*node.parent] * node.transform : node.transform;
        bool moderate = is_moderate({to_model.x, to_model.y, to_model.z, to_model.origin});
        for (const std::uint32_t mesh : node.meshes) {
            count(json, model_.meshes[mesh], shown_);
            const Bounds bounds = to_model * model_.meshes[mesh].bounds;
            moderate = moderate && is_moderate({bounds.min, bounds.max});
        }
        if (!moderate) {
            json.refuse("together with its parents, it scales or moves things beyond ±{}", max_magnitude);
        }
        to_model_.push_back(to_model);
        model_.nodes.push_back(std::move(node));
        return static_cast<std::uint32_t>(model_.nodes.size() - 1);
    }

    Asset& asset_;
    Model model_;
    Materials materials_;
    std::vector<Affine> to_model_;
    std::map<std::tuple<std::uint32_t, bool, std::string>, std::vector<std::uint32_t>> meshes_;
    std::uint64_t primitives_read_ = 0;
    Totals stored_, shown_;
};

} // namespace

Model read_scene(Asset& asset) { return SceneReader(asset).read(); }

} // namespace crumple::assets::gltf

#include "assets/gltf/scene.hpp"

#include "assets/gltf/accessors.hpp"
#include "assets/gltf/hierarchy.hpp"
#include "assets/gltf/materials.hpp"
#include "assets/gltf/primitives.hpp"
#include "assets/gltf/tags.hpp"
#include "assets/limits.hpp"
#include "core/vector.hpp"

#include <utility>

namespace crumple::assets::gltf {
namespace {

/// The transforms of EXT_mesh_gpu_instancing.
std::vector<Affine> read_instances(Asset& asset, const JsonView& attributes) {
    std::optional<std::size_t> count;
    const auto read = [&](std::string_view name, std::size_t width) {
        const JsonView reference = attributes[name];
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

bool are_moderate(std::initializer_list<Vec3> vectors) { return std::ranges::all_of(vectors, is_moderate); }

/// Nothing for a transform that flattens, or so nearly that undoing it would lose digits.
std::optional<Affine> safe_inverse(const Affine& a) {
    constexpr float min_volume = 1e-3f;
    const Affine back = inverse(a);
    const float volume = determinant({normalized(a.x, {}), normalized(a.y, {}), normalized(a.z, {})});
    const bool is_safe = std::abs(volume) > min_volume && are_moderate({back.x, back.y, back.z, back.origin});
    return is_safe ? std::optional(back) : std::nullopt;
}

class SceneReader {
public:
    explicit SceneReader(Asset& asset) : asset_(asset), tree_(node_tree(asset)) {}

    Model read() && {
        materials_ = read_materials(asset_);
        const JsonView nodes = asset_["nodes"];
        std::vector<std::uint32_t> new_index(nodes.size());
        std::vector<bool> visible(nodes.size());
        for (const auto& [index, parent, in_scene] : tree_) {
            if (in_scene) {
                const JsonView json = nodes.at(index);
                visible[index] =
                    json.extension("KHR_node_visibility")["visible"].flag(true) && (!parent || visible[*parent]);
                new_index[index] =
                    read_node(json, parent ? std::optional(new_index[*parent]) : std::nullopt, visible[index]);
            }
        }
        // They come last, so that the other nodes keep their numbers.
        for (auto& [json, node] : uprooted_) {
            add_node(json, std::move(node));
        }
        // A file without nodes is a library of meshes, and whoever loads it wants to see them.
        for (std::size_t index = 0; nodes.size() == 0 && index < asset_["meshes"].size(); ++index) {
            const JsonView mesh = asset_["meshes"].at(index);
            add_node(mesh,
                     {.name = std::string(mesh["name"].text("")), .meshes = read_mesh(mesh, mesh["weights"], {})});
        }
        model_.materials = std::move(materials_.list);
        return std::move(model_);
    }

private:
    std::uint32_t read_node(const JsonView& json, std::optional<std::uint32_t> parent, bool visible) {
        const auto meshes = visible ? &Node::meshes : &Node::hidden_meshes;
        const JsonView mesh = json["mesh"] ? json["mesh"].item_of(asset_["meshes"]) : json["mesh"];
        const JsonView weights = json["weights"] ? json["weights"] : mesh["weights"];
        Node node{.name = std::string(json["name"].text("")),
                  .parent = parent,
                  .transform = local_transform(json),
                  .tags = read_tags(json, mesh)};
        if (json["skin"] && !asset_["skins"]) {
            asset_.warn(json["skin"], "the file has no skins, so the mesh is not posed");
        }
        if (mesh && json["skin"] && asset_["skins"]) {
            // Vertices are kept in their node's frame. If that frame is flat, they get a node of their own.
            const std::optional<Affine> to_node = safe_inverse(to_model_of(node));
            Node& holder =
                to_node ? node : uprooted_.emplace_back(json, Node{.name = node.name, .tags = node.tags}).second;
            holder.*meshes = read_mesh(mesh, weights, SkinPose{joints_of(json["skin"]), to_node.value_or(Affine{})});
        } else if (mesh) {
            node.*meshes = shared_mesh(mesh, weights);
        }
        const JsonView instancing = json.extension("EXT_mesh_gpu_instancing")["attributes"];
        const std::vector<Affine> instances = read_instances(asset_, instancing);
        if (instances.empty()) {
            return add_node(json, std::move(node));
        }
        Node copy;
        std::swap(copy.*meshes, node.*meshes);
        const std::uint32_t index = add_node(json, std::move(node));
        copy.parent = index;
        for (const Affine& instance : instances) {
            copy.transform = instance;
            add_node(instancing, copy);
        }
        return index;
    }

    std::span<const Affine> joints_of(const JsonView& reference) {
        const JsonView skin = reference.item_of(asset_["skins"]);
        if (globals_.empty()) {
            globals_ = global_transforms(asset_, tree_);
        }
        const auto [entry, is_new] = skins_.try_emplace(reference.integer());
        if (is_new) {
            entry->second = joint_matrices(asset_, skin, globals_);
        }
        return entry->second;
    }

    /// Nodes share a mesh unless they morph it differently.
    std::vector<std::uint32_t> shared_mesh(const JsonView& mesh, const JsonView& weights) {
        const auto [entry, is_new] = meshes_.try_emplace({mesh.path(), weights.path()});
        if (is_new) {
            entry->second = read_mesh(mesh, weights, {});
        }
        return entry->second;
    }

    std::vector<std::uint32_t> read_mesh(const JsonView& json, const JsonView& weights,
                                         const std::optional<SkinPose>& skin) {
        const JsonView primitives = json["primitives"];
        primitives.limit(primitives_read_ += primitives.size(), max_primitives, "primitives");
        std::vector<std::uint32_t> indices;
        for (std::size_t i = 0; i < primitives.size(); ++i) {
            const JsonView primitive = primitives.at(i);
            const JsonView reference = primitive["material"];
            const std::uint32_t uv_set = reference ? materials_.uv_sets[reference.index_into(asset_["materials"])] : 0;
            if (std::optional<Mesh> mesh = read_primitive(asset_, primitive, weights, uv_set, skin)) {
                count(primitive, *mesh, stored_);
                mesh->material = reference ? reference.integer() : default_material();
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

    static void count(const JsonView& where, const Mesh& mesh, Totals& totals) {
        where.limit(++totals.primitives, max_primitives, "primitives");
        where.limit(totals.vertices += mesh.positions.size(), max_vertices, "vertices");
        where.limit(totals.triangles += mesh.indices.size() / 3, max_triangles, "triangles");
    }

    Affine to_model_of(const Node& node) const {
        return node.parent ? to_model_[*node.parent] * node.transform : node.transform;
    }

    std::uint32_t add_node(const JsonView& json, Node node) {
        json.limit(model_.nodes.size() + 1, max_nodes, "nodes");
        const Affine to_model = to_model_of(node);
        bool moderate = are_moderate({to_model.x, to_model.y, to_model.z, to_model.origin});
        for (const std::uint32_t mesh : node.meshes.empty() ? node.hidden_meshes : node.meshes) {
            count(json, model_.meshes[mesh], shown_);
            const Bounds bounds = to_model * model_.meshes[mesh].bounds;
            moderate = moderate && are_moderate({bounds.min, bounds.max});
        }
        if (!moderate) {
            json.refuse("together with its parents, it scales or moves things beyond ±{}", max_magnitude);
        }
        to_model_.push_back(to_model);
        model_.nodes.push_back(std::move(node));
        return static_cast<std::uint32_t>(model_.nodes.size() - 1);
    }

    Asset& asset_;
    std::vector<TreeNode> tree_;
    Model model_;
    Materials materials_;
    std::vector<Affine> to_model_; ///< For each node of the model.
    std::vector<Affine> globals_;  ///< For each node of the file, once a skin needs them.
    std::map<std::uint32_t, std::vector<Affine>> skins_;
    std::map<std::pair<std::string, std::string>, std::vector<std::uint32_t>> meshes_;
    std::vector<std::pair<JsonView, Node>> uprooted_;
    std::uint64_t primitives_read_ = 0;
    Totals stored_, shown_;
};

} // namespace

Model read_scene(Asset& asset) { return SceneReader(asset).read(); }

} // namespace crumple::assets::gltf

#include "tools/recording/animation_builder.hpp"

#include "assets/builtin/models.hpp"
#include "assets/limits.hpp"
#include "models/glass/remains.hpp"
#include "tools/recording/transforms.hpp"

#include <utility>

namespace crumple::recording {
namespace {

/// Waves are a new mesh of a megabyte in every frame, so water is recorded flat.
Drawable without_waves(const Drawable& water) {
    Model flat = *water.model;
    Mesh& mesh = flat.meshes.front();
    const auto [low, high] = mesh.bounds;
    mesh.positions = {{low.x, 0, low.z}, {low.x, 0, high.z}, {high.x, 0, high.z}, {high.x, 0, low.z}};
    mesh.normals.assign(4, {0, 1, 0});
    mesh.indices = {0, 1, 2, 0, 2, 3};
    return {.model = std::make_shared<const Model>(std::move(flat)), .transform = water.transform};
}

bool can_be_seen(const Drawable& drawable) {
    return is_finite(drawable.transform.origin) && std::isnormal(determinant(linear_part(drawable.transform)));
}

/// Rounding makes a scale that comes from a turning matrix flicker in its last bits, and each flicker would be a key.
Vec3 snapped_scale(Vec3 scale, const assets::Curve<Vec3>& before) {
    constexpr float rounding = 1e-5f;
    const bool is_same = !before.values.empty() && length(scale - before.values.back()) < rounding * length(scale);
    return is_same ? before.values.back() : scale;
}

/// In glTF the meshes of a node share their weights, so one that changes needs a node to itself.
std::uint32_t isolate(Model& model, std::uint32_t node, std::uint32_t mesh) {
    if (model.nodes[node].meshes.size() == 1) {
        return node;
    }
    std::erase(model.nodes[node].meshes, mesh);
    const std::string& material = model.materials[model.meshes[mesh].material].name;
    model.nodes.push_back({.name = model.nodes[node].name + '.' + material, .parent = node, .meshes{mesh}});
    return static_cast<std::uint32_t>(model.nodes.size() - 1);
}

/// After a vehicle's body come its wheels, the moving pieces of the built-in models, and its panes.
std::string piece_name(const Model& model) {
    if (glass::shows_panes(model)) {
        return ".pane";
    }
    for (const Node& node : model.nodes) {
        const bool moves = node.name == assets::shoe_node ||
                           std::ranges::count(assets::motorcycle_struts, node.name, &assets::Strut::node) > 0;
        if (!node.meshes.empty()) {
            return moves ? '.' + node.name : ".wheel";
        }
    }
    return ".wheel";
}

/// Some programs tie an animation to nodes by their names. A second `Car.wheel` becomes `Car.wheel.2`.
void make_names_unique(std::vector<Node>& nodes) {
    std::map<std::string, int> uses;
    // The roots come first, as they have the names of entities.
    for (const bool is_root : {true, false}) {
        for (Node& node : nodes) {
            while (node.parent.has_value() != is_root && !node.name.empty() && ++uses[node.name] > 1) {
                node.name += '.' + std::to_string(uses[node.name]);
            }
        }
    }
}

/// Instances of a mesh add nothing to the file's size, but each counts against the reader's limits.
Status check_loadable(const Model& model) {
    std::uint64_t primitives = 0;
    std::uint64_t vertices = 0;
    std::uint64_t triangles = 0;
    for (const Node& node : model.nodes) {
        for (const std::uint32_t mesh : node.meshes) {
            primitives += 1;
            vertices += model.meshes[mesh].positions.size();
            triangles += model.meshes[mesh].indices.size() / 3;
        }
    }
    using Count = std::tuple<std::uint64_t, std::uint64_t, std::string_view>;
    for (const auto& [count, limit, things] :
         {Count{vertices, assets::max_vertices, "vertices"}, Count{triangles, assets::max_triangles, "triangles"},
          Count{primitives, assets::max_primitives, "primitives"},
          Count{model.nodes.size(), assets::max_nodes, "nodes"},
          Count{model.materials.size(), assets::max_materials, "materials"}}) {
        if (count > limit) {
            return fail(ErrorCode::capacity, "", "the animation has {} {}, and a model can have {}: hide some entities",
                        count, things, limit);
        }
    }
    return {};
}

} // namespace

void AnimationBuilder::add(World& world, Vec3 offset, float time, std::span<const Entity> hidden) {
    struct Seen {
        const Drawable* drawable;
        bool is_piece;
    };
    std::map<DrawableKey, std::vector<Seen>> seen;
    std::vector<decltype(seen)::iterator> in_order; // The map's own order comes from addresses.
    Entity previous;
    const std::span<const Drawable> shown = world.drawables();
    std::vector<Drawable> drawables(shown.begin(), shown.end());
    for (Drawable& drawable : drawables) {
        drawable.transform.origin += offset;
        if (drawable.water && !water_) {
            water_ = without_waves(drawable);
        }
        const Result<std::string> name = world.name(drawable.entity);
        if (!name || !can_be_seen(drawable) || std::ranges::count(hidden, drawable.entity) > 0) {
            continue;
        }
        const auto [r, g, b, a] = drawable.tint.value_or(Color{});
        const auto [alike, is_new] = seen.try_emplace({*name, drawable.model.get(), {r, g, b, a}});
        alike->second.push_back({&drawable, std::exchange(previous, drawable.entity) == drawable.entity});
        if (is_new) {
            in_order.push_back(alike);
        }
    }

    auto unclaimed = std::exchange(visible_, {});
    for (const auto& entry : in_order) {
        const auto& [key, alike] = *entry;
        std::vector<std::size_t>& candidates = unclaimed[key];
        const bool are_same = candidates.size() == alike.size();
        for (const auto& [drawable, is_piece] : alike) {
            const std::optional<std::size_t> known = match(candidates, *drawable, are_same);
            const std::size_t animated =
                known ? *known
                      : add_drawable(key.entity + (is_piece ? piece_name(*drawable->model) : ""), *drawable, time);
            add_keys(animated_[animated], *drawable, time);
            visible_[key].push_back(animated);
        }
    }
    for (const auto& [key, gone] : unclaimed) {
        for (const std::size_t animated : gone) {
            animated_[animated].trajectory.scale.add(time, {});
        }
    }
    last_time_ = time;
}

/// Drawables with one key keep their order. After one is added or removed, each is matched to the nearest.
std::optional<std::size_t> AnimationBuilder::match(std::vector<std::size_t>& candidates, const Drawable& drawable,
                                                   bool in_order) const {
    const auto distance = [&](std::size_t animated) {
        return separation(animated_[animated].place, drawable.transform);
    };
    const auto found = in_order ? candidates.begin() : std::ranges::min_element(candidates, {}, distance);
    if (found == candidates.end() || std::isinf(distance(*found))) {
        return std::nullopt;
    }
    const std::size_t animated = *found;
    candidates.erase(found);
    return animated;
}

std::size_t AnimationBuilder::add_drawable(std::string name, const Drawable& drawable, float time) {
    animated_.push_back(
        {std::move(name), drawable.model, drawable.tint.value_or(Color{}), shear_of(drawable.transform)});
    if (time > 0) {
        animated_.back().trajectory.scale.add(0, {});
    }
    return animated_.size() - 1;
}

void AnimationBuilder::add_keys(AnimatedNode& animated, const Drawable& drawable, float time) const {
    auto& [node, translation, rotation, scale] = animated.trajectory;
    const bool is_new = rotation.values.empty();
    const Placement now = decomposed(drawable.transform);
    animated.place = drawable.transform;
    translation.add(time, now.pose.position);
    rotation.add(time, nearest_to(is_new ? Quat{} : rotation.values.back(), now.pose.rotation));
    scale.add(time, snapped_scale(now.scale, scale));

    for (const DeformedMesh& dented : drawable.deformed) {
        const auto [entry, is_first_dent] =
            animated.shapes.try_emplace(dented.mesh, animated.model->meshes[dented.mesh]);
        if (is_first_dent && !is_new) {
            entry->second.add_rest(last_time_);
        }
        entry->second.add(time, dented.positions, dented.normals, dented.wear);
    }
    for (auto& [mesh, shapes] : animated.shapes) {
        if (std::ranges::count(drawable.deformed, mesh, &DeformedMesh::mesh) == 0) {
            shapes.add_rest(time);
        }
    }
}

std::size_t AnimationBuilder::bytes() const {
    std::size_t sum = 0;
    for (const AnimatedNode& animated : animated_) {
        const auto& [node, translation, rotation, scale] = animated.trajectory;
        sum += sizeof(AnimatedNode) + translation.bytes() + rotation.bytes() + scale.bytes();
        for (const auto& [mesh, shapes] : animated.shapes) {
            sum += shapes.bytes();
        }
    }
    return sum;
}

void AnimationBuilder::add_to_scene(const AnimatedNode& animated, assets::Merger& scene, std::deque<Model>& sheared,
                                    assets::Animation& animation) {
    // No node of a glTF file may shear, so that goes into the vertices. What deforms has had it done already.
    const Model* model = animated.model.get();
    if (animated.shear != Affine{} && animated.shapes.empty()) {
        model = &sheared.emplace_back(assets::baked(*model, std::vector(model->nodes.size(), true), animated.shear));
    }
    const assets::Merger::Added added = scene.add({animated.name, model, {}, animated.tint});
    animation.trajectories.emplace_back(animated.trajectory).node = added.root;

    for (const auto& [mesh, shapes] : animated.shapes) {
        assets::Morph morph = MorphBuilder(shapes).finish();
        // A mesh that deforms has one user.
        const std::optional<std::uint32_t> merged = added.meshes[mesh];
        const auto uses_it = [&](const Node& node) { return merged && std::ranges::count(node.meshes, *merged) > 0; };
        const std::vector<Node>& nodes = scene.model.nodes;
        const auto user = std::find_if(nodes.begin() + added.root, nodes.end(), uses_it);
        if (!morph.targets.empty() && user != nodes.end()) {
            scene.model.meshes[*merged].wear.resize(scene.model.meshes[*merged].positions.size());
            morph.node = isolate(scene.model, static_cast<std::uint32_t>(user - nodes.begin()), *merged);
            animation.morphs.push_back(std::move(morph));
        }
    }
}

Status AnimationBuilder::save_glb(const std::filesystem::path& path) const {
    assets::Merger scene;
    assets::Animation animation;
    std::deque<Model> sheared;
    for (const AnimatedNode& animated : animated_) {
        add_to_scene(animated, scene, sheared, animation);
    }
    if (water_) {
        scene.add({"Water", water_->model.get(), water_->transform, {}});
    }
    CRUMPLE_TRY(check_loadable(scene.model));
    make_names_unique(scene.model.nodes);
    return assets::save_animated_glb(scene.model, animation, path);
}

} // namespace crumple::recording

#include "tools/recording/cast.hpp"

#include "assets/limits.hpp"
#include "tools/recording/transforms.hpp"

#include <utility>

namespace crumple::recording {
namespace {

/// Waves are a new mesh in every frame, and would take a megabyte for each. So water is shown at its level.
Drawable becalmed(const Drawable& water) {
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
Vec3 steadied(Vec3 scale, const assets::Curve<Vec3>& before) {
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

/// Copies of a mesh take no room in the file, but each counts against the limits of a model when it is read.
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

void Cast::add(World& world, float time, std::span<const Entity> hidden) {
    struct Seen {
        const Drawable* drawable;
        bool is_wheel;
    };
    std::map<Look, std::vector<Seen>> seen;
    std::vector<decltype(seen)::iterator> in_order; // The map's own order comes from addresses.
    Entity previous;
    for (const Drawable& drawable : world.drawables()) {
        if (drawable.water && !water_) {
            water_ = becalmed(drawable);
        }
        const Result<std::string> name = world.name(drawable.entity);
        if (!name || !can_be_seen(drawable) || std::ranges::count(hidden, drawable.entity) > 0) {
            continue;
        }
        const auto [r, g, b, a] = drawable.tint.value_or(Color{});
        const auto [alike, is_new] = seen.try_emplace({*name, drawable.model.get(), {r, g, b, a}});
        // A vehicle's body is drawn first, and then its wheels.
        alike->second.push_back({&drawable, std::exchange(previous, drawable.entity) == drawable.entity});
        if (is_new) {
            in_order.push_back(alike);
        }
    }

    auto unclaimed = std::exchange(on_stage_, {});
    for (const auto& entry : in_order) {
        const auto& [look, alike] = *entry;
        std::vector<std::size_t>& candidates = unclaimed[look];
        const bool are_same = candidates.size() == alike.size();
        for (const auto& [drawable, is_wheel] : alike) {
            const std::optional<std::size_t> known = claim(candidates, *drawable, are_same);
            const std::size_t actor =
                known ? *known : introduce(look.entity + (is_wheel ? ".wheel" : ""), *drawable, time);
            follow(actors_[actor], *drawable, time);
            on_stage_[look].push_back(actor);
        }
    }
    for (const auto& [look, gone] : unclaimed) {
        for (const std::size_t actor : gone) {
            actors_[actor].trajectory.scale.add(time, {});
        }
    }
    last_time_ = time;
}

/// Like things keep their order. When one has come or gone, each is taken for the one that was nearest.
std::optional<std::size_t> Cast::claim(std::vector<std::size_t>& candidates, const Drawable& drawable,
                                       bool in_order) const {
    const auto distance = [&](std::size_t actor) { return separation(actors_[actor].place, drawable.transform); };
    const auto found = in_order ? candidates.begin() : std::ranges::min_element(candidates, {}, distance);
    if (found == candidates.end() || std::isinf(distance(*found))) {
        return std::nullopt;
    }
    const std::size_t actor = *found;
    candidates.erase(found);
    return actor;
}

std::size_t Cast::introduce(std::string name, const Drawable& drawable, float time) {
    actors_.push_back({std::move(name), drawable.model, drawable.tint.value_or(Color{}), shear_of(drawable.transform)});
    if (time > 0) {
        actors_.back().trajectory.scale.add(0, {});
    }
    return actors_.size() - 1;
}

void Cast::follow(Actor& actor, const Drawable& drawable, float time) const {
    auto& [node, translation, rotation, scale] = actor.trajectory;
    const bool is_new = rotation.values.empty();
    const Placement now = decomposed(drawable.transform);
    actor.place = drawable.transform;
    translation.add(time, now.pose.position);
    rotation.add(time, nearest_to(is_new ? Quat{} : rotation.values.back(), now.pose.rotation));
    scale.add(time, steadied(now.scale, scale));

    for (const DeformedMesh& dented : drawable.deformed) {
        const auto [entry, is_first_dent] = actor.shapes.try_emplace(dented.mesh, actor.model->meshes[dented.mesh]);
        if (is_first_dent && !is_new) {
            entry->second.add_rest(last_time_);
        }
        entry->second.add(time, dented.positions, dented.normals);
    }
    for (auto& [mesh, shapes] : actor.shapes) {
        if (std::ranges::count(drawable.deformed, mesh, &DeformedMesh::mesh) == 0) {
            shapes.add_rest(time);
        }
    }
}

std::size_t Cast::bytes() const {
    std::size_t sum = 0;
    for (const Actor& actor : actors_) {
        const auto& [node, translation, rotation, scale] = actor.trajectory;
        sum += sizeof(Actor) + translation.bytes() + rotation.bytes() + scale.bytes();
        for (const auto& [mesh, shapes] : actor.shapes) {
            sum += shapes.bytes();
        }
    }
    return sum;
}

void Cast::add_to_scene(const Actor& actor, assets::Merger& scene, std::deque<Model>& sheared,
                        assets::Animation& animation) {
    // No node of a glTF file may shear, so that goes into the vertices. What deforms has had it done already.
    const Model* model = actor.model.get();
    if (actor.shear != Affine{} && actor.shapes.empty()) {
        model = &sheared.emplace_back(assets::baked(*model, std::vector(model->nodes.size(), true), actor.shear));
    }
    const assets::Merger::Added added = scene.add({actor.name, model, {}, actor.tint});
    animation.trajectories.emplace_back(actor.trajectory).node = added.root;

    for (const auto& [mesh, shapes] : actor.shapes) {
        assets::Morph morph = Shapes(shapes).finish();
        // A mesh that deforms has one user.
        const std::optional<std::uint32_t> merged = added.meshes[mesh];
        const auto uses_it = [&](const Node& node) { return merged && std::ranges::count(node.meshes, *merged) > 0; };
        const std::vector<Node>& nodes = scene.model.nodes;
        const auto user = std::find_if(nodes.begin() + added.root, nodes.end(), uses_it);
        if (!morph.targets.empty() && user != nodes.end()) {
            morph.node = isolate(scene.model, static_cast<std::uint32_t>(user - nodes.begin()), *merged);
            animation.morphs.push_back(std::move(morph));
        }
    }
}

Status Cast::save_glb(const std::filesystem::path& path) const {
    assets::Merger scene;
    assets::Animation animation;
    std::deque<Model> sheared;
    for (const Actor& actor : actors_) {
        add_to_scene(actor, scene, sheared, animation);
    }
    if (water_) {
        scene.add({"Water", water_->model.get(), water_->transform, {}});
    }
    CRUMPLE_TRY(check_loadable(scene.model));
    make_names_unique(scene.model.nodes);
    return assets::save_animated_glb(scene.model, animation, path);
}

} // namespace crumple::recording

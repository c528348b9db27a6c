#include "world/view/mesh_cache.hpp"

#include "assets/baking.hpp"
#include "models/glass/glazing.hpp"

namespace crumple::world {
namespace {

/// A car is baked anew as each part is cut out of it, so the next car of its kind needs models that none shows.
constexpr std::size_t max_unused_bytes = 64U << 20U, max_unused_models = 64;

MeshCache::Baked bake(const Visual& visual, const Affine& placement, const std::optional<deform::CreasePlan>& creases,
                      TornSide side) {
    const auto flattened = [&] {
        return cut_to(
            side, glass::without_panes(assets::baked(*visual.model, visual.shown, placement), visual.glazing.get()));
    };
    // This fails only where the placement throws vertices out of all range: loading has made the other checks.
    if (const auto skin = creases ? deform::Skin::make(flattened(), visual.deforming, *creases) : deform::SkinPtr();
        skin && *skin) {
        return {visual.model, (*skin)->model, *skin};
    }
    return {visual.model, std::make_shared<const Model>(flattened())};
}

std::size_t bytes_of(const MeshCache::Baked& baked) {
    const Model& model = *baked.model;
    std::size_t bytes = sizeof model + std::span(model.nodes).size_bytes() + std::span(model.materials).size_bytes() +
                        bytes_of_vertices(model) * (baked.skin ? 3 : 1);
    for (const Mesh& mesh : model.meshes) {
        bytes += std::span(mesh.uvs).size_bytes() + std::span(mesh.colors).size_bytes() +
                 std::span(mesh.indices).size_bytes();
    }
    return bytes;
}

} // namespace

std::size_t bytes_of_vertices(const Model& model) {
    std::size_t bytes = 0;
    for (const Mesh& mesh : model.meshes) {
        bytes += mesh.positions.size() * (2 * sizeof(Vec3) + sizeof(Vec2)) + std::span(mesh.tangents).size_bytes();
    }
    return bytes;
}

MeshCache::BakedPtr MeshCache::baked(const Visual& visual, const Affine& placement,
                                     const std::optional<deform::CreasePlan>& creases, TornSide side) {
    Hasher key;
    key.add(side);
    key.add(reinterpret_cast<std::uintptr_t>(visual.model.get()));
    key.add(placement);
    key.add(visual.glazing ? visual.glazing->key : 0);
    key.add(std::hash<std::vector<bool>>()(visual.shown));
    if (creases) {
        key.add(std::hash<std::vector<bool>>()(visual.deforming));
        creases->add_to(key);
    }
    if (!entries_.contains(key.value())) {
        trim();
        const auto made = std::make_shared<const Baked>(bake(visual, placement, creases, side));
        entries_[key.value()] = {made, bytes_of(*made)};
        bytes_ += bytes_of(*made);
    }
    Entry& entry = entries_[key.value()];
    entry.last_asked = ++requests_;
    return entry.baked;
}

void MeshCache::trim() {
    if (bytes_ <= max_unused_bytes && entries_.size() <= max_unused_models) {
        return;
    }
    std::vector<decltype(entries_)::iterator> unused;
    for (auto each = entries_.begin(); each != entries_.end(); ++each) {
        if (each->second.baked.use_count() == 1) {
            unused.push_back(each);
        }
    }
    std::ranges::sort(unused, std::greater(), [](const auto& each) { return each->second.last_asked; });
    std::size_t passed = 0;
    for (std::size_t count = 0; const auto& each : unused) {
        passed += each->second.bytes;
        ++count;
        if (passed > max_unused_bytes || count > max_unused_models) {
            bytes_ -= each->second.bytes;
            entries_.erase(each);
        }
    }
}

} // namespace crumple::world

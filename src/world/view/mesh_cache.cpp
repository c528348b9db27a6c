#include "world/view/mesh_cache.hpp"

#include "assets/baking.hpp"

#include <atomic>

namespace crumple::world {
namespace {

/// One renderer may draw several worlds, so these count for the whole process. No simulation reads them.
std::uint64_t new_deformed_id() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

} // namespace

const MeshCache::Baked& MeshCache::baked(const Visual& visual, const Affine& placement, bool deformable) {
    Hasher key;
    key.add(reinterpret_cast<std::uintptr_t>(visual.model.get()));
    key.add(placement);
    key.add(std::hash<std::vector<bool>>()(visual.shown));
    key.add(deformable ? std::hash<std::vector<bool>>()(visual.deforming) : 0);
    Baked& found = baked_[key.value()];
    found.last_used = round_;
    if (!found.source) {
        found.source = visual.model;
        Model model = assets::baked(*visual.model, visual.shown, placement);
        // This cannot fail: loading has made the same checks.
        if (const auto skin = deformable ? deform::Skin::make(model, visual.deforming) : deform::SkinPtr();
            skin && *skin) {
            found.skin = *skin;
            found.model = found.skin->model();
        } else {
            found.model = std::make_shared<const Model>(std::move(model));
        }
    }
    return found;
}

MeshCache::Deformed& MeshCache::deformed(Entity entity, const deform::SkinPtr& skin) {
    const std::pair key(entity, skin.get());
    auto found = deformed_.find(key);
    if (found == deformed_.end()) {
        found = deformed_.emplace(key, Deformed{deform::DeformedModel(skin, simd_), new_deformed_id()}).first;
    }
    found->second.last_used = round_;
    return found->second;
}

void MeshCache::end_round() {
    const auto is_stale = [&](const auto& entry) { return entry.second.last_used != round_; };
    std::erase_if(deformed_, is_stale);
    std::erase_if(baked_, is_stale);
    ++round_;
}

} // namespace crumple::world

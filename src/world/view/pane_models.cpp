#include "world/view/pane_models.hpp"

#include "models/glass/remains.hpp"

namespace crumple::world {

PaneModels::PaneModels(glass::GlazingPtr of)
    : glazing(std::move(of)), all_intact(std::make_shared<const Model>(glass::intact_model(*glazing, glazing->panes))) {
    for (const glass::PaneShape& pane : glazing->panes) {
        intact.push_back(glazing->panes.size() == 1
                             ? all_intact
                             : std::make_shared<const Model>(glass::intact_model(*glazing, {&pane, 1})));
        broken.push_back(std::make_shared<const Model>(glass::broken_model(*glazing, pane)));
    }
}

// Only texture coordinates differ, so it shares the skin.
MeshCache::BakedPtr PaneModels::cracked(const MeshCache::Baked& baked, std::size_t pane, Vec3 origin) {
    const glass::PaneShape& shape = glazing->panes[pane];
    origin = shape.probes[*shape.probe_at(origin)];
    for (const Cracked& known : cracked_) {
        if (known.from_middle == baked.model && known.origin == origin) {
            return known.baked;
        }
    }
    auto made = std::make_shared<MeshCache::Baked>(baked);
    made->model = std::make_shared<const Model>(glass::with_cracks_from(*baked.model, shape, origin));
    cracked_.push_back({baked.model, origin, made});
    return made;
}

std::shared_ptr<PaneModels> PaneModelCache::of(const glass::GlazingPtr& glazing) {
    if (const auto known = entries_.find(glazing->key); known != entries_.end()) {
        return known->second;
    }
    if (constexpr std::size_t min_kept = 64; entries_.size() > std::max(trim_at_, min_kept)) {
        std::erase_if(entries_, [](const auto& entry) { return entry.second.use_count() == 1; });
        trim_at_ = 2 * entries_.size();
    }
    return entries_[glazing->key] = std::make_shared<PaneModels>(glazing);
}

} // namespace crumple::world

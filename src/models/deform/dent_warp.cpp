#include "models/deform/dent_warp.hpp"

#include "core/vector.hpp"

#include <algorithm>
#include <utility>

namespace crumple::deform {

bool DentWarp::is_current(const Dents& dents) const {
    return settled_ && dents.frame >= frame_ && dents.dt == dt_ && dents.body == body_ &&
           std::ranges::equal(dents.record, record_) && dents.desc == desc_;
}

void DentWarp::change_to(const Dents& dents) {
    const bool same_params = dents.body == body_ && dents.desc == desc_;
    if (!same_params || params_ == DentParams()) {
        desc_ = dents.desc;
        body_ = dents.body;
        params_ = params_of(dents);
    }
    record_.assign(dents.record.begin(), dents.record.end());
    frame_ = dents.frame;
    dt_ = dents.dt;

    std::vector<Dent>& before = scratch_;
    std::swap(before, dents_);
    settled_ = form_dents(dents, params_, dents_);

    // One comparison covers settling, new hits, repair, rollback and merging alike.
    changes_.clear();
    for (std::size_t i = 0; i < std::max(before.size(), dents_.size()); ++i) {
        const bool was = i < before.size();
        const bool is = i < dents_.size();
        if (same_params && was && is && before[i] == dents_[i]) {
            continue;
        }
        if (was) {
            changes_.push_back(before[i].reach);
        }
        if (is && (!was || before[i].reach != dents_[i].reach)) {
            changes_.push_back(dents_[i].reach);
        }
    }
}

bool DentWarp::has_changed(const Bounds& box) const {
    return std::ranges::any_of(changes_, [&](const Bounds& change) { return overlap(change, box); });
}

void DentWarp::apply(std::uint32_t, std::uint32_t, const Bounds& box, const Vertices& rest, Cluster& moved) {
    std::vector<Dent>& near = scratch_;
    near.clear();
    for (const Dent& dent : dents_) {
        if (overlap(dent.reach, box)) {
            near.push_back(dent);
        }
    }
    dent_cluster(simd_, params_, near, rest, moved);
}

} // namespace crumple::deform

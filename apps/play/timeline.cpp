#include "timeline.hpp"

#include <algorithm>

namespace crumple::play {

bool has_crash(const Moment& moment) { return std::ranges::any_of(moment.impacts, &ImpactCue::is_crash); }

Moment& Timeline::append() {
    cut();
    Moment next;
    if (moments_.size() >= capacity_) {
        next.snapshot = std::move(moments_.front().snapshot);
        moments_.pop_front();
    }
    index_ = moments_.size();
    return moments_.emplace_back(std::move(next));
}

void Timeline::cut() { moments_.resize(std::min(moments_.size(), index_ + 1)); }

void Timeline::seek(std::ptrdiff_t index) { index_ = std::clamp<std::ptrdiff_t>(index, 0, std::ssize(moments_) - 1); }

std::optional<std::size_t> Timeline::last_crash() const {
    std::optional<std::size_t> start;
    for (std::size_t i = moments_.size(); i-- > 0;) {
        if (start && moments_[*start].time - moments_[i].time >= 1) {
            break;
        }
        if (has_crash(moments_[i])) {
            start = i;
        }
    }
    return start;
}

} // namespace crumple::play

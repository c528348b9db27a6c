#include "world/event_history.hpp"

#include <algorithm>
#include <tuple>

namespace crumple::world {
namespace {

/// Frames. A corrected input shifts a crash slightly, and it must still count as the same event.
constexpr std::uint64_t frame_tolerance = 3;
/// At least this many of the latest events are remembered.
constexpr std::size_t min_history = 8192;

auto subject_of(const Event& event) {
    return std::tuple(event.kind, event.entity, event.other, event.compartment, event.joint, event.pane);
}
std::uint64_t frames_apart(const Event& a, const Event& b) {
    return std::max(a.frame, b.frame) - std::min(a.frame, b.frame);
}

} // namespace

bool EventHistory::redo(const Event& event) {
    Entry* nearest = nullptr;
    for (Entry& entry : std::ranges::equal_range(undone_, subject_of(event), {},
                                                 [](const Entry& each) { return subject_of(each.event); })) {
        const std::uint64_t limit = nearest != nullptr ? frames_apart(nearest->event, event) : frame_tolerance + 1;
        if (!entry.is_redone && frames_apart(entry.event, event) < limit) {
            nearest = &entry;
        }
    }
    if (nearest != nullptr) {
        nearest->is_redone = true;
    }
    return nearest != nullptr;
}

void EventHistory::review(std::span<Event> events) {
    for (; reviewed_ < events.size(); ++reviewed_) {
        events[reviewed_].repeated = redo(events[reviewed_]);
        if (active_.size() >= 2 * min_history) {
            active_.erase(active_.begin(), active_.end() - min_history);
        }
        active_.push_back({events[reviewed_], count_++});
    }
}

void EventHistory::clear(std::vector<Event>& events) {
    review(events);
    events.clear();
    withdrawn_.clear();
    reviewed_ = 0;
}

void EventHistory::rewind(std::uint64_t frame, std::uint64_t count_then) {
    count_ = std::max(count_, count_then); // The moment may be another world's.
    const auto is_later = [&](const Entry& entry) {
        return entry.event.frame > frame || (entry.event.frame == frame && entry.number >= count_then);
    };
    std::erase_if(undone_, [](const Entry& entry) { return entry.is_redone; });
    std::ranges::copy_if(active_, std::back_inserter(undone_), is_later);
    std::erase_if(active_, is_later);
    // After a jump forwards, it is unknown whether the skipped events happened.
    std::erase_if(undone_, [&](const Entry& entry) { return entry.event.frame + frame_tolerance <= frame; });
    std::ranges::sort(undone_, {}, [](const Entry& entry) {
        return std::tuple(subject_of(entry.event), entry.event.frame, entry.number);
    });
}

void EventHistory::shift_origin(const OriginShift& shift) {
    for (std::vector<Entry>* entries : {&active_, &undone_}) {
        for (Entry& entry : *entries) {
            shift.apply(entry.event);
        }
    }
    for (Event& event : withdrawn_) {
        shift.apply(event);
    }
}

void EventHistory::withdraw_before(std::uint64_t frame) {
    const auto is_late = [&](const Entry& entry) { return entry.event.frame + frame_tolerance <= frame; };
    for (const Entry& entry : undone_) {
        if (!entry.is_redone && is_late(entry)) {
            withdrawn_.push_back(entry.event);
        }
    }
    std::erase_if(undone_, [&](const Entry& entry) { return entry.is_redone || is_late(entry); });
}

} // namespace crumple::world

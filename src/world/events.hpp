#pragma once

#include "world/event_history.hpp"
#include "world/globals.hpp"

namespace crumple::world {

/// What has happened since the host last cleared the list.
struct Events {
    const Globals& globals;
    std::vector<Event> list;
    EventHistory history;

    Event& emit(EventKind kind, Entity about, Entity other = {}) {
        return list.emplace_back(Event{kind, globals.frame, about, other});
    }
    /// For the part of a step before the frame is counted, so that all of a step's events have one date.
    Event& emit_early(EventKind kind, Entity about, Entity other = {}) {
        return list.emplace_back(Event{kind, globals.frame + 1, about, other});
    }

    void clear() { history.clear(list); }
    /// For a world that has nothing to do with the one before.
    void forget() {
        list.clear();
        history = {};
    }
};

} // namespace crumple::world

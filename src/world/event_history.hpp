// What a world has told its host, so that after a rollback it can say which events are new. It is no part of the
// state: it is the one thing that a restore must not take back.
#pragma once

#include <crumple/events.hpp>

#include <span>
#include <vector>

namespace crumple::world {

class EventHistory {
public:
    /// Takes note of those that it has not seen yet, and marks the ones that a rollback had undone.
    void review(std::span<Event> events);
    /// The same, and then empties both the list and `withdrawn`.
    void clear(std::vector<Event>& events);
    std::uint64_t count() const { return count_; }

    /// The world has gone to a moment of `frame` at which `count` was `count_then`.
    void rewind(std::uint64_t frame, std::uint64_t count_then);
    /// Gives up on what can no longer happen again, now that the world is at `frame`.
    void withdraw_before(std::uint64_t frame);
    std::span<const Event> withdrawn() const { return withdrawn_; }

private:
    struct Entry {
        Event event;
        std::uint64_t number = 0;
        bool is_redone = false;
    };

    bool redo(const Event& event);

    std::vector<Entry> standing_;
    std::vector<Entry> undone_; ///< By subject, and then by frame.
    std::vector<Event> withdrawn_;
    std::size_t reviewed_ = 0;
    std::uint64_t count_ = 0;
};

} // namespace crumple::world

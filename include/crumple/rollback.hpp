// Going back a few frames, as a game does when another player's input arrives late.
#pragma once

#include <crumple/export.hpp>
#include <crumple/world.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace crumple {

/// Snapshots of a world's last frames. Once it has gone round, saving allocates only for what the world has gained.
class CRUMPLE_API SnapshotRing {
public:
    /// It holds at least one frame.
    explicit SnapshotRing(std::size_t frames);

    /// Keeps the world under its frame, and forgets any later frame. Call it after a step, before the next inputs.
    void save(const World& world);
    bool holds(std::uint64_t frame) const;
    Status restore(World& world, std::uint64_t frame) const;

private:
    struct Slot {
        std::optional<std::uint64_t> frame;
        Snapshot snapshot;
    };

    std::vector<Slot> slots_;
};

} // namespace crumple

// Going back a few frames, as a game does when another player's input arrives late.
#pragma once

#include <crumple/export.hpp>
#include <crumple/world.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace crumple {

/// Snapshots of a world's last frames. Once the ring is full, saving allocates only if the world has grown.
class CRUMPLE_API SnapshotRing {
public:
    /// Makes a ring for that many frames, and at least one.
    explicit SnapshotRing(std::size_t frames);

    /// Keeps the world under its frame, and forgets any later frame. Call it after a step, before the next inputs.
    void save(const World& world);
    /// Whether it has a snapshot of that frame.
    bool holds(std::uint64_t frame) const;
    /// Takes the world back to a frame that it holds.
    Status restore(World& world, std::uint64_t frame) const;

private:
    struct Slot {
        std::optional<std::uint64_t> frame;
        Snapshot snapshot;
    };

    std::vector<Slot> slots_;
};

} // namespace crumple

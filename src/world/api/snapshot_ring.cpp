#include "core/error.hpp"

#include <crumple/rollback.hpp>

#include <algorithm>

namespace crumple {

SnapshotRing::SnapshotRing(std::size_t frames) : slots_(std::max<std::size_t>(frames, 1)) {}

void SnapshotRing::save(const World& world) {
    for (Slot& slot : slots_) {
        if (slot.frame > world.frame()) {
            slot.frame.reset();
        }
    }
    Slot& slot = slots_[world.frame() % slots_.size()];
    slot.frame = world.frame();
    world.save(slot.snapshot);
}

bool SnapshotRing::holds(std::uint64_t frame) const { return slots_[frame % slots_.size()].frame == frame; }

Status SnapshotRing::restore(World& world, std::uint64_t frame) const {
    if (!holds(frame)) {
        return fail(ErrorCode::range, "frame", "{} is not among the last {} that were saved", frame, slots_.size());
    }
    return world.restore(slots_[frame % slots_.size()].snapshot);
}

} // namespace crumple

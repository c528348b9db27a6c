#pragma once

#include "arcade/lot.hpp"

namespace crumple::test {

inline constexpr WorldConfig weightless{.gravity{}, .sleeping = false};

/// A cube of 1 m and 100 kg.
inline Components crate_at(Vec3 position, std::uint32_t layer = 0) {
    return {.transform = Transform3D{position}, .body = Body{.mass = 100, .layer = layer}};
}

/// Another process's world, from this one's saved bytes.
inline World reopened(const World& world) {
    World other = must(World::create());
    EXPECT_TRUE(must(other.restore_bytes(must(world.save_bytes()))).exact);
    return other;
}

/// Passes when a change moves the hash, survives saving, and is undone by a snapshot from before it.
template <class Change> testing::AssertionResult is_state(World& world, const Change& change) {
    Snapshot snapshot;
    world.save(snapshot);
    const std::uint64_t before = world.hash();
    change();
    const std::uint64_t after = world.hash();
    const std::uint64_t saved = reopened(world).hash();
    must(world.restore(snapshot));
    return testing::AssertionResult(after != before && saved == after && world.hash() == before)
           << "before " << before << ", after " << after << ", saved " << saved << ", restored " << world.hash();
}

} // namespace crumple::test

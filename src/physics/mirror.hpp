// Jolt's copy of a scene's bodies and joints. It is brought up to date only as far as a step or a query needs, and it
// can be thrown away and made again without changing any result.
#pragma once

#include "physics/layers.hpp"

#include <Jolt/Physics/PhysicsSystem.h>

#include <atomic>
#include <mutex>

namespace crumple::physics {

/// Jolt's buffers have a fixed size.
struct Capacity {
    std::uint32_t bodies = 256;
    std::uint32_t pairs = 4096;
    std::uint32_t contacts = 512;
    bool operator==(const Capacity&) const = default;
};

class Mirror {
public:
    /// Copies all that `bodies` holds. `filter` decides which pairs of them collide.
    Mirror(const Bodies& bodies, const Capacity& capacity, const JPH::GroupFilter& filter);

    const Capacity& capacity() const { return capacity_; }
    JPH::PhysicsSystem& system() { return system_; }
    JPH::Body& body(BodyId id) { return *copies_[id].body; }
    /// By joint, and null for those that do not hold.
    std::span<const JPH::Ref<JPH::Constraint>> constraints() const { return constraints_; }

    void add(BodyId id);
    void remove(BodyId id);
    void add_joint(JointId id);
    void remove_joint(JointId id);

    /// Copies a body's pose at once.
    void move(BodyId id);
    /// Notes that all moving bodies are somewhere else.
    void lose_track();

    /// Before a step, each body that is not fixed is either handed to Jolt or kept from it; then comes `flush`.
    void hand_over(BodyId id, JPH::ObjectLayer layer, Vec3 angular_velocity);
    void keep_back(BodyId id);
    /// Whether `keep_back` would change nothing, and can be left out.
    bool is_kept_back(BodyId id) const { return copies_[id].layer == layer::coasting && copies_[id].is_stale; }
    void flush(bool any_kept_back);

    /// After a step, copies what Jolt has moved into `bodies` and lists it, in no fixed order.
    void take_back(Bodies& bodies, std::vector<BodyId>& moved);

    /// The broad phase, with the fixed bodies, the sensors and the bodies of the present step in place. The next two
    /// are for several threads at once.
    const JPH::BroadPhaseQuery& broad_phase();
    /// The same, with every body in place.
    const JPH::BroadPhaseQuery& whole_broad_phase();

private:
    struct Copy {
        JPH::Body* body = nullptr;
        JPH::ObjectLayer layer = 0;
        bool is_stale = false; ///< Its pose is out of date.
    };

    void set_role(BodyId id, JPH::ObjectLayer layer, bool active);
    void copy_pose(BodyId id);
    void announce_moves();
    void count_edits(std::size_t count);
    void rebuild_trees();

    const Bodies& bodies_;
    const JPH::GroupFilter& filter_;
    Capacity capacity_;
    TreeOfLayer tree_of_layer_;
    LayerMeetsTree layer_meets_tree_;
    LayerMeetsLayer layer_meets_layer_;
    JPH::PhysicsSystem system_;
    std::vector<Copy> copies_;
    std::vector<JPH::Ref<JPH::Constraint>> constraints_;

    std::vector<JPH::BodyID> unannounced_; ///< Moved, but not yet in the broad phase.
    std::size_t edits_ = 0;                ///< Since Jolt last had a chance to rebuild its trees.
    std::uint32_t stale_steps_ = 0;
    std::atomic<bool> any_stale_ = false;
    std::atomic<bool> is_untidy_ = false;
    std::mutex mutex_;
};

/// Calls `visit(id)` for the bodies whose boxes may overlap `box`, in no fixed order.
template <class Visit>
void for_each_near(const JPH::BroadPhaseQuery& broad_phase, const JPH::AABox& box, unsigned trees, const Visit& visit) {
    auto collector =
        visitor<JPH::CollideShapeBodyCollector>([&](const JPH::BodyID& id, auto&) { visit(BodyId{id.GetIndex()}); });
    broad_phase.CollideAABox(box, collector, Trees(trees));
}

} // namespace crumple::physics

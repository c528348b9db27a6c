// Jolt as a game would set it up: default solver settings, and one tree each for what is fixed and what moves.
#pragma once

#include "physics/jolt.hpp"

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <memory>

namespace crumple::bench {

inline constexpr JPH::ObjectLayer fixed_layer = 0;
inline constexpr JPH::ObjectLayer moving_layer = 1;

class JoltSystem {
public:
    JoltSystem(std::size_t moving_bodies, std::uint32_t threads) : temporary_((32U << 20U) + 4096 * moving_bodies) {
        const auto count = static_cast<JPH::uint>(moving_bodies);
        trees_.MapObjectToBroadPhaseLayer(fixed_layer, JPH::BroadPhaseLayer(0));
        trees_.MapObjectToBroadPhaseLayer(moving_layer, JPH::BroadPhaseLayer(1));
        pairs_.EnableCollision(moving_layer, moving_layer);
        pairs_.EnableCollision(moving_layer, fixed_layer);
        tree_filter_ = std::make_unique<JPH::ObjectVsBroadPhaseLayerFilterTable>(trees_, 2, pairs_, 2);
        system_.Init(count + 1, 0, 4 * count + 1024, 2 * count + 1024, trees_, *tree_filter_, pairs_);
        if (threads == 1) {
            jobs_ = std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
        } else {
            jobs_ =
                std::make_unique<JPH::JobSystemThreadPool>(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, threads - 1);
        }
    }

    JPH::PhysicsSystem* operator->() { return &system_; }
    bool step(float dt) { return system_.Update(dt, 1, &temporary_, jobs_.get()) == JPH::EPhysicsUpdateError::None; }

private:
    JPH::BroadPhaseLayerInterfaceTable trees_{2, 2};
    JPH::ObjectLayerPairFilterTable pairs_{2};
    std::unique_ptr<JPH::ObjectVsBroadPhaseLayerFilterTable> tree_filter_;
    JPH::TempAllocatorImpl temporary_;
    std::unique_ptr<JPH::JobSystem> jobs_;
    JPH::PhysicsSystem system_;
};

} // namespace crumple::bench

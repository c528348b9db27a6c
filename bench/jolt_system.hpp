// Jolt as a game would set it up: default solver settings, and one tree each for what is fixed and what moves.
#pragma once

#include "contender.hpp"
#include "core/vector.hpp"

#include <crumple/body.hpp>

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <memory>

namespace crumple::bench {

inline constexpr JPH::ObjectLayer fixed_layer = 0;
inline constexpr JPH::ObjectLayer moving_layer = 1;

inline JPH::Vec3 to_jolt(Vec3 v) { return {v.x, v.y, v.z}; }
inline JPH::Quat to_jolt(Quat q) { return {q.x, q.y, q.z, q.w}; }
inline Vec3 from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
inline Quat from_jolt(JPH::QuatArg q) { return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}; }

inline BodyStatus status_of(const JPH::Body& body) {
    return {{from_jolt(body.GetPosition()), from_jolt(body.GetRotation())},
            from_jolt(body.GetLinearVelocity()),
            from_jolt(body.GetAngularVelocity())};
}

inline JPH::Ref<JPH::Shape> ground_shape(const MeshShape& ground) {
    JPH::VertexList vertices;
    for (const Vec3 v : ground.vertices) {
        vertices.emplace_back(v.x, v.y, v.z);
    }
    JPH::IndexedTriangleList triangles;
    for (std::size_t i = 0; i < ground.indices.size(); i += 3) {
        triangles.emplace_back(ground.indices[i], ground.indices[i + 1], ground.indices[i + 2], 0);
    }
    return JPH::MeshShapeSettings(std::move(vertices), std::move(triangles)).Create().Get();
}

/// Sets up Jolt's globals, before any of its objects are made.
struct JoltGlobals {
    JoltGlobals() {
        if (JPH::Factory::sInstance == nullptr) {
            JPH::RegisterDefaultAllocator();
            JPH::Factory::sInstance = new JPH::Factory();
            JPH::RegisterTypes();
        }
    }
};

class JoltSystem : JoltGlobals {
public:
    JoltSystem(std::size_t bodies, std::uint32_t threads) : temporary_((32U << 20U) + 16384 * bodies) {
        const auto count = static_cast<JPH::uint>(bodies);
        trees_.MapObjectToBroadPhaseLayer(fixed_layer, JPH::BroadPhaseLayer(0));
        trees_.MapObjectToBroadPhaseLayer(moving_layer, JPH::BroadPhaseLayer(1));
        pairs_.EnableCollision(moving_layer, moving_layer);
        pairs_.EnableCollision(moving_layer, fixed_layer);
        tree_filter_ = std::make_unique<JPH::ObjectVsBroadPhaseLayerFilterTable>(trees_, 2, pairs_, 2);
        system_.Init(count, 0, 16 * count + 1024, 8 * count + 1024, trees_, *tree_filter_, pairs_);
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

// A game's level, which Bullet owns: a road with a hump, a stack of crates, and a wall at the end.
#pragma once

#include <crumple/host.hpp>

#include <btBulletDynamicsCommon.h>

#include <deque>

namespace example {

inline btVector3 to_bullet(crumple::Vec3 v) { return {v.x, v.y, v.z}; }
inline crumple::Vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

inline btTransform to_bullet(const crumple::Pose& pose) {
    const crumple::Quat q = pose.rotation;
    return btTransform({q.x, q.y, q.z, q.w}, to_bullet(pose.position));
}

inline crumple::Pose from_bullet(const btTransform& transform) {
    const btQuaternion q = transform.getRotation();
    return {from_bullet(transform.getOrigin()), {q.x(), q.y(), q.z(), q.w()}};
}

/// The collision group of cars and their debris, which wheels do not stand on.
inline constexpr int car_group = 64;

class Level {
public:
    static constexpr float dt = 1.0f / 60;
    static constexpr float wall_z = 60; ///< Of its near face.

    /// A box, whose place in `boxes` is its HostId and its user index.
    struct Box {
        Box(crumple::Vec3 half_extents, float mass);
        btBoxShape shape;
        btRigidBody body;
        crumple::Body proxy;
    };

    Level();

    /// A GroundFinder.
    void find_ground(std::span<const crumple::GroundQuery> queries, std::span<crumple::GroundHit> hits) const;
    void apply(std::span<const crumple::HostImpulse> impulses);
    void step() { physics.stepSimulation(dt, 0); }

    /// The furthest that a crate has been pushed.
    float scatter() const;

    // The world goes first when these are destroyed, as it still points to the rest.
    std::deque<Box> boxes;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld physics{&dispatcher, &broad_phase, &solver, &configuration};

private:
    void add(const crumple::Pose& pose, crumple::Vec3 half_extents, float mass = 0);
};

} // namespace example

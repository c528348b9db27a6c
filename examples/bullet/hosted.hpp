#pragma once

#include "level.hpp"

#include <map>

namespace example {

/// Crumple's cars, and what tears off them, as bodies of Bullet's.
class HostedBodies {
public:
    HostedBodies(Level& level, crumple::World& world) : level_(level), world_(world), bridge_(world) {}
    HostedBodies(const HostedBodies&) = delete;
    HostedBodies& operator=(const HostedBodies&) = delete;
    ~HostedBodies();

    /// Makes its body, or makes it again.
    crumple::Status host(crumple::Entity entity);
    crumple::Status step();

private:
    struct Hosted {
        btTransform center; ///< Bullet puts a body's origin at its centre of mass, along its principal axes.
        btConvexHullShape shape;
        std::unique_ptr<btRigidBody> body;
    };

    void drop(crumple::Entity entity);
    std::vector<crumple::Entity> entities() const;
    std::vector<crumple::BodyMotion> motions() const;
    std::vector<crumple::HostContact> contacts() const;
    crumple::Status keep_up(std::span<const crumple::HostedImpulse> impulses);

    Level& level_;
    crumple::World& world_;
    crumple::HostBridge bridge_;
    std::map<crumple::Entity, Hosted> bodies_;
};

} // namespace example

// A step of arcade traffic: first the contacts, which only accumulate responses, and then each car moves itself.
#pragma once

#include "models/arcade/traffic.hpp"

namespace crumple::arcade {

/// Something with ContactImpulse that is no arcade car, as it is now.
struct Obstacle {
    Id id = 0;
    const ContactShape* contact_shape = nullptr;
    Vec3 position;
    VecXZ heading, velocity;
};

/// One overlapping pair, in one step.
struct Bump {
    std::array<Id, 2> ids{};              ///< The lower first.
    std::array<std::uint32_t, 2> items{}; ///< Internal indices.
    Overlap overlap;
    float height = 0;              ///< Of the contact, in the world.
    float closing = 0;             ///< m/s along the normal, before it was resolved. Negative when they were parting.
    std::array<VecXZ, 2> change{}; ///< Of each one's velocity. Zero for scenery.
    bool began = false;            ///< They did not overlap in the step before.
};

/// Holds only caches and working memory.
class TrafficSolver {
public:
    explicit TrafficSolver(Simd simd);
    ~TrafficSolver();

    /// Returns the bumps sorted by ids. `move` applies the cars' responses, and the caller applies those of rigid
    /// bodies.
    std::span<const Bump> bump(Traffic& traffic, Touching& touching, std::span<const Obstacle> obstacles, Jobs& jobs);

    /// `gravity` is along +Y.
    void move(Traffic& traffic, const physics::Scene& scene, float gravity, float dt, Jobs& jobs);

private:
    struct Work;
    std::unique_ptr<Work> work_;
};

} // namespace crumple::arcade

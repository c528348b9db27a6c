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

/// Holds only caches and working memory.
class TrafficSolver {
public:
    explicit TrafficSolver(Simd simd);
    ~TrafficSolver();

    /// Returns the bumps sorted by ids. It changes the velocities of rigid bodies, and `move` applies the cars'
    /// responses. `gravity` is along +Y.
    std::span<const Bump> bump(const Traffic& traffic, Touching& touching, std::span<const Obstacle> obstacles,
                               physics::Scene& scene, float gravity, float dt, Jobs& jobs);

    void move(Traffic& traffic, const physics::Scene& scene, float gravity, float dt, Jobs& jobs);

private:
    struct Work;
    std::unique_ptr<Work> work_;
};

} // namespace crumple::arcade

// A step of arcade traffic: contacts first, which only ask for nudges, and then each car moves itself.
#pragma once

#include "arcade/traffic.hpp"

namespace crumple::arcade {

/// Something with ContactImpulse that is no arcade car, as it is now.
struct Obstacle {
    Id id = 0;
    const Bumper* bumper = nullptr;
    Vec3 position;
    Flat heading, velocity;
};

/// One overlapping pair, in one step.
struct Bump {
    std::array<Id, 2> ids{};              ///< The lower first.
    std::array<std::uint32_t, 2> items{}; ///< The stepper's own.
    Overlap overlap;
    float height = 0;             ///< Of the contact, in the world.
    float closing = 0;            ///< m/s along the normal, before it was resolved. Negative when they were parting.
    std::array<Flat, 2> change{}; ///< Of each one's velocity. Zero for scenery.
    bool began = false;           ///< They did not overlap in the step before.
};

/// Holds only caches and working memory.
class Stepper {
public:
    explicit Stepper(Simd simd);
    ~Stepper();

    /// Gives the bumps in order of ids. The cars' shares wait for `move`, and a body's share is the caller's to apply.
    std::span<const Bump> bump(Traffic& traffic, Touching& touching, std::span<const Obstacle> obstacles, Jobs& jobs);

    /// `gravity` is along +Y.
    void move(Traffic& traffic, const physics::Scene& scene, float gravity, float dt, Jobs& jobs);

private:
    struct Work;
    std::unique_ptr<Work> work_;
};

} // namespace crumple::arcade

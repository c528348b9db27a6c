// Things to crash, things to crash into, and ways to look at what is left.
#pragma once

#include "support/track.hpp"

namespace crumple::test {

/// m. How far the sedan's box reaches ahead of its origin.
inline constexpr float nose = 2.1f;

inline constexpr WorldConfig weightless{.gravity{}, .sleeping = false};

/// The sedan at the origin, facing +Z.
Components sedan(const DamageDesc& damage = {});

/// A cube of 300 kg and 1.2 m.
Components crate(Vec3 position = {0, 0.6f, 0}, const DamageDesc& damage = {});

/// A part with the default strength, which stands 18 cm proud of the sedan's nose.
Components bumper(Entity car);

struct Yard : Track {
    using Track::Track;

    /// The side of each that faces the origin is at `z`.
    Entity add_wall(float z);
    Entity add_post(float z);

    /// Sends a body along +Z, and waits until whatever follows is over.
    void crash(Entity body, float speed, float seconds = 1);

    /// Puts a car back at the origin, as damaged as it is.
    void tow_back(Entity car);

    /// A hit by hand on the middle of the side that faces +Z.
    void hit(Entity body, float speed) { must(world.hit(body, {speed})); }

    std::size_t count(EventKind kind) { return events_of(kind).size(); }

    /// Valid until the world changes or is drawn again. A car's body comes first, and then its wheels.
    std::vector<Drawable> drawables_of(Entity entity);

    /// One of those with its present vertices, in the world.
    Model picture(Entity entity, std::size_t which = 0);

    /// How far a ray goes to an entity's picture, and to its collider.
    float to_picture(Entity entity, const Ray& ray);
    float to_collider(Entity entity, const Ray& ray) const;
};

// NOLINTNEXTLINE(misc-multiple-inheritance): a fixture has to be a Test, and some tests need a second Yard.
struct YardTest : testing::Test, Yard {
    explicit YardTest(const WorldConfig& config = {.sleeping = false}) : Yard(config) {}
};

Bounds bounds_of(const Model& model);

} // namespace crumple::test

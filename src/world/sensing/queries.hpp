// Rays, shape casts and overlaps against all that is solid in a world: rigid bodies and arcade cars.
#pragma once

#include "world/systems/motions.hpp"

namespace crumple::world {

/// After `prepare`, and until the world changes, the other calls may run on several threads at once.
struct Queries {
    const Registry& entities;
    const physics::Scene& scene;
    const ArcadeStore& arcade;
    const Dents& dents;
    const Motions& motions;

    void prepare() const { arcade.index.tree(arcade.traffic); }

    /// Directions have length 1, and solids are convex pieces.
    void cast_rays(std::span<const Ray> rays, const physics::Search& search, std::span<RayHit> hits) const;
    RayHit cast_solid(const physics::Solid& solid, Quat rotation, const Ray& ray, const physics::Search& search) const;
    /// Sets `found`, in order.
    void find_overlaps(const physics::Solid& solid, const Pose& pose, const physics::Search& search,
                       std::vector<Entity>& found) const;

    /// Appends the moving bodies and the arcade cars that are near a box, in no stated order.
    void find_moving(const Bounds& box, const physics::Search& search, std::vector<Index>& found) const;
    /// Appends the arcade cars that overlap a body of the scene, and whose layers agree with its own.
    void find_cars_in(Index body, std::vector<Index>& found) const;

private:
    template <class Visit>
    void for_each_car_near(const Bounds& box, const physics::Search& search, const Visit& visit) const;
    bool passes(Index car, const physics::Search& search) const;
    /// The frame of an entity's collider, measured from `origin`.
    Affine place_of(Index index, const physics::CompiledBody& collider, Vec3 origin) const;
    void cast_at_cars(const Ray& ray, const physics::Search& search, std::optional<physics::Hit>& nearest) const;
    RayHit named(const std::optional<physics::Hit>& hit) const;
};

} // namespace crumple::world

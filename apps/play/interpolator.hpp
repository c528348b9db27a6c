// Poses between two steps. Bodies, parts and wheels all come from the same pair of steps, so they move together.
#pragma once

#include <crumple/world.hpp>

#include <map>

namespace crumple::play {

/// Turns the shorter way round, at an even rate.
Quat slerp(Quat from, Quat to, float t);

/// Carries `pivot` along a straight line and turns about it. A wheel can turn by radians in a step, and a blend of the
/// matrices would shrink it and swing it off its hub.
Affine blended(const Affine& from, const Affine& to, Vec3 pivot, float t);

/// Around all of a model's meshes, in its own frame.
Bounds bounds_of(const Model& model);

class Interpolator {
public:
    /// Call it just before the last step of a picture.
    void remember(World& world);
    /// After a jump, the picture shows the world as it is.
    void forget();

    /// The world's drawables at `t` of the way from the remembered step. Valid for as long as those are.
    std::span<const Drawable> drawables(World& world, float t);
    Pose pose(const World& world, Entity entity, float t) const;

private:
    struct Before {
        Pose pose;
        std::vector<Affine> transforms;
    };

    std::map<Entity, Before> before_;
    std::vector<Drawable> shown_;
};

} // namespace crumple::play

// Looking a whole step ahead, where contacts look two millimetres.
#include "physics/scene.hpp"
#include "physics/scene_impl.hpp"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace crumple::physics {
namespace {

/// m. It covers the distance at which bodies touch, and what they speed up by in a step.
constexpr float forecast_margin = 0.03f;

float swing_speed(const Bodies& bodies, BodyId id) {
    return bodies[id].angular_velocity == Vec3{} ? 0 : length(bodies[id].angular_velocity) * bodies.rigid(id).radius;
}

/// A speed above `least` at which two bodies will come together within `dt`, if there is one.
float closing_speed(const Bodies& bodies, BodyId a, BodyId b, float dt, float least) {
    const Vec3 velocity = bodies[a].linear_velocity - bodies[b].linear_velocity;
    const float speed = length(velocity);
    const float swing = swing_speed(bodies, a) + swing_speed(bodies, b);
    if (speed + swing <= least) {
        return 0;
    }
    float fastest = 0;
    const auto closing_at = [&](const JPH::CollideShapeResult& hit) {
        const Vec3 point = bodies[a].pose.position + from_jolt(hit.mContactPointOn2);
        return dot(bodies[a].velocity_at(point) - bodies[b].velocity_at(point),
                   normalized(from_jolt(hit.mPenetrationAxis), {}));
    };
    const JPH::Shape* mine = bodies.rigid(a).shape;
    const JPH::Shape* theirs = bodies.rigid(b).shape;
    const JPH::Mat44 here = to_jolt(Pose{{}, bodies[a].pose.rotation});
    const JPH::Mat44 there = to_jolt(Pose{bodies[b].pose.position - bodies[a].pose.position, bodies[b].pose.rotation});

    const JPH::Vec3 travel = to_jolt(normalized(velocity) * (speed * dt + forecast_margin));
    JPH::ShapeCastSettings cast;
    cast.mReturnDeepestPoint = true;
    cast.mActiveEdgeMovementDirection = travel;
    auto on_the_way = visitor<JPH::CastShapeCollector>([&](const JPH::ShapeCastResult& hit, auto& self) {
        fastest = std::max(fastest, closing_at(hit));
        if (fastest > least) {
            self.ForceEarlyOut();
        }
    });
    JPH::CollisionDispatch::sCastShapeVsShapeWorldSpace({mine, JPH::Vec3::sOne(), here, travel}, cast, theirs,
                                                        JPH::Vec3::sOne(), {}, there, {}, {}, on_the_way);

    // A cast does not turn, and so misses the corner of a tumbling body that slams down.
    if (fastest <= least && swing > least / 2) {
        JPH::CollideShapeSettings collide;
        collide.mMaxSeparationDistance = (speed + swing) * dt + forecast_margin;
        auto nearby = visitor<JPH::CollideShapeCollector>([&](const JPH::CollideShapeResult& hit, auto&) {
            if (const float closing = closing_at(hit); closing * dt + forecast_margin > -hit.mPenetrationDepth) {
                fastest = std::max(fastest, closing);
            }
        });
        JPH::CollisionDispatch::sCollideShapeVsShape(mine, theirs, JPH::Vec3::sOne(), JPH::Vec3::sOne(), here, there,
                                                     {}, {}, collide, nearby);
    }
    return fastest;
}

} // namespace

bool Scene::predicts_hit(BodyId id, std::span<const BodyId> near, float speed, float dt) const {
    const Bodies& bodies = impl_->bodies;
    const std::uint8_t promise = bodies.promise(id);
    if (promise == clear::of_all) {
        return false;
    }
    const auto is_hard = [&](BodyId other) {
        // What can give way takes its share of the energy.
        const float ratio = bodies.is_dynamic(other) ? bodies.def(id).mass.mass / bodies.def(other).mass.mass : 0;
        const float least = speed * std::sqrt(1 + ratio);
        return !bodies.def(other).sensor && bodies.may_touch(id, other) &&
               closing_speed(bodies, id, other, dt, least) > least;
    };
    bool found = std::ranges::any_of(near, is_hard);
    const float swing = swing_speed(bodies, id);
    if (!found && (promise & clear::of_fixed) == 0 && length(bodies[id].linear_velocity) + swing > speed) {
        const Bounds path = swept(grown(bounds(id), swing * dt + forecast_margin), bodies[id].linear_velocity * dt);
        for_each_near(impl_->solver.mirror().broad_phase(), to_jolt(path), tree::fixed, [&](BodyId other) {
            found = found || (crumple::overlap(path, bounds(other)) && is_hard(other));
        });
    }
    return found;
}

} // namespace crumple::physics

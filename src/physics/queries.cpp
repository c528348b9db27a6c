#include "physics/scene.hpp"
#include "physics/scene_impl.hpp"

#include <Jolt/Geometry/RayAABox.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>

#include <tuple>

namespace crumple::physics {
namespace {

bool passes(const Bodies& bodies, BodyId id, const Filter& filter) {
    return layers_agree(bodies.def(id), filter.layer, filter.collides_with);
}

Hit hit_on(const Bodies& bodies, BodyId id, const JPH::SubShapeID& piece, float distance, Vec3 point, Vec3 normal) {
    const Collider& collider = bodies.slot(id).compiled->collider(piece);
    return {id, collider.tag, distance, point, normal, collider.material};
}

// Returns false once there are too many.
bool collect_triangles(const Bodies& bodies, BodyId id, const Bounds& box, std::size_t max_triangles,
                       std::vector<Triangle>& triangles) {
    const CompiledBody& compiled = *bodies.slot(id).compiled;
    const Pose& pose = bodies[id].pose;
    auto collector = visitor<JPH::TransformedShapeCollector>([&](const JPH::TransformedShape& piece, auto&) {
        const Material& material = compiled.collider(piece.mSubShapeIDCreator.GetID()).material;
        for_each_triangle(
            *piece.mShape, piece.mShapePositionCOM, piece.mShapeRotation, to_jolt(box), [&](Vec3 a, Vec3 b, Vec3 c) {
                if (triangles.size() <= max_triangles && overlap(box, {min(min(a, b), c), max(max(a, b), c)})) {
                    triangles.push_back({a, b, c, id, material});
                }
                return triangles.size() <= max_triangles;
            });
    });
    compiled.rigid.shape->CollectTransformedShapes(to_jolt(box), to_jolt(pose.position), to_jolt(pose.rotation),
                                                   JPH::Vec3::sOne(), {}, collector, {});
    return triangles.size() <= max_triangles;
}

} // namespace

std::optional<Hit> Scene::cast_ray_at(BodyId id, const Ray& ray) const {
    const Bodies& bodies = impl_->bodies;
    const Pose& pose = bodies[id].pose;
    const JPH::Shape& shape = *bodies.rigid(id).shape;

    // Jolt finds round shapes by a quadratic, which loses its digits when the ray starts far away.
    const float reach = bodies.rigid(id).radius * 1.01f;
    const float middle = dot(pose.position - ray.origin, ray.direction);
    const float near = std::max(0.0f, middle - reach);
    const float far = std::min(ray.max_distance, middle + reach);
    if (near >= far) {
        return {};
    }
    const Quat to_body = inverse(pose.rotation);
    const JPH::RayCast local(to_jolt(to_body * (ray.origin - pose.position + ray.direction * near)),
                             to_jolt(to_body * ray.direction * (far - near)));
    JPH::ClosestHitCollisionCollector<JPH::CastRayCollector> closest;
    shape.CastRay(local, {}, {}, closest);
    const float fraction = closest.mHit.mFraction;
    if (!closest.HadHit() || (fraction <= 0 && near == 0)) {
        return {};
    }
    const JPH::SubShapeID piece = closest.mHit.mSubShapeID2;
    const float distance = mix(near, far, fraction);
    const Vec3 normal = pose.rotation * from_jolt(shape.GetSurfaceNormal(piece, local.GetPointOnRay(fraction)));
    return hit_on(bodies, id, piece, distance, ray.origin + ray.direction * distance, normalized(normal));
}

std::optional<Hit> Scene::cast_ray(const Ray& ray, const Filter& filter) const {
    const Bodies& bodies = impl_->bodies;
    const JPH::RayCast line(to_jolt(ray.origin), to_jolt(ray.direction * ray.max_distance));
    const JPH::RayInvDirection inverse_direction(line.mDirection);
    std::optional<Hit> nearest;
    auto collector = visitor<JPH::RayCastBodyCollector>([&](const JPH::BroadPhaseCastResult& candidate, auto& self) {
        const BodyId id = candidate.mBodyID.GetIndex();
        // The tree's boxes can be larger than the bodies', by an amount that depends on its history.
        const JPH::AABox& box = impl_->solver.mirror().body(id).GetWorldSpaceBounds();
        if (!passes(bodies, id, filter) || JPH::RayAABox(line.mOrigin, inverse_direction, box.mMin, box.mMax) > 1) {
            return;
        }
        const std::optional<Hit> hit = cast_ray_at(id, ray);
        if (hit && (!nearest || std::tie(hit->distance, hit->body) < std::tie(nearest->distance, nearest->body))) {
            nearest = hit;
            // A little further, to meet any body that ties.
            const float limit = (hit->distance * 1.001f + 0.1f) / ray.max_distance;
            self.UpdateEarlyOutFraction(std::min(self.GetEarlyOutFraction(), limit));
        }
    });
    impl_->solver.mirror().whole_broad_phase().CastRay(line, collector, Trees(tree::fixed | tree::moving));
    return nearest;
}

std::optional<Hit> Scene::cast_cylinder_at(BodyId id, const Ray& ray, Quat rotation, float radius,
                                           float half_width) const {
    constexpr float half_root = std::numbers::sqrt2_v<float> / 2;
    constexpr Quat y_to_x{0, 0, -half_root, half_root};
    const Bodies& bodies = impl_->bodies;
    const JPH::CylinderShape cylinder(half_width, radius, 0.1f * std::min(half_width, radius));
    cylinder.SetEmbedded();

    // Around the ray's origin, where floats are finest.
    const JPH::ShapeCast cast(&cylinder, JPH::Vec3::sOne(), to_jolt(Pose{{}, rotation * y_to_x}),
                              to_jolt(ray.direction * ray.max_distance));
    const Pose target{bodies[id].pose.position - ray.origin, bodies[id].pose.rotation};
    JPH::ShapeCastSettings settings;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    settings.mReturnDeepestPoint = true;
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> closest;
    JPH::CollisionDispatch::sCastShapeVsShapeWorldSpace(cast, settings, bodies.rigid(id).shape, JPH::Vec3::sOne(), {},
                                                        to_jolt(target), {}, {}, closest);
    if (!closest.HadHit()) {
        return {};
    }
    const JPH::ShapeCastResult& hit = closest.mHit;
    return hit_on(bodies, id, hit.mSubShapeID2, hit.mFraction * ray.max_distance,
                  ray.origin + from_jolt(hit.mContactPointOn2),
                  normalized(-from_jolt(hit.mPenetrationAxis), -ray.direction));
}

bool Scene::overlap(BodyId a, BodyId b) const {
    const Bodies& bodies = impl_->bodies;
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> any;
    const Pose other{bodies[b].pose.position - bodies[a].pose.position, bodies[b].pose.rotation};
    JPH::CollisionDispatch::sCollideShapeVsShape(bodies.rigid(a).shape, bodies.rigid(b).shape, JPH::Vec3::sOne(),
                                                 JPH::Vec3::sOne(), to_jolt(Pose{{}, bodies[a].pose.rotation}),
                                                 to_jolt(other), {}, {}, settings, any);
    return any.HadHit();
}

bool Scene::may_touch(BodyId a, BodyId b) const { return impl_->bodies.may_touch(a, b); }

bool Scene::collect_fixed(const Bounds& box, const Filter& filter, std::size_t max_triangles,
                          std::vector<Triangle>& triangles, std::vector<BodyId>& curved) const {
    const Bodies& bodies = impl_->bodies;
    Mirror& mirror = impl_->solver.mirror();
    bool fits = triangles.size() <= max_triangles;
    for_each_near(mirror.broad_phase(), to_jolt(box), tree::fixed, [&](BodyId id) {
        if (!fits || !passes(bodies, id, filter) || !mirror.body(id).GetWorldSpaceBounds().Overlaps(to_jolt(box))) {
            return;
        }
        if (bodies.slot(id).compiled->has_curved) {
            curved.push_back(id);
        } else {
            fits = collect_triangles(bodies, id, box, max_triangles, triangles);
        }
    });
    return fits;
}

} // namespace crumple::physics

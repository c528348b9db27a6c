// Rays and shapes against one body. `place` is the frame of its centre of mass, and a hit names no body.
#pragma once

#include "collision/manifold_points.hpp"
#include "physics/bodies.hpp"

namespace crumple::physics {

/// A ray that starts inside the body finds nothing.
std::optional<Hit> cast_ray_at(const CompiledBody& body, const Affine& place, const Ray& ray);

/// The same for many rays in the world, at a body that is all triangles. Each hit is measured from its ray's start.
void cast_rays_at(const Bodies& bodies, BodyId id, std::span<const Ray> rays, std::span<std::optional<Hit>> hits,
                  Simd simd);

/// The shape's origin moves along the ray.
std::optional<Hit> cast_shape_at(const CompiledBody& body, Affine place, const collision::Convex& shape, Quat rotation,
                                 const Ray& ray);
std::optional<Hit> cast_solid_at(const CompiledBody& body, const Affine& place, const Solid& solid, Quat rotation,
                                 const Ray& ray);

/// The solid is convex pieces, and `pose` is best near zero.
bool overlaps(const CompiledBody& body, const Affine& place, const Solid& solid, const Pose& pose);

/// See `Scene::find_manifolds`. A triangle that faces away from the shape's origin has none.
void add_manifolds(const CompiledBody& body, const Affine& place, const collision::Convex& shape, const Affine& where,
                   float margin, bool (*matters)(Vec3 normal), std::vector<collision::Manifold>& found);

/// The first of these, for a body of the scene. The ray and the hit are measured from `origin`.
inline std::optional<Hit> cast_ray_at(const Bodies& bodies, BodyId id, const Ray& ray, Vec3 origin) {
    std::optional<Hit> hit = cast_ray_at(bodies.compiled(id), bodies.place(id, origin), ray);
    if (hit) {
        hit->body = id;
    }
    return hit;
}

} // namespace crumple::physics

// Random shapes and triangles, with measures of them that share no code with manifolds and casts.
#pragma once

#include "collision/manifold.hpp"
#include "dice.hpp"
#include "support/expect.hpp"

namespace crumple::collision {

inline constexpr std::array convex_kinds{ConvexKind::box, ConvexKind::hull, ConvexKind::sphere, ConvexKind::capsule,
                                         ConvexKind::cylinder};

inline Affine placed_at(Vec3 position, Quat rotation = {}) { return to_affine({position, rotation}); }

inline Convex hull_around(std::span<const Vec3> points) {
    Vec3 centroid;
    return test::must(make_hull(points, centroid));
}

/// Each of its half extents is between `least` and 0.6 m.
inline Convex random_convex(Dice& dice, ConvexKind kind, float least = 0.1f) {
    const auto extent = [&] { return mix(least, 0.6f, square(dice.between(0, 1))); };
    const Vec3 size{extent(), extent(), extent()};
    switch (kind) {
    case ConvexKind::box: return make_box(size);
    case ConvexKind::sphere: return make_sphere(size.x);
    case ConvexKind::capsule: return make_capsule(size.x, size.y);
    case ConvexKind::cylinder: return make_cylinder(size.x, size.y);
    case ConvexKind::hull: break;
    }
    std::vector<Vec3> points(static_cast<std::size_t>(dice.between(6, 24)));
    for (Vec3& point : points) {
        point = scaled(dice.direction(), size);
    }
    return hull_around(points);
}

/// A convex shape in its place, or a triangle if `shape` is null.
struct Specimen {
    const Convex* shape = nullptr;
    Affine place;
    std::array<Vec3, 3> corners;

    Vec3 front() const { return normalized(cross(corners[1] - corners[0], corners[2] - corners[0])); }

    void move(Vec3 travel) {
        place.origin += travel;
        for (Vec3& corner : corners) {
            corner += travel;
        }
    }

    float reach(Vec3 direction) const {
        if (!shape) {
            return std::max({dot(corners[0], direction), dot(corners[1], direction), dot(corners[2], direction)});
        }
        return dot(place.origin, direction) + extent_along(*shape, transposed(linear_part(place)) * direction);
    }

    /// Zero on the surface, and about the signed distance near it.
    float height(Vec3 point) const {
        if (!shape) {
            float most = std::abs(dot(point - corners[0], front()));
            for (std::size_t i = 0; i < 3; ++i) {
                const Vec3 outwards = normalized(cross(corners[(i + 1) % 3] - corners[i], front()));
                most = std::max(most, dot(point - corners[i], outwards));
            }
            return most;
        }
        const Vec3 p = transposed(linear_part(place)) * (point - place.origin);
        const Vec3 size = shape->size;
        if (shape->kind == ConvexKind::cylinder) {
            return std::max(length({p.x, 0, p.z}) - size.x, std::abs(p.y) - size.y);
        }
        if (shape->is_round()) {
            const float half = shape->kind == ConvexKind::capsule ? size.y : 0;
            return length(p - Vec3{0, std::clamp(p.y, -half, half), 0}) - size.x;
        }
        float most = -1e30f;
        for (const Plane& plane : shape->hull.planes) {
            most = std::max(most, dot(plane.normal, p) - plane.offset);
        }
        return most;
    }
};

inline float gap_between(const Specimen& a, const Specimen& b, Vec3 axis) { return -b.reach(-axis) - a.reach(axis); }

inline Manifold collide(const Specimen& a, Specimen b, float margin) {
    if (b.shape) {
        return collide(*a.shape, a.place, *b.shape, b.place, margin);
    }
    if (dot(b.front(), a.place.origin - b.corners[0]) < 0) {
        std::swap(b.corners[0], b.corners[1]);
    }
    return collide(*a.shape, a.place, b.corners, margin);
}

/// Calls `visit(dice, a, b)` for `count` pairs of every two kinds, triangles included. Both are near the origin. One
/// pair in three is turned only by right angles, so that faces and edges are parallel.
template <class Visit> void for_each_random_pair(int count, float least_size, const Visit& visit) {
    for (std::size_t kinds = 0; kinds < 30; ++kinds) {
        for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) {
            SCOPED_TRACE(testing::Message() << "kinds " << kinds / 6 << " and " << kinds % 6 << ", pair " << i);
            Dice dice(kinds + 30 * static_cast<std::uint64_t>(i));
            const Convex first = random_convex(dice, convex_kinds[kinds / 6], least_size);
            const Convex second = random_convex(dice, convex_kinds[kinds % 6 % 5], least_size);
            const Quat turn = i % 6 == 0 ? Quat{} : dice.rotation();
            const Quat other_turn =
                i % 3 == 0 ? turn * rotation_about({1, 0, 0}, pi / 2 * static_cast<float>(i / 6 % 4)) : dice.rotation();
            Specimen b{kinds % 6 < 5 ? &second : nullptr, placed_at({}, other_turn), {}};
            b.corners = {b.place * Vec3{-0.2f, 0, -0.2f}, b.place * Vec3{-0.2f, 0, dice.between(0.3f, 1)},
                         b.place * Vec3{dice.between(0.3f, 1), 0, -0.2f}};
            visit(dice, Specimen{&first, placed_at({}, turn), {}}, b);
        }
    }
}

} // namespace crumple::collision

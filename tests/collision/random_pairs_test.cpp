#include "collision/shape_cast.hpp"
#include "jolt.hpp"
#include "specimens.hpp"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/TriangleShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace crumple::collision {
namespace {

JPH::RefConst<JPH::Shape> jolt_shape(const Specimen& specimen) {
    start_jolt();
    const auto& corners = specimen.corners;
    return specimen.shape ? to_jolt(*specimen.shape)
                          : new JPH::TriangleShape(to_jolt(corners[0]), to_jolt(corners[1]), to_jolt(corners[2]));
}

JPH::Mat44 jolt_place(const Specimen& specimen, const JPH::Shape& made) {
    return specimen.shape ? to_jolt(specimen.place).PreTranslated(made.GetCenterOfMass()) : JPH::Mat44::sIdentity();
}

constexpr int pairs_of_each_kind = 24;

/// Jolt's normal, if it finds the shapes within `margin`.
std::optional<Vec3> jolt_normal(const Specimen& a, const Specimen& b, float margin) {
    const JPH::RefConst<JPH::Shape> first = jolt_shape(a);
    const JPH::RefConst<JPH::Shape> second = jolt_shape(b);
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = margin;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    JPH::ClosestHitCollisionCollector<JPH::CollideShapeCollector> hits;
    JPH::CollisionDispatch::sCollideShapeVsShape(first, second, JPH::Vec3::sOne(), JPH::Vec3::sOne(),
                                                 jolt_place(a, *first), jolt_place(b, *second), {}, {}, settings, hits);
    return hits.HadHit() ? std::optional(normalized(from_jolt(hits.mHit.mPenetrationAxis))) : std::nullopt;
}

std::optional<float> jolt_cast(const Specimen& a, Vec3 travel, const Specimen& b) {
    const JPH::RefConst<JPH::Shape> first = jolt_shape(a);
    const JPH::RefConst<JPH::Shape> second = jolt_shape(b);
    JPH::ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> hits;
    JPH::CollisionDispatch::sCastShapeVsShapeWorldSpace(
        {first, JPH::Vec3::sOne(), jolt_place(a, *first), to_jolt(travel)}, settings, second, JPH::Vec3::sOne(), {},
        jolt_place(b, *second), {}, {}, hits);
    return hits.HadHit() ? std::optional(hits.mHit.mFraction * length(travel)) : std::nullopt;
}

std::optional<ShapeHit> cast(const Specimen& a, Vec3 direction, float max_distance, const Specimen& b) {
    return b.shape ? cast_shape(*a.shape, a.place, direction, max_distance, *b.shape, b.place)
                   : cast_shape(*a.shape, a.place, direction, max_distance, b.corners);
}

/// Puts `b` where it just touches `a`, and returns the normal there.
Vec3 bring_into_touch(Dice& dice, const Specimen& a, Specimen& b) {
    const Vec3 direction = dice.direction();
    b.move(direction * 4);
    const ShapeHit hit = cast(a, direction, 5, b).value();
    b.move(direction * -hit.distance);
    return -hit.normal;
}

/// A hull's faces may be 1 mm from flat. The ends of a tilted capsule bear on their spheres, a little under its side.
float surface_tolerance(const Specimen& s) {
    return 1.5e-3f + (s.shape && s.shape->kind == ConvexKind::capsule ? 0.04f * s.shape->size.x : 0);
}

void expect_sound(const Specimen& a, const Specimen& b, const Manifold& m, float margin, float rounding = 5e-5f) {
    ASSERT_NEAR(length(m.normal), 1, 1e-5f);
    const float gap = gap_between(a, b, m.normal);
    EXPECT_LE(m.separation, gap + rounding);
    EXPECT_GE(m.separation, gap - 1e-3f);
    float deepest = 1e9f;
    for (const ManifoldPoint& point : std::span(m.points).first(m.count)) {
        deepest = std::min(deepest, point.separation);
        EXPECT_LE(point.separation, margin);
        const float tolerance = surface_tolerance(a) + surface_tolerance(b) + 0.03f * std::abs(m.separation);
        EXPECT_NEAR(a.height(point.position), 0, tolerance);
        EXPECT_NEAR(b.height(point.position + m.normal * point.separation), 0, tolerance);
    }
    EXPECT_GE(deepest, m.separation);
    if (m.separation <= 0) {
        EXPECT_NEAR(deepest, m.separation, 1e-3f - 0.02f * m.separation);
    }
}

TEST(RandomPairs, resting_shapes_get_their_depth_and_points_on_both) {
    for_each_random_pair(pairs_of_each_kind, 0.01f, [](Dice& dice, const Specimen& a, Specimen b) {
        const Vec3 normal = bring_into_touch(dice, a, b);
        const float depth = dice.between(0, 2e-3f);
        b.move(normal * -depth);
        const Manifold m = collide(a, b, 0.02f);
        expect_sound(a, b, m, 0.02f);
        EXPECT_GE(m.separation, -depth - 6e-4f);
    });
}

TEST(RandomPairs, shapes_that_are_apart_get_their_distance_within_the_margin_and_a_lower_bound_beyond_it) {
    for_each_random_pair(pairs_of_each_kind, 0.01f, [](Dice& dice, const Specimen& a, Specimen b) {
        const Vec3 normal = bring_into_touch(dice, a, b);
        const float distance = square(dice.between(0.04f, 0.7f));
        b.move(normal * distance);
        const Manifold m = collide(a, b, 0.5f);
        expect_sound(a, b, m, 0.5f);
        // They touched at a face or at two edges, so a separating axis shows the whole distance as well.
        EXPECT_NEAR(m.separation, distance, 6e-4f + 0.011f * distance);

        const Manifold beyond = collide(a, b, 1e-3f);
        EXPECT_GT(beyond.separation, 0);
        EXPECT_LE(beyond.separation, gap_between(a, b, beyond.normal) + 5e-5f);
        EXPECT_EQ(beyond.count, 0U);
    });
}

TEST(RandomPairs, shapes_rest_on_the_edges_of_huge_sloping_floors) {
    const Convex slab = make_box({1000, 0.5f, 1000});
    for_each_random_pair(pairs_of_each_kind / 4, 0.005f, [&](Dice& dice, const Specimen& a, Specimen b) {
        const Affine slope = b.place;
        b.shape = b.shape ? &slab : nullptr;
        b.place.origin = slope * Vec3{1000, -0.5f, dice.between(-900, 900)};
        b.corners = {slope * Vec3{0, 0, -300}, slope * Vec3{0, 0, 100}, slope * Vec3{400, 0, 0}};
        const Vec3 direction = slope * normalized(Vec3{dice.between(0, 1), -1, 0});
        b.move(direction * 3);
        const std::optional<ShapeHit> hit = cast(a, direction, 5, b);
        ASSERT_TRUE(hit);
        b.move(hit->normal * 1e-3f - direction * hit->distance);
        const Manifold m = collide(a, b, 0.02f);
        // A normal that is rounded to floats moves the far corners of the floor by most of a millimetre.
        expect_sound(a, b, m, 0.02f, 1e-3f);
        EXPECT_NEAR(m.separation, -1e-3f, 1.5e-3f);
    });
}

TEST(RandomPairs, at_any_depth_the_normal_is_about_as_good_as_jolts) {
    for_each_random_pair(pairs_of_each_kind, 0.05f, [](Dice& dice, const Specimen& a, Specimen b) {
        b.move(dice.between(0, 1) < 0.1f ? Vec3{} : dice.within(0.5f));
        const Manifold m = collide(a, b, 0.02f);
        const std::optional<Vec3> theirs = jolt_normal(a, b, 0.02f);
        // Jolt may push a lopsided hull out through the back of a triangle.
        if (theirs && (b.shape || std::abs(dot(*theirs, b.front())) < 0.999f || dot(*theirs, m.normal) > 0.999f)) {
            expect_sound(a, b, m, 0.02f);
            const float gap = gap_between(a, b, *theirs);
            EXPECT_GE(m.separation, gap > 0 ? -6e-4f : gap * 1.1f - 3e-3f);
        }
    });
}

TEST(RandomPairs, a_cast_stops_where_jolts_does_with_a_plane_between_the_shapes) {
    int hits = 0;
    for_each_random_pair(pairs_of_each_kind, 0.05f, [&](Dice& dice, Specimen a, Specimen b) {
        const Vec3 direction = dice.direction();
        b.move(direction * 3 + dice.within(0.4f));
        const std::optional<ShapeHit> hit = cast(a, direction, 5, b);
        const std::optional<float> theirs = jolt_cast(a, direction * 5, b);
        ASSERT_TRUE(hit || !theirs);
        if (hit) {
            ++hits;
            EXPECT_NEAR((hit->distance - theirs.value_or(hit->distance)) * dot(hit->normal, direction), 0, 1e-3f);
            EXPECT_FALSE(cast(a, direction, hit->distance - 1e-4f, b));
            a.move(direction * hit->distance);
            EXPECT_NEAR(gap_between(a, b, -hit->normal), 0, 1e-4f);
            EXPECT_NEAR(a.height(hit->point), 0, a.shape->kind == ConvexKind::hull ? 1e-3f : 1e-4f);
            EXPECT_NEAR(b.height(hit->point), 0, b.shape && b.shape->kind == ConvexKind::hull ? 1e-3f : 1e-4f);
        }
    });
    EXPECT_GT(hits, 15 * pairs_of_each_kind);
}

} // namespace
} // namespace crumple::collision

#include "core/hash.hpp"
#include "game/props.hpp"
#include "support/files.hpp"
#include "world/fields.hpp"

namespace crumple::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Vec3 scattered(std::uint64_t number, Vec3 size) {
    return scaled({noise(3 * number), noise(3 * number + 1), noise(3 * number + 2)}, size);
}

/// Rays from around some places, of which a quarter run along an axis and some are very short or very long.
std::vector<Ray> rays_around(std::span<const Vec3> places, std::size_t count) {
    std::vector<Ray> rays;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3 way = i % 4 == 0 ? std::array<Vec3, 3>{{{0, -1, 0}, {1, 0, 0}, {0, 0, -1}}}[i % 3]
                                    : scattered(2 * i, {1, 0.2f, 1});
        rays.push_back({places[i % places.size()] + scattered(2 * i + 1, {6, 1, 6}), way,
                        std::array{2.0f, 60.0f, 300.0f, 1e7f, 20.0f}[i % 5]});
    }
    return rays;
}

/// A single ray goes down each tree by another way than a batch does. Gives the number of hits.
std::size_t expect_batch_as_single(const World& world, const std::vector<Ray>& rays, const QueryFilter& filter = {}) {
    std::vector<RayHit> hits(rays.size());
    must(world.raycasts(rays, hits, filter));
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const RayHit single = must(world.raycast(rays[i], filter));
        EXPECT_EQ(hash_of(hits[i]), hash_of(single))
            << "ray " << i << ": " << hits[i].distance << " and " << single.distance;
    }
    return std::ranges::count(hits, true, &RayHit::hit);
}

TEST(Queries, a_ray_passes_what_is_ignored_or_on_other_layers) {
    Track track(weightless);
    const Entity first = track.spawn(crate_at({0, 2, 5}, 3));
    const Entity second = track.spawn(crate_at({0, 2, 10}));
    const Ray ray{{0, 2, 0}, {0, 0, 4}};
    EXPECT_FLOAT_EQ(must(track.world.raycast(ray)).distance, 4.5f);
    EXPECT_EQ(must(track.world.raycast(ray, {.ignore{first}})).entity, second);
    EXPECT_EQ(must(track.world.raycast(ray, {.collides_with = ~(1U << 3)})).entity, second);
    EXPECT_FALSE(must(track.world.raycast(ray, {1U << 3, {first}})).hit);
}

TEST(Queries, a_hit_names_the_part_and_ignoring_a_car_ignores_its_loose_parts) {
    Track track;
    const Entity car = must(scenes::spawn_sedan_with_parts(track.world, "Car", {{0, scenes::ride_height, 0}}));
    const Entity bumper = must(track.world.find("Car.BumperFront"));
    const Ray ray{track.state(bumper).center_of_mass + Vec3{0, 0, 5}, {0, 0, -1}};
    const RayHit attached = must(track.world.raycast(ray));
    EXPECT_EQ(attached.entity, car);
    EXPECT_EQ(attached.part, bumper);
    EXPECT_FALSE(must(track.world.raycast({{5, 0.8f, -0.5f}, {-1, 0, 0}})).part);

    must(track.world.detach(bumper));
    EXPECT_THAT(must(track.world.overlap({SphereShape{4}, {0, 4.1f, 2}})), ElementsAre(car, bumper));
    EXPECT_FALSE(must(track.world.raycast(ray, {.ignore{car}})).hit);
}

TEST(Queries, rays_and_shapes_name_the_triangle_that_they_meet) {
    World world = must(World::create());
    const MeshShape hills = scenes::hills(20, 4);
    must(world.spawn("", {.body = Body{.kind = BodyKind::fixed, .shape = hills}}));
    for (std::uint32_t triangle = 0; triangle < hills.indices.size() / 3; triangle += 7) {
        Vec3 middle;
        for (std::uint32_t corner = 0; corner < 3; ++corner) {
            middle += hills.vertices[hills.indices[3 * triangle + corner]] / 3;
        }
        const RayHit ray = must(world.raycast({middle + Vec3{0, 9, 0}}));
        EXPECT_EQ(ray.triangle, triangle);
        EXPECT_NEAR(ray.distance, 9, 1e-4f);
        const RayHit ball = must(world.shape_cast({SphereShape{0.3f}, middle + ray.normal * 9, {}, -ray.normal}));
        EXPECT_EQ(ball.triangle, triangle);
        EXPECT_NEAR(ball.distance, 8.7f, 2e-3f);
    }
}

TEST(Queries, a_shape_stops_where_it_first_touches) {
    Track track(weightless);
    const Entity wall = track.spawn(scenes::block({0, 5, 10}, {5, 5, 0.5f}));
    const auto distance = [&](const Shape& shape, Quat rotation = {}) {
        const RayHit hit = must(track.world.shape_cast({shape, {0, 5, 0}, rotation, {0, 0, 3}}));
        EXPECT_EQ(hit.entity, wall);
        EXPECT_TRUE(near(hit.normal, {0, 0, -1}, 1e-2f));
        EXPECT_NEAR(hit.point.z, 9.5f, 3e-3f);
        return hit.distance;
    };
    EXPECT_NEAR(distance(SphereShape{0.75f}), 9.5f - 0.75f, 3e-3f);
    EXPECT_NEAR(distance(BoxShape{}, rotation_about({0, 1, 0}, pi / 4)), 9.5f - std::sqrt(0.5f), 3e-3f);
    EXPECT_NEAR(distance(CapsuleShape{0.5f, 1}, rotation_about({1, 0, 0}, pi / 2)), 9.5f - 1.5f, 3e-3f);
    EXPECT_NEAR(distance(CompoundShape{{{BoxShape{}}, {SphereShape{0.5f}, {1, 0, 2}}}}), 9.5f - 2.5f, 3e-3f);
    EXPECT_FALSE(must(track.world.shape_cast({SphereShape{0.5f}, {0, 5, 0}, {}, {0, 0, 1}, 8.9f})).hit);

    const RayHit inside = must(track.world.shape_cast({SphereShape{0.5f}, {0, 5, 9.4f}, {}, {0, 0, 1}}));
    EXPECT_TRUE(inside.hit);
    EXPECT_EQ(inside.distance, 0);
}

TEST(Queries, an_overlap_goes_by_the_shapes_and_not_by_their_boxes) {
    Track track(weightless);
    const Entity crate = track.spawn(crate_at({0, 3, 0}, 2));
    const auto at_corner = [&](float radius, const QueryFilter& filter = {}) {
        return must(track.world.overlap({SphereShape{radius}, {1.5f, 4.5f, 1.5f}}, filter));
    };
    EXPECT_THAT(at_corner(std::sqrt(3.0f) - 0.01f), IsEmpty());
    EXPECT_THAT(at_corner(std::sqrt(3.0f) + 0.01f), ElementsAre(crate));
    EXPECT_THAT(at_corner(5), ElementsAre(track.floor, crate));
    EXPECT_THAT(at_corner(5, {.collides_with = 1U << 2}), ElementsAre(crate));
    EXPECT_THAT(at_corner(5, {.ignore{crate}}), ElementsAre(track.floor));
}

TEST(Queries, they_find_an_arcade_car_wherever_it_has_gone) {
    Lot lot;
    const Entity car = lot.launch(box_car(0, 0), {0, 0, 10});
    const auto expect_tail_at = [&](float z) {
        const RayHit hit = must(lot.world.raycast({{0, 0.5f, -50}, {0, 0, 1}}));
        EXPECT_EQ(hit.entity, car);
        EXPECT_NEAR(hit.point.z, z, 0.01f);
        EXPECT_NEAR(must(lot.world.shape_cast({SphereShape{0.25f}, {0, 0.5f, -50}, {}, {0, 0, 1}})).distance,
                    z + 49.75f, 0.01f);
        EXPECT_THAT(must(lot.world.overlap({SphereShape{0.25f}, {0, 0.5f, z - 0.2f}})), ElementsAre(car));
        EXPECT_THAT(must(lot.world.overlap({SphereShape{0.25f}, {0, 0.5f, z - 0.3f}})), IsEmpty());
    };
    Snapshot start;
    lot.world.save(start);
    expect_tail_at(-2);
    lot.run(1);
    expect_tail_at(8);
    must(lot.world.nudge(car, {0, 0, 20}));
    expect_tail_at(28);
    must(lot.world.move_origin({0, 0, 16}));
    expect_tail_at(12);
    must(lot.world.restore(start));
    expect_tail_at(-2);
    EXPECT_FALSE(must(lot.world.raycast({{0, 0.5f, -50}, {0, 0, 1}}, {.ignore{car}})).hit);
    must(lot.world.despawn(car));
    EXPECT_FALSE(must(lot.world.raycast({{0, 0.5f, -50}, {0, 0, 1}})).hit);
}

TEST(Queries, a_batch_gives_the_bits_of_single_queries_and_changes_nothing) {
    World world = must(scenes::everything({.threads = 2}));
    for (const float x : {-30.0f, 20.0f}) {
        must(world.spawn("", {.transform = Transform3D{{x, -0.5f, 0}, rotation_about({0, 1, 0}, x)},
                              .body = Body{.kind = BodyKind::fixed, .shape = scenes::hills(30, 2)}}));
    }
    must(world.step(40));
    std::vector<Vec3> places;
    for (const Entity entity : world.entities()) {
        places.push_back(must(world.state(entity)).position + Vec3{0, 1, 0});
    }
    const std::uint64_t hash = world.hash();
    const std::vector<Ray> rays = rays_around(places, 3000);
    EXPECT_GT(expect_batch_as_single(world, rays), 1000);
    EXPECT_GT(expect_batch_as_single(world, rays, {~(1U << debris_layer), {must(world.find("Island"))}}), 300);

    std::vector<ShapeCast> casts;
    std::vector<PlacedShape> shapes;
    for (const Ray& ray : std::span(rays).first(200)) {
        casts.push_back({CapsuleShape{0.3f, 0.5f}, ray.origin, {}, ray.direction, ray.max_distance});
        shapes.push_back({BoxShape{{2, 1, 1}}, ray.origin});
    }
    std::vector<RayHit> hits(casts.size());
    std::vector<std::vector<Entity>> overlapped(shapes.size());
    must(world.shape_casts(casts, hits));
    must(world.overlaps(shapes, overlapped));
    for (std::size_t i = 0; i < casts.size(); ++i) {
        EXPECT_EQ(hash_of(hits[i]), hash_of(must(world.shape_cast(casts[i]))));
        EXPECT_EQ(overlapped[i], must(world.overlap(shapes[i])));
        // The capsule holds the ray's start, so it cannot get further than the ray.
        if (const RayHit ray = must(world.raycast(rays[i])); ray.hit) {
            EXPECT_TRUE(hits[i].hit && hits[i].distance <= ray.distance) << i;
        }
    }
    EXPECT_EQ(world.hash(), hash);
}

TEST(QueriesRealData, a_batch_gives_the_bits_of_single_rays_on_the_desert_track) {
    REQUIRE_IMAGES();
    REQUIRE_REAL_DATA();
    World world = must(World::create());
    std::vector<Vec3> places = must(world.spawn_track("", data_path("models/desert-track-draco.glb").string())).lap;
    std::ranges::for_each(places, [](Vec3& place) { place.y += 2; });
    EXPECT_GT(expect_batch_as_single(world, rays_around(places, 10'000)), 4000);
}

TEST(Queries, no_ray_of_a_batch_slips_through_a_corner_or_an_edge_on_any_target) {
    const MeshShape hills = scenes::hills(24, 4);
    std::vector<Ray> rays;
    for (std::size_t i = 0; i < hills.indices.size(); ++i) {
        const Vec3 aim = mix(hills.vertices[hills.indices[i]], hills.vertices[hills.indices[i - i % 3]],
                             0.5f * static_cast<float>(i % 2));
        const Vec3 from = i % 5 < 2 ? Vec3{0, 8, 0} : scattered(i, {900, 0, 900}) + Vec3{0, 900, 0};
        if (std::max(std::abs(aim.x), std::abs(aim.z)) < 47) {
            rays.push_back({aim + from, -from, 1e4f});
        }
    }
    for (const Simd simd : {Simd::scalar, Simd::best}) {
        World world = must(World::create({}, {.simd = simd}));
        must(world.spawn("", {.body = Body{.kind = BodyKind::fixed, .shape = hills}}));
        EXPECT_EQ(expect_batch_as_single(world, rays), rays.size());
    }
}

TEST(Queries, a_bad_one_is_refused_by_name_before_any_hit_is_written) {
    Track track;
    const Entity gone = track.spawn(crate_at({0, 2, 0}));
    must(track.world.despawn(gone));
    const World& world = track.world;
    std::array<RayHit, 2> hits;
    std::array<std::vector<Entity>, 2> lists;
    const Ray good{{0, 1, 0}};
    for (const float bad : {NAN, INFINITY}) {
        EXPECT_TRUE(refused(world.raycast({{0, bad, 0}}), ErrorCode::range, "origin"));
        EXPECT_TRUE(refused(world.raycasts(std::array{good, Ray{{}, {bad, 0, 0}}}, hits), ErrorCode::range,
                            "rays[1].direction"));
        EXPECT_TRUE(refused(world.raycasts(std::array{good, Ray{.max_distance = bad}}, hits), ErrorCode::range,
                            "rays[1].max_distance"));
        EXPECT_TRUE(refused(world.shape_casts(std::array{ShapeCast{}, ShapeCast{SphereShape{bad}}}, hits),
                            ErrorCode::range, "casts[1].shape"));
        EXPECT_TRUE(refused(world.overlaps(std::array{PlacedShape{}, PlacedShape{.position{bad, 0, 0}}}, lists),
                            ErrorCode::range, "shapes[1].position"));
    }
    EXPECT_TRUE(refused(world.raycasts(std::array{good}, hits), ErrorCode::range, "hits"));
    EXPECT_TRUE(refused(world.raycasts(std::array{good, good}, hits, {.ignore{track.floor, gone}}),
                        ErrorCode::unknown_entity, "ignore[1]"));
    EXPECT_TRUE(refused(world.shape_cast({.direction{}}), ErrorCode::range, "direction"));
    EXPECT_TRUE(refused(world.overlap({scenes::hills(2, 1)}), ErrorCode::shape, "shape"));
    EXPECT_TRUE(refused(world.overlap({ModelShape{"none.glb"}}), ErrorCode::file, "none.glb"));
    EXPECT_FALSE(hits[0].hit);
    EXPECT_THAT(lists[0], IsEmpty());
}

} // namespace
} // namespace crumple::test

#include "physics/stage.hpp"

namespace crumple::physics {
namespace {

struct Found {
    std::vector<Triangle> triangles;
    std::vector<BodyId> curved;
    bool fits = false;
};

Found collect(const Stage& stage, const Bounds& box, std::size_t most = 10'000, const Filter& filter = {}) {
    Found found;
    found.fits = stage->collect_fixed(box, filter, most, found.triangles, found.curved);
    return found;
}

TEST(Ray, it_gives_the_place_and_the_colliders_material) {
    Stage stage;
    BodyDef road = box({10, 1, 10});
    road.colliders.push_back({must(make_solid(SphereShape{2})), {{5, 1, 0}}, {0.1f, 0, Surface::ice}, 9});
    stage.add(road, at({0, -1, 0}));
    const Hit hit = stage->cast_ray({{6.2f, 10, 0}}).value();
    EXPECT_NEAR(hit.distance, 10 - 1.6f, 1e-4f);
    EXPECT_TRUE(near(hit.normal, {0.6f, 0.8f, 0}, 1e-4f));
    EXPECT_EQ(hit.material.surface, Surface::ice);
    EXPECT_EQ(hit.tag, 9U);
    EXPECT_EQ(stage->cast_ray({{0, 10, 0}}).value().material.surface, Surface::asphalt);
    EXPECT_FALSE(stage->cast_ray({{0, 10, 0}, {0, -1, 0}, 9.99f}));
    EXPECT_FALSE(stage->cast_ray({{0, 10, 0}, {0, -1, 0}, 0}));
}

TEST(Ray, it_finds_a_small_ball_a_kilometre_away) {
    Stage stage;
    stage.add(body_of(SphereShape{0.05f}));
    EXPECT_NEAR(stage->cast_ray({{0.03f, 1000, 0}, {0, -1, 0}, 1e7f}).value().point.y, 0.04f, 1e-3f);
}

TEST(Ray, it_passes_sensors_other_layers_back_faces_and_what_it_starts_in) {
    Stage stage;
    BodyDef sensor = box(cube);
    sensor.sensor = true;
    BodyDef debris = box(cube, 1);
    debris.layer = debris_layer;
    const BodyId around = stage.add(box(cube, 1));
    stage.add(sensor, at({0, 0, -2}));
    stage.add(body_of(sheet(1)), at({0, 0, -3}));
    const BodyId loose = stage.add(debris, at({0, 0, -4}));
    const BodyId last = stage.add(box(cube), at({0, 0, -6}));
    const Ray ray{{}, {0, 0, -1}};
    EXPECT_FALSE(stage->cast_ray_at(around, ray));
    EXPECT_EQ(stage->cast_ray(ray).value().body, loose);
    EXPECT_EQ(stage->cast_ray(ray, {{1, ~(1U << debris_layer)}}).value().body, last);
}

TEST(Ray, the_lowest_id_wins_a_tie_whatever_the_order_of_adding) {
    const BodyDef crate = box(cube);
    for (BodyId first = 0; first < 9; ++first) {
        Stage stage;
        for (BodyId i = 0; i < 9; ++i) {
            stage->add_body((first + i) % 9, crate, {});
        }
        EXPECT_EQ(stage->cast_ray({{0, 5, 0}}).value().body, 0U);
    }
}

TEST(Ray, it_finds_a_body_that_has_moved_under_a_promise_or_by_restoring) {
    Stage stage(weightless);
    const BodyId id = stage.add(car(), at({}, {0, 0, 30}));
    SavedScene saved;
    stage->save(saved);
    for (int i = 0; i < 60; ++i) {
        stage->promise_clear(id, true, true);
        stage.run(1);
    }
    EXPECT_TRUE(stage->cast_ray({{0, 5, 30}}));
    EXPECT_FALSE(stage->cast_ray({{0, 5, 0}}));
    stage->restore(saved);
    EXPECT_TRUE(stage->cast_ray({{0, 5, 0}}));
}

TEST(CylinderCast, a_wheel_meets_a_kerb_on_its_rim) {
    Stage stage;
    const BodyId kerb = stage.add(body_of(flat_mesh(1, 1, 2)), at({0, 0, 1.3f}));
    const Hit hit = stage->cast_cylinder_at(kerb, {{0, 1, 0}, {0, -1, 0}, 2}, {}, 0.5f, 0.1f).value();
    EXPECT_NEAR(hit.distance, 1 - 0.4f, 1e-3f);
    EXPECT_TRUE(near(hit.normal, {0, 0.8f, -0.6f}, 0.02f));
    EXPECT_NEAR(hit.point.z, 0.3f, 0.005f);
    EXPECT_FALSE(stage->cast_cylinder_at(kerb, {{0, 1, 0}}, rotation_about({0, 1, 0}, pi / 2), 0.5f, 0.1f));
}

TEST(Overlap, it_goes_by_shapes_rather_than_boxes) {
    Stage stage;
    const BodyDef ball = body_of(SphereShape{1}, 1);
    stage.add(ball);
    stage.add(ball, at({1.4f, 1.4f, 0}));
    stage.add(ball, at({-1.42f, 1.42f, 0}));
    EXPECT_TRUE(stage->overlap(0, 1));
    EXPECT_FALSE(stage->overlap(0, 2));
}

TEST(CollectFixed, it_gives_the_triangles_in_the_box_with_the_same_bits_for_any_box) {
    Stage stage;
    stage.add(body_of(flat_mesh(20, 20, 1)), {{{100, 0, 0}, rotation_about({0, 1, 0}, pi / 2)}});
    const Found few = collect(stage, box_around({103, 0, 3}, splat(0.9f)));
    const Found all = collect(stage, box_around({100, 0, 0}, splat(50)));
    EXPECT_EQ(few.triangles.size(), 8U);
    EXPECT_EQ(all.triangles.size(), 800U);
    for (const Triangle& t : few.triangles) {
        EXPECT_TRUE(std::ranges::any_of(all.triangles,
                                        [&](const Triangle& u) { return t.a == u.a && t.b == u.b && t.c == u.c; }));
        EXPECT_TRUE(near(cross(t.b - t.a, t.c - t.a), {0, 1, 0}, 1e-3f));
    }
    EXPECT_TRUE(collect(stage, box_around({100, 0, 0}, splat(50)), 800).fits);
    EXPECT_FALSE(collect(stage, box_around({100, 0, 0}, splat(50)), 799).fits);
    EXPECT_TRUE(collect(stage, box_around({100, 0, 0}, splat(50)), 800, {0, 2}).triangles.empty());
}

TEST(CollectFixed, boxes_and_hulls_give_outward_faces_and_curved_bodies_give_their_ids) {
    Stage stage;
    BodyDef blocks =
        body_of(CompoundShape{{{BoxShape{}, {0, 0, 0}, rotation_about({1, 0, 0}, 1)}, {BoxShape{}, {50, 0, 0}}}});
    const ConvexShape wedge{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    blocks.colliders.push_back({must(make_solid(wedge)), {{3, 0, 0}}, {.surface = Surface::sand}});
    stage.add(blocks, at({0, 2, 0}));
    const BodyId round = stage.add(body_of(CompoundShape{{{BoxShape{}}, {SphereShape{}}}}));
    stage.add(box(cube, 1));
    const Found found = collect(stage, box_around({}, splat(10)));
    EXPECT_THAT(found.curved, testing::ElementsAre(round));
    ASSERT_EQ(found.triangles.size(), 16U);
    for (const Triangle& t : found.triangles) {
        const Vec3 inside = t.material.surface == Surface::sand ? Vec3{3.25f, 2.25f, 0.25f} : Vec3{0, 2, 0};
        EXPECT_GT(dot(cross(t.b - t.a, t.c - t.a), t.a - inside), 0);
        EXPECT_LT(length(t.a - inside), 0.9f);
    }
}

TEST(CollectFixed, many_searches_find_what_rays_through_their_boxes_hit) {
    Stage stage;
    const Quat turn = rotation_about(normalized(Vec3{1, 3, 0}), 0.5f);
    stage.add(body_of(flat_mesh(40, 40, 0.25f)), {{{300, 0, 0}, turn}});
    stage.add(body_of(flat_mesh(20, 20, 0.5f)), at({300, -0.2f, 0}));
    std::vector<BoxSearch> searches(30);
    for (float t = 0; BoxSearch& search : searches) {
        t += 0.06f;
        search.origin = {256, 0, 0};
        search.frame = to_affine({{43 + t, 1, t - 1}, rotation_about({0.6f, 0, 0.8f}, t / 3 - 0.3f)});
        search.boxes = {box_around({1, -1, 0}, {0.01f, 2, 0.01f}), box_around({-1, -1, 0}, {0.01f, 2, 0.01f})};
    }
    stage->collect_fixed(searches);
    for (const BoxSearch& search : searches) {
        EXPECT_LT(search.triangles.size(), 24U);
        for (const float x : {1.0f, -1.0f}) {
            const Hit hit = stage->cast_ray({search.origin + search.frame * Vec3{x, 1, 0}, -search.frame.y, 4}).value();
            const Vec3 p = hit.point - search.origin;
            const auto inside = [&](Vec3 a, Vec3 b) { return dot(cross(b - a, p - a), hit.normal) > -1e-4f; };
            EXPECT_TRUE(std::ranges::any_of(search.triangles, [&](const Triangle& t) {
                return t.body == hit.body && inside(t.a, t.b) && inside(t.b, t.c) && inside(t.c, t.a);
            }));
        }
    }
}

TEST(CollectFixed, the_revision_follows_fixed_bodies_alone) {
    Stage stage;
    std::uint64_t last = stage->fixed_revision();
    const auto changed = [&] { return std::exchange(last, stage->fixed_revision()) != stage->fixed_revision(); };
    const BodyId wall = stage.add(box(cube));
    EXPECT_TRUE(changed());
    SavedScene saved;
    stage->save(saved);
    stage.add(box(cube, 1), at({5, 0, 0}));
    stage.run(1);
    stage->restore(saved);
    EXPECT_FALSE(changed());
    stage->set_motion(wall, at({9, 0, 0}));
    EXPECT_TRUE(changed());
    stage->restore(saved);
    EXPECT_TRUE(changed());
    EXPECT_EQ(collect(stage, box_around({}, splat(1))).triangles.size(), 12U);
    stage->change_body(wall, box(splat(1)));
    EXPECT_TRUE(changed());
    stage->remove_body(wall);
    EXPECT_TRUE(changed());
}

} // namespace
} // namespace crumple::physics

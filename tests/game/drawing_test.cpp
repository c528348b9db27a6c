#include "assets/baking.hpp"
#include "game/props.hpp"

namespace crumple::test {
namespace {

std::vector<Affine> transforms_at(World& world, float lag) {
    std::vector<Affine> transforms;
    std::ranges::transform(world.drawables({.lag = lag}), std::back_inserter(transforms), &Drawable::transform);
    return transforms;
}

Bounds picture_of(World& world, Entity entity) {
    const Drawable drawable = must(world.drawables(std::array{entity})).front();
    Bounds box;
    for (const Mesh& mesh :
         assets::baked(*drawable.model, std::vector(drawable.model->nodes.size(), true), drawable.transform).meshes) {
        for (const Vec3 position : mesh.positions) {
            box = merged(box, position);
        }
    }
    return box;
}

std::vector<DebugLine> lines_of(World& world, const DebugOptions& options) {
    const std::span lines = must(world.debug_lines(options));
    return {lines.begin(), lines.end()};
}

TEST(Lag, a_whole_step_of_it_gives_the_poses_of_the_step_before_all_through_crashes) {
    World world = must(scenes::everything());
    must(world.step());
    for (int frame = 0; frame < 90; ++frame) {
        const std::vector<Entity> all = world.entities();
        std::vector<Pose> before(all.size());
        std::vector<Pose> lagged(all.size());
        must(world.poses(all, before));
        must(world.step());
        must(world.poses(all, lagged, 1));
        for (std::size_t i = 0; i < all.size(); ++i) {
            // A part also moves with the dents under it, which are not lagged, and a bump nudges an arcade car.
            const auto is_bump = [&](const Event& event) {
                return event.kind == EventKind::bumped && (event.entity == all[i] || event.other == all[i]);
            };
            if (!must(world.components(all[i])).part && std::ranges::none_of(world.events(), is_bump)) {
                EXPECT_TRUE(near(lagged[i] * Vec3{1, 0, 1}, before[i] * Vec3{1, 0, 1}, 0.02f))
                    << must(world.name(all[i])) << " in frame " << frame;
            }
        }
    }
}

TEST(Lag, a_snapshot_draws_as_it_did_when_it_was_taken) {
    World world = must(scenes::everything());
    Snapshot moment;
    for (int frame = 0; frame < 45; ++frame) {
        must(world.step());
        const std::vector<Entity> all = world.entities();
        std::vector<Pose> before(all.size());
        std::vector<Pose> after(all.size());
        must(world.poses(all, before, 0.7f));
        world.save(moment);
        must(world.step());
        must(world.restore(moment));
        must(world.poses(all, after, 0.7f));
        for (std::size_t i = 0; i < all.size(); ++i) {
            EXPECT_TRUE(after[i] == before[i]) << must(world.name(all[i])) << " in frame " << frame;
        }
    }
}

TEST(Lag, half_of_it_is_half_way_along_the_path_and_the_turn) {
    Lot lot(weightless);
    const Entity crate = lot.spawn(crate_at({0, 5, 0}));
    must(lot.world.set_velocity(crate, {6, 0, 0}, {0, 12, 0}));
    lot.step(2);
    std::array<Pose, 1> pose;
    must(lot.world.poses(std::array{crate}, pose, 0.5f));
    EXPECT_TRUE(near(pose[0].position, {0.15f, 5, 0}, 1e-5f));
    EXPECT_TRUE(near(pose[0].rotation * Vec3{0, 0, 1}, {std::sin(0.3f), 0, std::cos(0.3f)}, 2e-3f));
    for (const float bad : {NAN, -0.1f, 1.1f}) {
        EXPECT_TRUE(refused(lot.world.poses(std::array{crate}, pose, bad), ErrorCode::range, "lag"));
        EXPECT_TRUE(refused(lot.world.drawables(std::array{crate}, {.lag = bad}), ErrorCode::range, "lag"));
    }
}

TEST(Lag, a_car_s_parts_and_wheels_go_back_with_it) {
    Track track;
    const Entity car = must(scenes::spawn_sedan_with_parts(track.world, "Car", {{0, scenes::ride_height, 0}}));
    must(track.world.set_velocity(car, {0, 0, 25}));
    track.drive(car, {.throttle = 0.3f, .steer = 0.05f}, 2);
    const std::vector<Affine> before = transforms_at(track.world, 0);
    track.step();
    const std::vector<Affine> lagged = transforms_at(track.world, 1);
    ASSERT_EQ(lagged.size(), before.size());
    ASSERT_GE(lagged.size(), 8);
    for (std::size_t i = 0; i < before.size(); ++i) {
        EXPECT_TRUE(near(lagged[i] * Vec3{0, 0.3f, 0.3f}, before[i] * Vec3{0, 0.3f, 0.3f}, 2e-3f)) << i;
    }
}

TEST(DebugLines, a_box_is_its_twelve_edges_and_what_is_far_is_left_out) {
    Track track(weightless);
    track.spawn({.transform = Transform3D{{0, 50, 0}}, .body = Body{.shape = BoxShape{{1, 2, 3}}}});
    float total = 0;
    const std::vector lines = lines_of(track.world, {.colliders = true, .center{0, 50, 0}, .radius = 10});
    for (const DebugLine& line : lines) {
        total += length(line.to - line.from);
        EXPECT_EQ(abs(line.from - Vec3{0, 50, 0}), (Vec3{1, 2, 3}));
    }
    EXPECT_EQ(lines.size(), 12);
    EXPECT_FLOAT_EQ(total, 4 * (2 + 4 + 6));
    EXPECT_EQ(lines_of(track.world, {.colliders = true}).size(), 24);
    EXPECT_TRUE(lines_of(track.world, {}).empty());
    EXPECT_TRUE(refused(track.world.debug_lines({.radius = NAN}), ErrorCode::range, "radius"));
}

TEST(DebugLines, contacts_joints_and_tyres_are_drawn_where_they_act) {
    Track track;
    const Entity car = track.add_car();
    track.spawn(crate_at({10, 0.5f, 0}));
    Components lamp = crate_at({20, 3, 0});
    lamp.joint = Joint{.kind = JointKind::rope, .anchor{0, 0.5f, 0}, .other_anchor = Vec3{20, 6, 0}};
    track.spawn(lamp);
    track.drive(car, {.brake = 1}, 3);
    const auto has = [&](const DebugOptions& options, Vec3 from, Vec3 to) {
        return std::ranges::any_of(lines_of(track.world, options), [&](const DebugLine& line) {
            return near(line.from, from, 0.03f) && near(line.to, to, 0.03f);
        });
    };
    EXPECT_TRUE(has({.contacts = true}, {10, 0, 0}, {10, 0.4f * std::log10(standard_gravity), 0}));
    EXPECT_TRUE(has({.joints = true}, {20, 3.5f, 0}, {20, 6, 0}));
    const float share = track.state(car).mass * standard_gravity / 4;
    for (const WheelTelemetry& wheel : track.telemetry(car).wheels) {
        EXPECT_TRUE(has({.tires = true}, wheel.contact_point, wheel.contact_point + Vec3{0, wheel.load / share, 0}));
    }
}

TEST(DebugLines, beams_turn_red_where_a_car_is_crushed) {
    Lot lot;
    lot.spawn(scenes::block({0, 1, 6}, {4, 1, 0.5f}));
    Components sedan = scenes::sedan({{0, scenes::ride_height, 0}});
    sedan.soft_body = SoftBody{};
    const Entity car = lot.launch(sedan, {0, 0, 16});
    const auto red_places = [&] {
        Bounds box;
        for (const DebugLine& line : lines_of(lot.world, {.beams = true})) {
            box = line.color.g < 0.2f ? merged(box, line.from - lot.position(car)) : box;
        }
        return box;
    };
    EXPECT_GT(lines_of(lot.world, {.beams = true}).size(), must(lot.world.structure(car)).nodes);
    EXPECT_TRUE(is_empty(red_places()));
    lot.run(1);
    ASSERT_FALSE(is_empty(red_places()));
    EXPECT_GT(red_places().min.z, 0);
}

TEST(Profile, it_counts_and_times_each_stage_and_changes_no_result) {
    Lot timed;
    Lot plain;
    for (Lot* lot : {&timed, &plain}) {
        lot->spawn(box_car(20, 0));
        lot->spawn(crate_at({10, 0.5f, 0}));
        must(lot->world.set(lot->add_car(), {.path_driver = PathDriver{.points{{0, 0, 0}, {0, 0, 99}}}}));
        lot->add_car({}, {{-10, scenes::ride_height, 0}});
        lot->world.set_profiling(lot == &timed);
        lot->step(10);
    }
    EXPECT_EQ(timed.world.hash(), plain.world.hash());
    std::map<std::string, std::uint32_t> counts;
    float seconds = 0;
    for (const Stage& stage : timed.world.profile()) {
        counts[stage.name] = stage.count;
        seconds += stage.seconds;
    }
    EXPECT_GT(seconds, 0);
    EXPECT_EQ(counts, (decltype(counts){{"drivers", 1},
                                        {"forces", 0},
                                        {"arcade", 1},
                                        {"broad_phase", 3},
                                        {"vehicles", 2},
                                        {"structures", 0},
                                        {"narrow_phase", 1},
                                        {"solver", 3},
                                        {"damage", 0}}));
    EXPECT_THAT(plain.world.profile(), testing::Each(testing::Field(&Stage::seconds, 0)));
}

TEST(Props, a_picture_follows_its_collider_at_any_scale) {
    Track track;
    for (const MeshRenderer& picture :
         {MeshRenderer{"builtin:collider"}, MeshRenderer{.model = "builtin:car_body", .fit = true},
          MeshRenderer{
              .model = "builtin:cube", .placement{.rotation = rotation_about({0, 1, 0}, pi / 2)}, .fit = true}}) {
        const Entity prop = track.spawn({.transform = Transform3D{{0, 9, 0}, {}, {2, 3, 4}},
                                         .mesh_renderer = picture,
                                         .body = Body{.shape = BoxShape{{1, 2, 3}}}});
        EXPECT_TRUE(near(picture_of(track.world, prop).min, {-1, 7, -3}, 1e-3f)) << picture.model;
        EXPECT_TRUE(near(picture_of(track.world, prop).max, {1, 11, 3}, 1e-3f)) << picture.model;
        must(track.world.set(prop, {.body = Body{.shape = BoxShape{{5, 1, 1}}}}));
        EXPECT_TRUE(near(picture_of(track.world, prop).max, {5, 10, 1}, 1e-3f)) << picture.model;
        World copy = reopened(track.world);
        EXPECT_TRUE(near(picture_of(copy, prop).max, {5, 10, 1}, 1e-3f)) << picture.model;
        EXPECT_TRUE(
            refused(track.world.spawn("", {.mesh_renderer = picture}), ErrorCode::component, "needs a collider"));
    }
}

} // namespace
} // namespace crumple::test

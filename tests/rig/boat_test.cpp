#include "checks.hpp"
#include "garage.hpp"

namespace crumple::test {
namespace {

constexpr Vec3 launch{2.2f, 1, 7};

TEST(Boat, a_hull_is_told_by_its_bow_whichever_way_it_lies) {
    for (const bool decked : {false, true}) {
        for (const Export& way : exports()) {
            SCOPED_TRACE(way.name + (decked ? ", decked" : ", open"));
            const rig::Rig rig =
                must(rig::rig_model(model_of(unnamed({hull_of(launch, decked)}), way.transform), "a.glb"));
            ASSERT_TRUE(rig.vehicle.body.vessel);
            const Vec3 half = half_extents(rig.vehicle.bounds);
            EXPECT_TRUE(near(half * (launch.z / half.z), launch, 0.05f));
            EXPECT_NEAR(std::ranges::max(rig.bodywork.vertices, {}, &Vec3::z).x, 0, 0.05f);
            EXPECT_NEAR(std::ranges::min(rig.bodywork.vertices, {}, &Vec3::y).x, 0, 0.05f);
        }
    }
}

TEST(Boat, open_or_decked_and_small_or_large_it_is_seaworthy) {
    const TempFolder folder;
    for (const Vec3 size : {Vec3{1.4f, 0.5f, 3}, launch, Vec3{9, 5, 50}}) {
        for (const bool decked : {false, true}) {
            SCOPED_TRACE(testing::Message() << size << (decked ? ", decked" : ", open"));
            expect_seaworthy(rig_saved(model_of(unnamed({hull_of(size, decked)})), folder).vehicle);
        }
    }
}

TEST(Boat, a_cabin_and_a_mast_in_the_hulls_mesh_keep_no_water_out) {
    const TempFolder folder;
    const Surface topsides = block({0, 1.5f, -1}, {0.7f, 0.5f, 1}) + block({0, 4, 1}, {0.05f, 3, 0.05f});
    const rig::Rig yacht = rig_saved(model_of(unnamed({hull_of(launch, true) + topsides})), folder);
    const rig::Rig bare = must(rig::rig_model(model_of(unnamed({hull_of(launch, true)})), "a.glb"));
    EXPECT_NEAR(mass_of(yacht.vehicle), mass_of(bare.vehicle), 0.01f * mass_of(bare.vehicle));
    expect_seaworthy(yacht.vehicle);
}

TEST(Boat, a_hull_with_a_deep_transom_gets_an_outboard_and_planes) {
    const TempFolder folder;
    const Model speedboat = must(load_model("builtin:speedboat"));
    for (const float scale : {0.6f, 1.0f, 2.0f}) {
        SCOPED_TRACE(scale);
        const rig::Rig rig = rig_saved(speedboat, folder, {.scale = scale});
        ASSERT_TRUE(rig.vehicle.body.vessel->thrusters[0].steered);
        expect_seaworthy(rig.vehicle);

        World sea = must(World::create());
        const Entity boat = must(rig::spawn(sea, "Boat", rig.vehicle, {{0, -rig.vehicle.ground, 0}})).body;
        must(sea.order(boat, SetThrust{"engine", 1}));
        must(sea.step(3600));
        const VesselInfo fast = must(sea.vessel_info(boat));
        EXPECT_GT(must(sea.state(boat)).linear_velocity.z, 14 * std::sqrt(scale));
        EXPECT_LT(length(must(sea.state(boat)).angular_velocity), 0.01f);
        EXPECT_LT(fast.buoyancy, 0.5f * fast.weight);
        must(sea.order(boat, SetSurface{"rudder", 0.3f}));
        must(sea.step(900));
        EXPECT_GT(must(sea.vessel_info(boat)).heel, radians(2));
    }
}

TEST(Boat, a_yacht_and_a_ship_get_no_outboard) {
    for (const char* name : {"builtin:sailboat", "builtin:ship"}) {
        const rig::Rig rig = must(rig::rig_model(must(load_model(name)), name, {.craft = rig::Craft::boat}));
        EXPECT_FALSE(rig.vehicle.body.vessel->thrusters[0].steered) << name;
    }
}

TEST(Boat, a_barge_displaces_its_own_weight) {
    const Model barge = model_of(unnamed({block({0, 1, 0}, {2, 1, 6})}));
    const auto rigged = [&](rig::Options options) {
        options.craft = rig::Craft::boat;
        return rig::rig_model(barge, "a.glb", options);
    };
    EXPECT_NEAR(mass_of(must(rigged({.draft = 0.5f})).vehicle), 1000 * 4 * 12 * 0.5f, 10);
    EXPECT_NEAR(must(rigged({.mass = 48'000})).vehicle.ground, 1, 0.001f);
    EXPECT_TRUE(refused(rigged({.mass = 100'000}), ErrorCode::range, "carries 96000 kg at most"));
    EXPECT_TRUE(refused(rigged({.draft = 2.5f}), ErrorCode::range, "--draft"));
    EXPECT_TRUE(refused(rigged({.track = 1.5f}), ErrorCode::range, "is for a car"));
}

} // namespace
} // namespace crumple::test

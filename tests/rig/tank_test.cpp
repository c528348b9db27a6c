#include "checks.hpp"
#include "garage.hpp"

namespace crumple::test {
namespace {

/// A hull of 7 m by 3.4 m between two tracks, with a turret and a long gun. No node has a name.
Items battle_tank(bool has_road_wheels) {
    std::vector<Surface> parts{block({0, 1, 0}, {1.05f, 0.55f, 3.5f}), block({0, 1.9f, 0}, {1, 0.35f, 1.3f}),
                               block({0, 1.9f, 3.6f}, {0.08f, 0.08f, 2.4f})};
    for (const float x : {-1.4f, 1.4f}) {
        parts.push_back(block({x, 0.04f, 0}, {0.3f, 0.04f, 2.5f}));
        parts.push_back(block({x, 1, 0}, {0.3f, 0.1f, 3.4f}));
        for (const float z : {-2.25f, -1.35f, -0.45f, 0.45f, 1.35f, 2.25f}) {
            parts.push_back(has_road_wheels ? shifted(drum(0.4f, 0.5f), {x, 0.48f, z})
                                            : block({x, 0.5f, z}, {0.25f, 0.45f, 0.45f}));
        }
    }
    return unnamed(parts);
}

/// It rests as it is modelled, turns on the spot, sets off straight and stops.
void expect_tracked(const rig::Rig& rig) {
    ASSERT_EQ(rig.craft, rig::Craft::tank);
    Track track;
    const Entity body = spawn_on_road(track, rig.vehicle);
    track.drive(body, {.brake = 1}, 2);
    EXPECT_NEAR(track.state(body).position.y, -rig.vehicle.ground, 0.02f);
    const Vec3 start = track.state(body).center_of_mass;
    track.drive(body, {.steer = -1}, 2);
    EXPECT_GT(track.telemetry(body).heading, 0.7f);
    EXPECT_TRUE(near(track.state(body).center_of_mass, start, 0.5f));
    track.drive(body, {.throttle = 1}, 8);
    EXPECT_GT(track.telemetry(body).forward_speed, 7);
    EXPECT_NEAR(track.telemetry(body).yaw_rate, 0, 0.01f);
    track.drive(body, {.brake = 1}, 5);
    EXPECT_LT(track.telemetry(body).speed, 0.01f);
    EXPECT_EQ(track.damage(body).body, 1);
}

TEST(Tank, the_built_in_hull_gets_tracks_like_its_presets) {
    const rig::Rig rig = must(rig::rig_model(must(load_model("builtin:tank")), "builtin:tank"));
    expect_tracked(rig);
    EXPECT_NEAR(rig.vehicle.ground, -1.1f, 0.03f);
    EXPECT_NEAR(desc_of(rig.vehicle).axles[0].track, 2.159f, 0.08f);
    EXPECT_NEAR(mass_of(rig.vehicle), 11300, 1100);
    EXPECT_THAT(finding(rig, "Forward").text, testing::StartsWith("+z"));
}

TEST(Tank, one_is_known_by_its_tracks_and_faces_where_its_gun_points_in_any_export) {
    const TempFolder folder;
    for (const bool has_road_wheels : {false, true}) {
        for (const Export& form : exports()) {
            SCOPED_TRACE(form.name + (has_road_wheels ? ", with road wheels" : ""));
            const rig::Rig rig =
                rig_saved(model_of(battle_tank(has_road_wheels), form.transform), folder, {.length = 9.5f});
            expect_tracked(rig);
            const VehicleDesc& desc = desc_of(rig.vehicle);
            EXPECT_NEAR(desc.axles[0].track, 2.8f, 0.1f);
            EXPECT_NEAR(rig.vehicle.ground, rig.vehicle.bounds.min.y, 1e-3f);
            EXPECT_GT(rig.vehicle.bounds.max.z - desc.axles[0].position, 2.3f);
        }
    }
}

TEST(Tank, flags_overrule_the_guess_and_those_for_wheels_are_refused) {
    const TempFolder folder;
    const Model box = model_of(unnamed({block({}, {1.3f, 0.6f, 2.5f})}));
    const rig::Rig heavy = rig_saved(box, folder, {.craft = rig::Craft::tank, .mass = 40'000});
    expect_tracked(heavy);
    EXPECT_NEAR(mass_of(heavy.vehicle), 40'000, 1);
    EXPECT_EQ(must(rig::rig_model(box, "tank.glb", {.craft = rig::Craft::car})).craft, rig::Craft::car);
    EXPECT_TRUE(refused(rig::rig_model(box, "tank.glb", {.dual = true}), ErrorCode::range, "add --as car"));
}

TEST(Tank, a_lorry_that_is_called_one_stays_on_its_wheels) {
    EXPECT_EQ(must(rig::rig_model(model_of(whole(blueprints().back())), "tank.glb")).craft, rig::Craft::car);
    EXPECT_EQ(must(rig::rig_model(model_of(unnamed({body_of(blueprints().back())})), "tank_truck.glb")).craft,
              rig::Craft::car);
}

} // namespace
} // namespace crumple::test

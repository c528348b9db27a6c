// Tyre files on vehicles: the road's friction, the preset's, and files that no vehicle can run on.
#include "support/files.hpp"
#include "vehicle/rig.hpp"

#include <crumple/control.hpp>
#include <crumple/tire.hpp>

#include <fmt/format.h>

namespace crumple::test {
namespace {

constexpr std::string_view coefficients =
    "UNLOADED_RADIUS = 0.3\nFNOMIN = 4000\nPCX1 = 1.5\nPDX1 = 1.1\nPKX1 = 20\n"
    "PCY1 = 1.4\nPDY1 = 1\nPKY1 = -16\nPKY2 = 2\nQDZ1 = 0.1\nQBZ1 = 8\nQCZ1 = 1.1\n";

/// A tyre file, in which `changes` take the place of the lines that have their names.
std::string tire_file(const TempFolder& folder, const std::string& name, const std::string& changes = {},
                      int type = 6) {
    std::string text = fmt::format("FITTYP = {}\n{}\n", type, changes);
    for (std::string_view rest = coefficients; !rest.empty(); rest.remove_prefix(rest.find('\n') + 1)) {
        if (changes.find(rest.substr(0, rest.find(' '))) == std::string::npos) {
            text += rest.substr(0, rest.find('\n') + 1);
        }
    }
    return folder.write(name, text).generic_string();
}

Components road(float friction) {
    Components ground = scenes::floor(2000);
    ground.body->friction = friction;
    return ground;
}

TEST(TireFiles, road_friction_acts_as_the_files_own_friction_factors) {
    const TempFolder folder;
    for (const int type : {5, 6, 52, 60, 61, 62}) {
        VehicleDesc desc = plain_car();
        desc.axles[1].grip = 1;
        desc.tire_friction = 0.6f;
        desc.tires.file = tire_file(folder, "dry.tir", "", type);
        const std::string slippery = tire_file(folder, "slippery.tir", "LMUX = 0.3\nLMUY = 0.3", type);
        Rig rig(desc, road(0.5f));
        rig.run(1);
        rig.launch(12);
        rig.cruise(12, 0.09f, 6);
        EXPECT_GT(rig.now().lateral_g, 0.15f);
        for (const WheelTelemetry& wheel : rig.now().wheels) {
            const TireForces expected = must(evaluate_tire(slippery, {wheel.load, wheel.slip_ratio, wheel.slip_angle}));
            EXPECT_NEAR(wheel.longitudinal_force, expected.fx, 0.003f * wheel.load) << type;
            EXPECT_NEAR(wheel.lateral_force, -expected.fy, 0.003f * wheel.load) << type;
            EXPECT_NEAR(wheel.aligning_moment, -expected.mz, 0.02f * std::abs(expected.mz) + 0.5f) << type;
        }
    }
}

TEST(TireFiles, a_gentle_turn_takes_the_same_slip_on_snow_as_on_asphalt) {
    const auto slip_per_g = [](float friction) {
        Rig rig(lossless(on_file_tires({})), road(friction));
        rig.run(1);
        rig.launch(15);
        rig.cruise(15, 0.015f, 6);
        const Telemetry t = rig.now();
        return (t.wheels[0].slip_angle + t.wheels[1].slip_angle) / t.lateral_g;
    };
    EXPECT_NEAR(slip_per_g(0.3f) / slip_per_g(1), 1, 0.03f);
}

TEST(TireFiles, abs_finds_the_peak_on_any_road_and_the_car_then_stands) {
    const auto share_of_friction = [](float friction) {
        Rig rig(lossless(on_file_tires({})), road(friction));
        rig.run(1);
        rig.launch(12);
        rig.hold({.brake = 1}, 0.7f);
        const float share = -rig.now().longitudinal_g / friction;
        rig.hold({.brake = 1}, 3 + 2 / friction);
        EXPECT_LT(rig.wander(5), 1e-3f) << friction;
        return share;
    };
    // PDX1 is 1.1. The rear wheels are held short of their peak, and a locked tyre has about 0.77.
    for (const float friction : {0.1f, 0.3f, 0.7f}) {
        EXPECT_THAT(share_of_friction(friction), testing::AllOf(testing::Gt(0.95f), testing::Lt(1.2f))) << friction;
    }
}

TEST(TireFiles, a_road_without_friction_gives_no_force) {
    Rig rig(lossless(on_file_tires({})), road(0));
    rig.launch(10);
    rig.hold({.brake = 1, .steer = 1}, 2);
    EXPECT_TRUE(is_finite(rig.now()));
    EXPECT_NEAR(rig.now().speed, 10, 0.01f);
}

TEST(TireFiles, a_tyre_that_cannot_be_driven_on_is_refused_by_its_coefficient) {
    const TempFolder folder;
    Rig rig;
    for (const std::string change :
         {"PDX1 = 0", "PCX1 = 0", "PKX1 = 0", "PKX1 = -20", "LKX = 0", "PDY1 = 0", "PCY1 = 0", "PKY1 = 16", "PKY1 = 0",
          "LKY = -1", "PKY2 = -2", "PKY2 = 0", "PKY4 = -2"}) {
        const std::string name = change.substr(0, change.find(' '));
        const std::string file = tire_file(folder, change + ".tir", change);
        VehicleDesc desc;
        desc.axles[1].tires = TireDesc{.file = file};
        const Result<Entity> spawned = rig.world.spawn("Other", {.vehicle = Vehicle{.overrides = desc}});
        ASSERT_TRUE(refused(spawned, ErrorCode::tire_file, "axles[1].tires.file")) << change;
        EXPECT_THAT(spawned.error().message.substr(spawned.error().message.find("': ")), testing::HasSubstr(name));
        EXPECT_TRUE(refused(rig.world.tune(rig.car, desc), ErrorCode::tire_file, "cannot run on"));
        EXPECT_TRUE(evaluate_tire(file, {.fz = 4000, .alpha = 0.1f}));
    }
    VehicleDesc twice_turned;
    twice_turned.tires.file = tire_file(folder, "good.tir", "PKY1 = 16\nPKY2 = -2");
    EXPECT_TRUE(rig.world.tune(rig.car, twice_turned));
}

class PresetFriction : public testing::Test {
protected:
    VehicleDesc spawn(const std::string& overrides) {
        return run(
            R"("space3d.spawn", "params": {"name": "Car", "components": {"Vehicle": {"preset": "sport", "overrides": )" +
            overrides + "}}}");
    }
    VehicleDesc tune(const std::string& patch) {
        return run(R"("space3d.vehicle.tune", "params": {"entity": "Car", "patch": )" + patch + "}");
    }

    const std::string tires =
        R"("tires": {"file": ")" + source_path("samples/tires/touring.tir").generic_string() + "\"}";

private:
    VehicleDesc run(const std::string& command) {
        EXPECT_THAT(Controller(world_).run(R"({"command": )" + command + "}"),
                    testing::Not(testing::HasSubstr("error")));
        return *must(world_.components(world_.entities().at(0))).vehicle->overrides;
    }

    World world_ = must(World::create());
};

TEST_F(PresetFriction, goes_with_the_presets_own_curves) {
    EXPECT_EQ(spawn("{" + tires + "}").tire_friction, 1);
    EXPECT_EQ(tune(R"({"damper": 4000})").tire_friction, 1);
    const VehicleDesc plain = tune(R"({"tires": null})");
    EXPECT_EQ(plain.tire_friction, 1.45f);
    EXPECT_EQ(plain.axles[0].grip, 1);
    EXPECT_EQ(tune("{" + tires + "}").tire_friction, 1);
}

TEST_F(PresetFriction, gives_way_to_the_users_even_if_that_is_the_same) {
    EXPECT_EQ(spawn(R"({"tireFriction": 1.45, )" + tires + "}").tire_friction, 1.45f);
    EXPECT_EQ(tune(R"({"damper": 4000})").tire_friction, 1.45f);
    EXPECT_EQ(tune(R"({"tire_friction": null})").tire_friction, 1);
    EXPECT_EQ(tune(R"({"tire_friction": 1.2, "tires": null})").tire_friction, 1.2f);
    EXPECT_EQ(tune("{" + tires + "}").tire_friction, 1.2f);
}

TEST_F(PresetFriction, stays_on_the_axles_that_have_no_file) {
    for (const VehicleDesc& desc : {spawn(R"({"axles": [{"position": 1.3, )" + tires + R"(}, {"position": -1.3}]})"),
                                    tune(R"({"damper": 4000})")}) {
        EXPECT_EQ(desc.tire_friction * desc.axles[0].grip, 1);
        EXPECT_EQ(desc.tire_friction * desc.axles[1].grip, 1.45f);
    }
}

} // namespace
} // namespace crumple::test

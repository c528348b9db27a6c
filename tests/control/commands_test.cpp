#include "assets/image.hpp"
#include "control/command.hpp"
#include "control/driver.hpp"
#include "support/files.hpp"
#include "support/patterns.hpp"

#include <crumple/tire.hpp>

namespace crumple::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view the_car = R"({"entity": "Car"})";
constexpr std::string_view ball = R"({"name": "Ball", "components": {"Transform3D": {"position": [0, 10, 0]},
    "Body": {"shape": {"Sphere": {"radius": 0.5}}, "mass": 2}}})";

Json first_event(const Json& result, std::string_view kind) {
    for (const Json& event : at(result, "events").items) {
        if (text(event, "event") == kind) {
            return event;
        }
    }
    throw std::runtime_error("no such event in " + line(result));
}

TEST(Commands, a_reply_is_one_line_of_json) {
    World world = must(World::create());
    EXPECT_EQ(
        Controller(world).run(R"({"command": "space3d.step"} {"command": "space3d.step", "params": {"frames": 2}})"),
        "{\"ok\": true, \"result\": {\"frame\": 1}}\n{\"ok\": true, \"result\": {\"frame\": 3}}\n");
}

TEST(Commands, configure_keeps_the_settings_that_it_does_not_give) {
    Driver run;
    run("configure", R"({"tick_rate": 120})");
    run("configure", R"({"gravity": [0, -2, 0]})");
    run("spawn", ball);
    run("step", R"({"frames": 60})");
    EXPECT_NEAR(number(run("get", R"({"entity": "Ball"})"), "linear_velocity.1"), -2 * 0.5, 1e-4);
}

TEST(Commands, an_entity_is_named_by_name_or_id_until_it_is_gone) {
    Driver run;
    const std::string by_id = R"({"entity": )" + line(run("spawn", ball), "id") + "}";
    EXPECT_EQ(text(run("get", by_id), "entity"), "Ball");
    run("despawn", by_id);
    run("spawn", ball);
    EXPECT_TRUE(run.refuses("get", by_id, "E_UNKNOWN_ENTITY", "entity"));
    EXPECT_EQ(line(run("entities")), R"({"entities": ["Ball"]})");
}

TEST(Commands, get_fills_in_defaults_and_set_replaces_and_removes) {
    Driver run;
    run("spawn", ball);
    Json got = run("get", R"({"entity": "Ball"})");
    EXPECT_EQ(line(got, "position"), "[0, 10, 0]");
    EXPECT_EQ(number(got, "mass"), 2);
    EXPECT_EQ(number(got, "components.Body.friction"), 1);
    EXPECT_EQ(at(got, "components").items.size(), 2);

    run("set", R"({"entity": "Ball", "components": {"Body": {"density": 10}}})");
    EXPECT_NEAR(number(run("get", R"({"entity": "Ball"})"), "mass"), 10, 1e-3);
    run("set", R"({"entity": "Ball", "components": {"Body": null}})");
    EXPECT_EQ(at(run("get", R"({"entity": "Ball"})"), "components").find("Body"), nullptr);
}

TEST(Commands, an_impulse_adds_to_the_velocity_that_was_set) {
    Driver run;
    run("spawn", ball);
    run("set_velocity", R"({"entity": "Ball", "linear": [1, 0, 0], "angular": [0, 3, 0]})");
    run("apply_impulse", R"({"entity": "Ball", "impulse": [8, 0, 0]})");
    const Json got = run("get", R"({"entity": "Ball"})");
    EXPECT_NEAR(number(got, "linear_velocity.0"), 1 + 8.0 / 2, 1e-5);
    EXPECT_NEAR(number(got, "angular_velocity.1"), 3, 1e-5);
}

TEST(Commands, rays_and_contacts_name_their_entities) {
    Driver run;
    run.spawn_crash_scene();
    const Json hit = run("raycast", R"({"origin": [3, 1, 0], "direction": [0, 0, 2], "max_distance": 50})");
    EXPECT_EQ(text(hit, "entity"), "Wall");
    EXPECT_NEAR(number(hit, "distance"), 11.5, 1e-3);
    EXPECT_EQ(line(run("raycast", R"({"origin": [3, 1, 0], "direction": [0, 1, 0]})"), "hit"), "false");

    run("spawn", R"({"name": "Crate", "components": {"Transform3D": {"position": [9, 0.5, 0]}, "Body": {"mass": 6}}})");
    run("step", R"({"frames": 10})");
    const Json contact = at(run("contacts"), "contacts.0");
    EXPECT_THAT((std::array{text(contact, "a"), text(contact, "b")}), testing::UnorderedElementsAre("Floor", "Crate"));
    EXPECT_NEAR(number(contact, "impulse"), 6 * standard_gravity / 60, 0.02);
}

TEST(Commands, overrides_patch_the_preset_whatever_the_order_of_keys) {
    Driver run;
    run("spawn", R"({"name": "Car", "components": {"Vehicle": {"overrides": {"mass": 1111}, "preset": "Rally"}}})");
    VehicleDesc expected = vehicle_preset(VehiclePreset::rally);
    expected.mass = 1111;
    const Components spawned = must(run.world.components(must(run.world.find("Car"))));
    EXPECT_EQ(hash_of(*spawned.vehicle->overrides), hash_of(expected));
}

TEST(Commands, a_mesh_s_overrides_patch_the_deform_of_its_damage) {
    Driver run;
    const auto expect_deform = [&](const std::string& entity, double crinkle) {
        const Json deform = at(run("get", R"({"entity": ")" + entity + "\"}"), "components.DeformableMesh.overrides");
        EXPECT_EQ(number(deform, "max_deform"), 0.125) << entity;
        EXPECT_EQ(number(deform, "crinkle"), crinkle) << entity;
    };
    run("spawn", R"({"name": "Crate", "components": {"DeformableMesh": {"overrides": {"crinkle": 1}}, "Body": {},
        "MeshRenderer": {"model": "builtin:cube"}, "VehicleDamage": {"overrides": {"deform": {"max_deform": 0.125}}}}})");
    expect_deform("Crate", 1);
    run("set", R"({"entity": "Crate", "components": {"DeformableMesh": {"overrides": {"crinkle": 0}}}})");
    expect_deform("Crate", 0);
    run("spawn", R"({"name": "Lid", "components": {"DeformableMesh": {"overrides": {"crinkle": 2}},
        "MeshRenderer": {"model": "builtin:cube"}, "DetachablePart": {"vehicle": "Crate"}}})");
    expect_deform("Lid", 2);
}

TEST(Commands, controls_that_are_not_given_are_held) {
    Driver run;
    run.spawn_crash_scene();
    run("vehicle.input", R"({"entity": "Car", "throttle": 0.5, "analog": true})");
    run("vehicle.input", R"({"entity": "Car", "steer": -1})");
    run("step", R"({"frames": 90})");
    const Json telemetry = run("vehicle.telemetry", the_car);
    EXPECT_NEAR(number(telemetry, "throttle"), 0.5, 1e-3);
    EXPECT_NEAR(number(telemetry, "steer"), -1, 1e-3);
    EXPECT_GT(number(telemetry, "speed"), 1);
    EXPECT_EQ(number(telemetry, "frame"), 90);
    EXPECT_EQ(at(telemetry, "wheels").items.size(), 4);
    EXPECT_EQ(number(telemetry, "damage.body"), 1);
}

TEST(Commands, tuning_adds_up_in_the_component_and_null_goes_back_to_the_preset) {
    Driver run;
    run("spawn", R"({"name": "Car", "components": {"Vehicle": {"preset": "sport"}}})");
    run("vehicle.tune", R"({"entity": "Car", "patch": {"damper": 1234, "spring_stiffness": 20000}})");
    run("vehicle.tune", R"({"entity": "Car", "patch": {"spring_stiffness": null}})");
    const Json desc = at(run("get", the_car), "components.Vehicle.overrides");
    EXPECT_EQ(number(desc, "damper"), 1234);
    EXPECT_EQ(number(desc, "spring_stiffness"), vehicle_preset(VehiclePreset::sport).spring_stiffness);
    EXPECT_TRUE(
        run.refuses("vehicle.tune", R"({"entity": "Car", "patch": {"mass": 900}})", "E_FX_VEHICLE_DESC", "patch.mass"));
    EXPECT_EQ(run("vehicle.telemetry", the_car).find("damage"), nullptr);
}

TEST(Commands, events_are_kept_across_steps_and_given_once) {
    Driver run;
    run.spawn_crash_scene();
    run.crash();
    run("step");
    run("vehicle.repair", the_car);
    const Json events = run("events");
    const Json impact = first_event(events, "vehicle_impact");
    EXPECT_EQ(text(impact, "entity"), "Car");
    EXPECT_EQ(text(impact, "other"), "Wall");
    EXPECT_NEAR(number(impact, "point.2"), 11.5, 0.3);
    EXPECT_LT(number(impact, "body_health"), 1);
    EXPECT_GT(number(impact, "speed") * number(impact, "depth") * number(impact, "force"), 0);
    EXPECT_THAT(line(first_event(events, "part_detached")),
                HasSubstr(R"("entity": "Bumper", "part": "Bumper", "vehicle": "Car", "force": )"));
    EXPECT_EQ(line(first_event(events, "vehicle_repaired")),
              R"({"event": "vehicle_repaired", "frame": 91, "entity": "Car"})");
    EXPECT_EQ(line(run("events")), R"({"events": []})");
}

TEST(Commands, events_name_a_wheel_that_came_off_and_expired_within_one_command) {
    Driver run;
    run.spawn_crash_scene();
    run("set", R"({"entity": "Car", "components": {"VehicleDamage": {"overrides": {"debris_lifetime": 1}}}})");
    run("damage.hit", R"({"entity": "Car", "speed": 30, "point": [0.88, 0.5, -1.3], "direction": [-1, 0, 0]})");
    const std::string wheel = text(first_event(run("events"), "wheel_detached"), "entity");
    EXPECT_THAT(wheel, testing::StartsWith("Car.wheel"));
    run("step", R"({"frames": 180})");
    EXPECT_EQ(text(first_event(run("events"), "part_expired"), "entity"), wheel);
}

TEST(Commands, a_lost_wheel_has_its_cars_mask_and_is_no_part_of_a_saved_scene) {
    Driver run;
    run.spawn_crash_scene();
    run("set_layers", R"({"entity": "Car", "layer": 2, "collides_with": 1})");
    run("damage.hit", R"({"entity": "Car", "speed": 30, "point": [0.88, 0.5, -1.3], "direction": [-1, 0, 0]})");
    const std::string wheel = text(first_event(run("events"), "wheel_detached"), "entity");
    EXPECT_THAT(line(run("get", fmt::format(R"({{"entity": "{}"}})", wheel))),
                testing::HasSubstr(R"("collides_with": 1})"));
    const TempFolder folder;
    EXPECT_EQ(number(run("save", path_param(folder / "scene.json")), "entities"), 4);
    run("load", path_param(folder / "scene.json"));
    EXPECT_EQ(run.world.entities().size(), 4U);
}

TEST(Commands, a_hit_by_hand_dents_and_a_reset_can_repair) {
    Driver run;
    run.spawn_crash_scene();
    run("vehicle.damage", R"({"entity": "Car", "detach_part": "Bumper"})");
    run("damage.hit", R"({"entity": "Car", "speed": 9, "point": [0.8, 0.85, 0], "direction": [-1, 0, 0]})");
    const Json state = run("damage.state", the_car);
    EXPECT_NEAR(number(state, "deepest_dent"), (9 - 2) * 0.06, 1e-4);
    EXPECT_NEAR(number(state, "impacts.0.point.0"), 0.8, 1e-4);
    EXPECT_EQ(number(state, "parts_detached"), 1);

    run("vehicle.reset", R"({"entity": "Car", "position": [5, 1, 0], "yaw": 1, "repair": true})");
    EXPECT_EQ(line(run("get", the_car), "position"), "[5, 1, 0]");
    EXPECT_EQ(number(run("damage.state", the_car), "body"), 1);
}

TEST(Commands, a_snapshot_can_be_restored_again_and_again) {
    Driver run;
    run.spawn_crash_scene();
    const std::string before = text(run("snapshot", R"({"name": "start"})"), "hash");
    EXPECT_THAT(before, matches("[0-9a-f]{16}"));
    run.crash();
    const std::string after = text(run("hash"), "hash");
    EXPECT_NE(after, before);
    for (int i = 0; i < 2; ++i) {
        EXPECT_EQ(text(run("restore", R"({"name": "start"})"), "hash"), before);
        run.crash();
        EXPECT_EQ(text(run("hash"), "hash"), after);
    }
}

TEST(Commands, capture_writes_what_the_host_draws) {
    REQUIRE_IMAGES();
    const TempFolder folder;
    Driver run({.capture = [](World&, const CaptureOptions& options) -> Result<Image> {
        const auto shade = static_cast<std::uint8_t>(options.camera->position.x);
        return Image{options.width, options.height,
                     std::vector<std::uint8_t>(std::size_t{4} * options.width * options.height, shade)};
    }});
    run("capture", R"({"width": 3, "height": 2, "camera": {"position": [7, 1, 1]}, )" +
                       path_param(folder / "new/a.png").substr(1));
    EXPECT_EQ(must(assets::load_image(folder / "new/a.png")), (Image{3, 2, std::vector<std::uint8_t>(24, 7)}));
    EXPECT_EQ(number(run("capabilities"), "capture"), 1);
    EXPECT_EQ(Driver()("capabilities").find("capture"), nullptr);
    EXPECT_EQ(number(Driver()("capabilities"), "structures"), 1);
    EXPECT_TRUE(Driver().refuses("capture", path_param(folder / "b.png"), "E_UNSUPPORTED", "", "no renderer"));
}

TEST(Commands, model_info_measures_a_model) {
    const Json info = Driver()("model.info", R"({"path": "builtin:cube"})");
    EXPECT_EQ(line(info, "min"), "[-0.5, -0.5, -0.5]");
    EXPECT_GE(number(info, "triangles"), 12);
}

TEST(Commands, a_tyre_file_is_evaluated) {
    const std::filesystem::path file = source_path("samples/tires/touring.tir");
    const TireForces expected = must(evaluate_tire(file, {.fz = 4000, .kappa = 0.05f, .alpha = 0.02f}));
    Driver run;
    const Json forces =
        run("tire.evaluate", R"({"fz": 4000, "kappa": 0.05, "alpha": 0.02, "file": ")" + file.string() + "\"}");
    EXPECT_GT(expected.fx, 1000);
    EXPECT_FLOAT_EQ(number(forces, "fx"), expected.fx);
    EXPECT_FLOAT_EQ(number(forces, "fy"), expected.fy);
    EXPECT_TRUE(run.refuses("tire.evaluate", R"({"file": "none.tir", "fz": 4000})", "E_FILE", "file", "none.tir"));
}

TEST(Commands, every_command_and_component_has_a_schema) {
    Driver run;
    const Json listed = at(run("commands"), "commands");
    EXPECT_GT(listed.items.size(), 25);
    for (const Json& command : listed.items) {
        EXPECT_EQ(must(control::find_command(text(command, "name")))->help, text(command, "help"));
        EXPECT_EQ(text(command, "params.type"), "object");
        EXPECT_EQ(text(command, "result.type"), "object");
    }
    for (const Field& row : type_of<Components>().fields) {
        EXPECT_EQ(text(run("component_schema", R"({"name": ")" + std::string(row.name) + "\"}"), "title"), row.name);
    }
}

} // namespace
} // namespace crumple::test

#include "assets/baking.hpp"
#include "checks.hpp"
#include "garage.hpp"

namespace crumple::test {
namespace {

using testing::ElementsAre;

Model built_in_body(const std::string& name = "a") {
    const Model body = must(load_model("builtin:car_body"));
    return assets::merged(std::vector<assets::PlacedModel>{{name, &body}});
}

TEST(Chassis, every_blueprint_is_roadworthy_with_wheels_or_without) {
    const TempFolder folder;
    for (const Blueprint& car : blueprints()) {
        SCOPED_TRACE(car.name);
        for (const Surface& form : {all_of(whole(car)), body_of(car), body_of(car, Underside::flat),
                                    body_of(car, Underside::moulded_wheels)}) {
            expect_roadworthy(rig_saved(model_of(unnamed({form}), exports()[2].transform), folder).vehicle);
        }
    }
}

TEST(Chassis, a_plain_box_of_a_cars_size_is_roadworthy) {
    const TempFolder folder;
    expect_roadworthy(rig_saved(model_of(unnamed({block({}, {0.9f, 0.6f, 2.1f})})), folder).vehicle);
}

TEST(Chassis, it_is_roadworthy_at_any_mass_and_size) {
    const TempFolder folder;
    for (const rig::Options& options : {rig::Options{.mass = 100}, {.mass = 60'000}, {.length = 2}, {.length = 15}}) {
        SCOPED_TRACE(testing::Message() << options.mass.value_or(0) << " kg, " << options.length.value_or(0) << " m");
        const rig::Assembly car = rig_saved(built_in_body(), folder, options).vehicle;
        EXPECT_NEAR(mass_of(car), options.mass.value_or(mass_of(car)), 1e-5f * mass_of(car));
        expect_roadworthy(car);
    }
}

TEST(Chassis, the_wheels_share_the_weight_by_the_lever_rule_and_it_still_stands_level) {
    const TempFolder folder;
    const rig::Options options{.mass = 1000, .center_of_mass = Vec3{0, 0.5f, 0.5f}, .ride_frequency = 1.2f};
    const rig::Assembly car = rig_saved(model_of(whole(saloon())), folder, options).vehicle;
    expect_roadworthy(car);
    Track track;
    const Entity body = must(rig::spawn(track.world, "Car", car, {})).body;
    track.drive(body, {.brake = 1}, 3);
    const float load = 1000 * standard_gravity / 2 * (0.5f + 1.3f) / 2.65f;
    EXPECT_NEAR(track.telemetry(body).wheels[0].load, load, 0.01f * load);
    const float bounce = std::sqrt(*desc_of(car).axles[0].spring_stiffness * standard_gravity / load) / (2 * pi);
    EXPECT_NEAR(bounce, 1.2f, 0.01f);
}

TEST(Chassis, its_mass_and_inertia_are_those_of_a_real_car_of_its_size) {
    // Mid-size saloons weigh 1,100 to 1,700 kg, and their yaw inertia is near the mass times both axles' distances.
    const rig::Assembly car = must(rig::rig_model(model_of(whole(saloon())), "car.glb")).vehicle;
    EXPECT_NEAR(mass_of(car), 1400, 300);
    const Vec3 half = desc_of(car).chassis_half_extents;
    EXPECT_NEAR((square(half.x) + square(half.z)) / 3 / square(2.65f / 2), 1, 0.15f);
}

TEST(Chassis, every_blueprint_lands_from_a_kerb_like_the_sedan) {
    const TempFolder folder;
    for (const Blueprint& car : blueprints()) {
        SCOPED_TRACE(car.name);
        expect_to_land_like_the_sedan(rig_saved(model_of(whole(car)), folder).vehicle);
    }
}

TEST(Chassis, the_kind_of_vehicle_gives_its_linkages) {
    using enum SuspensionKind;
    const auto kinds = [](std::size_t blueprint, const rig::Options& options = {}) {
        const rig::Assembly car =
            must(rig::rig_model(model_of(whole(blueprints()[blueprint])), "car.glb", options)).vehicle;
        return std::array{desc_of(car).axles.front().suspension.kind, desc_of(car).axles.back().suspension.kind};
    };
    EXPECT_THAT(kinds(0), ElementsAre(strut, double_wishbone));
    EXPECT_THAT(kinds(1, {.drive = rig::Drive::front}), ElementsAre(strut, twist_beam));
    EXPECT_THAT(kinds(2), ElementsAre(double_wishbone, solid_axle));
    EXPECT_THAT(kinds(3), ElementsAre(solid_axle, solid_axle));
}

TEST(Chassis, twin_tyres_make_a_dual_axle_and_a_wide_tyre_does_not) {
    const TempFolder folder;
    const Blueprint lorry = blueprints()[3];
    const Surface tire = wheel(lorry.radius, 0.28f);
    const std::array forms{tire, wheel(lorry.radius, 0.59f),
                           shifted(tire, {0.155f, 0, 0}) + shifted(tire, {-0.155f, 0, 0})};
    Items items{{"", body_of(lorry)}};
    for (std::size_t i = 0; i < forms.size(); ++i) {
        for (const float side : {0.9f, -0.9f}) {
            items.push_back({"", shifted(forms[i], {side, lorry.radius, lorry.axles[i]})});
        }
    }
    const rig::Assembly truck = rig_saved(model_of(items), folder).vehicle;
    const std::vector<AxleDesc>& axles = desc_of(truck).axles;
    EXPECT_THAT((std::array{axles[0].dual, axles[1].dual, axles[2].dual}), ElementsAre(false, false, true));
    EXPECT_NEAR(*axles[2].wheel_width, 0.28f, 0.005f);
    EXPECT_NEAR(axles[2].track, 1.8f, 0.005f);
    expect_roadworthy(truck);
}

TEST(Parts, panels_come_off_and_the_hood_is_hinged_at_its_rear_edge) {
    const rig::Assembly car = must(rig::rig_model(built_in_body(), "car.glb", {.cut = false})).vehicle;
    ASSERT_THAT(part_names(car),
                ElementsAre("BumperFront", "BumperRear", "Hood", "BootLid", "DoorFrontLeft", "DoorFrontRight",
                            "DoorRearLeft", "DoorRearRight", "MirrorLeft", "MirrorRight"));
    const DetachablePart& hood = *car.parts[2].components.part;
    ASSERT_TRUE(hood.hinge);
    EXPECT_NEAR(hood.hinge->anchor.z, -hood.half_extents.z, 0.1f);
    EXPECT_TRUE(car.parts[0].components.part->hinge->either_end);
    std::vector<std::string> panels = part_names(car);
    panels.resize(8); // The mirrors' nodes are children of the doors'.
    EXPECT_THAT(car.body.mesh_renderer->hidden_nodes, testing::IsSupersetOf(panels));
}

TEST(Parts, a_door_takes_its_handle_along_and_a_name_alone_makes_no_part) {
    const Items panels{{"door_l", block({0.91f, 0.6f, 0.2f}, {0.02f, 0.35f, 0.5f})},
                       {"door_l_handle", block({0.94f, 0.8f, -0.1f}, {0.01f, 0.02f, 0.08f})},
                       {"Spoiler", block({0, 1.05f, -2.1f}, {0.7f, 0.05f, 0.12f})},
                       {"Mirror", block({0, 1.3f, 0.35f}, {0.1f, 0.03f, 0.02f})}};
    for (const Export& way : exports()) {
        const Model model = model_of(whole(saloon(), "Four-door with hood") + panels, way.transform);
        const rig::Assembly car = must(rig::rig_model(model, "car.glb", {.cut = false})).vehicle;
        ASSERT_THAT(part_names(car), ElementsAre("door_l", "Spoiler")) << way.name;
        EXPECT_THAT(car.parts[0].components.mesh_renderer->nodes, ElementsAre("door_l", "door_l_handle"));
        EXPECT_GT(car.parts[0].components.part->hinge->anchor.z, 0.45f);
    }
}

TEST(Assembly, a_part_that_is_refused_leaves_no_car_behind) {
    Track track;
    track.spawn({}, "Car.Hood");
    const std::vector<Entity> before = track.world.entities();
    EXPECT_TRUE(
        refused(rig::spawn(track.world, "Car", scenes::sedan_with_parts(), {}), ErrorCode::duplicate_name, "Car.Hood"));
    EXPECT_EQ(track.world.entities(), before);
}

} // namespace
} // namespace crumple::test

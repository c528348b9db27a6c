#include "assets/baking.hpp"
#include "rig/rig.hpp"
#include "support/files.hpp"
#include "support/track.hpp"

namespace crumple::test {
namespace {

using testing::ElementsAre;

// The built-in body's arches fit these wheels.
constexpr float radius = 0.32f, half_track = 0.78f, hub_height = -0.48f, half_wheelbase = 1.3f;

/// The built-in body on four wheels whose names say nothing.
Model car_model(float steer = 0, std::string_view body_name = "a") {
    const Model body = must(load_model("builtin:car_body"));
    Model wheel = must(load_model("builtin:wheel"));
    for (Node& node : wheel.nodes) {
        node.name.clear();
    }
    std::vector<assets::PlacedModel> pieces{{std::string(body_name), &body}};
    for (const float z : {half_wheelbase, -half_wheelbase}) {
        for (const float side : {1.0f, -1.0f}) {
            const Pose hub{{side * half_track, hub_height, z}, rotation_about({0, 1, 0}, z > 0 ? steer : 0)};
            pieces.push_back({"b", &wheel, to_affine(hub, {-side * radius, radius, radius})});
        }
    }
    return assets::merged(pieces);
}

Model moved(const Model& model, const Affine& transform) {
    return assets::merged(std::vector<assets::PlacedModel>{{"c", &model, transform}});
}

const VehicleDesc& desc_of(const rig::Assembly& car) { return *car.body.vehicle->overrides; }

std::vector<std::string> part_names(const rig::Assembly& car) {
    std::vector<std::string> names(car.parts.size());
    std::ranges::transform(car.parts, names.begin(), &rig::Part::name);
    return names;
}

void expect_axle(const AxleDesc& axle, float position, float track, float wheel_radius, float tolerance) {
    EXPECT_NEAR(axle.position, position, tolerance);
    EXPECT_NEAR(axle.track, track, 2 * tolerance);
    EXPECT_NEAR(*axle.wheel_radius, wheel_radius, tolerance);
}

void expect_sedan_axles(const rig::Assembly& car, float tolerance) {
    const std::vector<AxleDesc>& axles = desc_of(car).axles;
    ASSERT_EQ(axles.size(), 2U);
    expect_axle(axles[0], half_wheelbase, 2 * half_track, radius, tolerance);
    expect_axle(axles[1], -half_wheelbase, 2 * half_track, radius, tolerance);
}

/// It stands at its modelled height with equal loads, and drives off straight and unharmed.
void expect_roadworthy(const rig::Assembly& car) {
    Track track;
    const Entity body = must(rig::spawn(track.world, "Car", car, {{0, -car.ground, 0}})).body;
    track.drive(body, {.brake = 1}, 2);
    EXPECT_NEAR(track.state(body).position.y, -car.ground, 0.005f);
    EXPECT_NEAR(track.state(body).mass, mass_of(car), 1e-4f * mass_of(car));
    const float share = mass_of(car) * standard_gravity / 4;
    for (const WheelTelemetry& wheel : track.telemetry(body).wheels) {
        EXPECT_NEAR(wheel.load, share, 0.02f * share);
    }
    track.drive(body, {.throttle = 1}, 4);
    EXPECT_GT(track.telemetry(body).forward_speed, 10);
    EXPECT_LT(std::abs(track.state(body).position.x), 0.5f);
    track.drive(body, {.brake = 1}, 4);
    EXPECT_LT(track.telemetry(body).speed, 0.01f);
    EXPECT_EQ(track.damage(body).body, 1);
}

TEST(Rig, finds_wheels_by_their_shape_even_when_they_are_modelled_steered) {
    for (const float steer : {0.0f, 0.4f}) {
        const rig::Rig rig = must(rig::rig_car(car_model(steer), "car.glb"));
        EXPECT_FALSE(rig.wheels_guessed);
        expect_sedan_axles(rig.car, 0.01f);
        EXPECT_NEAR(*desc_of(rig.car).axles[0].wheel_width, 0.68f * radius, 0.01f);
        EXPECT_NEAR(rig.car.ground, hub_height - radius, 0.005f);
        EXPECT_EQ(rig.car.body.vehicle->wheel_meshes.size(), 4U);
    }
}

TEST(Rig, puts_wheels_in_the_arches_of_a_body_that_has_none) {
    const rig::Rig rig = must(rig::rig_car(must(load_model("builtin:car_body")), "builtin:car_body"));
    EXPECT_TRUE(rig.wheels_guessed);
    expect_sedan_axles(rig.car, 0.04f);
    expect_roadworthy(rig.car);
}

TEST(Rig, undoes_a_models_unit_facing_and_offset) {
    const Model model = car_model();
    for (const float scale : {1.0f, 100.0f, 1000.0f, 1 / 0.0254f}) {
        for (const float turns : {0.0f, 0.25f, 0.5f, 0.75f}) {
            SCOPED_TRACE(testing::Message() << "scale " << scale << ", turns " << turns);
            const Pose pose{Vec3{7, 3, -20} * scale, rotation_about({0, 1, 0}, 2 * pi * turns)};
            const rig::Assembly car = must(rig::rig_car(moved(model, to_affine(pose, splat(scale))), "car.glb")).car;
            expect_sedan_axles(car, 0.01f);
            const auto hood = std::ranges::find(car.parts, "Hood", &rig::Part::name);
            ASSERT_NE(hood, car.parts.end());
            EXPECT_GT(hood->components.transform->position.z, 1);
        }
    }
}

TEST(Rig, makes_parts_of_panels_and_hinges_the_hood_at_its_rear_edge) {
    const rig::Assembly car = must(rig::rig_car(car_model(), "car.glb")).car;
    ASSERT_THAT(part_names(car), ElementsAre("BumperFront", "BumperRear", "Hood", "MirrorLeft", "MirrorRight"));
    const DetachablePart& hood = *car.parts[2].components.part;
    ASSERT_TRUE(hood.hinge);
    EXPECT_NEAR(hood.hinge->anchor.z, -hood.half_extents.z, 0.1f);
    EXPECT_FALSE(car.parts[0].components.part->hinge);
    EXPECT_THAT(car.body.mesh_renderer->hidden_nodes, testing::IsSupersetOf(part_names(car)));
}

TEST(Rig, a_name_alone_makes_no_part) {
    EXPECT_EQ(part_names(must(rig::rig_car(car_model(0, "Four-door with hood"), "car.glb")).car),
              part_names(must(rig::rig_car(car_model(), "car.glb")).car));
}

TEST(Rig, the_car_stands_as_modelled_and_drives_at_any_mass) {
    const TempFolder folder;
    const Model model = car_model(0.4f);
    must(save_glb(model, folder / "car.glb"));
    const rig::Assembly car = must(rig::rig_car(model, folder / "car.glb")).car;
    for (const float mass : {100.0f, 1500.0f, 60'000.0f}) {
        SCOPED_TRACE(mass);
        const rig::Assembly changed = with_mass(car, mass);
        EXPECT_NEAR(mass_of(changed), mass, 1e-5f * mass);
        expect_roadworthy(changed);
    }
}

TEST(Rig, refuses_what_is_nothing_like_a_car) {
    const Model cube = must(load_model("builtin:cube"));
    for (const Model& model :
         {Model(), cube, moved(cube, to_affine({}, {2, 0, 4})), moved(cube, to_affine({}, {1, 1, 15}))}) {
        EXPECT_TRUE(refused(rig::rig_car(model, "thing.glb"), ErrorCode::model, "'thing.glb' has nothing like a car"));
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

rig::Rig rig_file(std::string_view name) {
    const std::string path = data_path("models") / name;
    return must(rig::rig_car(must(load_model(path)), path));
}

// The wheel centres come with the data, to the nearest centimetre.
TEST(RigRealData, the_concept_car_runs_on_its_own_wheels_with_its_hood_and_doors_as_parts) {
    REQUIRE_REAL_DATA();
    for (const char* name : {"car-concept-quantized.glb", "car-concept-meshopt.glb"}) {
        const rig::Rig rig = rig_file(name);
        EXPECT_FALSE(rig.wheels_guessed);
        ASSERT_EQ(desc_of(rig.car).axles.size(), 2U);
        expect_axle(desc_of(rig.car).axles[0], 1.49f, 2 * 0.98f, 0.38f, 0.01f);
        expect_axle(desc_of(rig.car).axles[1], -1.31f, 2 * 0.98f, 0.38f, 0.01f);
        EXPECT_THAT(part_names(rig.car), testing::Contains(testing::HasSubstr("Hood")).Times(1));
        EXPECT_THAT(part_names(rig.car), testing::Contains(testing::HasSubstr("Door")).Times(2));
        expect_roadworthy(rig.car);
    }
}

TEST(RigRealData, a_toy_truck_has_wheels_and_a_steering_wheel_is_not_one) {
    REQUIRE_REAL_DATA();
    const rig::Rig truck = rig_file("kenney-racing/vehicle-truck-red.glb");
    EXPECT_FALSE(truck.wheels_guessed);
    expect_roadworthy(truck.car);
    const rig::Rig muscle = rig_file("muscle-car-draco.glb");
    EXPECT_TRUE(muscle.wheels_guessed);
    expect_roadworthy(muscle.car);
}

TEST(RigRealData, a_race_track_and_a_lone_wheel_are_refused) {
    REQUIRE_REAL_DATA();
    for (const char* name :
         {"desert-track-draco.glb", "kenney-racing/track-corner.glb", "muscle-car-wheel-draco.glb"}) {
        const Model model = must(load_model(data_path("models") / name));
        EXPECT_TRUE(refused(rig::rig_car(model, name), ErrorCode::model, name));
    }
}

} // namespace
} // namespace crumple::test

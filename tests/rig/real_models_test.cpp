// The measurements come with the data, to the nearest centimetre.
#include "assets/baking.hpp"
#include "checks.hpp"
#include "garage.hpp"

namespace crumple::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

Result<rig::Rig> rig_file(std::string_view name, const rig::Options& options = {}) {
    const std::string path = to_utf8(data_path(name));
    return rig::rig_model(must(load_model(path)), path, options);
}

TEST(RigRealData, the_concept_car_runs_on_its_own_wheels_with_its_hood_and_doors_as_parts) {
    REQUIRE_REAL_DATA();
    const rig::Assembly car = must(rig_file("models/car-concept-quantized.glb")).vehicle;
    EXPECT_THAT(part_names(car), Contains(HasSubstr("Bumper")).Times(2));
    ASSERT_EQ(desc_of(car).axles.size(), 2U);
    EXPECT_NEAR(desc_of(car).axles[0].position, 1.49f, 0.01f);
    EXPECT_NEAR(desc_of(car).axles[1].position, -1.31f, 0.01f);
    for (const AxleDesc& axle : desc_of(car).axles) {
        EXPECT_NEAR(axle.track, 2 * 0.98f, 0.02f);
        EXPECT_NEAR(*axle.wheel_radius, 0.38f, 0.01f);
    }
    EXPECT_THAT(part_names(car), Contains(HasSubstr("Hood")).Times(1));
    EXPECT_THAT(part_names(car), Contains(AllOf(HasSubstr("Door"), Not(HasSubstr("Mirror")))).Times(2));
    EXPECT_THAT(part_names(car), Contains(HasSubstr("Mirror")).Times(2));
    expect_roadworthy(car);
}

TEST(RigRealData, cars_come_out_the_same_from_every_export_and_without_their_names) {
    REQUIRE_REAL_DATA();
    for (const char* name : {"models/car-concept-meshopt.glb", "models/muscle-car-draco.glb"}) {
        Model model = must(load_model(data_path(name)));
        const rig::Assembly original = must(rig::rig_model(model, "a.glb")).vehicle;
        const auto overhang = [](const rig::Assembly& car) {
            return (car.bounds.max.z - desc_of(car).axles[0].position) / (car.bounds.max.z - car.bounds.min.z);
        };
        std::ranges::for_each(model.nodes, [](Node& node) { node.name.clear(); });
        std::ranges::for_each(model.materials, [](Material& material) { material.name.clear(); });
        for (const Export& way : exports()) {
            const Model moved = assets::merged(std::vector<assets::PlacedModel>{{"", &model, way.transform}});
            EXPECT_NEAR(overhang(must(rig::rig_model(moved, "a.glb")).vehicle), overhang(original), 0.01f)
                << name << ", " << way.name;
        }
    }
}

TEST(RigRealData, a_toy_truck_has_wheels_and_the_muscle_car_gets_those_of_its_second_file) {
    REQUIRE_REAL_DATA();
    const rig::Rig truck = must(rig_file("models/kenney-racing/vehicle-truck-red.glb"));
    EXPECT_EQ(finding(truck, "Wheels").text, "4 of its own");
    expect_roadworthy(truck.vehicle);
    const rig::Rig muscle = must(rig_file("models/muscle-car-draco.glb"));
    EXPECT_THAT(finding(muscle, "Wheels").text, HasSubstr("muscle-car-wheel-draco.glb"));
    EXPECT_THAT(finding(muscle, "Forward").text, testing::StartsWith("+z"));
    // The file has the rim on its +X side, which is outwards on the left.
    EXPECT_TRUE(
        near(muscle.vehicle.body.vehicle->wheel_meshes.at(0).placement.rotation * Vec3{1, 0, 0}, {1, 0, 0}, 0.01f));
    expect_roadworthy(muscle.vehicle);
}

TEST(RigRealData, a_pack_of_vehicles_at_the_origin_needs_a_name) {
    REQUIRE_REAL_DATA();
    EXPECT_TRUE(refused(rig_file("models/truck-town-vehicles.glb"), ErrorCode::missing_field, "holds 4 vehicles"));
    for (const char* number : {"1", "2", "3", "4"}) {
        SCOPED_TRACE(number);
        const rig::Rig rig = must(rig_file("models/truck-town-vehicles.glb", {.vehicle{number}}));
        ASSERT_EQ(finding(rig, "Wheels").text, "'Wheel' in every place");
        expect_roadworthy(rig.vehicle);
    }
}

TEST(RigRealData, every_car_lands_from_a_kerb_like_the_sedan) {
    REQUIRE_REAL_DATA();
    for (const char* name : {"models/muscle-car-draco.glb", "models/car-concept-quantized.glb",
                             "models/kenney-racing/vehicle-truck-red.glb"}) {
        SCOPED_TRACE(name);
        expect_to_land_like_the_sedan(must(rig_file(name)).vehicle);
    }
    for (const char* number : {"1", "2", "3", "4"}) {
        SCOPED_TRACE(number);
        expect_to_land_like_the_sedan(must(rig_file("models/truck-town-vehicles.glb", {.vehicle{number}})).vehicle);
    }
}

TEST(RigRealData, a_toy_motorcycle_is_one_in_every_export_and_without_its_names) {
    REQUIRE_REAL_DATA();
    const TempFolder folder;
    Model model = must(load_model(data_path("models/kenney-racing/vehicle-motorcycle.glb")));
    std::ranges::for_each(model.nodes, [](Node& node) { node.name.clear(); });
    for (const Export& way : exports()) {
        SCOPED_TRACE(way.name);
        const rig::Rig rig =
            rig_saved(assets::merged(std::vector<assets::PlacedModel>{{"", &model, way.transform}}), folder);
        ASSERT_EQ(rig.craft, rig::Craft::motorcycle);
        // In the file, the hubs are 1.514 apart and the radius is 0.3.
        const std::vector<AxleDesc>& axles = desc_of(rig.vehicle).axles;
        const float scale = (axles[0].position - axles[1].position) / 1.514f;
        EXPECT_NEAR(scale, 1, way.has_unit ? 0.01f : 0.2f);
        EXPECT_NEAR(*axles[0].wheel_radius / scale, 0.3f, 0.01f);
        const Vec3 top = std::ranges::max(rig.bodywork.vertices, {}, &Vec3::y);
        EXPECT_GT(top.z, center(rig.vehicle.bounds).z) << "the handlebars are in front";
        EXPECT_NEAR(mass_of(rig.vehicle), 275, 75);
        expect_rideable(rig.vehicle);
    }
}

TEST(RigRealData, an_open_boat_and_a_destroyer_are_seaworthy) {
    REQUIRE_REAL_DATA();
    const rig::Rig boat = must(rig_file("models/kenney-boat-draco.gltf"));
    EXPECT_THAT(finding(boat, "Forward").text, testing::StartsWith("-z"));
    expect_seaworthy(boat.vehicle);
    // Its draught is 6.15 m above the baseline, and its sonar dome reaches 3 m below that.
    const rig::Rig ship = must(rig_file("ships/dtmb5415.obj", {.draft = 9.15f}));
    EXPECT_THAT(finding(ship, "Forward").text, testing::StartsWith("+x"));
    EXPECT_NEAR(mass_of(ship.vehicle), 8424e3f, 0.02f * 8424e3f);
    expect_seaworthy(ship.vehicle);
}

TEST(RigRealData, race_tracks_a_lone_wheel_and_test_shapes_are_refused) {
    REQUIRE_REAL_DATA();
    for (const char* name :
         {"models/desert-track-draco.glb", "models/kenney-racing/track-corner.glb", "models/muscle-car-wheel-draco.glb",
          "gltf-edge/RiggedSimple.glb", "gltf-edge/MeshPrimitiveModes.gltf", "gltf-edge/BoxInterleaved.glb"}) {
        EXPECT_TRUE(refused(rig_file(name), ErrorCode::model, "nothing like a car")) << name;
    }
}

} // namespace
} // namespace crumple::test

#include "control/codec.hpp"
#include "control/driver.hpp"
#include "world/fields.hpp"

namespace crumple::test {
namespace {

using control::encoded;
using control::Unset;

template <class T> Result<T> patch(const std::string& json, const T& object = {}, const T& defaults = {}) {
    return control::patched({}, must(parse_json(json)), object, defaults);
}

TEST(Codec, a_patch_changes_only_what_it_gives) {
    VehicleDesc car;
    car.mass = 900;
    car.tires.lateral.b = 20;
    car = must(patch(R"({"tires": {"lateral": {"d": 1.1}}})", car));
    EXPECT_EQ(car.mass, 900);
    EXPECT_EQ(car.tires.lateral.b, 20);
    EXPECT_EQ(car.tires.lateral.d, 1.1f);
}

TEST(Codec, null_goes_back_to_the_default_of_that_place) {
    VehicleDesc defaults;
    defaults.mass = 1500;
    defaults.tires.lateral.b = 17;
    defaults.center_of_mass = Vec3{0, 1, 0};
    VehicleDesc car = defaults;
    car.mass = 900;
    car.tires.lateral.b = 20;
    car.axles.clear();
    car = must(
        patch(R"({"mass": null, "tires": {"lateral": null}, "axles": null, "center_of_mass": null})", car, defaults));
    EXPECT_EQ(car.mass, 1500);
    EXPECT_EQ(car.tires.lateral.b, 17);
    EXPECT_EQ(car.axles.size(), 2);
    EXPECT_FALSE(car.center_of_mass);
}

TEST(Codec, a_list_is_replaced_and_an_optional_record_is_patched) {
    const VehicleDesc car = must(patch<VehicleDesc>(R"({"axles": [{"position": 2}]})"));
    ASSERT_EQ(car.axles.size(), 1);
    EXPECT_EQ(car.axles[0].steer, 0);

    AxleDesc axle;
    axle.differential = {.preload = 5};
    VehicleDesc owner;
    owner.axles = {axle};
    const Vehicle tuned = must(patch(R"({"overrides": {"mass": 800}})", Vehicle{.overrides = owner}));
    EXPECT_EQ(tuned.overrides->mass, 800);
    EXPECT_EQ(tuned.overrides->axles.at(0).differential->preload, 5);
}

TEST(Codec, keys_and_names_are_read_in_any_case_and_numbers_in_quotes) {
    const Body body = must(patch<Body>(R"({"KIND": "fixed", "surface": "Grass", "centerOfMass": ["1", " +2.5", 3e0],
        "layer": "7", "collides_with": 3.0, "sensor": "true", "shape": {"sphere": {"Radius": 2}}})"));
    EXPECT_EQ(body.kind, BodyKind::fixed);
    EXPECT_EQ(body.surface, Surface::grass);
    EXPECT_EQ(body.center_of_mass, (Vec3{1, 2.5f, 3}));
    EXPECT_EQ(body.layer, 7);
    EXPECT_EQ(body.collides_with, 3);
    EXPECT_TRUE(body.sensor);
    EXPECT_EQ(std::get<SphereShape>(body.shape).radius, 2);
}

TEST(Codec, true_is_a_full_pedal_but_no_mass) {
    const VehicleInput input = must(patch(R"({"throttle": true, "brake": false})", VehicleInput{.brake = 1}));
    EXPECT_EQ(input.throttle, 1);
    EXPECT_EQ(input.brake, 0);
    EXPECT_TRUE(refused(patch<Body>(R"({"mass": true})"), ErrorCode::type, "mass: must be a number, not true"));
}

TEST(Codec, a_colour_of_three_numbers_is_opaque_and_other_vectors_are_whole) {
    EXPECT_EQ(must(patch<Vehicle>(R"({"color": [0.5, 0, 0]})")).color, (Color{0.5f, 0, 0, 1}));
    EXPECT_TRUE(refused(patch<Transform3D>(R"({"rotation": [0, 1, 0]})"), ErrorCode::type,
                        "rotation: must be a list of 4 numbers, not a list of 3"));
}

TEST(Codec, flattened_and_shorthand_rows_mean_the_same_as_the_long_form) {
    const auto long_form = must(patch<VehicleDesc>(
        R"({"engine": {"peak_torque": 400, "idle_rpm": 900}, "differential": {"kind": "locked", "preload": 9}})"));
    const auto short_form = must(patch<VehicleDesc>(
        R"({"peakTorque": 400, "engine": {"idle_rpm": 900}, "differential": "locked", "preload": 9})"));
    EXPECT_EQ(short_form.engine.peak_torque, 400);
    EXPECT_EQ(hash_of(short_form), hash_of(long_form));
}

TEST(Codec, an_inertia_of_one_number_is_the_flywheels_and_of_three_the_vehicles) {
    const auto one = must(patch<VehicleDesc>(R"({"inertia": 0.5})"));
    EXPECT_EQ(one.engine.inertia, 0.5f);
    EXPECT_FALSE(one.inertia);
    const auto three = must(patch<VehicleDesc>(R"({"inertia": [2000, 2200, 500]})"));
    EXPECT_EQ(three.engine.inertia, EngineDesc{}.inertia);
    EXPECT_EQ(three.inertia, (Vec3{2000, 2200, 500}));
    EXPECT_TRUE(refused(patch<Body>(R"({"inertia": 0.5})"), ErrorCode::type, "must be a list of 3 numbers"));
}

TEST(Codec, one_field_in_two_spellings_is_refused) {
    EXPECT_TRUE(refused(patch<VehicleDesc>(R"({"com_drop": 1, "comDrop": 2})"), ErrorCode::duplicate_name,
                        "comDrop: is given twice, also as 'com_drop'"));
    EXPECT_TRUE(refused(patch<VehicleDesc>(R"({"idle_rpm": 700, "engine": {"idle_rpm": 900}})"),
                        ErrorCode::duplicate_name, "also as 'engine.idle_rpm'"));
}

TEST(Codec, an_error_has_the_whole_path) {
    const auto shape = [](const std::string& json) {
        return patch<Body>(R"({"shape": {"Compound": {"children": [{"shape": {"Box": {}}}, )" + json + "]}}}");
    };
    EXPECT_TRUE(refused(shape(R"({"shape": {"Sphere": {"raduis": 1}}})"), ErrorCode::unknown_field,
                        "shape.Compound.children[1].shape.Sphere.raduis: there is no field \"raduis\"; did you mean "
                        "'radius'?"));
    EXPECT_TRUE(refused(shape(R"({"shape": {"Spere": {}}})"), ErrorCode::unknown_field, "did you mean 'Sphere'?"));
    EXPECT_TRUE(refused(shape("{}"), ErrorCode::missing_field, "shape.Compound.children[1].shape: is missing"));
    EXPECT_TRUE(refused(shape("null"), ErrorCode::type, "children[1]: must be an object"));
    EXPECT_TRUE(refused(shape(R"({"shape": {"Box": {}, "Sphere": {}}})"), ErrorCode::type, "with one key"));
}

TEST(Codec, a_number_has_to_fit_its_type) {
    for (const std::string value : {"1e39", "-1e300", "\"1e999\"", "\"NaN\"", "\"-inf\""}) {
        EXPECT_TRUE(refused(patch<Body>("{\"mass\": " + value + "}"), ErrorCode::range, "finite")) << value;
    }
    for (const std::string value : {"\"\"", "\"1,5\"", "\"12 kg\"", "\"0x10\"", "[1]"}) {
        EXPECT_TRUE(refused(patch<Body>("{\"mass\": " + value + "}"), ErrorCode::type, "must be a number")) << value;
    }
    EXPECT_EQ(must(patch<Body>(R"({"friction": 1e-60})")).friction, 0);
    EXPECT_TRUE(refused(patch<Body>(R"({"collides_with": 4294967296})"), ErrorCode::range, "to 4294967295"));
    EXPECT_TRUE(refused(patch<Body>(R"({"layer": -1})"), ErrorCode::range, "from 0 to 31"));
    EXPECT_TRUE(refused(patch<Body>(R"({"layer": 1.5})"), ErrorCode::type, "a whole number"));
}

TEST(Codec, every_preset_reads_back_the_same_onto_any_other) {
    const std::size_t presets = type_of<VehiclePreset>().names.size();
    for (std::size_t i = 0; i < presets; ++i) {
        const VehicleDesc written = vehicle_preset(static_cast<VehiclePreset>(i));
        const VehicleDesc other = vehicle_preset(static_cast<VehiclePreset>((i + 1) % presets));
        EXPECT_EQ(hash_of(must(patch(to_page(encoded({}, written, Unset::null)), other, other))), hash_of(written))
            << i;
    }
}

TEST(Codec, writing_gives_the_plain_spellings) {
    const Body body{.kind = BodyKind::fixed, .shape = SphereShape{0.1f}};
    EXPECT_THAT(to_line(encoded({}, body)),
                testing::StartsWith(R"({"kind": "Fixed", "shape": {"Sphere": {"radius": 0.1}}, "density": 1000, "fr)"));
    EXPECT_EQ(line(encoded({}, body, Unset::null), "mass"), "null");
}

} // namespace
} // namespace crumple::test

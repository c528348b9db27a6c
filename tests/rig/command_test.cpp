#include "apps/program.hpp"
#include "assets/image.hpp"
#include "checks.hpp"
#include "control/scene.hpp"
#include "cycle_shop.hpp"
#include "io/file.hpp"
#include "support/patterns.hpp"

namespace crumple::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using Arguments = std::vector<std::string>;

float number(const Json& json, std::string_view key) { return std::stof(json.find(key)->text); }

Vec3 triple(const Json& json) {
    return {std::stof(json.items[0].text), std::stof(json.items[1].text), std::stof(json.items[2].text)};
}

class RigCommand : public testing::Test {
protected:
    void save(const Items& items, const Affine& transform = {}) {
        must(save_glb(model_of(items, transform), folder / "car.glb"));
    }

    Finished run(Arguments arguments) const { return run_process(program(std::move(arguments), folder.path())); }

    Json rig(Arguments arguments = {}) const {
        arguments.insert(arguments.begin(), {"rig", "car.glb", "--json", "--no-pictures"});
        const Finished finished = run(std::move(arguments));
        if (finished.status != 0) {
            throw std::runtime_error(finished.err);
        }
        return must(parse_json(finished.out));
    }

    World load(std::string_view scene = "car.scene.json") const {
        World world = must(World::create());
        must(control::load_scene(world, must(read_json_file(folder / scene)), (folder / scene).parent_path()));
        return world;
    }

    VehicleDesc saved_car() const {
        const World world = load();
        return *must(world.components(must(world.find("Car")))).vehicle->overrides;
    }

    /// A box of a car's size, as `car.gltf`, with more members for its root object.
    void write_gltf(std::string_view more) {
        const Surface box = block({}, {0.9f, 0.6f, 2.1f});
        folder.write("car.bin", {reinterpret_cast<const char*>(box.data()), box.size() * sizeof(Vec3)});
        folder.write("car.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 72},
                          {"bufferView": 0, "componentType": 5126, "type": "VEC2", "count": 72}],
            "bufferViews": [{"buffer": 0, "byteLength": 864}], "buffers": [{"uri": "car.bin", "byteLength": 864}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"source": 0}], "images": [{"uri": "paint.png"}])" +
                                     std::string(more) + "}");
    }

    TempFolder folder;
};

const Item left_door{"Door", block({0.91f, 0.6f, 0.2f}, {0.02f, 0.35f, 0.5f})};

TEST_F(RigCommand, json_gives_the_wheels_in_the_cars_frame) {
    save(whole(saloon()) + Items{left_door}, exports()[2].transform);
    const Json report = rig();
    const std::vector<Json>& wheels = report.find("wheels")->items;
    ASSERT_EQ(wheels.size(), 4U);
    EXPECT_TRUE(near(triple(*wheels[0].find("center")), {0.78f, 0.32f, 1.35f}, 0.002f));
    EXPECT_TRUE(near(triple(*wheels[3].find("center")), {-0.78f, 0.32f, -1.3f}, 0.002f));
    EXPECT_NEAR(number(wheels[0], "radius"), 0.32f, 0.002f);
    EXPECT_NEAR(number(report, "wheelbase"), 2.65f, 0.002f);
    EXPECT_EQ(to_line(*report.find("parts")), R"(["Door", "Hood", "BootLid", "BumperFront", "BumperRear"])");
    const World world = load();
    EXPECT_NEAR(must(world.state(must(world.find("Car")))).mass, number(report, "mass"), 0.5f);
}

TEST_F(RigCommand, it_says_what_it_guessed_and_marks_the_wheels_and_the_collider_in_a_picture) {
    REQUIRE_RENDERER();
    save(whole(saloon()), exports()[1].transform);
    const Finished finished = run({"rig", "car.glb"});
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.out, AllOf(contains_match("Forward +guessed +-z.*--forward"), HasSubstr("centimetres"),
                                    contains_match("Wheels +found +4 of its own"), HasSubstr("car.rig.png")));
    const Image picture = must(assets::load_image(folder / "car.rig.png"));
    int green = 0;
    int blue = 0;
    for (std::size_t i = 0; i < picture.pixels.size(); i += 4) {
        green += picture.pixels[i] < 70 && picture.pixels[i + 1] > 240 ? 1 : 0;
        blue += picture.pixels[i] < 90 && picture.pixels[i + 2] > 220 ? 1 : 0;
    }
    EXPECT_GT(green, 1000);
    EXPECT_GT(blue, 1000);
}

TEST_F(RigCommand, the_scene_can_be_moved_with_its_model_and_its_car_stands_and_drives) {
    for (const Items& items : {whole(saloon()) + Items{left_door}, unnamed({all_of(whole(blueprints()[3]))})}) {
        save(items, exports()[3].transform);
        rig({"--out", "scenes/mine.json"});
        fs::remove_all(folder / "moved");
        fs::create_directory(folder / "moved");
        fs::rename(folder / "car.glb", folder / "moved/car.glb");
        fs::rename(folder / "scenes", folder / "moved/scenes");
        World world = load("moved/scenes/mine.json");
        const Entity car = must(world.find("Car"));
        EXPECT_TRUE(must(world.components(car)).soft_body);
        const Vec3 start = must(world.state(car)).position;
        must(world.step(120));
        EXPECT_TRUE(near(must(world.state(car)).position, start, 0.005f));
        must(world.set_input(car, {.throttle = 1}));
        must(world.step(240));
        EXPECT_GT(must(world.state(car)).position.z, 8);
    }
}

TEST_F(RigCommand, each_flag_overrules_its_guess) {
    save(whole(saloon()) + Items{left_door, {"Box", block({0, 1.6f, -0.3f}, {0.4f, 0.15f, 0.6f})}});
    const auto first_hub = [&](Arguments flags) {
        return triple(*rig(std::move(flags)).find("wheels")->items[0].find("center"));
    };
    EXPECT_TRUE(near(first_hub({"--forward", "-z"}), {0.78f, 0.32f, 1.3f}, 0.002f));
    EXPECT_TRUE(near(first_hub({"--scale", "2"}), {1.56f, 0.64f, 2.7f}, 0.002f));
    EXPECT_TRUE(near(first_hub({"--length", "8.9"}), {1.56f, 0.64f, 2.7f}, 0.002f));
    EXPECT_TRUE(near(first_hub({"--axles", "-1,1.5", "--track", "2", "--wheel-radius", "0.4", "--clearance", "0.5"}),
                     {1, 0.1f, 1.5f}, 0.002f));
    const Json first = rig().find("findings")->items.at(0);
    EXPECT_THAT(first.find("topic")->text, matches("[a-z_]+"));
    EXPECT_THAT(first.find("flags")->items.at(0).text, matches("--[a-z-]+"));
    EXPECT_NEAR(triple(*rig({"--ignore", "Box"}).find("bounds_max")).y, 1.44f, 0.002f);
    EXPECT_NEAR(triple(*rig({"--up", "x", "--as", "car"}).find("bounds_max")).x, 1.75f / 2, 0.002f);
    EXPECT_EQ(to_line(*rig({"--parts", "Box=spoiler"}).find("parts")), R"(["Box"])");
    EXPECT_EQ(to_line(*rig({"--cut", "no"}).find("parts")), R"(["Door"])");
    EXPECT_EQ(to_line(*rig({"--parts", "none"}).find("parts")), "[]");
    EXPECT_EQ(rig({"--as", "boat"}).find("kind")->text, "boat");
    EXPECT_EQ(
        number(rig({"--mass", "2100", "--drive", "all", "--preset", "electric", "--inertia", "900,1000,400"}), "mass"),
        2100);
    const VehicleDesc car = saved_car();
    EXPECT_TRUE(car.axles[0].driven && car.axles[1].driven);
    EXPECT_EQ(car.inertia, (Vec3{900, 1000, 400}));
    EXPECT_EQ(car.engine.kind, EngineKind::electric);
    rig({"--suspension", "solid_axle,twist_beam", "--dual", "yes"});
    EXPECT_EQ(saved_car().axles[0].suspension.kind, SuspensionKind::solid_axle);
    EXPECT_EQ(saved_car().axles[1].suspension.kind, SuspensionKind::twist_beam);
    EXPECT_TRUE(saved_car().axles[1].dual);
}

TEST_F(RigCommand, the_scene_of_a_cycle_drives_off_and_the_bare_model_crashes) {
    for (const rig::Craft craft : {rig::Craft::motorcycle, rig::Craft::bicycle, rig::Craft::three_wheeler}) {
        save(whole(parts_of(random_cycle(craft, 2))));
        const Json report = rig();
        EXPECT_EQ(report.find("kind")->text, name_of(craft));
        EXPECT_EQ(std::ssize(report.find("wheels")->items), wheel_count(craft));
        World world = load();
        const Entity cycle = must(world.find("Car"));
        must(world.set_input(cycle, {.throttle = 1}));
        must(world.step(240));
        EXPECT_GT(must(world.state(cycle)).position.z, 8);
        const Finished crash = run({"crash", "car.glb", "--no-pictures", "--json", "--out", "out"});
        ASSERT_EQ(crash.status, 0) << crash.err;
        EXPECT_GT(number(must(parse_json(crash.out)), "vertices_moved"), 10);
    }
}

TEST_F(RigCommand, a_wrong_flag_is_named_and_nothing_is_written) {
    save(whole(saloon(), "Body"));
    const std::vector<std::pair<Arguments, std::string>> calls{
        {{"--forward", "north"}, "an axis such as -z"},
        {{"--scale", "0"}, "--scale"},
        {{"--axles", "1"}, "--axles"},
        {{"--suspension", "strut,leaf"}, "solid_axle"},
        {{"--up", "z", "--forward", "z"}, "right angles"},
        {{"--vehicle", "Bodi"}, "Body"},
        {{"--wheels", "Body"}, "not round"},
        {{"--center-of-mass", "0,0.5,2"}, "no weight on the axle"},
        {{"--out", "car.glb"}, "is the model itself"}};
    for (auto [arguments, cause] : calls) {
        arguments.insert(arguments.begin(), {"rig", "car.glb"});
        const Finished finished = run(arguments);
        EXPECT_GT(finished.status, 0) << cause;
        EXPECT_THAT(finished.err, HasSubstr(cause));
    }
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST_F(RigCommand, a_bad_file_gets_its_cause_and_its_remedy) {
    const auto expect_refusal = [&](const char* file, std::string_view cause, std::string_view remedy) {
        for (const Arguments& call : {Arguments{"rig", file}, Arguments{"crash", file, "--out", "out"}}) {
            const Finished finished = run(call);
            EXPECT_EQ(finished.status, 1);
            EXPECT_THAT(finished.err, AllOf(HasSubstr(file), HasSubstr(cause), HasSubstr(remedy)));
        }
    };
    folder.write("notes.glb", "Buy milk");
    expect_refusal("notes.glb", "not a glTF or GLB file", "export it again");
    folder.write("car.scene.json", R"({"format": "crumple.scene", "version": 1})");
    expect_refusal("car.scene.json", "is a scene", "give the model");
    write_gltf(R"(, "extensionsRequired": ["ACME_paint"])");
    expect_refusal("car.gltf", "ACME_paint", "export the model without it");
    write_gltf("");
    fs::remove(folder / "car.bin");
    expect_refusal("car.gltf", "car.bin", "copy it there");
    save(unnamed({block({}, {1, 1, 1})}));
    expect_refusal("car.glb", "nothing like a car", "--as car");
}

TEST_F(RigCommand, a_missing_texture_does_not_stop_a_crash) {
    write_gltf("");
    const Finished finished = run({"crash", "car.gltf", "--no-pictures", "--out", "out"});
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.err, AllOf(HasSubstr("warning"), HasSubstr("paint.png")));
    EXPECT_TRUE(fs::exists(folder / "out/wreck.glb"));
}

TEST_F(RigCommand, crash_takes_the_same_flags_and_repeats_for_a_model_that_has_to_be_cut_up) {
    save({{"Mine", all_of(whole(saloon()))}, {"Theirs", shifted(all_of(whole(saloon())), {3, 0, 0})}});
    const Arguments call{"crash", "car.glb", "--vehicle", "Theirs", "--no-pictures", "--json", "--out", "out"};
    const Finished finished = run(call);
    ASSERT_EQ(finished.status, 0) << finished.err;
    const Json report = must(parse_json(finished.out));
    EXPECT_NEAR(number(report, "mass"), number(rig({"--vehicle", "Theirs"}), "mass"), 0.5f);
    EXPECT_GT(number(report, "vertices_moved"), 100);
    EXPECT_EQ(run(call).out, finished.out);
}

TEST_F(RigCommand, decomposition_keeps_a_pickups_bed_open) {
    if (!fs::exists(fs::path(CRUMPLE_PROGRAM).replace_filename("crumple-decompose"))) {
        GTEST_SKIP() << "CRUMPLE_BUILD_DECOMPOSER is off";
    }
    const Blueprint pickup = blueprints()[2];
    save(unnamed({body_of(pickup, Underside::flat)}) + unnamed(wheels_of(pickup)));
    const auto bed_height = [&](Arguments flags) {
        rig(std::move(flags));
        return must(load().raycast({{0, 5, -1.2f}, {0, -1, 0}, 10})).point.y;
    };
    EXPECT_GT(bed_height({}), 1.6f);
    EXPECT_NEAR(bed_height({"--decompose", "--pieces", "4"}), 1.25f, 0.12f);
}

} // namespace
} // namespace crumple::test

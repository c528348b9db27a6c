#include "assets/baking.hpp"
#include "io/file.hpp"
#include "play/player.hpp"
#include "world/fields.hpp"

namespace crumple::test {
namespace {

using namespace play;
using testing::HasSubstr;
using testing::Optional;

using Change = std::function<void(VehicleDesc&)>;

Status tune(const Player& player, const Change& change) {
    Components wanted = player->tuning().current(player->world(), player->player());
    change(*wanted.vehicle->overrides);
    return player->tune(wanted);
}

VehicleDesc description(const Player& player) {
    return *must(player->world().components(player->player())).vehicle->overrides;
}

std::string scene_with(const std::string& vehicle) {
    return "// My car\r\n{\"Car\": {\"tags\": [\"mine\"], \"components\": {\r\n  \"Vehicle\": " + vehicle +
           ", /* and no more */\r\n}}}\r\n";
}

/// The file after tuning and saving, which has to load as the car that was tuned.
std::string saved_after(const std::string& text, const Change& change) {
    const TempFolder folder;
    const Options options{.file = folder.write("car.scene.json", text).string()};
    Player player(options);
    must(tune(player, change));
    EXPECT_FALSE(player->tuning().is_saved());
    player->save();
    EXPECT_EQ(player.told("error"), std::nullopt);
    EXPECT_TRUE(player->tuning().is_saved());
    EXPECT_EQ(hash_of(description(Player(options))), hash_of(description(player)));
    return must(read_file(options.file));
}

void soften(VehicleDesc& desc) { desc.damper = 1234; }

TEST(PlayTuning, saving_changes_one_number_and_no_other_byte) {
    const auto with_damper = [](const std::string& value) {
        return "\xef\xbb\xbf" + scene_with(R"({"overrides": {"mass": 1.5e3, "Damper":  )" + value + " /* firm */}}");
    };
    EXPECT_EQ(saved_after(with_damper("4000"), soften), with_damper("1234"));
}

TEST(PlayTuning, saving_adds_only_what_differs_from_the_preset) {
    EXPECT_EQ(saved_after(scene_with(R"({"preset": "sport"})"), soften),
              scene_with(R"({"overrides": {"damper": 1234}, "preset": "sport"})"));
}

TEST(PlayTuning, saving_finds_a_field_that_stands_outside_its_group) {
    const auto stronger = [](VehicleDesc& desc) { desc.engine.peak_torque = 400; };
    EXPECT_EQ(saved_after(scene_with(R"({"overrides": {"peak_torque": 300}})"), stronger),
              scene_with(R"({"overrides": {"peak_torque": 400}})"));
}

TEST(PlayTuning, lists_optional_fields_and_the_chassis_are_saved_too) {
    const auto rebuild = [](VehicleDesc& desc) {
        desc.mass += 200;
        desc.axles[1].damper = 2500;
        desc.axles[0].driven = !desc.axles[0].driven;
        desc.axles[1].driven = true;
    };
    EXPECT_THAT(saved_after(scene_with("{}"), rebuild), HasSubstr("/* and no more */"));
}

TEST(PlayTuning, acts_at_once_without_stopping_the_car_and_outlasts_going_back) {
    Player player(sample("car-crash"));
    player.hold({.forward = 1}, 2);
    const float speed = player->readings().car->speed;
    must(tune(player, soften));
    must(tune(player, [](VehicleDesc& desc) { desc.mass += 100; }));
    player.hold({.forward = 1}, 0.05f);
    EXPECT_NEAR(player->readings().car->speed, speed, 0.5f);

    player->seek(10);
    player->set_paused(false);
    player.hold({.backward = 1}, 0.1f);
    EXPECT_EQ(description(player).damper, 1234);
    player->restart();
    EXPECT_EQ(description(player).damper, 1234);
}

TEST(PlayTuning, a_refused_change_is_not_kept) {
    const Player player(sample("car-crash"));
    const std::uint64_t before = player->world().hash();
    EXPECT_TRUE(refused(tune(player, [](VehicleDesc& desc) { desc.mass = -1; }), ErrorCode::vehicle_desc, "mass"));
    EXPECT_EQ(player->world().hash(), before);
    EXPECT_TRUE(player->tuning().is_saved());
}

TEST(PlayTuning, a_scene_that_was_spoilt_meanwhile_is_left_as_it_is) {
    const TempFolder folder;
    Player player({.file = folder.write("car.json", scene_with("{}")).string()});
    must(tune(player, soften));
    for (const char* const text : {R"({"Car": )", R"({"Van": {"components": {"Vehicle": {}}}})"}) {
        folder.write("car.json", text);
        player.notices.clear();
        player->save();
        EXPECT_THAT(player.told("error"), Optional(HasSubstr("car.json")));
        EXPECT_EQ(must(read_file(folder / "car.json")), text);
        EXPECT_FALSE(player->tuning().is_saved());
    }
}

TEST(PlayTuning, what_the_scene_does_not_have_is_named_and_the_rest_is_saved) {
    const TempFolder folder;
    const Options options{.file = folder.write("car.scene.json", scene_with("{}")).string()};
    Player player(options);
    must(tune(player, soften));
    for (int tries = 0; tries < 9 && player.told("switched") != "Playground.Parked1"; ++tries) {
        player->next_vehicle();
    }
    ASSERT_EQ(player.told("switched"), "Playground.Parked1");
    must(tune(player, soften));
    player->save();
    EXPECT_THAT(player.told("hint"), Optional(HasSubstr("Playground.Parked1")));
    EXPECT_EQ(description(Player(options)).damper, 1234);
    EXPECT_FALSE(player->tuning().is_saved());
}

TEST(PlayTuning, a_game_without_a_scene_saves_a_new_one_and_overwrites_nothing) {
    const TempFolder folder;
    folder.write("sedan.scene.json", "mine");
    Player player;
    player.hold({.forward = 1}, 1);
    must(tune(player, soften));
    player->save(folder.path());
    EXPECT_EQ(must(read_file(folder / "sedan.scene.json")), "mine");

    const Player again({.file = (folder / "sedan-2.scene.json").string()});
    EXPECT_EQ(description(again).damper, 1234);
    EXPECT_TRUE(near(again.position(), {0, 0.8f, 0}, 0.01f));
    EXPECT_EQ(again->world().entities().size(), player->world().entities().size());
}

/// The sedan and its wheels as one node, which rigging has to take apart.
Model in_one_piece() {
    Model whole{.nodes = {{"Car"}}, .materials = {{}}};
    const Player player(sample("car-crash"));
    for (const Drawable& drawable : player->drawables()) {
        const std::vector<bool> shown(drawable.model->nodes.size(), !drawable.scenery);
        for (Mesh mesh : assets::baked(*drawable.model, shown, drawable.transform).meshes) {
            mesh.material = 0;
            whole.nodes[0].meshes.push_back(static_cast<std::uint32_t>(whole.meshes.size()));
            whole.meshes.push_back(std::move(mesh));
        }
    }
    return whole;
}

TEST(PlayTuning, a_bare_model_is_saved_with_the_copy_that_rigging_took_apart) {
    const TempFolder folder;
    must(save_glb(in_one_piece(), folder / "scan.glb"));
    Player({.file = (folder / "scan.glb").string()})->save(folder.path());

    Player again({.file = (folder / "scan.scene.json").string()});
    EXPECT_EQ(must(again->world().components(again->player())).mesh_renderer->model, folder / "scan.rig.glb");
    again.crash();
    EXPECT_LT(again.health(), 0.9f);
}

} // namespace
} // namespace crumple::test

#include "io/bytes.hpp"
#include "io/cbor.hpp"
#include "io/file.hpp"
#include "io/packing.hpp"
#include "physics/scene.hpp"
#include "support/files.hpp"
#include "support/track.hpp"
#include "world/save/header.hpp"

#ifdef __linux__
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <csignal>
#include <random>

namespace crumple::test {
namespace {

namespace fs = std::filesystem;

World mid_crash() {
    World world = must(scenes::everything());
    must(world.step(27));
    return world;
}

std::string content_of(const World& world) { return must(world::unwrap(as_chars(must(world.save_bytes())))); }
std::vector<std::byte> wrapped(const std::string& content) { return to_bytes(must(world::wrap(content))); }

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

TEST(SavedWorld, goes_on_to_the_bit_with_the_same_handles_and_pictures) {
    const TempFolder folder;
    World world = mid_crash();
    ASSERT_TRUE(must(world.structure(must(world.find("Crushed")))).awake);
    for (int round = 0; round < 4; ++round) {
        must(world.save_file(folder / "a b" / "wörld"));
        World other = must(World::create({.tick_rate = 100}));
        must(other.spawn("Leftover", scenes::floor()));
        EXPECT_TRUE(must(other.restore_file(folder / "a b" / "wörld")).exact);
        EXPECT_EQ(other.entities(), world.entities());
        EXPECT_EQ(other.drawables().size(), world.drawables().size());
        for (World* each : {&world, &other}) {
            must(each->step(50));
        }
        EXPECT_EQ(other.hash(), world.hash());
        EXPECT_EQ(other.events().size(), world.events().size());
    }
}

TEST(SavedWorld, keeps_the_places_of_vehicles_around_a_batch_that_has_emptied) {
    Track track;
    std::vector<Entity> cars;
    for (const VehiclePreset preset : {VehiclePreset::semi_trailer, VehiclePreset::sedan}) {
        cars.push_back(track.add_car(vehicle_preset(preset), {{20.0f * static_cast<float>(cars.size()), 1.5f, 0}}));
    }
    must(track.world.despawn(cars[0]));
    World other = must(World::create());
    must(other.restore_bytes(must(track.world.save_bytes())));
    for (World* each : {&track.world, &other}) {
        must(each->step(10));
        must(each->spawn("Truck",
                         {.transform = Transform3D{{0, 1.5f, 0}}, .vehicle = Vehicle{VehiclePreset::semi_trailer}}));
        must(each->step(10));
    }
    EXPECT_EQ(content_of(other), content_of(track.world));
}

TEST(SavedWorld, holds_a_structure_that_is_larger_than_a_lattice_may_be) {
    Track track;
    track.spawn({.transform = Transform3D{{0, 3, 0}},
                 .body = Body{.shape = BoxShape{{3, 2, 3}}},
                 .soft_body = SoftBody{.material = SoftMaterial::jelly}});
    track.step();
    EXPECT_TRUE(must(must(World::create()).restore_bytes(must(track.world.save_bytes()))).exact);
}

TEST(SavedWorld, opens_whole_without_the_section_of_another_solver) {
    World world = mid_crash();
    World other = must(World::create());
    EXPECT_FALSE(must(other.restore_bytes(wrapped(replaced(content_of(world), physics::solver_version,
                                                           std::string(physics::solver_version.size(), '?')))))
                     .exact);
    for (World* each : {&world, &other}) {
        must(each->step(10));
    }
    for (const Entity entity : world.entities()) {
        EXPECT_TRUE(near(must(other.state(entity)).position, must(world.state(entity)).position, 0.05f));
    }
}

TEST(SavedWorld, that_is_newer_cut_short_or_damaged_is_refused_and_the_world_is_untouched) {
    const std::vector<std::byte> good = must(mid_crash().save_bytes());
    Track track;
    track.add_car();
    const std::uint64_t hash = track.world.hash();
    const auto with = [&](std::size_t at, int value) {
        std::vector<std::byte> bytes = good;
        bytes[at] ^= static_cast<std::byte>(value);
        return track.world.restore_bytes(bytes);
    };
    EXPECT_TRUE(refused(with(8, 4), ErrorCode::version, "version 7"));
    EXPECT_TRUE(refused(with(0, 1), ErrorCode::corrupt, "no saved world"));
    EXPECT_TRUE(refused(with(good.size() / 2, 1), ErrorCode::corrupt, "checksum"));
    for (const std::size_t size : {std::size_t{0}, std::size_t{5}, std::size_t{10}, std::size_t{27}, good.size() - 1}) {
        EXPECT_TRUE(refused(track.world.restore_bytes(std::span(good).first(size)), ErrorCode::corrupt, "truncated"))
            << size;
    }
    const std::string content = content_of(mid_crash());
    EXPECT_TRUE(refused(track.world.restore_bytes(wrapped(replaced(content, "next_yield", "next_yieId"))),
                        ErrorCode::corrupt, "'next_yieId'"));
    EXPECT_TRUE(refused(track.world.restore_bytes(wrapped(replaced(content, "builtin:car_body", "builtin:cat_body"))),
                        ErrorCode::unknown_name, "Dented"));
    EXPECT_EQ(track.world.hash(), hash);
}

TEST(SavedWorld, whose_whole_numbers_were_made_up_is_refused_or_runs) {
    const std::string content = content_of(mid_crash());
    std::vector<std::size_t> places;
    const auto find = [&](const auto& self, const cbor::Item& item) -> void {
        if (item.item_type() == cbor::ItemType::integer && item.encoded().size() == 1) {
            places.push_back(item.encoded().data() - content.data());
        }
        for (cbor::Item::Children all = item.children(); const std::optional<cbor::Item> child = all.next();) {
            self(self, *child);
        }
    };
    find(find, must(cbor::Item::parse(content)));
    std::mt19937 random(content.size());
    World world = must(World::create());
    int refusals = 0;
    for (int round = 0; round < 120; ++round) {
        std::string changed = content;
        changed[places[random() % places.size()]] = static_cast<char>(random() % 24);
        if (world.restore_bytes(wrapped(changed))) {
            must(world.step(2));
        } else {
            ++refusals;
        }
    }
    EXPECT_THAT(refusals, testing::AllOf(testing::Gt(10), testing::Lt(110)));
}

TEST(SavedWorld, finds_models_that_moved_with_it_or_stayed_behind_and_notices_one_that_changed) {
    const TempFolder folder;
    const fs::path model = folder / "game/models/rock.glb";
    must(save_glb(must(load_model("builtin:cube")), model));
    Track track;
    track.spawn({.transform = Transform3D{{0, 3, 0}}, .body = Body{.shape = ModelShape{to_utf8(model)}}}, "Rock");
    const fs::path here = fs::current_path();
    fs::current_path(folder / "game");
    must(track.world.save_file("saves/one"));
    fs::current_path(here);
    const auto reopened = [](const fs::path& path) { return must(World::create()).restore_file(path); };

    fs::copy(folder / "game/saves/one", folder / "alone");
    EXPECT_TRUE(must(reopened(folder / "alone")).exact);
    fs::rename(folder / "game", folder / "moved");
    EXPECT_TRUE(must(reopened(folder / "moved/saves/one")).exact);
    EXPECT_TRUE(refused(reopened(folder / "alone"), ErrorCode::file, "rock.glb"));
    must(save_glb(must(load_model("builtin:sphere")), folder / "moved/models/rock.glb"));
    EXPECT_FALSE(must(reopened(folder / "moved/saves/one")).exact);
}

TEST(SavedWorld, keeps_the_grid_of_a_structure_whose_model_has_changed_shape) {
    const TempFolder folder;
    Model model = must(load_model("builtin:cube"));
    must(save_glb(model, folder / "jelly.glb"));
    Track track;
    const Entity jelly = track.spawn({.transform = Transform3D{{0, 3, 0}},
                                      .body = Body{.shape = ModelShape{to_utf8(folder / "jelly.glb")}},
                                      .soft_body = SoftBody{.material = SoftMaterial::jelly}});
    track.step();
    must(track.world.save_file(folder / "world"));
    model.nodes[0].transform = to_affine({}, {4, 1, 1});
    must(save_glb(model, folder / "jelly.glb"));
    World other = must(World::create());
    EXPECT_FALSE(must(other.restore_file(folder / "world")).exact);
    EXPECT_EQ(must(other.node_grid(jelly)).resolution, must(track.world.node_grid(jelly)).resolution);
    must(other.step(10));
}

TEST(SavedWorld, opens_with_a_tyre_file_that_a_new_vehicle_is_refused) {
    const TempFolder folder;
    const std::string good = must(read_file(source_path("samples/tires/touring.tir")));
    VehicleDesc desc;
    desc.tires.file = folder.write("tyre.tir", good).string();
    Track track;
    track.add_car(desc);
    const std::vector<std::byte> saved = must(track.world.save_bytes());
    folder.write("tyre.tir", replaced(good, "PDX1", "PDX1 = 0\nUNUSED"));
    World other = must(World::create());
    EXPECT_TRUE(refused(other.spawn("", {.vehicle = Vehicle{.overrides = desc}}), ErrorCode::tire_file, "PDX1"));
    must(other.restore_bytes(saved));
}

TEST(SavedWorld, names_no_folder_that_the_user_did_not_give) {
    const TempFolder folder;
    must(save_glb(must(load_model("builtin:cube")), folder / "alice/game/models/rock.glb"));
    const fs::path here = fs::current_path();
    fs::current_path(folder / "alice/game");
    Track track;
    track.spawn({.body = Body{.shape = ModelShape{"models/rock.glb"}}}, "Rock");
    for (const fs::path& path : {fs::path("one"), fs::path("saves/one"), fs::path("../../one"), folder / "out/one"}) {
        must(track.world.save_file(path));
        const std::string content = must(world::unwrap(must(read_file(path))));
        for (const std::string& secret :
             {folder.path().filename().string(), std::string("alice"), std::string("game")}) {
            EXPECT_THAT(content, testing::Not(testing::HasSubstr(secret))) << path;
        }
        World other = must(World::create());
        EXPECT_TRUE(must(other.restore_file(path)).exact) << path;
        EXPECT_EQ(content_of(other), content_of(track.world)) << path;
    }
    fs::current_path(here);
    EXPECT_TRUE(must(must(World::create()).restore_file(folder / "out/one")).exact);
    // Whoever gets the file can put the models beside it.
    fs::rename(folder / "alice/game/models", folder / "out/models");
    EXPECT_TRUE(must(must(World::create()).restore_file(folder / "out/one")).exact);
}

TEST(SavedWorld, of_version_1_finds_a_model_in_the_folder_that_it_names) {
    const TempFolder folder;
    must(save_glb(must(load_model("builtin:cube")), folder / "then/rock.glb"));
    const fs::path here = fs::current_path();
    fs::current_path(folder / "then");
    Track track;
    track.spawn({.body = Body{.shape = ModelShape{"rock.glb"}}}, "Rock");
    const std::string content = content_of(track.world);
    fs::current_path(here);
    cbor::Writer first_folder;
    first_folder.text("folder");
    first_folder.text((folder / "then").string());
    const std::string old = content.substr(0, content.rfind("files") - 1) + first_folder.written() + content.back();
    EXPECT_TRUE(must(must(World::create()).restore_bytes(wrapped(old), folder / "now")).exact);
}

TEST(SavedWorld, with_deeply_nested_shapes_opens_again_or_is_not_saved) {
    const auto nested = [](int levels) {
        Shape shape = BoxShape{};
        for (int level = 0; level < levels; ++level) {
            shape = CompoundShape{{{shape}}};
        }
        Track track;
        track.spawn({.body = Body{.shape = shape}});
        return track.world.save_bytes();
    };
    // JSON's 128 levels hold 30 compounds.
    EXPECT_TRUE(must(must(World::create()).restore_bytes(must(nested(32)))).exact);
    EXPECT_TRUE(refused(nested(50), ErrorCode::capacity, "nested"));
}

#ifdef __linux__
TEST(SavedWorld, is_left_whole_by_a_process_that_is_killed_while_it_saves_over_it) {
    const TempFolder folder;
    const Track old;
    must(old.world.save_file(folder / "world"));
    const World large = mid_crash();
    const pid_t child = fork();
    if (child == 0) {
        // The kernel kills it as the file passes 10 kB.
        const rlimit no_core{0, 0};
        const rlimit small{10'000, 10'000};
        setrlimit(RLIMIT_CORE, &no_core);
        setrlimit(RLIMIT_FSIZE, &small);
        std::signal(SIGXFSZ, SIG_DFL);
        _exit(large.save_file(folder / "world") ? 0 : 1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    ASSERT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ) << status;
    World reopened = must(World::create());
    must(reopened.restore_file(folder / "world"));
    EXPECT_EQ(reopened.hash(), old.world.hash());
}
#endif

/// Every value of an older document, under the same names. A newer one may have more.
void expect_kept(const cbor::Item& old, const cbor::Item& now, const std::string& path) {
    if (old.encoded() == now.encoded() || path.ends_with(".content")) {
        return;
    }
    // The box of a lattice that has not bent is measured again from its hulls.
    if (path.find(".box.") != std::string::npos && old.item_type() == cbor::ItemType::float32) {
        EXPECT_NEAR(must(unpacked<float>(now)), must(unpacked<float>(old)), 1e-6f) << path;
        return;
    }
    const bool is_map = old.item_type() == cbor::ItemType::map;
    ASSERT_TRUE(old.item_type() == now.item_type() &&
                (is_map || (old.item_type() == cbor::ItemType::list && old.child_count() == now.child_count())))
        << path;
    cbor::Item::Children of_now = now.children();
    for (cbor::Item::Children all = old.children(); const std::optional<cbor::Item> child = all.next();) {
        if (is_map) {
            expect_kept(*all.next(), now[child->content()], path + '.' + std::string(child->content()));
        } else {
            expect_kept(*child, *of_now.next(), path + "[]");
        }
    }
}

// Never regenerate these files: every later release has to open them whole.
World opened_whole(const std::string& name) {
    const fs::path path = source_path("tests/world/formats/" + name);
    World world = must(World::create());
    must(world.restore_file(path));
    const std::string old = must(world::unwrap(must(read_file(path))));
    const std::string now = content_of(world);
    for (const std::string key : {"world", "entities"}) {
        expect_kept(must(cbor::Item::parse(old))[key], must(cbor::Item::parse(now))[key], key);
    }
    return world;
}

// It is `everything` after 27 steps.
TEST(SavedWorld, of_version_1_opens_whole) {
    World world = opened_whole("world-1.crumple");
    EXPECT_EQ(world.frame(), 27U);
    const Entity car = must(world.find("Crushed"));
    EXPECT_TRUE(must(world.structure(car)).awake);
    must(world.step(120));
    EXPECT_FALSE(must(world.structure(car)).awake);
    EXPECT_GT(must(world.structure(car)).crush, 0.2f);
}

// Each is what formats/wreck.jsonc leaves, with a second car about to hit the wall.
TEST(SavedWorld, of_each_version_goes_on_with_its_joints_its_debris_and_its_crash) {
    for (const char* name : {"wreck-1.crumple", "wreck-2.crumple", "wreck-3.crumple"}) {
        SCOPED_TRACE(name);
        World world = opened_whole(name);
        const auto entity = [&](const char* called) { return must(world.find(called)); };
        const float health = must(world.damage(entity("Car"))).body;
        EXPECT_LT(health, 0.7f);
        EXPECT_EQ(must(world.damage(entity("Late"))).body, 1);
        must(world.step(120));
        EXPECT_NEAR(must(world.damage(entity("Car"))).body, health, 0.02f);
        EXPECT_NEAR(must(world.damage(entity("Late"))).body, 1 - 0.04f * (9 - 2), 0.03f);
        EXPECT_TRUE(must(world.state(entity("Bumper"))).debris);
        EXPECT_GT(must(world.state(entity("Bumper"))).position.y, 0);
        EXPECT_LT(length(must(world.state(entity("Hood"))).position - must(world.state(entity("Car"))).position), 2);
        for (const char* held : {"Pendulum", "Trailer"}) {
            EXPECT_LT(must(world.joint_state(entity(held))).distance, 0.005f) << held;
        }
        EXPECT_GT(must(world.telemetry(entity("Trailer"))).forward_speed, 1);
    }
}

} // namespace
} // namespace crumple::test

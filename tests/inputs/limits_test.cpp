// The limits of docs/limits.md. Those of glTF and of textures are tested with their readers.
#include "assets/plain_meshes.hpp"
#include "control/command_stream.hpp"
#include "control/document.hpp"
#include "control/driver.hpp"
#include "io/bytes.hpp"
#include "io/compression.hpp"
#include "io/file.hpp"
#include "support/allocations.hpp"
#include "support/files.hpp"

#include <crumple/scene.hpp>
#include <crumple/tire.hpp>

#include <fmt/format.h>

#ifdef __linux__
#include <sys/resource.h>
#include <unistd.h>
#endif

#include <csignal>
#include <iostream>
#include <sstream>

namespace crumple::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr std::size_t megabyte = std::size_t{1} << 20U;

template <class Work> std::size_t bytes_taken_by(const Work& work) {
    const std::size_t before = allocated_bytes();
    work();
    return allocated_bytes() - before;
}

std::string repeated(std::string text, std::size_t times) {
    const std::size_t size = text.size() * times;
    while (text.size() < size) {
        text += text.substr(0, size - text.size());
    }
    return text;
}

TEST(Limits, a_file_that_is_too_large_is_refused_unread_by_every_reader) {
    const TempFolder folder;
    Driver driver;
    for (const auto& [verb, name] : {std::pair{"load", "a.json"},
                                     {"replay", "a.json"},
                                     {"restore", "a.crumple"},
                                     {"model.info", "a.glb"},
                                     {"model.info", "a.obj"},
                                     {"model.info", "a.stl"}}) {
        const std::string_view command = verb;
        const fs::path file = folder.write(name, "");
        fs::resize_file(file, max_file_size + 1);
        const auto refuse = [&] {
            EXPECT_TRUE(driver.refuses(command, path_param(file), "E_CAPACITY", "path", "the limit is 1073741824"));
        };
        EXPECT_LT(bytes_taken_by(refuse), 4 * megabyte) << name;
    }
    EXPECT_TRUE(refused(evaluate_tire(folder / "a.json", {.fz = 1}), ErrorCode::capacity, "tyre file is 4194304"));
}

TEST(Limits, too_many_json_values_are_counted_and_not_kept) {
    std::string text = '[' + repeated("0,", 16 * megabyte) + "0]";
    const auto refuse = [&] {
        EXPECT_TRUE(refused(parse_json(std::move(text)), ErrorCode::capacity, "more than 16777216 values"));
    };
    EXPECT_LT(bytes_taken_by(refuse), 64 * megabyte); // They would take 1,536.
}

TEST(Limits, a_height_field_is_refused_before_it_becomes_triangles) {
    World world = must(World::create());
    const HeightFieldShape field{2050, 1, std::vector<float>(std::size_t{2050} * 2050)};
    const Components terrain{.body = Body{.kind = BodyKind::fixed, .shape = field}};
    const auto refuse = [&] { EXPECT_TRUE(refused(world.spawn("", terrain), ErrorCode::capacity, "takes 4198401")); };
    EXPECT_LT(bytes_taken_by(refuse), 64 * megabyte); // Its triangles alone would take 160.
}

TEST(Limits, counting_a_long_command_reads_nothing_past_its_end) {
    const std::string command = R"({"a": ["[", /* { " */ )" + repeated("1,", 140'000) + "2]}";
    std::istringstream text(command + "{}");
    control::CommandStream stream{JsonSource(text)};
    EXPECT_EQ(must(*stream.next()).find("a")->items.at(140'001).text, "2");
    EXPECT_EQ(text.tellg(), command.size());
}

TEST(Limits, a_stream_is_given_up_at_a_command_without_end) {
    World world = must(World::create());
    const std::string step = R"({"command": "space3d.step"})";
    std::istringstream commands(step + std::string(65 * megabyte, ' ') + step);
    std::ostringstream replies;
    EXPECT_FALSE(Controller(world).run(commands, replies));
    EXPECT_THAT(replies.str(), HasSubstr("can have up to 67108864 bytes"));
    EXPECT_EQ(world.frame(), 1);
}

TEST(Limits, a_height_field_in_json_is_refused_before_its_numbers_are_kept) {
    // Each number has a line of its own, and none of them may be taken for the start of another command.
    const std::string components =
        R"({"Body": {"kind": "Fixed", "shape": {"HeightField": {"columns": 2050, "heights": [)" +
        repeated("0,\n", std::size_t{2050} * 2050) + "]}}}}";
    const std::string commands = R"({"command": "space3d.spawn", "params": {"components": )" + components + "}}\n" +
                                 R"({"command": "space3d.step"})";
    const TempFolder folder;
    const fs::path scene = folder.write("scene.json", R"({"Terrain": {"components": )" + components + "}}");
    Driver driver;

    std::vector<Json> replies;
    EXPECT_LT(bytes_taken_by([&] { replies = driver.replies(commands); }), 64 * megabyte); // They would take 400.
    ASSERT_EQ(replies.size(), 2U);
    EXPECT_EQ(text(replies[0], "error.code"), "E_CAPACITY");
    EXPECT_EQ(text(replies[0], "error.path"), "components.Body.shape.HeightField.heights");
    EXPECT_THAT(text(replies[0], "error.message"),
                HasSubstr("has 4202500 numbers, and one height field takes 4198401"));
    EXPECT_EQ(number(replies[1], "result.frame"), 1);

    const auto load = [&] {
        EXPECT_TRUE(refused(load_scene(driver.world, scene), ErrorCode::capacity, "takes 4198401"));
    };
    EXPECT_LT(bytes_taken_by(load), 64 * megabyte);
}

TEST(Limits, a_height_field_at_its_limit_passes_the_count_in_json) {
    const std::string heights = R"({"heights": [)" + repeated("0,", 200'000) + "]}";
    const auto length_is_exact = [](const LongJson& ahead) -> Status {
        return fail(ErrorCode::capacity, "", "{} of {}", ahead.length, ahead.keys.back());
    };
    EXPECT_TRUE(
        refused(parse_json(heights, {.check_length = length_is_exact}), ErrorCode::capacity, "200000 of heights"));
    const std::array<std::string, 1> keys{"heights"};
    EXPECT_TRUE(control::check_length({keys, false, std::size_t{2049} * 2049}));
}

TEST(Limits, a_scene_of_too_many_entities_is_refused_before_any_is_made) {
    std::string scene = R"({"scene": {)";
    for (int i = 0; i <= 1'000'000; ++i) {
        scene += '"' + std::to_string(i) + R"(":0,)";
    }
    scene += "}}";
    Driver driver;
    const auto refuse = [&] { EXPECT_TRUE(driver.refuses("load", scene, "E_CAPACITY", "scene", "1000001 entities")); };
    EXPECT_LT(bytes_taken_by(refuse), 128 * megabyte);
}

TEST(Limits, obj_and_stl_are_counted_before_they_are_kept) {
    const auto expect_refusal = [](auto read, const std::string& file, std::string_view cause) {
        const auto refuse = [&] { EXPECT_TRUE(refused(read(file), ErrorCode::capacity, cause)); };
        EXPECT_LT(bytes_taken_by(refuse), file.size() + 70 * megabyte) << cause;
    };
    expect_refusal(assets::read_obj, repeated("v\n", 16 * megabyte + 1), "16777217 vertices");
    expect_refusal(assets::read_obj, "v 0 0 0\n" + repeated('f' + repeated(" 1", 1026) + '\n', 32'769), "triangles");
    expect_refusal(assets::read_obj, repeated("g\n", megabyte + 1), "1048577 nodes");
    expect_refusal(assets::read_obj, repeated("1 ", 4 * megabyte), "line 1 has more than 1048576 words");

    constexpr std::uint32_t facets = 5'592'406;
    std::string stl(80, ' ');
    append_number(stl, facets);
    stl.resize(stl.size() + std::size_t{50} * facets);
    expect_refusal(assets::read_stl, stl, "16777218 vertices");
}

TEST(Limits, the_buffers_of_a_model_are_added_up_before_any_is_opened) {
    const TempFolder folder;
    const std::string buffer = R"({"uri": "missing.bin", "byteLength": 800000000},)";
    const fs::path model =
        folder.write("a.gltf", R"({"asset": {"version": "2.0"}, "buffers": [)" + repeated(buffer, 3) + "]}");
    EXPECT_TRUE(refused(load_model(model), ErrorCode::capacity, "2400000000 bytes"));
}

TEST(Limits, coordinates_of_obj_and_stl_end_where_those_of_gltf_do) {
    EXPECT_TRUE(
        refused(assets::read_obj("v 0 0 0\nv 1e30 0 0"), ErrorCode::model, "line 2: a vertex is not finite, or"));
    EXPECT_TRUE(refused(assets::read_stl("vertex 0 nan 0"), ErrorCode::model, "line 1: a vertex is not finite"));
}

TEST(Limits, a_frame_that_only_claims_to_be_large_takes_no_memory) {
    std::string frame = "\x28\xb5\x2f\xfd\xa0"; // RFC 8878: one segment, whose size takes four bytes.
    append_number(frame, std::uint32_t{1} << 30U);
    frame.append("\1\0\0", 3);
    const auto refuse = [&] {
        EXPECT_TRUE(refused(decompress(frame, max_file_size), ErrorCode::corrupt, "claims to unpack to 1073741824"));
        EXPECT_TRUE(refused(decompress(frame, 1000), ErrorCode::capacity, "the limit is 1000"));
    };
    EXPECT_LT(bytes_taken_by(refuse), megabyte);
    const std::string densest(8 * megabyte, 'x');
    EXPECT_TRUE(must(decompress(must(compress(densest)), densest.size())) == densest);
}

TEST(Limits, a_grid_or_a_picture_that_is_too_large_is_refused_unmade) {
    Driver driver({.capture = [](World&, const CaptureOptions&) -> Result<Image> { throw std::logic_error("drawn"); }});
    const auto refuses = [&](std::string_view component, std::string_view size, std::string_view cause) {
        const std::string reply = line(driver.replies(fmt::format(
            R"({{"command": "space3d.spawn", "params": {{"name": "A", "components": {{"Body": {{}}, "{}": {}}}}}}})",
            component, size))[0]);
        EXPECT_THAT(reply, HasSubstr(cause));
    };
    const auto refuse = [&] {
        refuses("Deformation", R"({"resolution": [25, 25, 25]})", "2048");
        refuses("SoftBody", R"({"resolution": [64, 64, 64]})", "4096");
        EXPECT_TRUE(driver.refuses("capture", R"({"path": "a.png", "width": 8193})", "E_RANGE", "width", "8192"));
    };
    EXPECT_LT(bytes_taken_by(refuse), 4 * megabyte);
}

#ifdef __linux__
// Each of these changes its process for good, and so runs in one of its own.

template <class Hinder> void expect_failed_writes(const Hinder& hinder, const std::string& cause) {
    const TempFolder folder;
    const fs::path file = folder.write("old", "kept");
    fs::permissions(folder.path(), fs::perms::others_read | fs::perms::others_exec, fs::perm_options::add);
    const std::string forced = R"({"force": true, )" + path_param(file).substr(1);
    const auto write = [&] {
        Driver driver;
        hinder(folder.path());
        bool all_refused = true;
        for (const char* const command : {"save", "snapshot", "log"}) {
            all_refused &= static_cast<bool>(driver.refuses(command, forced, "E_FILE", "path", cause));
        }
        _exit(all_refused ? 0 : 1);
    };
    EXPECT_EXIT(write(), testing::ExitedWithCode(0), "");
    EXPECT_EQ(must(read_file(file)), "kept");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
    fs::permissions(folder.path(), fs::perms::owner_all);
}

TEST(Writing, that_runs_out_of_room_says_so_and_keeps_the_old_file) {
    const auto leave_ten_bytes = [](const fs::path&) {
        std::signal(SIGXFSZ, SIG_IGN);
        const rlimit room{10, 10};
        setrlimit(RLIMIT_FSIZE, &room);
    };
    expect_failed_writes(leave_ten_bytes, "old': File too large");
}

TEST(Writing, into_a_folder_that_forbids_it_says_so_and_keeps_the_old_file) {
    const auto forbid = [](const fs::path& folder) {
        constexpr uid_t nobody = 65534; // Root may write anywhere.
        fs::permissions(folder, fs::perms::owner_write, fs::perm_options::remove);
        ASSERT_TRUE(geteuid() != 0 || setuid(nobody) == 0);
    };
    expect_failed_writes(forbid, "old': Permission denied");
}
#endif

} // namespace
} // namespace crumple::test

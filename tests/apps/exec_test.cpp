#include "apps/program.hpp"
#include "assets/image.hpp"
#include "io/file.hpp"
#include "scenes/scenes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

const std::string step = R"({"command": "space3d.step"})";
const std::string capture = R"({"command": "space3d.capture", "params": {"path": "a.png", "width": 64, "height": 48}})";
const std::string load = R"({"command": "space3d.load", "params": {"path": ")" +
                         source_path("samples/car-crash.scene.json").string() + "\"}}";

std::string last_line(const std::string& text) { return text.substr(text.rfind('\n', text.size() - 2) + 1); }

TEST(Exec, the_quick_start_runs_as_it_is) {
    const Finished finished = run_process(program({"exec", to_utf8(source_path("samples/quick-start.jsonc"))}));
    EXPECT_EQ(finished.status, 0) << finished.out;
    EXPECT_EQ(finished.err, "");
    EXPECT_EQ(std::ranges::count(finished.out, '\n'), 10);
    EXPECT_THAT(finished.out, HasSubstr(R"("event": "part_detached")"));
}

TEST(Exec, records_a_run_as_an_animation_and_a_table_and_answers_as_it_would_have) {
    const TempFolder folder;
    const std::string run = to_utf8(source_path("samples/quick-start.jsonc"));
    const Finished finished =
        run_process(program({"exec", "--record", "a.GLB", run, "--record", "new/a.csv"}, folder.path()));
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_EQ(finished.out, run_process(program({"exec", run})).out);
    EXPECT_THAT(model_info(must(load_model(folder / "a.GLB"))).nodes, testing::IsSupersetOf({"Car", "BullBar"}));
    EXPECT_EQ(std::ranges::count(must(read_file(folder / "new/a.csv")), '\n'), 1 + 360);
}

TEST(Exec, says_why_it_has_no_recording) {
    const TempFolder folder;
    folder.write("step.json", step);
    const Finished wrong = run_process(program({"exec", "step.json", "--record", "a.mp4"}, folder.path()));
    EXPECT_EQ(wrong.status, 2);
    EXPECT_EQ(wrong.out, "");
    EXPECT_THAT(wrong.err, HasSubstr("has to end in .glb"));
    const Finished empty = run_process(program({"exec", "step.json", "--record", "a.csv"}, folder.path()));
    EXPECT_EQ(empty.status, 1);
    EXPECT_THAT(empty.err, HasSubstr("no vehicle or vessel"));
    EXPECT_FALSE(std::filesystem::exists(folder / "a.csv"));
}

TEST(Exec, answers_each_command_before_the_next_is_written) {
    Process exec(program({"exec"}));
    exec.write(step);
    EXPECT_EQ(exec.read_line(), R"({"ok": true, "result": {"frame": 1}})");
    exec.write("\n{\"command\": \"space3d.st\n");
    EXPECT_THAT(exec.read_line(),
                StartsWith(R"({"ok": false, "error": {"code": "E_JSON", "path": "command", "message": "line 2)"));
    exec.write("{\"command\": \"space3d.step\",\n" + step);
    EXPECT_THAT(exec.read_line(), HasSubstr("line 3"));
    EXPECT_THAT(exec.read_line(), HasSubstr(R"("frame": 2)"));
    const Finished finished = exec.finish();
    EXPECT_EQ(finished.out, "");
    EXPECT_EQ(finished.status, 1);
}

TEST(Exec, a_file_that_cannot_be_read_is_named) {
    const TempFolder folder;
    for (const std::filesystem::path& file : {folder / "none.jsonc", folder.path()}) {
        const Finished finished = run_process(program({"exec", to_utf8(file)}));
        EXPECT_EQ(finished.status, 1);
        EXPECT_THAT(finished.err, HasSubstr("cannot read '" + file.string() + "'"));
    }
}

TEST(Exec, a_log_replays_to_the_same_hash_in_another_process_and_folder) {
    const TempFolder folder;
    must(save_glb(must(load_model("builtin:cube")), folder / "old/models/box.glb"));
    const std::string hash = R"({"command": "space3d.hash"})";
    const Finished first = run_process(program({"exec"}, folder / "old"), load + R"(
        {"command": "space3d.spawn", "params": {"name": "Box", "components": {"Transform3D": {"position": [0, 0.5, 9]},
            "Body": {"shape": {"Model": {"path": "models/box.glb"}}, "mass": 40}}}}
        {"command": "space3d.vehicle.input", "params": {"entity": "Car", "throttle": 1}}
        {"command": "space3d.step", "params": {"frames": 100}}
        {"command": "space3d.snapshot", "params": {"name": "rolling"}}
        {"command": "space3d.step", "params": {"frames": 300}}
        {"command": "space3d.restore", "params": {"name": "rolling"}}
        {"command": "space3d.step", "params": {"frames": 400}}
        {"command": "space3d.log", "params": {"path": "logs/run.json"}})" + hash);
    ASSERT_EQ(first.status, 0) << first.out;

    std::filesystem::rename(folder / "old", folder / "new");
    const Finished second =
        run_process(program({"exec", "--threads", "2"}, folder.path()),
                    R"({"command": "space3d.replay", "params": {"path": "new/logs/run.json"}})" + hash);
    EXPECT_THAT(second.out, HasSubstr(R"("matches": true)"));
    EXPECT_EQ(last_line(second.out), last_line(first.out));
}

TEST(Exec, a_world_that_is_saved_in_a_crash_goes_on_to_the_same_hash_in_another_process) {
    const TempFolder folder;
    World world = must(scenes::everything());
    must(world.step(27));
    must(world.save_file(folder / "world"));
    must(world.step(300));
    const Finished other = run_process(program({"exec", "--threads", "2"}, folder.path()), R"(
        {"command": "space3d.restore", "params": {"path": "world"}}
        {"command": "space3d.step", "params": {"frames": 300}}
        {"command": "space3d.hash"})");
    EXPECT_THAT(other.out, HasSubstr(R"("exact": true)"));
    EXPECT_THAT(last_line(other.out), HasSubstr(fmt::format("{:016x}", world.hash())));
}

TEST(Exec, capture_draws_a_picture_and_changes_no_state) {
    REQUIRE_RENDERER();
    const TempFolder folder;
    const std::string hash = R"({"command": "space3d.hash"})";
    const Finished drawn = run_process(program({"exec"}, folder.path()), load + capture + step + hash);
    ASSERT_EQ(drawn.status, 0) << drawn.out;
    EXPECT_EQ(must(assets::load_image(folder / "a.png")).width, 64);
    EXPECT_EQ(last_line(drawn.out), last_line(run_process(program({"exec"}), load + step + hash).out));
}

TEST(Exec, with_no_graphics_adapter_capture_fails_and_the_rest_goes_on) {
    REQUIRE_RENDERER();
    const TempFolder folder;
    Launch launch = program({"exec"}, folder.path());
    launch.environment = {"VK_DRIVER_FILES=" + (folder / "none.json").string()};
    const Finished finished = run_process(launch, load + capture + step);
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.out, HasSubstr("E_NO_ADAPTER"));
    EXPECT_THAT(last_line(finished.out), HasSubstr(R"("frame": 1)"));
    EXPECT_FALSE(std::filesystem::exists(folder / "a.png"));
}

} // namespace
} // namespace crumple::test

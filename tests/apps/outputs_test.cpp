#include "apps/program.hpp"
#include "io/file.hpp"

#include <crumple/model.hpp>

#include <map>

namespace crumple::test {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;
using testing::HasSubstr;

struct Outputs : testing::Test {
    Outputs() { must(save_glb(must(load_model("builtin:car_body")), home / "models/car.glb")); }

    Finished run(const Arguments& arguments, std::string_view input = {}) const {
        return run_process(program(arguments, home), input);
    }

    std::map<fs::path, std::string> files() const {
        std::map<fs::path, std::string> all;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder.path())) {
            all[entry.path()] = entry.is_regular_file() ? must(read_file(entry.path())) : "";
        }
        return all;
    }

    void expect_needs_force(Arguments arguments, std::string_view input = {}) const {
        const auto before = files();
        const Finished refused = run(arguments, input);
        EXPECT_EQ(refused.status, 1) << arguments[0];
        EXPECT_THAT(refused.err, HasSubstr("--force"));
        EXPECT_TRUE(files() == before) << arguments[0];
        arguments.emplace_back("--force");
        EXPECT_EQ(run(arguments, input).status, 0) << arguments[0];
    }

    TempFolder folder;
    fs::path home = folder / "alice/secret";
    const Arguments crash{"crash", "--deform", "dents", "--no-pictures", "--no-animation"};
    const std::string drive = R"({"command": "space3d.spawn", "params": {"name": "=1+1",
        "components": {"Vehicle": {}, "MeshRenderer": {"model": "models/car.glb"}}}} {"command": "space3d.step"})";
};

TEST_F(Outputs, a_subcommand_runs_again_over_its_results_and_changes_nothing_once_one_is_edited) {
    for (const auto& [arguments, result] : {std::pair{crash, "out/report.html"},
                                            {{"rig", "models/car.glb", "--no-pictures"}, "car.scene.json"},
                                            {{"maneuver", "braking"}, "out/braking.svg"},
                                            {{"exec", "--record", "a.glb", "--record", "a.csv"}, "a.csv"}}) {
        for (int again = 0; again < 2; ++again) {
            EXPECT_EQ(run(arguments, drive).status, 0) << result;
        }
        must(write_file(home / result, must(read_file(home / result)) + '\n'));
        expect_needs_force(arguments, drive);
    }
    EXPECT_THAT(must(read_file(home / "a.csv")), HasSubstr(",1,'=1+1,"));
}

TEST_F(Outputs, a_subcommand_keeps_its_input_even_if_that_is_its_own_result) {
    ASSERT_EQ(run(crash).status, 0);
    Arguments again = crash;
    again.insert(again.end(), {"out/wreck.glb", "--out", "models/../out"});
    expect_needs_force(again);

    fs::rename(home / "models", home / "first");
    const Arguments record{"exec", "--record", "models/car.glb"};
    std::string first = drive;
    ASSERT_EQ(run(record, first.replace(first.find("models"), 6, "first")).status, 0);
    expect_needs_force(record, drive);
}

TEST_F(Outputs, a_failed_golden_spares_a_persons_picture) {
    REQUIRE_RENDERER();
    must(write_file(home / "a.json", R"({"format": "crumple.scenario", "version": 1,
        "steps": [{"kind": "golden", "path": "a.png", "width": 16, "height": 16}]})"));
    must(write_file(home / "out/a.actual.png", "mine"));
    EXPECT_THAT(run({"test", "a.json"}).out, HasSubstr("--force"));
    EXPECT_EQ(must(read_file(home / "out/a.actual.png")), "mine");
    EXPECT_THAT(run({"test", "a.json", "--force"}).out, HasSubstr("see out/a.actual.png"));
}

TEST_F(Outputs, no_file_names_a_folder_that_the_user_did_not_and_each_opens_from_anywhere) {
    REQUIRE_LINKS();
    const auto command = [](const std::string& name, const std::string& path) {
        return R"({"command": "space3d.)" + name + R"(", "params": {"path": ")" + path + "\"}}";
    };
    const std::string far = (folder / "far").string();
    fs::rename(home / "models", folder / "alice/private");
    fs::create_directory_symlink(folder / "alice/private", home / "models");
    ASSERT_EQ(run({"rig", "models/car.glb", "--no-pictures", "--out", "../../far/car.scene.json"}).status, 0);
    Arguments far_crash = crash;
    far_crash.insert(far_crash.end(), {"models/car.glb", "--out", far});
    ASSERT_EQ(run(far_crash).status, 0);
    ASSERT_EQ(
        run({"exec", "--record", far + "/a.glb"},
            drive + command("save", far + "/a.json") + command("log", far + "/log.json") + command("save", "b.json"))
            .status,
        0);
    // What is opened from another folder and written again stays as private.
    const Finished reopened =
        run_process(program({"exec"}, far), command("load", "car.scene.json") + command("load", far + "/a.json") +
                                                command("save", "deep/a.json") + command("load", "deep/a.json") +
                                                command("replay", "log.json") + command("log", "deep/log.json"));
    EXPECT_EQ(reopened.status, 0) << reopened.out;
    EXPECT_THAT(reopened.out, HasSubstr(R"("matches": true)"));
    for (const auto& [path, content] : files()) {
        for (const char* name : {"alice", "secret", "private"}) {
            EXPECT_EQ(content.find(name), std::string::npos) << path << " holds " << name;
        }
    }
}

} // namespace
} // namespace crumple::test

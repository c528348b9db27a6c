#include "apps/program.hpp"
#include "scenes/scenes.hpp"
#include "support/patterns.hpp"

#include <crumple/control.hpp>

#include <sstream>

namespace crumple::test {
namespace {

using testing::HasSubstr;

TEST(Program, gives_its_version_and_help_with_examples) {
    const Finished version = run_process(program({"--version"}));
    EXPECT_EQ(version.status, 0);
    EXPECT_THAT(version.out, matches("crumple [0-9]+\\.[0-9]+\\.[0-9]+\n"));

    const std::string overview = run_process(program({"--help"})).out;
    std::istringstream lines(overview.substr(overview.find("SUBCOMMANDS:")));
    std::vector<std::string> subcommands;
    for (std::string line; std::getline(lines, line);) {
        if (line.find_first_not_of(' ') == 2) {
            subcommands.push_back(line.substr(2, line.find(' ', 2) - 2));
        }
    }
    EXPECT_THAT(subcommands, testing::IsSupersetOf({"crash", "exec", "maneuver", "mcp", "test"}));
    for (const std::string& subcommand : subcommands) {
        const Finished help = run_process(program({subcommand, "--help"}));
        EXPECT_EQ(help.status, 0);
        EXPECT_THAT(help.out, testing::AllOf(HasSubstr("--threads"), HasSubstr("\n  crumple " + subcommand)));
    }
}

TEST(Program, a_wrong_call_exits_with_2_and_says_why_on_standard_error) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> calls{
        {{}, "exec"},
        {{"excec"}, "excec"},
        {{"exec", "--fast"}, "--fast"},
        {{"exec", "a", "second"}, "second"},
        {{"exec", "--threads", "-1"}, "--threads"},
        {{"exec", "--threads", "many"}, "--threads"},
        {{"exec", "--simd", "altivec"}, "avx512"},
        {{"exec", "car.scene.json"}, "space3d.load"},
        {{"crash", "--draft", "1"}, "--draft"},
        {{"test"}, "FILE"},
    };
    for (const auto& [arguments, cause] : calls) {
        const Finished finished = run_process(program(arguments));
        EXPECT_EQ(finished.status, 2) << cause;
        EXPECT_EQ(finished.out, "");
        EXPECT_THAT(finished.err, HasSubstr(cause));
    }
}

TEST(Program, a_simd_target_gives_the_same_replies_or_is_refused_by_name) {
    const std::string sample = to_utf8(source_path("samples/quick-start.jsonc"));
    const std::string plain = run_process(program({"exec", sample})).out;
    for (const auto& [name, simd] :
         {std::pair{"scalar", Simd::scalar}, {"avx2", Simd::avx2}, {"avx512", Simd::avx512}, {"neon", Simd::neon}}) {
        const Finished finished = run_process(program({"exec", sample, "--simd", name, "--threads", "2", "--json"}));
        EXPECT_EQ(finished.status, is_supported(simd) ? 0 : 1);
        EXPECT_EQ(finished.out, is_supported(simd) ? plain : "");
        EXPECT_EQ(finished.err.find(name) == std::string::npos, is_supported(simd));
    }
}

TEST(Program, a_pile_up_of_50_cars_ends_in_one_hash_whatever_the_flags) {
    const TempFolder folder;
    World world = must(World::create());
    must(scenes::spawn_pileup(world, 50));
    Controller(world).run(R"({"command": "space3d.save", "params": {"path": ")" + (folder / "a.json").string() +
                          "\"}}");
    const auto replies = [&](const std::string& threads, const std::string& simd) {
        return run_process(program({"exec", "--threads", threads, "--simd", simd}, folder.path()), R"(
            {"command": "space3d.load", "params": {"path": "a.json"}}
            {"command": "space3d.step", "params": {"frames": 180}}
            {"command": "space3d.events"} {"command": "space3d.hash"})")
            .out;
    };
    const std::string expected = replies("1", "best");
    ASSERT_NE(expected.find("part_detached"), std::string::npos) << expected;
    EXPECT_TRUE(replies("2", is_supported(Simd::avx2) ? "avx2" : "best") == expected);
    EXPECT_TRUE(replies("8", "scalar") == expected);
}

} // namespace
} // namespace crumple::test

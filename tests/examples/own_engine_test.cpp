#include "support/expect.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace crumple::test {
namespace {

TEST(Examples, a_host_runs_the_tasks_and_draws_a_wreck_from_changed_ranges_alone) {
    const TempFolder folder;
    const Finished finished = run_process({{CRUMPLE_OWN_ENGINE, folder / "wreck.png"}, source_path("samples")});
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.out, testing::MatchesRegex("ran [1-9][0-9]* tasks, sent [1-9][0-9]* vertices and was spared "
                                                    "[1-9][0-9]*\nwith whole meshes the picture is the same\n"));
    EXPECT_GT(file_size(folder / "wreck.png"), 2000);
}

} // namespace
} // namespace crumple::test

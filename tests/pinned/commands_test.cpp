#include "io/file.hpp"
#include "pinned/pinned.hpp"

#include <crumple/control.hpp>

#include <fmt/format.h>

namespace crumple::test {
namespace {

TEST(PinnedHash, of_the_commands_that_the_npm_package_runs_too) {
    const std::string commands = must(read_text_file(source_path("tests/pinned/commands.jsonc")));
    World world = must(World::create());
    Controller(world).run(commands);
    EXPECT_EQ(commands.substr(0, commands.find('\n')), fmt::format("// Ends at the hash {:016x}", world.hash()));
}

} // namespace
} // namespace crumple::test

#include "exec.hpp"

#include "core/error.hpp"
#include "pictures.hpp"

#include <cerrno>
#include <fstream>
#include <iostream>

namespace crumple::app {
namespace {

Error unreadable(const std::string& file) {
    return fail(ErrorCode::file, "", "cannot read '{}': {}", file, std::generic_category().message(errno));
}

} // namespace

Exit run_exec(const ExecOptions& options, const CommonOptions& common) {
    // Reading a byte at a time is slow through C's streams. Replies are flushed one by one regardless.
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);

    std::ifstream file;
    if (options.file != "-") {
        file.open(options.file, std::ios::binary);
        if (!file) {
            return failure(unreadable(options.file));
        }
    }
    std::istream& commands = file.is_open() ? file : std::cin;

    Result<World> world = World::create({}, common.execution);
    if (!world) {
        return failure(world.error());
    }
    const bool all_accepted = Controller(*world, with_pictures()).run(commands, std::cout);
    if (commands.bad()) {
        return failure(unreadable(options.file));
    }
    if (!std::cout) {
        return failure({ErrorCode::file, "", "cannot write to standard output"});
    }
    return all_accepted ? Exit::success : Exit::failed;
}

} // namespace crumple::app

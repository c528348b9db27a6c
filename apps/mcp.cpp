#include "mcp.hpp"

#include "core/error.hpp"
#include "io/path_text.hpp"
#include "io/paths.hpp"
#include "pictures.hpp"
#include "platform/process.hpp"

#include <cstdio>
#include <iostream>

namespace crumple::app {

Exit run_mcp(const McpOptions& options, const CommonOptions& common) {
    if (std::error_code ignored; !std::filesystem::is_directory(to_path(options.root), ignored)) {
        return wrong_call(fail(ErrorCode::file, "--root", "there is no folder '{}'", options.root));
    }
    Result<World> world = World::create({}, common.execution);
    if (!world) {
        return failure(world.error());
    }
    ControlOptions control = with_pictures();
    control.root = real_folder(to_path(options.root));
    Controller controller(*world, std::move(control));

    std::ios::sync_with_stdio(false);
    // A graphics driver prints what it likes, and one stray line ends a client's session.
    std::FILE* const replies = take_standard_output();
    const auto send = [replies](std::string_view line) {
        return std::fwrite(line.data(), 1, line.size(), replies) == line.size() && std::fflush(replies) == 0;
    };
    if (replies == nullptr || !serve_mcp(controller, std::cin, send)) {
        return failure({ErrorCode::file, "", "cannot write to standard output"});
    }
    return Exit::success;
}

} // namespace crumple::app

#include "launch.hpp"

#include "../sibling.hpp"
#include "core/error.hpp"
#include "io/path_text.hpp"
#include "platform/linux.hpp"

#include <cerrno>
#include <cstring>

namespace crumple::app {
namespace {

Status check(const play::Options& options) {
    CRUMPLE_TRY(play::read_size(options.size));
    CRUMPLE_TRY(play::check_derby(options));
    if (options.file.empty() || play::is_scene(options.file)) {
        return check_no_rig_flags(options.rig);
    }
    CRUMPLE_TRY(read_rig_flags(options.rig));
    return {};
}

} // namespace

Exit run_play(const play::Options& options, const CommonOptions& common) {
    if (const Status status = check(options); !status) {
        return wrong_call(status.error());
    }
    const Result<std::filesystem::path> viewer = find_sibling("crumple-play", "crumple play");
    if (!viewer) {
        return failure(viewer.error());
    }
    std::vector<std::string> words = play::to_arguments({options, common});
    words.insert(words.begin(), to_utf8(*viewer));
    become_program(words);
    return failure(fail(ErrorCode::file, "", "cannot start '{}': {}", words[0], std::strerror(errno)));
}

} // namespace crumple::app

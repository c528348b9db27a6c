// The viewer is a program of its own, so that `crumple` needs no window library.
#include "../../pictures.hpp"
#include "io/interruption.hpp"
#include "viewer.hpp"

#include <cstdio>

namespace crumple::play {
namespace {

Status run(const std::vector<std::string>& arguments) {
    CRUMPLE_TRY_ASSIGN(const Call call, from_arguments(arguments));
    CRUMPLE_TRY_ASSIGN(const auto game, Game::open(call.options, call.common.execution, app::with_pictures({})));
    return run_viewer(*game, call);
}

} // namespace
} // namespace crumple::play

int main(int argc, char** argv) {
    using namespace crumple;
    end_cleanly_on_signals();
    try {
        const Status status = play::run({argv + 1, argv + argc});
        return static_cast<int>(status ? app::Exit::success : app::failure(status.error()));
    } catch (const std::exception& problem) {
        std::fprintf(stderr, "crumple: %s\n", problem.what());
        return static_cast<int>(app::Exit::failed);
    }
}

#include "exec.hpp"

#include "bindings/lua/script.hpp"
#include "core/error.hpp"
#include "core/names.hpp"
#include "pictures.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <iostream>
#include <list>

namespace crumple::app {
namespace {

Error unreadable(const std::string& file) {
    return fail(ErrorCode::file, "", "cannot read '{}': {}", file, std::generic_category().message(errno));
}

lua::ScriptOptions printing_to(std::ostream& lines) {
    return {.print = [&lines](std::string_view line) { lines << line << '\n'
                                                             << std::flush; },
            .report = [](std::string_view failure) { std::cerr << "crumple: " << failure << '\n'; }};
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
    Controller controller(*world, with_pictures());

    // Beside JSON commands, standard output has one line for each and nothing else.
    const bool is_lua = same_name(std::filesystem::path(options.file).extension().string(), ".lua");
    std::list<lua::Script> scripts;
    for (const std::string& script : options.scripts) {
        scripts.emplace_back(controller, script, printing_to(is_lua ? std::cout : std::cerr));
    }
    if (is_lua) {
        scripts.emplace_back(controller, options.file, printing_to(std::cout));
    }
    const bool all_accepted = is_lua || controller.run(commands, std::cout);
    if (commands.bad()) {
        return failure(unreadable(options.file));
    }
    if (!std::cout) {
        return failure({ErrorCode::file, "", "cannot write to standard output"});
    }
    const bool all_ran = std::ranges::all_of(scripts, [](const lua::Script& each) { return each.failure().empty(); });
    return all_accepted && all_ran ? Exit::success : Exit::failed;
}

} // namespace crumple::app

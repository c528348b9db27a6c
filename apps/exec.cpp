#include "exec.hpp"

#include "bindings/lua/script.hpp"
#include "core/error.hpp"
#include "core/names.hpp"
#include "io/interruption.hpp"
#include "io/path_text.hpp"
#include "outputs.hpp"
#include "pictures.hpp"
#include "progress.hpp"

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

bool ends_in(const std::string& file, std::string_view extension) {
    return same_name(to_utf8(to_path(file).extension()), extension);
}

/// Shows what is taking long, and keeps that out of the way of what scripts print. Waiting for input shows nothing.
class ExecProgress {
public:
    explicit ExecProgress(Controller& controller) : controller_(controller) {
        controller.watch({.before_command =
                              [this](std::string_view command, std::uint64_t frames) {
                                  progress_.emplace(Progress::IfSlow(), std::string(command), frames);
                              },
                          .after_command = [this] { progress_.reset(); },
                          .after_step =
                              [this] {
                                  if (progress_) {
                                      progress_->advance();
                                  }
                              }});
    }

    void run_script(const std::string& file, std::ostream& lines) {
        progress_.emplace(Progress::IfSlow(), "Running " + file);
        scripts_.emplace_back(
            controller_, file,
            lua::ScriptOptions{.print = [this, &lines](std::string_view line) { say(lines, "", line); },
                               .report = [this](std::string_view line) { say(std::cerr, "crumple: ", line); }});
        progress_.reset();
    }

    bool have_scripts_failed() const {
        return std::ranges::any_of(scripts_, [](const lua::Script& each) { return !each.failure().empty(); });
    }

private:
    void say(std::ostream& lines, std::string_view prefix, std::string_view line) {
        if (progress_) {
            progress_->make_way();
        }
        lines << prefix << line << '\n' << std::flush;
    }

    Controller& controller_;
    std::optional<Progress> progress_;
    std::list<lua::Script> scripts_;
};

Status check_recordings(std::span<const std::string> files) {
    for (const std::string& file : files) {
        if (!ends_in(file, ".glb") && !ends_in(file, ".csv")) {
            return fail(ErrorCode::range, "--record", "'{}' has to end in .glb for an animation, or .csv for telemetry",
                        file);
        }
    }
    return {};
}

Status start_recording(Controller& controller, std::span<const std::string> files) {
    const auto wants = [&](std::string_view extension) {
        return std::ranges::any_of(files, [&](const std::string& file) { return ends_in(file, extension); });
    };
    for (const std::string& file : files) {
        CRUMPLE_TRY(within("--record", check_writable(to_path(file))));
    }
    if (!files.empty()) {
        CRUMPLE_TRY_ASSIGN(Recorder recorder,
                           Recorder::create({.animation = wants(".glb"), .telemetry = wants(".csv")}));
        controller.record(std::move(recorder));
    }
    return {};
}

/// One file that cannot be written does not keep the others from it.
bool save_recordings(const Controller& controller, std::span<const std::string> files) {
    const Uninterrupted until_all_are_written;
    bool all_saved = true;
    for (const std::string& file : files) {
        const Status saved = [&, &recorder = *controller.recording()] {
            const Progress progress(Progress::IfSlow(), "Saving " + file);
            return ends_in(file, ".glb") ? recorder.save_glb(to_path(file)) : recorder.save_csv(to_path(file));
        }();
        if (!saved) {
            all_saved = false;
            failure(within("--record", saved.error()));
        } else if (controller.is_recording_full()) {
            std::cerr << "crumple: warning: " << file << " ends at " << controller.recording()->duration()
                      << " s, where the recording was full\n";
        }
    }
    return all_saved;
}

} // namespace

Exit run_exec(const ExecOptions& options, const CommonOptions& common) {
    if (const Status checked = check_recordings(options.record); !checked) {
        return wrong_call(checked.error());
    }

    if (options.file.ends_with(".scene.json") || options.file.ends_with(".scenario.json")) {
        return wrong_call(
            fail(ErrorCode::range, options.file,
                 "is no list of commands; open a scene with space3d.load or crumple play, and run a scenario with "
                 "crumple test"));
    }

    // Reading a byte at a time is slow through C's streams. Replies are flushed one by one regardless.
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);

    const Outputs outputs("record", options.force);
    std::ifstream file;
    if (options.file != "-") {
        file.open(to_path(options.file), std::ios::binary);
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
    controller.set_force(options.force);
    if (const Status started = start_recording(controller, options.record); !started) {
        return failure(started.error());
    }

    // Beside JSON commands, standard output has one line for each and nothing else.
    const bool is_lua = ends_in(options.file, ".lua");
    ExecProgress watch(controller);
    for (const std::string& script : options.scripts) {
        watch.run_script(script, is_lua ? std::cout : std::cerr);
    }
    if (is_lua) {
        watch.run_script(options.file, std::cout);
    }
    const bool all_accepted = is_lua || controller.run(commands, std::cout);
    if (commands.bad()) {
        return failure(unreadable(options.file));
    }
    if (!std::cout) {
        return failure({ErrorCode::file, "", "cannot write to standard output"});
    }
    const bool all_saved = save_recordings(controller, options.record);
    return all_accepted && all_saved && !watch.have_scripts_failed() ? Exit::success : Exit::failed;
}

} // namespace crumple::app

// The command line. CLI11 is slow to compile, so only this file sees it: a subcommand is a struct of options and a
// function that runs them, and is added here.
#include "core/error.hpp"
#include "core/simd_names.hpp"
#include "crash/crash.hpp"
#include "exec.hpp"
#include "io/interruption.hpp"
#include "maneuver.hpp"
#include "mcp.hpp"
#include "pictures.hpp"
#include "platform/process.hpp"
#include "play/launch.hpp"
#include "rigging/command.hpp"
#include "test.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <functional>
#include <utility>

namespace crumple::app {
namespace {

constexpr std::uint32_t max_threads = 256;

/// CLI11 drops commas as if they grouped digits, which would make 56 of 5,6.
template <class Number>
CLI::Option* add_number(CLI::App& command, const std::string& name, Number& number, const std::string& help) {
    return command.add_option(name, number, help)->check([](const std::string& text) {
        return text.find(',') == std::string::npos ? "" : "'" + text + "' has a comma; write a number as 1500 or 1.5";
    });
}

void add_force(CLI::App& command, bool& force) {
    command.add_flag("--force", force, "Replace files even if they are inputs, were edited or came from elsewhere");
}

void add_no_pictures(CLI::App& command, bool& no_pictures) {
    command.add_flag("--no-pictures", no_pictures, "Draw nothing, and so need no graphics adapter");
    command.parse_complete_callback([&no_pictures] {
        if (const Status renderer = check_renderer(); !renderer && !std::exchange(no_pictures, true)) {
            std::cerr << "crumple: warning: no pictures: " << renderer.error().message << '\n';
        }
    });
}

class CommandLine {
public:
    CommandLine() : app_("Vehicles that drive and crash, exact to the bit.", "crumple") {
        app_.set_version_flag("--version", "crumple " CRUMPLE_VERSION);
        app_.require_subcommand(0, 1);
        app_.failure_message([](const CLI::App* app, const CLI::Error& error) {
            return "crumple: " + CLI::FailureMessage::simple(app, error);
        });
        app_.get_formatter()->enable_footer_formatting(false);
        app_.footer("'crumple SUBCOMMAND --help' gives its options, with examples.\n"
                    "The exit status is 0, 1 when the work failed, or 2 for a wrong call.");
    }

    /// Adds a subcommand with the common flags. `add_options` binds the rest to the members of its struct.
    template <class Options>
    void add(const std::string& name, const std::string& summary, const std::string& examples,
             Exit (*work)(const Options&, const CommonOptions&), void (*add_options)(CLI::App&, Options&)) {
        const auto options = std::make_shared<Options>();
        CLI::App& command = *app_.add_subcommand(name, summary);
        add_options(command, *options);
        add_common_flags(command);
        command.footer("Examples:\n" + examples);
        command.callback(
            [this, work, options] { chosen_ = [this, work, options] { return work(*options, common_); }; });
    }

    Exit run(int argc, char** argv) {
        try {
            app_.parse(argc, app_.ensure_utf8(argv));
        } catch (const CLI::ParseError& stop) {
            return app_.exit(stop) == 0 ? Exit::success : Exit::wrong_call;
        }
        if (!chosen_) {
            std::cerr << app_.help();
            return Exit::wrong_call;
        }
        common_.execution.simd = static_cast<Simd>(std::ranges::find(simd_names, simd_) - simd_names.begin());
        if (!is_supported(common_.execution.simd)) {
            return failure(fail(ErrorCode::unsupported, "--simd", "this processor has no {}; use best", simd_));
        }
        return chosen_();
    }

private:
    void add_common_flags(CLI::App& command) {
        add_number(command, "--threads", common_.execution.threads, "Threads to simulate on; 0 is one for each core")
            ->check(CLI::Range(0U, max_threads).description(""))
            ->option_text("N (1)");
        command.add_option("--simd", simd_, "Vector instructions: best, scalar, avx2, avx512 or neon")
            ->transform(CLI::IsMember(std::vector<std::string>(simd_names.begin(), simd_names.end()), CLI::ignore_case))
            ->option_text("TARGET (best)");
        command.add_flag("--json", common_.json, "Give results as JSON");
    }

    CLI::App app_;
    CommonOptions common_;
    std::string simd_ = "best";
    std::function<Exit()> chosen_;
};

void add_crash_options(CLI::App& command, CrashOptions& options) {
    command.add_option("MODEL", options.model, "A car in glTF, GLB, OBJ or STL; without it, the built-in sedan")
        ->type_name("");
    add_number(command, "--kmh", options.kmh, "The speed of the hit; without it, the test's own")->option_text("V");
    add_number(command, "--mass", options.mass, "Of the whole car; without it, guessed from its size")
        ->option_text("KG");
    command
        .add_option("--against", options.against,
                    "wall, offset, pole, car, small-overlap, side-pole, side-barrier, rear, roof or rollover")
        ->option_text("WHAT (wall)");
    command
        .add_option("--deform", options.deform,
                    "structure, which crumples; lattice, which bends the collider; or dents")
        ->option_text("KIND (structure)");
    add_no_pictures(command, options.no_pictures);
    command.add_flag("--no-animation", options.no_animation,
                     "Leave out animation.webp and animation.glb, to be quicker");
    command.add_option("--out", options.out, "The folder for the results")->option_text("DIR (out)");
    add_force(command, options.force);
    add_rig_flags(command, options.rig);
    for (const char* const for_boats : {"--hull", "--draft"}) {
        command.remove_option(command.get_option(for_boats));
    }
}

void add_exec_options(CLI::App& command, ExecOptions& options) {
    command
        .add_option("FILE", options.file, "JSON commands, or a script that ends in .lua; without it, standard input")
        ->type_name("");
    command.add_option("--script", options.scripts, "A Lua script to run first, whose callbacks follow the steps")
        ->allow_extra_args(false)
        ->option_text("FILE");
    command.add_option("--record", options.record, "Save the run as an animated .glb, or its telemetry as .csv")
        ->allow_extra_args(false)
        ->option_text("FILE");
    add_force(command, options.force);
}

void add_mcp_options(CLI::App& command, McpOptions& options) {
    command.add_option("--root", options.root, "The only folder whose files can be read and written")
        ->option_text("DIR (the working folder)");
}

void add_maneuver_options(CLI::App& command, ManeuverOptions& options) {
    command
        .add_option("NAME", options.name,
                    "acceleration, braking, coast-down, constant-radius, step-steer, lane-change or all")
        ->required()
        ->type_name("");
    CLI::Option* const preset =
        command
            .add_option("--preset", options.car.preset,
                        "sedan, sport, rally, hatchback, electric, truck, drift, offroad, motorcycle or tank")
            ->option_text("NAME (sedan)");
    CLI::Option* const scene = command.add_option("--scene", options.car.scene, "Take the car from a scene")
                                   ->option_text("FILE")
                                   ->excludes(preset);
    command.add_option("--entity", options.car.entity, "Which of its vehicles")->option_text("NAME")->needs(scene);
    command.add_option("--overrides", options.car.overrides, "A merge patch of the car")->option_text("JSON|FILE");
    CLI::Option* const speed = add_number(command, "--speed", options.speed, "Speed in m/s")->option_text("V");
    add_number(command, "--kmh", options.kmh, "Speed in km/h")->option_text("V")->excludes(speed);
    add_number(command, "--radius", options.radius, "Of the circle, in metres")->option_text("R (100)");
    command.add_option("--surface", options.surface, "Such as wet, gravel or snow")->option_text("NAME (asphalt)");
    add_number(command, "--tick-rate", options.tick_rate, "Steps in a second")->option_text("HZ (the scene's, or 60)");
    command.add_option("--out", options.out, "Where the CSV and the plot go")->option_text("DIR (out)");
    add_force(command, options.force);
}

void add_play_options(CLI::App& command, play::Options& options) {
    command
        .add_option("FILE", options.file, "A scene, or a model of a vehicle or a boat; without it, the built-in sedan")
        ->type_name("");
    command.add_option("--map", options.map, "A model of a track or a landscape to drive on, or playground")
        ->option_text("FILE");
    command.add_flag("--derby", options.derby, "Join a demolition race of twelve cars; FILE is their model");
    command.add_option("--script", options.script, "A Lua script, whose callbacks follow the steps")
        ->option_text("FILE");
    command.add_option("--size", options.size, "Of the window")->option_text("WxH (1280x720)");
    command.add_option("--quality", options.quality, "full, draft, or auto for a draft where there is no GPU")
        ->transform(CLI::IsMember({"auto", "full", "draft"}, CLI::ignore_case))
        ->option_text("KIND (auto)");
    add_rig_flags(command, options.rig);
}

void add_rig_options(CLI::App& command, RigOptions& options) {
    command.add_option("MODEL", options.model, "A car or a boat, as glTF, GLB, OBJ or STL")->required()->type_name("");
    command.add_option("--out", options.out, "The scene to write; its picture goes beside it")
        ->option_text("SCENE (MODEL.scene.json)");
    add_force(command, options.force);
    add_no_pictures(command, options.no_pictures);
    CLI::Option* const decompose =
        command.add_flag("--decompose", options.decompose, "Follow a concave body closely, with convex pieces");
    add_number(command, "--pieces", options.pieces, "The most of those")
        ->check(CLI::Range(2U, 48U).description(""))
        ->option_text("N (16)")
        ->needs(decompose);
    add_rig_flags(command, options.rig);
    decompose->excludes("--collider");
}

void add_test_options(CLI::App& command, TestOptions& options) {
    command.add_option("FILE", options.files, "Scenario files")->required()->type_name("");
    command.add_flag("--update-goldens", options.update_goldens, "Write the golden pictures instead of comparing them");
    command.add_option("--out", options.out, "Where a picture that differs is left")->option_text("DIR (out)");
    add_force(command, options.force);
}

Exit run(int argc, char** argv) {
    CommandLine line;
    line.add("crash", "Drive a car into something, and save pictures, an animation, the wreck and a report",
             "  crumple crash --kmh 56 --out out\n"
             "  crumple crash coupe.glb --kmh 64 --against offset --mass 1450 --out out",
             run_crash, add_crash_options);
    line.add("exec", "Run JSON commands and answer each on a line, or run a Lua script",
             "  crumple exec samples/quick-start.jsonc\n"
             "  crumple exec samples/quick-start.jsonc --record run.glb --record run.csv\n"
             "  crumple exec examples/lua/dent.lua\n"
             "  crumple exec samples/quick-start.jsonc --script examples/lua/referee.lua\n"
             R"(  echo '{"command": "space3d.commands"}' | crumple exec)",
             run_exec, add_exec_options);
    line.add("maneuver", "Run a handling test on a car, and plot it",
             "  crumple maneuver all --preset sport\n"
             "  crumple maneuver constant-radius --scene samples/cars/bmw-330i.scene.json\n"
             R"(  crumple maneuver braking --kmh 80 --surface wet --overrides '{"abs": false}')",
             run_maneuver, add_maneuver_options);
    line.add("mcp", "Offer every command to an MCP client, on standard input and output",
             "  crumple mcp --root ~/crashes", run_mcp, add_mcp_options);
    line.add("play", "Drive in a window, with keys or a gamepad",
             "  crumple play\n"
             "  crumple play coupe.glb --map circuit.glb\n"
             "  crumple play samples/vessels/ramming.scene.json",
             run_play, add_play_options);
    line.add("rig", "Turn a model into a car, a motorcycle or a boat, and write a scene with it",
             "  crumple rig coupe.glb\n"
             "  crumple rig pack.glb --vehicle Minivan --forward -z --scale cm --out van.scene.json\n"
             "  crumple rig pickup.glb --wheel-model wheel.glb --mass 2100 --drive all --decompose\n"
             "  crumple rig hull.obj --as boat --draft 0.4",
             run_rig, add_rig_options);
    line.add("test", "Run scenarios, with their assertions and golden pictures",
             "  crumple test samples/car-crash.scenario.json\n"
             "  crumple test samples/car-crash.scenario.json --update-goldens",
             run_test, add_test_options);
    return line.run(argc, argv);
}

} // namespace
} // namespace crumple::app

int main(int argc, char** argv) {
    crumple::use_plain_streams();
    crumple::end_cleanly_on_signals();
    try {
        return static_cast<int>(crumple::app::run(argc, argv));
    } catch (const std::exception& problem) {
        std::fprintf(stderr, "crumple: %s\n", problem.what());
        return static_cast<int>(crumple::app::Exit::failed);
    }
}

// What `crumple play` is told, and how that reaches the viewer, which is a program of its own.
#pragma once

#include "../program.hpp"
#include "../rigging/flags.hpp"

namespace crumple::play {

struct Options {
    std::string file; ///< A scene or a model. Empty for the built-in sedan.
    std::string map;  ///< A model to drive on, or `playground`.
    std::string script;
    std::string quality = "auto";
    std::string size = "1280x720";
    app::RigFlags rig;
    bool derby = false; ///< The race of examples/demolition, with `file` as the model of every car.
};

struct Call {
    Options options;
    app::CommonOptions common;
};

struct WindowSize {
    int width = 0, height = 0;
};

Result<WindowSize> read_size(std::string_view text);

/// By its name: a scene ends in `.json` or `.jsonc`.
bool is_scene(const std::string& file);

/// Refuses what does not go with `--derby`.
Status check_derby(const Options& options);

/// Names and values by turns. Only these two functions know the form, so it is no part of the interface.
std::vector<std::string> to_arguments(const Call& call);
Result<Call> from_arguments(std::span<const std::string> arguments);

} // namespace crumple::play

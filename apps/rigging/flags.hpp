// The flags that override the guesses about a model. `rig`, `crash` and `play` share them.
#pragma once

#include <crumple/rig.hpp>

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace crumple::app {

/// As they were typed, each under its name: `--scale` gives `cm`.
using RigFlags = std::map<std::string, std::string>;

struct RigFlag {
    std::string_view name, value, help;
    Status (*read)(std::string_view text, rig::Options& options);
};

std::span<const RigFlag> rig_flags();

/// A refusal is a wrong call.
Result<rig::Options> read_rig_flags(const RigFlags& flags);

/// For a call with no model to rig.
Status check_no_rig_flags(const RigFlags& flags);

/// `command` is a CLI::App. A flag that it has already stays its own.
template <class Command> void add_rig_flags(Command& command, RigFlags& flags) {
    for (const RigFlag& flag : rig_flags()) {
        if (const std::string name(flag.name); command.get_option_no_throw(name) == nullptr) {
            const auto keep = [&flags, name](const std::string& text) { flags[name] = text; };
            command.template add_option_function<std::string>(name, keep, std::string(flag.help))
                ->option_text(std::string(flag.value))
                ->group("IN PLACE OF A GUESS ABOUT THE MODEL");
        }
    }
}

} // namespace crumple::app

// A Lua script that has every command, and callbacks for steps and events. docs/lua.md gives what it can do.
#pragma once

#include "limits.hpp"

#include <crumple/control.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace crumple::lua {

struct ScriptOptions {
    std::function<void(std::string_view line)> print;     ///< Gets each line that the script prints, without its end.
    std::function<void(std::string_view failure)> report; ///< Is called once, if an error or a limit stops the script.
    Limits limits;
};

/// Its callbacks run after each step that `space3d.step` takes. A host that steps the world itself reads the world's
/// events if it wants them, and then calls `Controller::after_step`.
class Script {
public:
    /// Runs the file to its end. The session has to outlive the script.
    Script(control::Session& session, const std::filesystem::path& file, ScriptOptions options = {});
    Script(Controller& controller, const std::filesystem::path& file, ScriptOptions options = {});
    ~Script();
    Script(const Script&) = delete;
    Script& operator=(const Script&) = delete;

    /// What stopped it, as `file:line: cause`. Empty while it runs.
    const std::string& failure() const;

    struct State;

private:
    std::unique_ptr<State> state_;
};

} // namespace crumple::lua

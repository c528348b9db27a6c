// Drives a world with JSON commands. docs/commands.md lists them.
#pragma once

#include <crumple/export.hpp>
#include <crumple/recorder.hpp>
#include <crumple/world.hpp>

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

namespace crumple {

namespace control {
struct Access;
struct Session;
} // namespace control

/// What a Controller's commands may do.
struct ControlOptions {
    /// Draws the picture for `space3d.capture`. Without it, that command is refused.
    std::function<Result<Image>(World& world, const CaptureOptions& options)> capture;
    /// Keeps each command that changed the world, for `space3d.log`. Turn it off for a world that runs without end.
    bool keep_log = true;
    /// Commands name files from this folder, and can read or write none outside it. Empty for the working folder, with
    /// no such limit.
    std::filesystem::path root;
};

/// Follows what a Controller does, as for a progress bar. Each may be unset.
struct ControlWatcher {
    /// Is called before each command that `run` reads, with the `frames` that it asks for, or zero.
    std::function<void(std::string_view command, std::uint64_t frames)> before_command;
    std::function<void()> after_command; ///< Is called before that command's reply is written.
    std::function<void()> after_step;    ///< Is called after each step.
};

/// Holds named snapshots, the log, and the world's events, which it takes over until `space3d.events` asks for them.
class CRUMPLE_API Controller {
public:
    /// The world must stay where it is for as long as the controller lives.
    explicit Controller(World& world, ControlOptions options = {});
    Controller(Controller&& other) noexcept;
    Controller& operator=(Controller&& other) noexcept;
    ~Controller();

    /// Runs commands that follow each other, and gives one line of JSON for each. A refusal does not stop the rest.
    std::string run(std::string_view commands);

    /// The same, to the end of a stream, with each reply flushed as soon as its command is complete. False when a
    /// command was refused, or when `replies` could not be written, which ends the run.
    bool run(std::istream& commands, std::ostream& replies);

    /// Call it after a step that the host took itself. It logs and records the step, takes the world's events, and
    /// calls the scripts and the watcher.
    void after_step();
    /// Replaces the watcher.
    void watch(ControlWatcher watcher);
    /// Whether commands may replace any file, as if each had the parameter `force`.
    void set_force(bool force);

    /// Adds each step to this recorder from now on, in place of any other recording.
    void record(Recorder recorder);
    /// The present recording, by `record` or by a command. Null without one.
    const Recorder* recording() const;
    /// Whether that recording has ended for lack of room.
    bool is_recording_full() const;

private:
    friend struct control::Access;
    std::unique_ptr<control::Session> session_;
};

/// Answers the messages of a Model Context Protocol client in order, to the end of the stream, as docs/mcp.md
/// describes. Tools run, and `send` is called, on a thread of its own. It stops early, with false, once `send` fails.
CRUMPLE_API bool serve_mcp(Controller& controller, std::istream& messages,
                           const std::function<bool(std::string_view line)>& send);

} // namespace crumple

// Drives a world with JSON commands. docs/commands.md lists them.
#pragma once

#include <crumple/export.hpp>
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

private:
    friend struct control::Access;
    std::unique_ptr<control::Session> session_;
};

} // namespace crumple

// What commands remember beside the world.
#pragma once

#include "control/codec.hpp"
#include "control/events.hpp"
#include "world/fields.hpp"

#include <crumple/control.hpp>

#include <map>

namespace crumple::control {

struct LogEntry {
    std::string_view command;
    std::string params;           ///< As text, which takes a tenth of the memory of a tree.
    std::filesystem::path folder; ///< That its files are relative to.
};

/// The commands that changed a world since it was new.
struct Log {
    WorldConfig config;
    std::vector<LogEntry> entries;
};

struct NamedSnapshot {
    Snapshot snapshot;
    std::uint64_t hash = 0;
};

struct Session {
    Session(World& controlled, ControlOptions given);

    World* world;
    ControlOptions options;
    std::filesystem::path folder; ///< That the files in commands are relative to. Empty for the working folder.
    EventQueue events;
    std::map<std::string, NamedSnapshot, std::less<>> snapshots;
    Log log;
    bool is_replay = false;          ///< The commands come from a log, which may be from anywhere.
    std::optional<LogEntry> running; ///< What the log gets if the running command succeeds. The command may amend it.

    /// For reading commands.
    Context context() const;

    Result<const NamedSnapshot*> snapshot(std::string_view name) const;
    Result<Image> capture(const CaptureOptions& picture) const;
};

/// Names the entities of a world, and leaves files as they are.
Context context_of(const World& world);

/// A handle as one number that JSON can hold.
std::uint64_t id_of(Entity entity);

/// Sixteen hexadecimal digits, since JSON's numbers do not hold 64 bits.
std::string to_hex(std::uint64_t hash);

/// The same error, about a parameter. A path that it had, such as a place in a file, moves into its message.
Error about(std::string_view parameter, const Error& error);

/// Takes the world back to where it was if `change` fails.
Status all_or_nothing(World& world, const std::function<Status()>& change);

} // namespace crumple::control

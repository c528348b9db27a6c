// The log as a file, and running it again. docs/scenes.md gives the format.
#pragma once

#include "control/session.hpp"

namespace crumple::control {

Status write_log(const Session& session, const std::filesystem::path& path);

/// A file that is read one command at a time.
struct LogFile {
    LogSource source;
    std::shared_ptr<const std::string> hash; ///< The final state hash. It is set once the last command has been read.
};

Result<LogFile> open_log(const std::filesystem::path& path);

Status run_entry(Session& session, LogEntry entry);

/// Runs a log from a new world, in place of the session's world, snapshots, events and log, or changes nothing. Gives
/// the number of its commands.
Result<std::uint64_t> replay(Session& session, const LogSource& log);

} // namespace crumple::control

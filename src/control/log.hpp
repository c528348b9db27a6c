// The log as a file, and running it again. docs/scenes.md gives the format.
#pragma once

#include "control/session.hpp"

namespace crumple::control {

/// A log, with where it led.
struct Recording {
    Log log;
    std::uint64_t frame = 0;
    std::string hash;
};

Status write_log(const Session& session, const std::filesystem::path& path);
Result<Recording> read_log(const std::filesystem::path& path);

Status run_entry(Session& session, const LogEntry& entry);

/// Runs a log from a new world, in place of the session's world, snapshots, events and log, or changes nothing.
Status replay(Session& session, const Log& log);

} // namespace crumple::control

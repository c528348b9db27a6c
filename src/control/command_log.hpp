// The commands that have changed a world since it was new, in memory that does not grow with their number.
#pragma once

#include "io/json.hpp"
#include "io/spool.hpp"

#include <crumple/world.hpp>

#include <functional>

namespace crumple::control {

struct LogEntry {
    std::string command;
    Json params;
    std::filesystem::path folder; ///< That its files are relative to.
};

/// A log as it is run, from memory or from a file.
struct LogSource {
    WorldConfig config;                                    ///< What the world starts with.
    std::function<Result<std::optional<LogEntry>>()> next; ///< Nothing after the last.
};

class Log {
public:
    explicit Log(WorldConfig start) : config_(std::move(start)) {}

    void add(std::string_view command, const Json& params, const std::filesystem::path& folder);
    /// A step of one frame is a new entry, and a longer one takes the place of the last.
    void add_step(std::uint32_t frames);

    const WorldConfig& config() const { return config_; }
    std::uint64_t size() const { return size_; }
    LogSource source() const;

    /// Gives each entry's name, its parameters as a line of JSON, and its folder. Steps have none.
    using Visit =
        std::function<void(std::string_view command, std::string_view params, std::optional<std::string_view> folder)>;
    /// Refuses a log with an entry that could not be read back.
    Status for_each(const Visit& visit) const;

private:
    WorldConfig config_;
    Spool records_;
    std::uint64_t size_ = 0;
    Status is_readable_;
};

} // namespace crumple::control

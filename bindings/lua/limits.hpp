#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace crumple::lua {

/// A script that passes one of these is stopped.
struct Limits {
    std::int64_t instructions = 100'000'000; ///< In one round of callbacks, or between two of the script's own steps.
    std::int64_t steps = 250'000;            ///< That the script takes itself.
    std::size_t memory = std::size_t{256} << 20U; ///< Bytes: Lua's own, and what its commands make the host hold.
    /// Backstops for `instructions`, since one instruction can compare two huge strings, and one command can draw a
    /// picture or replay a log.
    std::chrono::milliseconds time{20'000}, command_time{60'000};
};

} // namespace crumple::lua

// What every subcommand shares.
#pragma once

#include <crumple/error.hpp>
#include <crumple/execution.hpp>

#include <string_view>

namespace crumple::app {

enum class Exit { success = 0, failed = 1, wrong_call = 2 };

struct CommonOptions {
    Execution execution;
    bool json = false;
};

/// Puts the error on standard error.
Exit failure(const Error& error);
/// The same, for a fault in the command line.
Exit wrong_call(const Error& error);

/// Puts results on standard output. A result that cannot be written is a failure.
Exit print(std::string_view text);

} // namespace crumple::app

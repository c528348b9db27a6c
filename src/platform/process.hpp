// What a program asks of the system. These belong to the host, so the library itself calls none of them.
#pragma once

#include <cstdio>
#include <optional>

namespace crumple {

/// Has the standard streams pass bytes unchanged, and a console show them as UTF-8.
void use_plain_streams();

/// A stream for standard output alone. Whatever else is written there goes to standard error from now on.
std::FILE* take_standard_output();

/// Of the terminal that standard error goes to. Zero if it does not say, and nothing if there is no terminal.
std::optional<unsigned> terminal_columns();

/// Calls `handler` in place of ending the process on Ctrl-C and the like. It can come at any moment, on any thread.
void catch_requests_to_end(void (*handler)(int request));

/// Ends the process as that request would have.
[[noreturn]] void end_as_requested(int request);

} // namespace crumple

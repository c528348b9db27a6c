// A Model Context Protocol server for one world: JSON-RPC 2.0, one message on each line. docs/mcp.md describes it.
#pragma once

#include <crumple/control.hpp>

#include <functional>
#include <iosfwd>

namespace crumple::mcp {

/// Answers messages in order, to the end of the stream. Stops early, with false, once `send` has failed.
/// Tools run, and `send` is called, on a thread of its own.
bool serve(Controller& controller, std::istream& messages, const std::function<bool(std::string_view line)>& send);

} // namespace crumple::mcp

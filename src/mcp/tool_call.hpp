// Runs a tool, and keeps its reply to a size that a model can read.
#pragma once

#include "mcp/tool_list.hpp"

namespace crumple::mcp {

/// An error is returned as a result with `isError`, so that the model can read it.
Json call_tool(control::Session& session, const control::Command& command, Json arguments, Revision revision);

/// The result of a call that is refused.
Json refusal(const Error& error);

/// Cuts the middle out of a long text, such as a message that quotes its input.
std::string clipped(std::string_view text);

} // namespace crumple::mcp

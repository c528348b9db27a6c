// Runs a tool, and keeps its reply to a size that a model can read.
#pragma once

#include "mcp/tool_list.hpp"

namespace crumple::mcp {

/// A refusal is a result too, with `isError`, so that the model gets to read it.
Json call_tool(control::Session& session, const control::Command& command, Json arguments, Revision revision);

/// Without its middle if it is long, as a message that quotes its input can be.
std::string clipped(std::string_view text);

} // namespace crumple::mcp

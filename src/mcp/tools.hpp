// The command table as MCP's tools.
#pragma once

#include "control/command.hpp"

namespace crumple::mcp {

/// The revisions of the protocol that are spoken, oldest first.
enum class Revision { v2024_11_05, v2025_03_26, v2025_06_18, v2025_11_25 };

/// One for each command.
control::Json list_tools(Revision revision);

Result<const control::Command*> find_tool(std::string_view name);

/// A refusal is a result too, with `isError`, so that the model gets to read it.
control::Json call_tool(control::Session& session, const control::Command& command, const control::Json& arguments,
                        Revision revision);

} // namespace crumple::mcp

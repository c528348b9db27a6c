// The command table as MCP's tools.
#pragma once

#include "control/command.hpp"

namespace crumple::mcp {

/// The revisions of the protocol that are spoken, oldest first.
enum class Revision { v2024_11_05, v2025_03_26, v2025_06_18, v2025_11_25 };

/// An argument of every tool, which no command sees. It lifts the limit on the size of the reply.
inline constexpr std::string_view whole_reply = "whole_reply";

/// One for each command.
Json list_tools(Revision revision);

Result<const control::Command*> find_tool(std::string_view name);

/// Removes a member, if it is there.
void erase(Json& object, std::string_view key);

} // namespace crumple::mcp

// The part of Lua's own library that a script gets. prelude.lua does the rest of the adapting.
#pragma once

#include <lua.hpp>

namespace crumple::lua {

/// Opens it with no way to files, programs, clocks or bytecode, and with its loops counted as instructions.
void open_standard_library(lua_State* lua);

/// Adds `keys_after`, `first_key`, `spend` and `has_stopped`, which the prelude needs, to the table on top.
void add_sandbox_functions(lua_State* lua);

} // namespace crumple::lua

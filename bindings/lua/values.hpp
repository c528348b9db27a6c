// Between Lua's values and JSON. Null is `sdk.null`, a light userdata, since a table cannot hold nil.
#pragma once

#include "io/json.hpp"

#include <lua.hpp>

namespace crumple::lua {

/// Never raises, and runs no metamethod. Keys come out sorted, and an empty table is an object.
Result<Json> to_json(lua_State* lua, int index, std::size_t max_bytes);

/// The memory that a value takes.
std::size_t size_of(const Json& json);

/// Raises when memory runs out. Members that are null are left out.
void push(lua_State* lua, const Json& json);

/// Of a value that is a string already.
std::string_view text_at(lua_State* lua, int index);

} // namespace crumple::lua

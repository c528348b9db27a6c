#include "standard_library.hpp"

#include "machine.hpp"
#include "pattern_cost.hpp"
#include "values.hpp"

#include <algorithm>
#include <memory>
#include <span>
#include <tuple>

namespace crumple::lua {
namespace {

void spend(lua_State* lua, std::int64_t instructions) { Machine::of(lua).spend(lua, instructions); }

std::string_view checked_text(lua_State* lua, int argument) {
    luaL_checkstring(lua, argument);
    return text_at(lua, argument);
}

// Guards, each of which runs before one of Lua's functions.

template <Search Kind, bool CanBePlain = false> void before_search(lua_State* lua) {
    const std::string_view text = checked_text(lua, 1);
    const std::string_view pattern = checked_text(lua, 2);
    const lua_Integer first = Kind == Search::replaced ? 1 : luaL_optinteger(lua, 3, 1);
    const lua_Integer start = first < 0 ? std::ssize(text) + first : first - 1;
    const bool is_plain =
        CanBePlain && (lua_toboolean(lua, 4) != 0 || pattern.find_first_of("^$*+?.([%-") == std::string_view::npos);
    spend(lua, pattern_cost(text, std::max<lua_Integer>(start, 0), pattern, is_plain ? Search::plain : Kind,
                            Machine::of(lua).instructions_left()));
}

// Captures that are empty take time to copy into each replacement, and no memory.
void before_gsub(lua_State* lua) {
    before_search<Search::replaced>(lua);
    if (lua_type(lua, 3) == LUA_TSTRING) {
        spend(lua, std::ssize(text_at(lua, 1)) * std::ranges::count(text_at(lua, 3), '%') / 8);
    }
}

// Any other repetition is bounded by memory.
void before_rep(lua_State* lua) {
    if (checked_text(lua, 1).empty() && *luaL_optstring(lua, 3, "") == '\0') {
        spend(lua, luaL_checkinteger(lua, 2));
    }
}

void spend_on_range(lua_State* lua, lua_Integer first, lua_Integer last) { spend(lua, last / 2 - first / 2); }

void before_move(lua_State* lua) { spend_on_range(lua, luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3)); }

// The end is made explicit, since `__len` may give another length when it is asked again.
void before_concat(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    const lua_Integer last = luaL_opt(lua, luaL_checkinteger, 4, luaL_len(lua, 1));
    lua_settop(lua, 3);
    lua_pushinteger(lua, last);
    spend_on_range(lua, luaL_optinteger(lua, 3, 1), last);
}

// Lua does not check bytecode, which can then reach any memory.
void before_load(lua_State* lua) {
    spend(lua, std::ssize(checked_text(lua, 1)));
    lua_settop(lua, std::max(lua_gettop(lua), 3));
    lua_pushliteral(lua, "t");
    lua_replace(lua, 3);
}

// Lua runs a finaliser with its hooks off, and at a moment that nothing in the script decides.
void before_setmetatable(lua_State* lua) {
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        luaL_argcheck(lua, lua_rawget(lua, 2) == LUA_TNIL, 2, "a script cannot have finalisers: use __close, not __gc");
        lua_pop(lua, 1);
    }
}

void before_collectgarbage(lua_State* lua) {
    if (std::string_view(luaL_optstring(lua, 1, "")) != "count") {
        spend(lua, instructions_for(Machine::of(lua).memory_in_use()));
    }
}

// It calls the original as a C function, so that errors name the same function and the same line.
template <void (*Guard)(lua_State*)> int guarded(lua_State* lua) {
    Guard(lua);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

struct Replacement {
    const char* library;
    const char* name;
    lua_CFunction function; ///< Null takes it away.
};

constexpr std::array<Replacement, 13> replacements{{
    {LUA_GNAME, "collectgarbage", guarded<before_collectgarbage>},
    {LUA_GNAME, "dofile", nullptr},
    {LUA_GNAME, "load", guarded<before_load>},
    {LUA_GNAME, "loadfile", nullptr},
    {LUA_GNAME, "setmetatable", guarded<before_setmetatable>},
    {LUA_STRLIBNAME, "dump", nullptr},
    {LUA_STRLIBNAME, "find", guarded<before_search<Search::first, true>>},
    {LUA_STRLIBNAME, "gmatch", guarded<before_search<Search::iterated>>},
    {LUA_STRLIBNAME, "gsub", guarded<before_gsub>},
    {LUA_STRLIBNAME, "match", guarded<before_search<Search::first>>},
    {LUA_STRLIBNAME, "rep", guarded<before_rep>},
    {LUA_TABLIBNAME, "concat", guarded<before_concat>},
    {LUA_TABLIBNAME, "move", guarded<before_move>},
}};

// Lua seeds its hashes from the clock and from addresses, so it visits keys in another order in each run. This order
// is the same in all: numbers, strings, booleans, then tables, functions and coroutines as they were made.
struct Key {
    int rank = 0;
    long double number = 0; ///< Holds every integer and every float.
    std::string_view text;
    lua_Integer place = 0; ///< In the list that holds the key itself.

    bool operator<(const Key& other) const {
        return std::tie(rank, number, text) < std::tie(other.rank, other.number, other.text);
    }
};

Key key_at(lua_State* lua, int index) {
    const int type = lua_type(lua, index);
    if (type == LUA_TNUMBER) {
        return lua_isinteger(lua, index) != 0 ? Key{1, static_cast<long double>(lua_tointeger(lua, index))}
                                              : Key{1, lua_tonumber(lua, index)};
    }
    if (type == LUA_TSTRING) {
        return {2, 0, text_at(lua, index)};
    }
    if (type == LUA_TBOOLEAN) {
        return {3, static_cast<long double>(lua_toboolean(lua, index))};
    }
    if (type == LUA_TTABLE || (type == LUA_TFUNCTION && lua_iscfunction(lua, index) == 0)) {
        return {4, static_cast<long double>(Machine::serial_number(lua_topointer(lua, index)))};
    }
    if (type == LUA_TTHREAD) {
        return {4, static_cast<long double>(Machine::serial_number(lua_getextraspace(lua_tothread(lua, index))))};
    }
    const auto address = reinterpret_cast<std::uintptr_t>(lua_topointer(lua, index));
    return type == LUA_TNIL ? Key{} : Key{5, static_cast<long double>(address)};
}

// (table, key or nil): a list of the keys after that one, in order.
int keys_after(lua_State* lua) {
    constexpr int table = 1;
    constexpr int unsorted = 3;
    constexpr int cost_of_a_key = 16;
    lua_settop(lua, 2);
    const Key after = key_at(lua, 2);
    lua_newtable(lua);
    lua_Integer count = 0;
    lua_Integer visited = 0;
    for (lua_pushnil(lua); lua_next(lua, table) != 0; ++visited) {
        lua_pop(lua, 1);
        if (after < key_at(lua, -1)) {
            lua_pushvalue(lua, -1);
            lua_rawseti(lua, unsorted, ++count);
        }
    }
    spend(lua, visited + count * cost_of_a_key);

    // Lua aligns its userdata for a double, which is too little.
    std::size_t space = (count + 1) * sizeof(Key);
    void* memory = lua_newuserdatauv(lua, space, 0);
    const std::span keys(static_cast<Key*>(std::align(alignof(Key), count * sizeof(Key), memory, space)), count);
    for (lua_Integer i = 0; i < count; ++i) {
        lua_rawgeti(lua, unsorted, i + 1);
        std::construct_at(&keys[i], key_at(lua, -1))->place = i + 1;
        lua_pop(lua, 1);
    }
    std::ranges::sort(keys, std::less<>());
    lua_createtable(lua, static_cast<int>(count), 0);
    for (lua_Integer i = 0; i < count; ++i) {
        lua_rawgeti(lua, unsorted, keys[i].place);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

int first_key(lua_State* lua) {
    constexpr int result = 2;
    lua_settop(lua, result);
    Key least;
    lua_Integer visited = 0;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; ++visited) {
        lua_pop(lua, 1);
        if (const Key key = key_at(lua, -1); visited == 0 || key < least) {
            least = key;
            lua_copy(lua, -1, result);
        }
    }
    spend(lua, visited);
    return 1;
}

int spend_instructions(lua_State* lua) {
    spend(lua, lua_tointeger(lua, 1));
    return 0;
}

int has_stopped(lua_State* lua) {
    lua_pushboolean(lua, Machine::of(lua).failure().empty() ? 0 : 1);
    return 1;
}

} // namespace

void open_standard_library(lua_State* lua) {
    for (const luaL_Reg& library : {luaL_Reg{LUA_GNAME, luaopen_base},
                                    {LUA_COLIBNAME, luaopen_coroutine},
                                    {LUA_MATHLIBNAME, luaopen_math},
                                    {LUA_STRLIBNAME, luaopen_string},
                                    {LUA_TABLIBNAME, luaopen_table},
                                    {LUA_UTF8LIBNAME, luaopen_utf8}}) {
        luaL_requiref(lua, library.name, library.func, 1);
        lua_pop(lua, 1);
    }
    for (const Replacement& each : replacements) {
        lua_getglobal(lua, each.library);
        if (each.function != nullptr) {
            lua_getfield(lua, -1, each.name);
            lua_pushcclosure(lua, each.function, 1);
        } else {
            lua_pushnil(lua);
        }
        lua_setfield(lua, -2, each.name);
        lua_pop(lua, 1);
    }
}

void add_sandbox_functions(lua_State* lua) {
    static constexpr std::array<luaL_Reg, 5> functions{{{"keys_after", keys_after},
                                                        {"first_key", first_key},
                                                        {"spend", spend_instructions},
                                                        {"has_stopped", has_stopped},
                                                        {}}};
    luaL_setfuncs(lua, functions.data(), 0);
}

} // namespace crumple::lua

#include "values.hpp"

#include "control/document.hpp"
#include "core/error.hpp"
#include "io/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace crumple::lua {
namespace {

// A table can hold itself, or another table many times over, so both depth and size are counted.
class Reader {
public:
    Reader(lua_State* lua, std::size_t max_bytes) : lua_(lua), bytes_left_(max_bytes) {}

    /// `key` is its name in a table.
    Result<Json> value(int index, std::string_view key = {}) {
        const int type = lua_type(lua_, index);
        CRUMPLE_TRY(take(sizeof(Json) + (type == LUA_TSTRING ? text_at(lua_, index).size() : 0)));
        switch (type) {
        case LUA_TNONE:
        case LUA_TNIL:
        case LUA_TLIGHTUSERDATA: return Json{};
        case LUA_TBOOLEAN: return Json::boolean(lua_toboolean(lua_, index) != 0);
        case LUA_TNUMBER: return number(index);
        case LUA_TSTRING: return Json::string(text_at(lua_, index));
        case LUA_TTABLE: return table(lua_absindex(lua_, index), key);
        default: return fail(ErrorCode::type, "", "cannot be a {}", lua_typename(lua_, type));
        }
    }

private:
    Status take(std::size_t bytes) {
        if (bytes > bytes_left_) {
            return too_large();
        }
        bytes_left_ -= bytes;
        return {};
    }

    Result<Json> number(int index) const {
        if (lua_isinteger(lua_, index) != 0) {
            return Json{Json::Kind::number, fmt::to_string(lua_tointeger(lua_, index))};
        }
        const double number = lua_tonumber(lua_, index);
        if (!std::isfinite(number)) {
            return fail(ErrorCode::range, "", "must be a finite number, not {}", number);
        }
        return Json::number(number);
    }

    Result<Json> table(int index, std::string_view key) {
        // A log puts three more levels around a command's parameters.
        if (depth_ + 3 >= max_json_depth || lua_checkstack(lua_, 3) == 0) {
            return overrun("is a table that holds itself, or is nested too deep");
        }
        const int top = lua_gettop(lua_);
        ++depth_;
        Result<Json> json = lua_rawlen(lua_, index) > 0 ? list(index, key) : object(index);
        --depth_;
        lua_settop(lua_, top);
        return json;
    }

    Result<Json> list(int index, std::string_view key) {
        lua_Unsigned count = 0;
        const lua_Unsigned length = lua_rawlen(lua_, index);
        for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1)) {
            count += lua_isinteger(lua_, -2) != 0 ? 1 : length + 1;
        }
        if (count != length) {
            return mixed_keys();
        }
        CRUMPLE_TRY(control::check_length({std::array{std::string(key)}, false, length}));
        if (length > bytes_left_ / sizeof(Json)) {
            return too_large();
        }
        Json list = Json::list();
        for (lua_Unsigned i = 0; i < length; ++i) {
            lua_rawgeti(lua_, index, static_cast<lua_Integer>(i) + 1);
            Result<Json> element = value(-1);
            if (!element) {
                return inside(fmt::format("[{}]", i), element.error());
            }
            list.add(*std::move(element));
            lua_pop(lua_, 1);
        }
        return list;
    }

    Result<Json> object(int index) {
        Json object = Json::object();
        for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1)) {
            if (lua_type(lua_, -2) != LUA_TSTRING) {
                return mixed_keys();
            }
            const std::string_view key = text_at(lua_, -2);
            CRUMPLE_TRY(take(key.size()));
            Result<Json> member = value(-1, key);
            if (!member) {
                return inside(key, member.error());
            }
            object.add(key, *std::move(member));
        }
        // Lua's own order differs from run to run, and that of a scene's entities changes the hash.
        std::ranges::sort(object.items, {}, &Json::key);
        return object;
    }

    Error overrun(std::string_view cause) {
        is_overrun_ = true;
        return fail(ErrorCode::capacity, "", "{}", cause);
    }

    Error too_large() { return overrun("is more than one command can hold"); }

    static Error mixed_keys() {
        return fail(ErrorCode::type, "", "must be a list with no gaps, or have only names as keys");
    }

    // The path into a table that holds itself would be the same few names, over and over.
    Error inside(std::string_view name, const Error& error) const {
        return is_overrun_ && depth_ > 1 ? error : within(name, error);
    }

    lua_State* lua_;
    std::size_t bytes_left_;
    std::size_t depth_ = 0;
    bool is_overrun_ = false;
};

void push_number(lua_State* lua, const std::string& digits) {
    const char* const end = digits.data() + digits.size();
    if (lua_Integer whole = 0; digits != "-0") {
        if (const auto read = read_number(digits, whole); read.ptr == end && read.ec == std::errc()) {
            lua_pushinteger(lua, whole);
            return;
        }
    }
    double number = 0;
    read_number(digits, number);
    lua_pushnumber(lua, number);
}

void push_table(lua_State* lua, const Json& json) {
    const int size = static_cast<int>(json.items.size());
    lua_createtable(lua, json.is_object() ? 0 : size, json.is_object() ? size : 0);
    lua_Integer place = 0;
    for (const Json& item : json.items) {
        if (!json.is_object()) {
            push(lua, item);
            lua_rawseti(lua, -2, ++place);
        } else if (!item.is_null()) {
            lua_pushlstring(lua, item.key.data(), item.key.size());
            push(lua, item);
            lua_rawset(lua, -3);
        }
    }
}

} // namespace

Result<Json> to_json(lua_State* lua, int index, std::size_t max_bytes) { return Reader(lua, max_bytes).value(index); }

std::size_t size_of(const Json& json) {
    std::size_t size = sizeof(Json) + json.text.size() + json.key.size();
    for (const Json& item : json.items) {
        size += size_of(item);
    }
    return size;
}

void push(lua_State* lua, const Json& json) {
    luaL_checkstack(lua, 3, nullptr);
    switch (json.kind) {
    case Json::Kind::null: lua_pushlightuserdata(lua, nullptr); break;
    case Json::Kind::boolean: lua_pushboolean(lua, json.text == "true" ? 1 : 0); break;
    case Json::Kind::number: push_number(lua, json.text); break;
    case Json::Kind::text: lua_pushlstring(lua, json.text.data(), json.text.size()); break;
    case Json::Kind::list:
    case Json::Kind::object: push_table(lua, json); break;
    }
}

std::string_view text_at(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* const text = lua_tolstring(lua, index, &size);
    return {text, size};
}

} // namespace crumple::lua

#include "machine.hpp"

#include "host_memory.hpp"
#include "values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace crumple::lua {
namespace {

constexpr int hook_period = 100; // instructions
constexpr std::string_view prelude_name = "sdk:";

struct alignas(std::max_align_t) BlockHeader {
    std::uint64_t serial_number;
};

// The length of a leading `file:line: `, or zero.
std::size_t length_of_place(std::string_view message) {
    const std::size_t end = message.find(": ");
    const std::size_t colon = message.substr(0, end).find_last_not_of("0123456789");
    const bool has_line =
        end != std::string_view::npos && colon != std::string_view::npos && colon + 1 < end && message[colon] == ':';
    return has_line ? end + 2 : 0;
}

// Asking for `__tostring` would run more of a script that has failed.
std::string text_of_error(lua_State* thread) {
    const Result<Json> error = to_json(thread, -1, std::size_t{1} << 20U);
    if (!error) {
        return fmt::format("error with a {}", luaL_typename(thread, -1));
    }
    const Json* const text = error->is_object() ? error->find("text") : &*error;
    return text != nullptr && text->kind == Json::Kind::text ? text->text : "error with " + to_line(*error);
}

} // namespace

Machine::Machine(std::string file, const Limits& limits, HostMemory& host)
    : file_(std::move(file)), limits_(limits), host_(&host), lua_(lua_newstate(allocate, this)) {
    if (lua_ != nullptr) {
        lua_pushcfunction(lua_, make_threads);
    }
    if (lua_ == nullptr || lua_pcall(lua_, 0, LUA_MULTRET, 0) != LUA_OK) {
        stop(file_ + ": there is no memory to start Lua in");
    }
}

Machine::~Machine() {
    if (lua_ != nullptr) {
        lua_close(lua_);
    }
}

Machine& Machine::of(lua_State* lua) {
    void* machine = nullptr;
    lua_getallocf(lua, &machine);
    return *static_cast<Machine*>(machine);
}

// They stay on the main thread's stack, which keeps them alive. Coroutines inherit their hook.
int Machine::make_threads(lua_State* lua) {
    for (lua_State*& thread : of(lua).threads_) {
        thread = lua_newthread(lua);
        lua_sethook(thread, on_instructions, LUA_MASKCOUNT, hook_period);
    }
    return lua_gettop(lua);
}

void* Machine::allocate(void* machine, void* block, std::size_t old_size, std::size_t size) {
    Machine& self = *static_cast<Machine*>(machine);
    BlockHeader* const old = block != nullptr ? static_cast<BlockHeader*>(block) - 1 : nullptr;
    const std::size_t others = self.memory_ - (old != nullptr ? old_size : 0);
    if (size == 0) {
        std::free(old);
        self.memory_ = others;
        return nullptr;
    }
    if (others + size > self.memory_ && (size > self.limits_.memory || !self.can_allocate(others + size))) {
        self.budget_.instructions -= instructions_for(self.memory_); // Lua now collects all of its garbage.
        return nullptr;
    }
    auto* const made = static_cast<BlockHeader*>(std::realloc(old, sizeof(BlockHeader) + size));
    if (made == nullptr) {
        return nullptr;
    }
    made->serial_number = ++self.blocks_made_;
    self.memory_ = others + size;
    self.budget_.instructions -= instructions_for(size);
    return made + 1;
}

// For that many bytes of Lua's own.
bool Machine::can_allocate(std::size_t bytes) {
    if (bytes + host_->bytes() > limits_.memory) {
        budget_.instructions -= instructions_for(host_->bytes()) / 8;
        host_->collect();
    }
    return bytes + host_->bytes() <= limits_.memory;
}

void Machine::check_memory(lua_State* lua) {
    if (failure_.empty() && !can_allocate(memory_)) {
        budget_.instructions -= instructions_for(memory_);
        lua_gc(lua, LUA_GCCOLLECT);
        if (!can_allocate(memory_)) {
            stop_for_memory(lua);
        }
    }
}

void Machine::stop_for_memory(lua_State* lua) {
    is_out_of_memory_ = true;
    const std::size_t held = host_->bytes() >> 20U;
    stop(fmt::format("{}: stopped at the limit of {} MiB of memory{}", place(lua), limits_.memory >> 20U,
                     held > 0 ? fmt::format(", with {} MiB taken through its commands", held) : ""));
}

std::uint64_t Machine::serial_number(const void* block) {
    return (static_cast<const BlockHeader*>(block) - 1)->serial_number;
}

// One long gap means a suspended process or one slow command, not an endless loop.
Machine::Clock::duration Machine::time_since_last_check(Clock::duration limit) {
    const Clock::time_point before = std::exchange(last_check_, Clock::now());
    return std::min(last_check_ - before, limit / 4);
}

void Machine::on_instructions(lua_State* lua, lua_Debug*) {
    Machine& self = of(lua);
    self.budget_.time -= self.time_since_last_check(self.limits_.time);
    self.spend(lua, hook_period);
}

void Machine::count_command() { budget_.command_time -= time_since_last_check(limits_.command_time); }

void Machine::spend(lua_State* lua, std::int64_t instructions) {
    budget_.instructions -= std::clamp<std::int64_t>(instructions, 0, limits_.instructions + 1);
    stop_if_endless(lua);
    if (!failure_.empty()) {
        // Whatever catches this error gets it again at its next instruction.
        lua_sethook(lua, on_instructions, LUA_MASKCOUNT, 1);
        lua_pushnil(lua);
        lua_error(lua);
    }
}

std::string Machine::limit_passed() const {
    using Seconds = std::chrono::duration<double>;
    if (budget_.instructions < 0) {
        return fmt::format("{} instructions", limits_.instructions);
    }
    if (budget_.time.count() < 0) {
        return fmt::format("{} s", Seconds(limits_.time).count());
    }
    return budget_.command_time.count() < 0 ? fmt::format("{} s of commands", Seconds(limits_.command_time).count())
                                            : "";
}

void Machine::stop_if_endless(lua_State* lua) {
    if (const std::string limit = limit_passed(); !limit.empty() && failure_.empty()) {
        stop(fmt::format("{}: stopped as an endless loop, at the limit of {} without a step", place(lua), limit));
    }
}

void Machine::refill() {
    budget_ = {limits_.instructions, limits_.time, limits_.command_time};
    last_check_ = Clock::now();
}

void Machine::stop(std::string failure) {
    if (failure_.empty()) {
        failure_ = std::move(failure);
    }
}

void Machine::enter(lua_CFunction body, void* argument) {
    if (!failure_.empty()) {
        return;
    }
    lua_State* const thread = threads_.at(depth_++);
    const Budget outer = budget_;
    refill();
    lua_settop(thread, 0);
    lua_pushcfunction(thread, body);
    lua_pushlightuserdata(thread, argument);
    int results = 0;
    if (const int status = lua_resume(thread, nullptr, 1, &results); status != LUA_OK && failure_.empty()) {
        if (status == LUA_ERRMEM) {
            stop_for_memory(thread);
        } else {
            stop(failure_of(thread));
        }
    }
    budget_ = outer;
    --depth_;
}

std::string Machine::failure_of(lua_State* thread) const {
    std::string message = text_of_error(thread);
    if (message.starts_with(prelude_name)) {
        message.erase(0, length_of_place(message));
    }
    const bool names_its_file = length_of_place(message) > 0 && !message.starts_with("[string ");
    return names_its_file ? message : fmt::format("{}: {}", place(thread), message);
}

std::string Machine::place(lua_State* lua) const {
    constexpr int deepest_search = 1000;
    lua_Debug call{};
    for (int level = 0; level < deepest_search && lua_getstack(lua, level, &call) != 0; ++level) {
        if (lua_getinfo(lua, "Sl", &call) != 0 && call.source[0] == '@') {
            return fmt::format("{}:{}", std::string_view(call.short_src), call.currentline);
        }
    }
    return file_;
}

} // namespace crumple::lua

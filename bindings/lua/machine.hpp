// A Lua state whose time and memory are bounded.
//
// Lua raises an error with longjmp, which runs no destructor. So a function here that can raise, or that calls one of
// Lua's that can, has no local with a destructor: what needs one is done in another function, which returns first.
#pragma once

#include "limits.hpp"

#include <lua.hpp>

#include <array>
#include <string>
#include <string_view>

namespace crumple::lua {

/// What copying or scanning this many bytes counts as.
constexpr std::int64_t instructions_for(std::size_t bytes) { return static_cast<std::int64_t>(bytes / 64); }

class HostMemory;

class Machine {
public:
    /// `file` is blamed for what has no line.
    Machine(std::string file, const Limits& limits, HostMemory& host);
    ~Machine();
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;

    static Machine& of(lua_State* lua);

    /// Calls `body` with a light userdata and a full budget. An error stops the machine, after which this does nothing.
    /// It can be re-entered once, for the callbacks of a step.
    void enter(lua_CFunction body, void* argument);

    /// Counts work that is done outside Lua's instructions. Raises if it is too much, or if the machine has stopped.
    void spend(lua_State* lua, std::int64_t instructions);
    /// Stops the machine if Lua and its host together hold too much, once both have collected their garbage.
    void check_memory(lua_State* lua);
    bool is_out_of_memory() const { return is_out_of_memory_; }
    void refill();
    /// Counts the time since the last instruction as a command's.
    void count_command();
    std::int64_t instructions_left() const { return budget_.instructions; }
    std::size_t memory_in_use() const { return memory_; }
    const Limits& limits() const { return limits_; }

    /// Nothing in the script can undo this. It unwinds at the next `spend`.
    void stop(std::string failure);
    const std::string& failure() const { return failure_; }

    /// `file:line` of the innermost call that is in one of the script's files.
    std::string place(lua_State* lua) const;

    /// Counts up as blocks are allocated, so it orders Lua's objects alike in every run, as addresses do not.
    static std::uint64_t serial_number(const void* block);

private:
    using Clock = std::chrono::steady_clock;
    struct Budget {
        std::int64_t instructions = 0;
        Clock::duration time{}, command_time{};
    };

    static void* allocate(void* machine, void* block, std::size_t old_size, std::size_t size);
    static void on_instructions(lua_State* lua, lua_Debug* where);
    static int make_threads(lua_State* lua);
    Clock::duration time_since_last_check(Clock::duration limit);
    bool can_allocate(std::size_t bytes);
    void stop_for_memory(lua_State* lua);
    std::string limit_passed() const;
    void stop_if_endless(lua_State* lua);
    std::string failure_of(lua_State* thread) const;

    std::string file_;
    Limits limits_;
    HostMemory* host_;
    std::string failure_;
    Budget budget_;
    Clock::time_point last_check_;
    std::size_t memory_ = 0;
    bool is_out_of_memory_ = false;
    std::uint64_t blocks_made_ = 0;
    lua_State* lua_ = nullptr;
    /// An error leaves a thread's calls in place, to be asked for the line. `lua_pcall` would unwind them, and calls no
    /// handler when memory runs out.
    std::array<lua_State*, 2> threads_{};
    std::size_t depth_ = 0;
};

} // namespace crumple::lua

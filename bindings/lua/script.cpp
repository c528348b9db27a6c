#include "script.hpp"

#include "bodies.hpp"
#include "control/command.hpp"
#include "host_memory.hpp"
#include "io/confinement.hpp"
#include "io/file.hpp"
#include "io/paths.hpp"
#include "machine.hpp"
#include "standard_library.hpp"
#include "values.hpp"

#include <fmt/format.h>

#include <utility>

namespace crumple::lua {

namespace fs = std::filesystem;

struct Script::State {
    State(control::Session& controlled, const fs::path& path, ScriptOptions given)
        : session(&controlled), file(path), folder(plain_folder(path.parent_path())),
          root(to_utf8(real_folder(folder))), options(std::move(given)), steps_left(options.limits.steps),
          bodies(controlled), host(controlled), machine(to_utf8(path), options.limits, host) {}

    control::Session* session;
    fs::path file, folder;
    std::string root;
    ScriptOptions options;
    std::int64_t steps_left;
    Bodies bodies;
    std::shared_ptr<const control::Listener> listener;
    std::span<const control::EventReport> events; ///< Of the step whose callbacks are running.
    lua_State* stepper = nullptr;                 ///< The thread whose command is taking steps, if it is this script's.
    bool is_reported = false;

    // What a native function hands to Lua stays here while it is pushed, since a longjmp may leave the stack.
    Json reply;
    std::int64_t cost = 0;

    HostMemory host;
    Machine machine;
};

namespace {

using State = Script::State;

constexpr std::string_view prelude =
#include "io/path_text.hpp"
#include "prelude.inc"
    ;
constexpr const char* refusal_type = "refusal";
constexpr const char* dispatcher_key = "dispatcher";

// In instructions, so that an endless loop of commands ends about as soon as any other, and before memory does.
constexpr std::int64_t cost_of_command = 500;
constexpr std::int64_t cost_of_entity = 2000;
constexpr std::int64_t cost_of_file = 100'000;

// Until the scope ends, the session's commands are the script's: they name files from its folder, stay in it, and count
// against its memory.
class AsScript {
public:
    AsScript(State& state, lua_State* lua)
        : session_(state.session), folder_(std::exchange(session_->folder, state.folder)),
          root_(std::exchange(session_->options.root, state.root)), hooks_(session_->hooks) {
        session_->hooks.is_cancelled = [&state] { return state.machine.is_out_of_memory(); };
        session_->hooks.after_command = [&state, lua](auto& session, const auto& call, const auto& result) -> Status {
            state.host.count_command(session, call, result);
            state.machine.check_memory(lua);
            return state.machine.is_out_of_memory() ? Error{ErrorCode::capacity, "", state.machine.failure()}
                                                    : Status();
        };
    }
    ~AsScript() {
        session_->folder = std::move(folder_);
        session_->options.root = std::move(root_);
        session_->hooks = std::move(hooks_);
    }
    AsScript(const AsScript&) = delete;
    AsScript& operator=(const AsScript&) = delete;

private:
    control::Session* session_;
    fs::path folder_;
    fs::path root_;
    control::Hooks hooks_;
};

// The work of native functions. Each gets a name and a value, uses what it likes of C++, and never raises.

struct Request {
    lua_State* lua;
    std::string name;
    Json value;
};

// A step counts as progress, so it refills the budget. Steps have a limit of their own.
Result<Json> take_steps(State& state, const Request& request) {
    CRUMPLE_TRY(state.session->check_can_step());
    const Json params = request.value.is_null() ? Json::object() : request.value;
    CRUMPLE_TRY_ASSIGN(const auto asked, control::decoded<control::StepParams>({}, params));
    if (std::cmp_greater(asked.frames, state.steps_left)) {
        state.machine.stop(fmt::format("{}: stopped as an endless loop, at the limit of {} steps of its own",
                                       state.machine.place(request.lua), state.options.limits.steps));
        return Json{};
    }
    state.steps_left -= asked.frames;
    state.stepper = request.lua;
    Result<Json> result = control::run(*state.session, {request.name, params});
    state.stepper = nullptr;
    if (result && asked.frames > 0) {
        state.machine.refill();
    }
    return result;
}

Result<Json> run_command(State& state, const Request& request) {
    CRUMPLE_TRY_ASSIGN(const control::Command* const command, control::find_command(request.name));
    if (command->effect == control::Effect::writes_file || command->name == "space3d.snapshot") {
        state.cost += cost_of_file;
    } else if (command->name == "space3d.spawn") {
        state.cost += cost_of_entity;
    }
    return command->name == "space3d.step" ? take_steps(state, request)
                                           : control::run(*state.session, {request.name, request.value});
}

Result<Json> spawn_body(State& state, const Request& request) {
    state.cost += cost_of_entity;
    CRUMPLE_TRY(state.bodies.spawn(request.name, request.value));
    return Json::string(request.name);
}

Result<Json> show_mesh(State& state, const Request& request) {
    state.cost += cost_of_entity;
    CRUMPLE_TRY(state.bodies.mesh(request.name, request.value));
    return Json::string(request.name);
}

// A first line that starts with `#` is for the shell.
Result<Json> source_of(const fs::path& file) {
    CRUMPLE_TRY_ASSIGN(std::string text, read_text_file(file));
    text.insert(0, text.starts_with('#') ? "--" : "");
    return Json::object().add("text", Json::string(text)).add("name", Json::string("@" + to_utf8(file)));
}

Result<Json> read_source(State& state, const Request& request) {
    if (request.name.find('\0') != std::string::npos) {
        return fail(ErrorCode::range, "", "a file's name must not hold the character U+0000");
    }
    const Confinement confinement(state.root);
    return source_of(state.file.parent_path() / to_path(request.name));
}

Result<Json> print_line(State& state, const Request& request) {
    if (state.options.print) {
        state.options.print(request.name);
    }
    return Json::object();
}

Result<Json> list_commands(State&, const Request&) {
    Json names = Json::list();
    for (const control::CommandGroup& group : control::command_groups()) {
        for (const control::Command& command : group.commands) {
            names.add(Json::string(command.name));
        }
    }
    return names;
}

Result<Json> list_event_kinds(State&, const Request&) {
    Json kinds = Json::object();
    for (const std::string_view name : type_of<EventKind>().names) {
        kinds.add(name, Json::boolean(true));
    }
    return kinds;
}

Result<Json> list_events(State& state, const Request&) {
    Json events = Json::list();
    for (const control::EventReport& event : state.events) {
        events.add(control::encoded({}, event));
    }
    return events;
}

using Work = Result<Json> (*)(State&, const Request&);

Result<Json> outcome_of(State& state, lua_State* lua, Work work) {
    try {
        CRUMPLE_TRY_ASSIGN(Json value, to_json(lua, 2, state.options.limits.memory));
        state.cost += instructions_for(size_of(value));
        const AsScript as_script(state, lua);
        return work(state, {lua, std::string(text_at(lua, 1)), std::move(value)});
    } catch (const std::exception& problem) {
        return fail(ErrorCode::capacity, "", "{}", problem.what());
    }
}

// Leaves the result or the refusal in `reply`, and says which.
bool answer(State& state, lua_State* lua, Work work) {
    state.cost = cost_of_command;
    Result<Json> outcome = outcome_of(state, lua, work);
    state.machine.count_command();
    if (outcome) {
        state.reply = *std::move(outcome);
        return true;
    }
    const std::string text =
        fmt::format("{}: {}: {}", state.machine.place(lua), text_at(lua, 1), to_string(outcome.error()));
    state.reply = control::to_json(outcome.error()).add("text", Json::string(text));
    return false;
}

template <Work Does> int native(lua_State* lua) {
    State& state = *static_cast<State*>(lua_touserdata(lua, lua_upvalueindex(1)));
    luaL_checkstring(lua, 1);
    state.machine.spend(lua, 0);
    const bool is_accepted = answer(state, lua, Does);
    state.machine.spend(lua, state.cost);
    push(lua, state.reply);
    if (is_accepted) {
        return 1;
    }
    luaL_setmetatable(lua, refusal_type);
    return lua_error(lua);
}

int run_bound_command(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_insert(lua, 1);
    return native<run_command>(lua);
}

// A command as a function of its own. One written in Lua would lose its caller's line in a tail call.
int bind_command(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, 1);
    lua_pushcclosure(lua, run_bound_command, 2);
    return 1;
}

void load_chunk(lua_State* lua, std::string_view text, const char* name) {
    if (luaL_loadbufferx(lua, text.data(), text.size(), name, "t") != LUA_OK) {
        lua_error(lua);
    }
}

int run_prelude(lua_State* lua) {
    static constexpr std::array<luaL_Reg, 10> functions{{{"bind", bind_command},
                                                         {"command", native<run_command>},
                                                         {"spawn", native<spawn_body>},
                                                         {"mesh", native<show_mesh>},
                                                         {"read", native<read_source>},
                                                         {"print", native<print_line>},
                                                         {"commands", native<list_commands>},
                                                         {"event_kinds", native<list_event_kinds>},
                                                         {"events", native<list_events>},
                                                         {}}};
    open_standard_library(lua);
    load_chunk(lua, prelude, "=sdk");
    lua_newtable(lua);
    add_sandbox_functions(lua);
    lua_pushvalue(lua, 1);
    luaL_setfuncs(lua, functions.data(), 1);
    luaL_newmetatable(lua, refusal_type);
    lua_setfield(lua, -2, "refusal");
    lua_pushlightuserdata(lua, nullptr);
    lua_setfield(lua, -2, "null");
    lua_call(lua, 1, 1);
    lua_setfield(lua, LUA_REGISTRYINDEX, dispatcher_key);
    return 0;
}

int run_file(lua_State* lua) {
    const Json& source = *static_cast<const Json*>(lua_touserdata(lua, 1));
    load_chunk(lua, source.find("text")->text, source.find("name")->text.c_str());
    lua_call(lua, 0, 0);
    return 0;
}

int run_callbacks(lua_State* lua) {
    State& state = *static_cast<State*>(lua_touserdata(lua, 1));
    state.machine.check_memory(state.stepper != nullptr ? state.stepper : lua);
    state.machine.spend(lua, 0);
    const World& world = *state.session->world;
    lua_getfield(lua, LUA_REGISTRYINDEX, dispatcher_key);
    lua_pushinteger(lua, static_cast<lua_Integer>(world.frame()));
    lua_pushnumber(lua, 1.0 / world.config().tick_rate);
    lua_pushboolean(lua, state.events.empty() ? 0 : 1);
    lua_call(lua, 3, 0);
    return 0;
}

void report_once(State& state) {
    if (state.machine.failure().empty() || std::exchange(state.is_reported, true)) {
        return;
    }
    if (state.machine.is_out_of_memory()) {
        state.host.stop_recording();
    }
    if (state.options.report) {
        state.options.report(state.machine.failure());
    }
}

void after_step(State& state, std::span<const control::EventReport> events) {
    state.events = events;
    if (state.machine.failure().empty()) {
        state.host.count_step();
    }
    state.machine.enter(run_callbacks, &state);
    state.bodies.move_followers();
    report_once(state);
}

} // namespace

Script::Script(control::Session& session, const fs::path& file, ScriptOptions options)
    : state_(std::make_unique<State>(session, file, std::move(options))) {
    State& state = *state_;
    state.listener = std::make_shared<const control::Listener>([&state](auto events) { after_step(state, events); });
    session.take_events();
    session.listeners.push_back(state.listener);
    if (Result<Json> source = source_of(file)) {
        state.machine.enter(run_prelude, &state);
        state.machine.enter(run_file, &*source);
    } else {
        state.machine.stop(to_string(source.error()));
    }
    report_once(state);
}

Script::Script(Controller& controller, const fs::path& file, ScriptOptions options)
    : Script(control::Access::of(controller), file, std::move(options)) {}

Script::~Script() = default;

const std::string& Script::failure() const { return state_->machine.failure(); }

} // namespace crumple::lua

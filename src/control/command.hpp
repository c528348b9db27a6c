// The command table. A command is a function from a struct of parameters to a struct of results, and their field
// tables give its JSON, its validation, its schema and its reference page.
#pragma once

#include "control/codec.hpp"
#include "control/session.hpp"

#include <span>

namespace crumple::control {

enum class Effect {
    reads,
    changes_session, ///< Its recording or its queue of events, which no log holds.
    writes_file,
    changes_world, ///< Or its snapshots. These go into the log.
};

struct Command {
    std::string_view name;
    std::string_view help;
    Effect effect = Effect::reads;
    const Type& (*params)() = nullptr;
    const Type& (*result)() = nullptr;
    Result<Json> (*run)(Session& session, const Json& params) = nullptr;
};

/// A command as it is written.
struct Call {
    std::string command;
    Json params;

    static Type table();
};

/// For a command with no parameters or no result.
struct Empty {
    static Type table();
};

struct EntityParams {
    Entity entity;

    static Type table();
};

struct StepParams {
    std::uint32_t frames = 1;

    static Type table();
};

template <auto Member> Field entity_row(std::string_view help = "Its name or id.") {
    return field<Member>("entity", help).required();
}

template <auto Member> Field path_row(std::string_view help) { return field<Member>("path", help).required().file(); }

// What every command does before and after its handler, compiled once.
Status decode_params(const Session& session, const Json& json, const Type& type, void* params);
Result<Json> reply_with(const Session& session, const Type& type, const void* result);
Result<Json> reply_with(const Error& refusal);

template <auto Handler> Command command(std::string_view name, Effect effect, std::string_view help) {
    return [&]<class Params, class Out>(Result<Out> (*)(Session&, const Params&)) {
        using Reply = std::conditional_t<std::is_void_v<Out>, Empty, Out>;
        const auto run = [](Session& session, const Json& json) -> Result<Json> {
            Params params{};
            CRUMPLE_TRY(decode_params(session, json, type_of<Params>(), &params));
            const Result<Out> out = Handler(session, params);
            if constexpr (std::is_void_v<Out>) {
                return out ? reply_with(session, type_of<Empty>(), nullptr) : reply_with(out.error());
            } else {
                return out ? reply_with(session, type_of<Out>(), &*out) : reply_with(out.error());
            }
        };
        return Command{name, help, effect, &type_of<Params>, &type_of<Reply>, run};
    }(Handler);
}

struct CommandGroup {
    std::string_view title;
    std::vector<Command> commands;
};

CommandGroup world_commands();
CommandGroup entity_commands();
CommandGroup prefab_commands();
CommandGroup query_commands();
CommandGroup joint_commands();
CommandGroup vehicle_commands();
CommandGroup vessel_commands();
CommandGroup arcade_commands();
CommandGroup damage_commands();
CommandGroup structure_commands();
CommandGroup history_commands();
CommandGroup recording_commands();
CommandGroup asset_commands();
CommandGroup discovery_commands();

std::span<const CommandGroup> command_groups();

Result<const Command*> find_command(std::string_view name);

/// Runs a command, confined to the session's root, keeps its events and logs it.
Result<Json> run(Session& session, const Call& call);

/// A refusal as a reply holds it.
Json to_json(const Error& error);

} // namespace crumple::control

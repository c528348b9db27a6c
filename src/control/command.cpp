#include "control/command.hpp"

#include "control/scalars.hpp"
#include "io/confinement.hpp"
#include "io/path_text.hpp"
#include "io/paths.hpp"
#include "platform/float_mode.hpp"

#include <utility>

namespace crumple::control {
namespace {

struct Index {
    std::vector<std::string_view> names;
    std::vector<const Command*> commands;

    Index() {
        for (const CommandGroup& group : command_groups()) {
            for (const Command& each : group.commands) {
                names.push_back(each.name);
                commands.push_back(&each);
            }
        }
    }
};

Result<Json> watched(Session& session, const Call& call, Result<Json> result) {
    if (session.hooks.after_command) {
        CRUMPLE_TRY(session.hooks.after_command(session, call, result));
    }
    return result;
}

// The log names the models and tyre files that a command read, even after their entities have gone. It holds a scene
// or a saved world in full, so a game may save over the one that it opened.
Result<Json> run_noting_inputs(Session& session, const Command& command, const Json& params) {
    if (command.name == "space3d.step") { // Scripts run inside it, and their commands come here themselves.
        return command.run(session, params);
    }
    const InputWatch watch;
    Result<Json> result = command.run(session, params);
    const Json* const opened = params.find("path");
    for (const std::filesystem::path& file : watch.files()) {
        if (result && (opened == nullptr || file != to_path(name_in_world(session.folder, opened->text)))) {
            session.inputs.insert(file);
        }
    }
    return result;
}

} // namespace

Type Call::table() {
    return record<Call>("", field<&Call::command>("command", "Its name.").required(),
                        field<&Call::params>("params", "Its parameters."));
}

Type Empty::table() { return record<Empty>(""); }

Type EntityParams::table() { return record<EntityParams>("", entity_row<&EntityParams::entity>()); }

Status decode_params(const Session& session, const Json& json, const Type& type, void* params) {
    CRUMPLE_TRY(decode(session.context(), json, type, params, nullptr));
    return validate(type, params);
}

Result<Json> reply_with(const Session& session, const Type& type, const void* result) {
    return result != nullptr ? encode(session.result_context(), type, result, Unset::left_out) : Json::object();
}

Result<Json> reply_with(const Error& refusal) {
    // The world's calls take the entity as an argument, so their errors have no path for it.
    return within(refusal.code == ErrorCode::component && refusal.path.empty() ? "entity" : "", refusal);
}

std::span<const CommandGroup> command_groups() {
    static const std::array groups{world_commands(),     entity_commands(),   prefab_commands(),  query_commands(),
                                   joint_commands(),     vehicle_commands(),  arcade_commands(),  damage_commands(),
                                   structure_commands(), vessel_commands(),   history_commands(), recording_commands(),
                                   asset_commands(),     discovery_commands()};
    return groups;
}

Result<const Command*> find_command(std::string_view name) {
    static const Index index;
    CRUMPLE_TRY_ASSIGN(const std::size_t found, to_index(name, index.names, ErrorCode::unknown_command, "command"));
    return index.commands[found];
}

Result<Json> run(Session& session, const Call& call) {
    CRUMPLE_TRY_ASSIGN(const Command* const found, within("command", find_command(call.command)));
    const Json no_params = Json::object();
    const Json& params = call.params.is_null() ? no_params : call.params;
    if (!params.is_object()) {
        return within("params", wrong_type("an object", params));
    }
    const std::string root = to_utf8(session.options.root);
    const Confinement confinement(root);
    const FloatMode mode;
    if (found->effect != Effect::changes_world) {
        return watched(session, call, found->run(session, params));
    }
    session.take_events();
    session.running = LogEntry{.folder = session.folder};
    Result<Json> result = run_noting_inputs(session, *found, params);
    if (auto entry = std::exchange(session.running, {}); entry && result && session.options.keep_log) {
        session.log.add(found->name, entry->params.is_null() ? params : entry->params, entry->folder);
        session.open_steps = 0;
    }
    session.take_events();
    return watched(session, call, std::move(result));
}

Json to_json(const Error& error) {
    return Json::object()
        .add("code", Json::string(to_string(error.code)))
        .add("path", Json::string(error.path))
        .add("message", Json::string(error.message));
}

} // namespace crumple::control

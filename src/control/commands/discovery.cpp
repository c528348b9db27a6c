#include "control/command.hpp"
#include "control/components.hpp"

namespace crumple::control {
namespace {

// A feature's number grows when the feature does.
Result<Json> capabilities(Session& session, const Empty&) {
    Json versions = Json::object();
    for (const std::string_view feature : {"bodies",
                                           "joints",
                                           "vehicles",
                                           "tire_files",
                                           "damage",
                                           "deformation",
                                           "deformable_meshes",
                                           "detachable_parts",
                                           "structures",
                                           "path_drivers",
                                           "vessels",
                                           "arcade",
                                           "scenes",
                                           "snapshots",
                                           "saved_worlds",
                                           "log",
                                           "origin",
                                           "queries",
                                           "layers",
                                           "forces",
                                           "surfaces",
                                           "tags"}) {
        versions.add(feature, Json::number(feature == "joints" || feature == "path_drivers" ? 2.0 : 1.0));
    }
    if (session.options.capture) {
        versions.add("capture", Json::number(1.0));
    }
    return versions;
}

struct ComponentParams {
    std::string name;

    static Type table() {
        return record<ComponentParams>("", field<&ComponentParams::name>("name", "Such as Vehicle.").required());
    }
};

Result<Json> component_schema(Session&, const ComponentParams& params) {
    CRUMPLE_TRY_ASSIGN(const Field* const row, within("name", find_component(params.name)));
    Json document = schema(unwrapped(row->type()));
    if (document.find("title") == nullptr) {
        document.add("title", Json::string(row->name));
    }
    document.add("description", Json::string(row->help));
    return document;
}

struct CommandsParams {
    std::optional<std::string> name;

    static Type table() {
        return record<CommandsParams>("", field<&CommandsParams::name>("name", "Only this command."));
    }
};

struct CommandEntry {
    std::string name, help;
    bool changes_world = false, writes_file = false;
    Json params, result;

    static Type table() {
        using T = CommandEntry;
        return record<T>("Command", field<&T::name>("name", "What to give as command."),
                         field<&T::help>("help", "What it does."),
                         field<&T::changes_world>("changes_world", "Whether it changes the world or its snapshots."),
                         field<&T::writes_file>("writes_file", "Whether it writes a file."),
                         field<&T::params>("params", "The JSON Schema of its parameters."),
                         field<&T::result>("result", "The JSON Schema of its result."));
    }
};

struct CommandsResult {
    std::vector<CommandEntry> commands;

    static Type table() {
        return record<CommandsResult>("", field<&CommandsResult::commands>("commands", "By topic."));
    }
};

CommandEntry entry_of(const Command& listed) {
    return {std::string(listed.name),
            std::string(listed.help),
            listed.effect == Effect::changes_world,
            listed.effect == Effect::writes_file,
            schema(listed.params()),
            schema(listed.result(), SchemaOf::result)};
}

Result<CommandsResult> commands(Session&, const CommandsParams& params) {
    if (params.name) {
        CRUMPLE_TRY_ASSIGN(const Command* const found, within("name", find_command(*params.name)));
        return CommandsResult{{entry_of(*found)}};
    }
    CommandsResult result;
    for (const CommandGroup& group : command_groups()) {
        for (const Command& each : group.commands) {
            result.commands.push_back(entry_of(each));
        }
    }
    return result;
}

} // namespace

CommandGroup discovery_commands() {
    return {"Discovery",
            {command<capabilities>("space3d.capabilities", Effect::reads,
                                   R"(Gives a version for each feature that is there, such as "vehicles": 1.)"),
             command<component_schema>("space3d.component_schema", Effect::reads, "Gives a component's JSON Schema."),
             command<commands>("space3d.commands", Effect::reads, "Lists the commands, with their schemas.")}};
}

} // namespace crumple::control

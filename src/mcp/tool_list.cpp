#include "mcp/tool_list.hpp"

#include "core/names.hpp"

#include <algorithm>

namespace crumple::mcp {
namespace {

using control::Command;

// Several model providers take no dot in a tool's name.
std::string tool_name(const Command& command) {
    std::string name(command.name);
    std::ranges::replace(name, '.', '_');
    return name;
}

// Leaves `levels` of fields. A shape, which refers to itself, becomes any object, since some clients refuse a cycle.
void abridge(Json& schema, int levels) {
    if (schema.find("$ref") != nullptr) {
        erase(schema, "$ref");
        schema.add("type", Json::string("object"));
    }
    if (const Json* const given = schema.find("default");
        given != nullptr && given->text.empty() && given->items.empty()) {
        erase(schema, "default");
    }
    // A bound that is only there to keep numbers sane tells a model nothing.
    for (const std::string_view key : {"minimum", "maximum"}) {
        if (const Json* const bound = schema.find(key); bound != nullptr &&
                                                        bound->text.find("000000") != std::string::npos &&
                                                        bound->text.find('.') == std::string::npos) {
            erase(schema, key);
        }
    }
    if (levels == 0) {
        for (const std::string_view key : {"properties", "required", "additionalProperties"}) {
            erase(schema, key);
        }
    }
    for (Json& member : schema.items) {
        if (member.key == "items") {
            abridge(member, levels);
        } else if (member.key == "properties" || member.key == "anyOf") {
            for (Json& inner : member.items) {
                abridge(inner, member.key == "anyOf" ? levels : levels - 1);
            }
        }
    }
}

// A model reads every schema before its first call, so each parameter keeps only the levels that fit.
void fit(Json& parameter) {
    constexpr std::size_t longest = 2200; // bytes
    constexpr int max_levels = 3;
    // Its description says where the fields are found.
    if (const Json* const said = parameter.find("description"); said != nullptr && said->text.starts_with("Each as")) {
        abridge(parameter, 0);
    }
    const bool is_cut = to_line(parameter).size() > longest || parameter.find("$ref") != nullptr;
    for (int levels = max_levels; levels == max_levels || (levels >= 0 && to_line(parameter).size() > longest);
         --levels) {
        abridge(parameter, levels);
    }
    if (is_cut) {
        parameter.find("description")->text += " space3d_component_schema gives the fields.";
    }
}

bool can_be_long(const Type& type) {
    const Type& held = control::unwrapped(type);
    return held.kind == Kind::list || control::is_kept_json(held) ||
           std::ranges::any_of(held.fields, [](const Field& field) { return can_be_long(field.type()); });
}

Json input_schema(const Command& command) {
    Json schema = control::schema(command.params());
    // Some clients' validators know only an older draft by name, and these schemas mean the same in it.
    erase(schema, "$schema");
    erase(schema, "$defs");
    erase(schema, "additionalProperties"); // The command refuses an unknown parameter, with a better message.
    Json& parameters = *schema.find("properties");
    std::ranges::for_each(parameters.items, fit);
    if (can_be_long(command.result()) && !control::is_kept_json(command.result())) {
        parameters.add(
            whole_reply,
            Json::object().add("type", Json::string("boolean")).add("description", Json::string("Even over 40 kB.")));
    }
    return schema;
}

Json tool_of(const Command& command, Revision revision) {
    Json input = input_schema(command);
    std::string_view description = command.help;
    if (command.name == "space3d.capture") {
        description = "Draws the world, and returns the picture. With a path, it is written to that PNG file too.";
        erase(input, "required");
    } else if (command.name == "space3d.commands") {
        description = "Lists the commands. With a name, gives the full schemas of its parameters and its result.";
    }
    Json tool = Json::object();
    tool.add("name", Json::string(tool_name(command)))
        .add("description", Json::string(description))
        .add("inputSchema", std::move(input));
    if (revision >= Revision::v2025_03_26) {
        Json hints = Json::object().add("openWorldHint", Json::boolean(false));
        if (command.effect == control::Effect::reads) { // The protocol's default is false.
            hints.add("readOnlyHint", Json::boolean(true));
        }
        tool.add("annotations", std::move(hints));
    }
    return tool;
}

} // namespace

void erase(Json& object, std::string_view key) {
    std::erase_if(object.items, [&](const Json& member) { return same_name(member.key, key); });
}

Json list_tools(Revision revision) {
    Json tools = Json::list();
    for (const control::CommandGroup& group : control::command_groups()) {
        for (const Command& command : group.commands) {
            tools.add(tool_of(command, revision));
        }
    }
    return tools;
}

Result<const Command*> find_tool(std::string_view name) {
    std::vector<std::string> names;
    for (const control::CommandGroup& group : control::command_groups()) {
        for (const Command& command : group.commands) {
            if (names.emplace_back(tool_name(command)) == name) {
                return &command;
            }
        }
    }
    return fail(ErrorCode::unknown_command, "", "there is no tool {}; {}", summary(Json::string(name)),
                suggest(name, std::vector<std::string_view>(names.begin(), names.end())));
}

} // namespace crumple::mcp

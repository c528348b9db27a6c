#include "mcp/tools.hpp"

#include "assets/image.hpp"
#include "core/base64.hpp"
#include "core/file.hpp"
#include "core/names.hpp"
#include "core/paths.hpp"

#include <algorithm>

namespace crumple::mcp {
namespace {

using control::Command;
using control::Effect;
using control::Json;

constexpr std::string_view capture_command = "space3d.capture";

// Several model providers take no dot in a tool's name.
std::string tool_name(const Command& command) {
    std::string name(command.name);
    std::ranges::replace(name, '.', '_');
    return name;
}

void erase(Json& object, std::string_view key) {
    std::erase_if(object.items, [&](const Json& member) { return member.key == key; });
}

// A model reads every schema before its first call, and spawn's alone would be 30,000 tokens. Three levels reach the
// fields of each component, and `space3d_component_schema` has the rest.
void abridge(Json& schema, int levels = 3) {
    if (levels == 0 && schema.find("properties") != nullptr) {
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

// Some clients' validators know only an older draft by name, and these schemas mean the same in it.
Json schema_of(const Type& type, control::SchemaOf use) {
    Json schema = control::schema(type, use);
    erase(schema, "$schema");
    abridge(schema);
    return schema;
}

Json tool_of(const Command& command, Revision revision) {
    const bool is_capture = command.name == capture_command;
    Json input = schema_of(command.params(), control::SchemaOf::input);
    if (is_capture) {
        erase(input, "required");
    }
    Json tool = Json::object();
    tool.add("name", Json::string(tool_name(command)));
    tool.add("description", Json::string(is_capture ? "Draws the world, and returns the picture. With a path, it is "
                                                      "written to that PNG file too."
                                                    : command.help));
    tool.add("inputSchema", std::move(input));
    if (revision >= Revision::v2025_06_18) {
        tool.add("outputSchema", schema_of(command.result(), control::SchemaOf::result));
    }
    if (revision >= Revision::v2025_03_26) {
        const bool only_reads = command.effect == Effect::reads;
        tool.add(
            "annotations",
            Json::object().add("readOnlyHint", Json::boolean(only_reads)).add("openWorldHint", Json::boolean(false)));
    }
    return tool;
}

struct Outcome {
    Json result;
    std::string png;
};

Result<Outcome> capture_without_file(const control::Session& session, Json arguments) {
    erase(arguments, "path");
    CRUMPLE_TRY_ASSIGN(const auto options, control::decoded<CaptureOptions>(session.context(), arguments));
    CRUMPLE_TRY_ASSIGN(const Image image, session.capture(options));
    CRUMPLE_TRY_ASSIGN(std::string png, assets::encode_png(image));
    return Outcome{Json::object()
                       .add("width", control::encoded({}, image.width))
                       .add("height", control::encoded({}, image.height)),
                   std::move(png)};
}

Result<Outcome> outcome_of(control::Session& session, const Command& command, const Json& arguments) {
    const bool is_capture = command.name == capture_command;
    if (const Json* const path = arguments.find("path"); is_capture && (path == nullptr || path->is_null())) {
        return capture_without_file(session, arguments);
    }
    Outcome outcome;
    CRUMPLE_TRY_ASSIGN(outcome.result, control::run(session, {std::string(command.name), arguments}));
    if (is_capture) {
        CRUMPLE_TRY_ASSIGN(outcome.png, read_file(name_in_world(session.folder, outcome.result.find("path")->text)));
    }
    return outcome;
}

Json content(std::string_view type) { return Json::object().add("type", Json::string(type)); }

} // namespace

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

Json call_tool(control::Session& session, const Command& command, const Json& arguments, Revision revision) {
    Result<Outcome> outcome = outcome_of(session, command, arguments);
    const std::string text = to_line(outcome ? outcome->result : control::to_json(outcome.error()));
    Json contents = Json::list().add(content("text").add("text", Json::string(text)));
    if (outcome && !outcome->png.empty()) {
        contents.add(content("image")
                         .add("mimeType", Json::string("image/png"))
                         .add("data", Json::string(to_base64(outcome->png))));
    }
    Json result = Json::object();
    result.add("content", std::move(contents)).add("isError", Json::boolean(!outcome));
    if (outcome && revision >= Revision::v2025_06_18) {
        result.add("structuredContent", std::move(outcome->result));
    }
    return result;
}

} // namespace crumple::mcp

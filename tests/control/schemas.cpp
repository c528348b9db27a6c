#include "control/schemas.hpp"

#include "control/assertions.hpp"
#include "control/command.hpp"
#include "control/reference.hpp"
#include "control/scene.hpp"
#include "support/expect.hpp"

#include <fmt/format.h>

#include <map>

namespace crumple::test {
namespace {

Json parsed(std::string text) { return must(parse_json(std::move(text))); }

Json reference_to(std::string_view name) { return parsed(fmt::format(R"({{"$ref": "#/$defs/{}"}})", name)); }

Json& property(Json& schema, std::string_view name) { return *schema.find("properties")->find(name); }

void merge(Json& schema, const Json& more) {
    schema.items.insert(schema.items.end(), more.items.begin(), more.items.end());
}

// Gives a property another schema, with the description that it had.
void redefine(Json& schema, std::string_view name, const Json& meaning) {
    Json& row = property(schema, name);
    std::erase_if(row.items, [](const Json& member) { return member.key != "description"; });
    merge(row, meaning);
}

// A vehicle's description stands in several places, and so do its parts. Each long property that is repeated becomes
// a definition, which halves the text.
class Repeats {
public:
    explicit Repeats(const Json& document) { count(document); }

    Json definitions = Json::object();

    void share(Json& json) {
        for (Json& item : json.items) {
            if (json.key == "properties" && uses_[to_line(item)] > 1) {
                item.items = reference_to(name_of(item)).items;
            } else {
                share(item);
            }
        }
    }

private:
    void count(const Json& json) {
        constexpr std::size_t shortest_shared = 100;
        for (const Json& item : json.items) {
            const std::string text = json.key == "properties" ? to_line(item) : "";
            if (text.size() < shortest_shared || ++uses_[text] == 1) {
                count(item);
            }
        }
    }

    std::string name_of(Json schema) {
        std::string& name = names_[to_line(schema)];
        if (name.empty()) {
            name = fmt::format("{}-{}", schema.key, ++namesakes_[schema.key]);
            share(schema);
            definitions.add(name, schema);
        }
        return name;
    }

    std::map<std::string, int> uses_, namesakes_;
    std::map<std::string, std::string> names_;
};

// One file's schema. What the tables hold as plain JSON, such as a scene's entities, gets its meaning here.
class Document {
public:
    Document() {
        Json entity = part(control::scene_entity_type());
        define("Entity", entity);
        define("Entities", parsed(R"({"type": "object", "additionalProperties": {"$ref": "#/$defs/Entity"}})"));
    }

    Json scene() {
        Json scene = file(control::scene_type(), "crumple.scene");
        redefine(scene, "entities", reference_to("Entities"));
        return scene;
    }

    Json scenario() {
        define("Scene", scene());
        Json scenario = file(control::scenario_type(), "crumple.scenario");
        redefine(scenario, "scene", parsed(R"({"anyOf": [{"type": "string"}, {"$ref": "#/$defs/Scene"},
                                                        {"$ref": "#/$defs/Entities"}]})"));
        Json step = parsed(R"({"type": "object", "if": {"required": ["kind"]}})");
        step.add("then", assertion()).add("else", call());
        redefine(scenario, "steps", parsed(R"({"type": "array"})").add("items", step));
        return scenario;
    }

    std::string page(const Json& body) const {
        Json document = parsed(R"({"$schema": "https://json-schema.org/draft/2020-12/schema"})");
        document.add("$comment", Json::string(fmt::format("Generated. To update it: {}", how_to_update)));
        merge(document, body);
        Repeats repeats(document.add("$defs", definitions_));
        repeats.share(document);
        merge(*document.find("$defs"), repeats.definitions);
        return to_page(document);
    }

private:
    void define(std::string_view name, const Json& schema) {
        if (definitions_.find(name) == nullptr) {
            definitions_.add(name, schema);
        }
    }

    // A type's schema, with its definitions and its components moved to the document's.
    Json part(const Type& type) {
        Json schema = control::schema(type);
        if (const Json* const own = schema.find("$defs")) {
            for (const Json& each : own->items) {
                define(each.key, each);
            }
        }
        std::erase_if(schema.items, [](const Json& member) { return member.key.starts_with('$'); });
        if (const Json* const components = schema.find("properties")->find("components")) {
            define("Components", *components);
            redefine(schema, "components", reference_to("Components"));
        }
        return schema;
    }

    Json file(const Type& type, std::string_view format) {
        Json schema = part(type);
        property(schema, "format").add("const", Json::string(format));
        redefine(schema, "version", parsed(R"({"const": 1})"));
        return schema;
    }

    // An object whose `key` names one of the cases, each of which says what else it holds.
    static Json one_of(std::string_view key, const Json& cases) {
        Json names = Json::list();
        Json rules = Json::list();
        for (const Json& each : cases.items) {
            names.add(Json::string(each.key));
            rules.add(
                parsed(fmt::format(R"({{"if": {{"required": ["{0}"], "properties": {{"{0}": {{"const": "{1}"}}}}}}}})",
                                   key, each.key))
                    .add("then", each));
        }
        Json schema = parsed(fmt::format(R"({{"required": ["{0}"], "properties": {{"{0}": {{}}}}}})", key));
        property(schema, key).add("enum", names);
        return schema.add("allOf", rules);
    }

    Json assertion() {
        Json cases = Json::object();
        for (const control::AssertionKind& kind : control::assertion_kinds()) {
            Json fields = part(kind.fields());
            fields.find("properties")->add("kind", Json::boolean(true));
            cases.add(kind.name, fields);
        }
        return one_of("kind", cases);
    }

    Json call() {
        Json cases = Json::object();
        for (const control::CommandGroup& group : control::command_groups()) {
            for (const control::Command& command : group.commands) {
                const Json params = part(command.params());
                Json call = parsed(R"({"properties": {"command": {}}, "additionalProperties": false})");
                property(call, "command").add("description", Json::string(command.help));
                call.find("properties")->add("params", params);
                if (params.find("required") != nullptr) {
                    call.add("required", parsed(R"(["params"])"));
                }
                cases.add(command.name, call);
            }
        }
        return one_of("command", cases);
    }

    Json definitions_ = Json::object();
};

} // namespace

std::string scene_schema() {
    Document document;
    return document.page(document.scene());
}

std::string scenario_schema() {
    Document document;
    return document.page(document.scenario());
}

} // namespace crumple::test

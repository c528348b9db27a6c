#include "control/document.hpp"

#include "control/scalars.hpp"
#include "core/names.hpp"
#include "physics/fields.hpp"
#include "world/limits.hpp"

#include <algorithm>
#include <utility>

namespace crumple::control {
namespace {

/// As the reader counts: by brackets and commas.
JsonSize size_of(const Json& json) {
    if (json.kind != Json::Kind::list && !json.is_object()) {
        return {};
    }
    JsonSize size{std::max<std::size_t>(json.items.size(), 1), 1};
    for (const Json& item : json.items) {
        const JsonSize inner = size_of(item);
        size = {size.values + inner.values, std::max(size.depth, inner.depth + 1)};
    }
    return size;
}

} // namespace

Type Header::table() {
    using T = Header;
    return record<T>("", field<&T::schema>("$schema", "For editors. Crumple does not read it."),
                     field<&T::format>("format", "What kind of file it is.").required(),
                     field<&T::version>("version", "Of the format.").required(),
                     field<&T::description>("description", "For people. Crumple does not read it."));
}

Header header_of(Format format) { return {.format = std::string(format.name), .version = format.version}; }

Status check_readable(const Json& json, JsonSize around) {
    const JsonSize size = size_of(json);
    if (size.values + around.values > max_json_values) {
        return fail(ErrorCode::capacity, "", "has {} values, and no more than {} can be read",
                    size.values + around.values, max_json_values);
    }
    if (size.depth + around.depth > max_json_depth) {
        return fail(ErrorCode::capacity, "", "is nested {} deep, and no more than {} levels can be read",
                    size.depth + around.depth, max_json_depth);
    }
    return {};
}

Status check_entity_count(std::size_t count) {
    if (std::cmp_greater(count, world::max_entities)) {
        return fail(ErrorCode::capacity, "", "there are {} entities, and the limit is {}", count, world::max_entities);
    }
    return {};
}

Status check_length(const LongJson& ahead) {
    const auto& [keys, is_object, length] = ahead;
    if (is_object) {
        return check_entity_count(length); // No other object has so many keys.
    }
    return !keys.empty() && same_name(keys.back(), "heights") ? check_height_count(length) : Status();
}

Result<Json> read_document(const std::filesystem::path& path) {
    return read_json_file(path, {.check_length = check_length});
}

Status check_format(const Json& document, Format format) {
    if (!document.is_object()) {
        return wrong_type("an object", document);
    }
    const Json* const name = document.find("format");
    const Json* const version = document.find("version");
    if (name != nullptr && !same_name(name->text, format.name)) {
        return fail(ErrorCode::type, "format", "must be \"{}\", not {}", format.name, summary(*name));
    }
    if (name == nullptr || version == nullptr) {
        return fail(ErrorCode::missing_field, name == nullptr ? "format" : "version",
                    R"(is missing: start with "format": "{}", "version": {})", format.name, format.version);
    }
    CRUMPLE_TRY_ASSIGN(const std::int64_t number, within("version", to_integer(*version, {1, 1e9})));
    if (std::cmp_greater(number, format.version)) {
        return fail(ErrorCode::version, "version", "is {}, and this release reads up to {}: use a newer Crumple",
                    number, format.version);
    }
    return {};
}

} // namespace crumple::control

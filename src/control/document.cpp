#include "control/document.hpp"

#include "control/scalars.hpp"
#include "core/names.hpp"

#include <utility>

namespace crumple::control {

Type Header::table() {
    using T = Header;
    return record<T>("", field<&T::schema>("$schema", "For editors. Crumple does not read it."),
                     field<&T::format>("format", "What kind of file it is.").required(),
                     field<&T::version>("version", "Of the format.").required(),
                     field<&T::description>("description", "For people. Crumple does not read it."));
}

Header header_of(Format format) { return {.format = std::string(format.name), .version = format.version}; }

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

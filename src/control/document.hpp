// What scenes, logs and scenarios share: each says what it is and which version of its format it is in.
#pragma once

#include "control/codec.hpp"
#include "io/json_syntax.hpp"

namespace crumple::control {

struct Format {
    std::string_view name;
    std::uint32_t version = 1; ///< The newest that this build reads, and the one that it writes.
};

struct Header {
    std::optional<std::string> schema;
    std::string format;
    std::uint32_t version = 0;
    std::optional<std::string> description;

    static Type table();
};

Header header_of(Format format);

Status check_format(const Json& document, Format format);

struct JsonSize {
    std::size_t values = 0, depth = 0;
};

/// Refuses what the reader would, for its values or its nesting, with `around` more of them in the file.
Status check_readable(const Json& json, JsonSize around = {});

Status check_entity_count(std::size_t count);
/// For `JsonOptions`: refuses a height field or a scene that is past its limit.
Status check_length(const LongJson& ahead);
/// Reads a scene or a scenario with that check.
Result<Json> read_document(const std::filesystem::path& path);

/// The header is checked first, so that a newer file is refused for its version and not for a field that is new.
template <class T> Result<T> decoded_document(const Context& context, const Json& document, Format format) {
    CRUMPLE_TRY(check_format(document, format));
    return decoded<T>(context, document);
}

} // namespace crumple::control

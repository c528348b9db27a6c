#include "core/error.hpp"

#include <fmt/format.h>

namespace crumple {

std::string_view to_string(ErrorCode code) {
    switch (code) {
    case ErrorCode::json: return "E_JSON";
    case ErrorCode::unknown_command: return "E_UNKNOWN_COMMAND";
    case ErrorCode::unknown_component: return "E_UNKNOWN_COMPONENT";
    case ErrorCode::unknown_field: return "E_UNKNOWN_FIELD";
    case ErrorCode::missing_field: return "E_MISSING_FIELD";
    case ErrorCode::type: return "E_TYPE";
    case ErrorCode::range: return "E_RANGE";
    case ErrorCode::unknown_entity: return "E_UNKNOWN_ENTITY";
    case ErrorCode::unknown_name: return "E_UNKNOWN_NAME";
    case ErrorCode::duplicate_name: return "E_DUPLICATE_NAME";
    case ErrorCode::component: return "E_COMPONENT";
    case ErrorCode::shape: return "E_SHAPE";
    case ErrorCode::vehicle_desc: return "E_FX_VEHICLE_DESC";
    case ErrorCode::damage_desc: return "E_FX_DAMAGE_DESC";
    case ErrorCode::file: return "E_FILE";
    case ErrorCode::model: return "E_MODEL";
    case ErrorCode::tire_file: return "E_TIRE_FILE";
    case ErrorCode::invalid_mesh: return "E_INVALID_MESH";
    case ErrorCode::no_adapter: return "E_NO_ADAPTER";
    case ErrorCode::render: return "E_RENDER";
    case ErrorCode::capacity: return "E_CAPACITY";
    case ErrorCode::version: return "E_VERSION";
    case ErrorCode::unsupported: return "E_UNSUPPORTED";
    case ErrorCode::corrupt: return "E_CORRUPT";
    case ErrorCode::rejected: return "E_REJECTED";
    }
    return "E_UNSUPPORTED";
}

std::string to_string(const Error& error) {
    const std::string_view separator = error.path.empty() ? "" : ": ";
    return fmt::format("{}{}{} [{}]", error.path, separator, error.message, to_string(error.code));
}

Error make_error(ErrorCode code, std::string_view path, fmt::string_view format, fmt::format_args arguments) {
    return {code, std::string(path), fmt::vformat(format, arguments)};
}

std::string join_path(std::string_view parent, std::string_view child) {
    const bool needs_dot = !parent.empty() && !child.empty() && child.front() != '[';
    return fmt::format("{}{}{}", parent, needs_dot ? "." : "", child);
}

Error within(std::string_view parent, const Error& error) {
    return {error.code, join_path(parent, error.path), error.message};
}

} // namespace crumple

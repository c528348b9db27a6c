#include "io/path_text.hpp"

#include <utf8.h>

namespace crumple {

std::filesystem::path to_path(std::string_view text) {
    // Where names are bytes, any will do. Elsewhere the conversion would throw.
    constexpr bool is_converted = sizeof(std::filesystem::path::value_type) > 1;
    const std::string bytes = is_converted ? utf8::replace_invalid(text) : std::string(text);
    return std::u8string(bytes.begin(), bytes.end());
}

std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

} // namespace crumple

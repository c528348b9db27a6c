// The syntax of tyre property files: [SECTIONS] of `NAME = value` lines and tables, with comments after $ or !.
#pragma once

#include <crumple/error.hpp>

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace crumple::assets {

struct Property {
    std::string name;
    std::string text; ///< In capitals, without quotes. Bytes outside printable ASCII are question marks.
    std::optional<double> number;
    std::size_t line = 0;

    /// An error that starts with this line, such as "line 7: PDX1 = X must be a number".
    Error refusal(std::string_view complaint) const;
};

/// By name in capitals, whatever the section, except that units have names like `UNITS.LENGTH`. A name with a blank
/// value is absent.
using Properties = std::multimap<std::string, Property, std::less<>>;

Result<Properties> parse_properties(std::string_view text);

} // namespace crumple::assets

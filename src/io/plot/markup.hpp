#pragma once

#include <string>
#include <string_view>

namespace crumple::plot {

/// Text that stays text in SVG or HTML, between tags or as the value of an attribute.
std::string escaped(std::string_view text);

} // namespace crumple::plot

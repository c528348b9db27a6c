// The reference pages, made from the field and command tables.
#pragma once

#include <string>

namespace crumple::test {

inline constexpr std::string_view how_to_update = "CRUMPLE_UPDATE_DOCS=1 ./dev test -R Reference";

std::string components_page();
std::string commands_page();

} // namespace crumple::test

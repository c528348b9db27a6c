// The files under schemas/, put together from the tables.
#pragma once

#include <string>

namespace crumple::test {

std::string scene_schema();
std::string scenario_schema();

} // namespace crumple::test

// Helper programs. They are separate so that `crumple` starts without their libraries.
#pragma once

#include <crumple/error.hpp>

#include <filesystem>
#include <string_view>

namespace crumple::app {

/// The program called `name` in this one's folder. `needed_by` is for the message when it is not there.
Result<std::filesystem::path> find_sibling(std::string_view name, std::string_view needed_by);

} // namespace crumple::app

// Tyre property files (.tir) of PAC2002 and MF 5.0 to 6.2.
#pragma once

#include "assets/magic_formula.hpp"

#include <crumple/error.hpp>

#include <filesystem>
#include <string_view>

namespace crumple::assets {

/// The result is in SI units. Errors name the file and the line.
Result<MagicFormula> read_tire_file(const std::filesystem::path& path);

Result<MagicFormula> parse_tire_file(std::string_view text);

} // namespace crumple::assets

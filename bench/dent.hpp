#pragma once

#include "report.hpp"

#include <crumple/error.hpp>
#include <crumple/execution.hpp>

#include <filesystem>

namespace crumple::bench {

/// Times a 56 km/h hit on the concept car under `data`, or on stacked copies of the built-in car where that is missing,
/// and on the built-in car itself.
Status dent(const std::filesystem::path& data, Simd simd, Report& report);

} // namespace crumple::bench

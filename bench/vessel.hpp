#pragma once

#include "report.hpp"

#include <crumple/error.hpp>
#include <crumple/execution.hpp>

#include <filesystem>

namespace crumple::bench {

/// Times whole steps of a world of 1,000 barges on waves, beside a plain loop over the same cells. Then the same
/// for plain bodies, speedboats and model hulls, each beside those barges.
Status vessel(const std::filesystem::path& data, Simd simd, Report& report);

} // namespace crumple::bench

#pragma once

#include "report.hpp"

#include <crumple/error.hpp>
#include <crumple/execution.hpp>

namespace crumple::bench {

/// Times whole steps of a world of 1,000 barges on waves, beside a plain loop over the same cells.
Status vessel(Simd simd, Report& report);

} // namespace crumple::bench

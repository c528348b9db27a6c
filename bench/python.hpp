#pragma once

#include "report.hpp"

#include <crumple/error.hpp>
#include <crumple/execution.hpp>

namespace crumple::bench {

/// One fleet and one controller, in C++ and in `python_fleet.py`.
Status python(Simd simd, Report& report);

} // namespace crumple::bench

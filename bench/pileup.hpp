#pragma once

#include "report.hpp"

#include <crumple/error.hpp>
#include <crumple/execution.hpp>

namespace crumple::bench {

Status pileup(Simd simd, Report& report);

} // namespace crumple::bench

#pragma once

#include "report.hpp"

#include <crumple/error.hpp>
#include <crumple/execution.hpp>

namespace crumple::bench {

/// Times whole steps of arcade cars that circle and bump on the hills of `fleet`, and that fleet beside them.
Status traffic(Simd simd, Report& report);

} // namespace crumple::bench

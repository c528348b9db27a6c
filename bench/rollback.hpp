#pragma once

#include "report.hpp"

#include <crumple/error.hpp>
#include <crumple/execution.hpp>

namespace crumple::bench {

/// Saving and restoring the fleet, against Jolt; and 32 cars that go back 8 steps during a crash.
Status rollback(Simd simd, Report& report);

} // namespace crumple::bench

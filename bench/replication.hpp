#pragma once

#include "report.hpp"

#include <crumple/error.hpp>
#include <crumple/execution.hpp>

namespace crumple::bench {

/// The bytes that driving and crashing take, and the time of an update.
Status replication(Simd simd, Report& report);

} // namespace crumple::bench

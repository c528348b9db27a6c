#pragma once

#include "../report.hpp"

#include <crumple/error.hpp>

#include <span>

namespace crumple::bench {

/// Times each call whose name starts with `prefix` through every interface, at a usual size and at ten times that.
Status calls(std::string_view prefix, const Setup& setup, Report& report);

/// With a column for each interface.
void print_calls(std::span<const Row> rows);

} // namespace crumple::bench

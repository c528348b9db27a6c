#pragma once

#include "report.hpp"

#include <crumple/error.hpp>

#include <filesystem>

namespace crumple::bench {

/// The time of the drivers' stage against the rest of the step: on the hills of `fleet`, and in a race on the desert
/// track in `data`.
Status drivers(const std::filesystem::path& data, const Setup& setup, Report& report);

} // namespace crumple::bench

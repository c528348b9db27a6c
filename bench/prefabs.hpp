#pragma once

#include "report.hpp"

#include <crumple/error.hpp>

#include <filesystem>

namespace crumple::bench {

/// Cars that go into a running world, from a prefab and piece by piece. The models are in `data`.
Status prefabs(const std::filesystem::path& data, Report& report);

} // namespace crumple::bench

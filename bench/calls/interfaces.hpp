// The ways into the library. Each opens a job's saved world, and goes back to it before every round.
#pragma once

#include "workload.hpp"

#include <map>

namespace crumple::bench {

struct Outcome {
    double ns = 0;          ///< The median round, in processor time.
    std::uint64_t hash = 0; ///< Of the world after a round.
};

/// By the workload's name. It lacks those that an interface has no call for.
using Outcomes = std::map<std::string, Outcome>;

struct Interface {
    std::string_view name;
    Result<Outcomes> (*run)(const Job& job);
};

std::span<const Interface> interfaces();

} // namespace crumple::bench

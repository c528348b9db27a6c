// The standard handling tests, on any vehicle. docs/maneuvers.md says how each is driven and measured.
#pragma once

#include "tools/maneuver/report.hpp"

#include <span>

namespace crumple::maneuver {

class Rig;

struct Maneuver {
    std::string_view name, title;
    std::optional<float> speed, radius; ///< The usual ones. Unset where they do not apply.
    Result<Report> (*drive)(Rig& rig, const Setup& setup) = nullptr;
    bool corners = false;
};

std::span<const Maneuver> maneuvers();

/// By its name or a common other one, with or without hyphens, underscores, spaces and capitals.
Result<const Maneuver*> find(std::string_view name);

Result<Report> run(const Maneuver& maneuver, Setup setup);

} // namespace crumple::maneuver

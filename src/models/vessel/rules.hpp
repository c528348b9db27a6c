// The rules of a description that span its fields.
#pragma once

#include "core/error.hpp"
#include "core/names.hpp"

#include <crumple/vessel.hpp>

#include <algorithm>

namespace crumple::vessel {

inline constexpr std::size_t max_waves = 16;
inline constexpr std::size_t max_parts = 64; ///< Of each kind.

Status check_hull(const HullDesc& hull);
Status check_thruster(const ThrusterDesc& thruster);
Status check_surface(const SurfaceDesc& surface);
Status check_vessel(const Vessel& vessel);

template <class Settings> Status check_waves(const Settings& settings) {
    if (settings.waves.size() > max_waves) {
        return fail(ErrorCode::capacity, "waves", "has {}, and the limit is {}", settings.waves.size(), max_waves);
    }
    return {};
}

template <class Part>
Result<std::size_t> find_part(const std::vector<Part>& parts, const std::string& name, std::string_view kind) {
    std::vector<std::string_view> names;
    for (const Part& part : parts) {
        if (part.name == name) {
            return names.size();
        }
        names.emplace_back(part.name);
    }
    return fail(ErrorCode::unknown_name, "", "there is no {} named '{}'; {}", kind, name,
                names.empty() ? "the vessel has none" : suggest(name, names));
}

} // namespace crumple::vessel

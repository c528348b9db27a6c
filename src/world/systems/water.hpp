#pragma once

#include "models/vessel/surroundings.hpp"
#include "world/globals.hpp"

namespace crumple::world {

/// The water and the air, as the settings and the host give them. It has no state.
struct Water {
    const Globals& globals;
    Simd simd;
    WaterSurface host_surface;
    WaterVelocity host_velocity;
    mutable std::vector<vessel::Sinusoid> sinusoids;

    /// Whether the settings or the host ask for water. A boat brings it too.
    bool is_configured() const { return globals.config.water_level || !globals.config.waves.empty() || host_surface; }

    /// Valid until the next call.
    vessel::Surroundings surroundings() const {
        const WorldConfig& config = globals.config;
        evaluate_waves(config.waves, vessel::downwards(config.gravity), globals.time, sinusoids, globals.water_travel,
                       globals.origin);
        const auto level = static_cast<float>(config.water_level.value_or(0) - globals.origin.y);
        return {{level, sinusoids, host_surface ? &host_surface : nullptr, globals.time, config.current,
                 host_velocity ? &host_velocity : nullptr, vessel::downwards(config.gravity)},
                config.water_density,
                config.gravity,
                config.wind,
                simd,
                static_cast<float>(globals.origin.y)};
    }
};

} // namespace crumple::world

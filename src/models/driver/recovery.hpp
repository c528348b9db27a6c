// Getting out when a car is stuck: it backs away and tries another line, or shoves what will not let it by.
#pragma once

#include "models/driver/lanes.hpp"

namespace crumple::driver {

struct Recovery {
    float held = 0;      ///< s for which it has got nowhere.
    float reversing = 0; ///< s for which it will still back away.
    float shoving = 0;   ///< s for which it will still push on, whatever is ahead.
    float detour = 0;    ///< m to the left of the path, which it keeps to for `detour_left` m.
    float detour_left = 0;
    std::uint32_t attempts = 0; ///< Since it last got that far.

    static Type table();
};

/// For a car that wants to go on. `across` is how far it is to the left of its path. With a small share of
/// `grip` it moves off slowly, and so is more patient.
void watch_progress(Recovery& recovery, const Lane& lane, const PathDriver& path, float speed, float across, float grip,
                    float dt);

} // namespace crumple::driver

#include "models/driver/recovery.hpp"

namespace crumple::driver {
namespace {

constexpr float crawl = 0.4f;       // m/s
constexpr float patience = 1.5f;    // s
constexpr float queueing_time = 8;  // s behind a driver who is waiting too
constexpr float detour_length = 15; // m

void try_again(Recovery& recovery, const Lane& lane, bool is_queueing, const PathDriver& path, float across) {
    const std::uint32_t attempt = recovery.attempts++;
    recovery.held = 0;
    recovery.detour_left = detour_length;
    if (is_queueing && lane.wall == no_limit && attempt % 2 == 1) {
        recovery.shoving = 4;
        return;
    }
    recovery.reversing = 2 + 0.5f * static_cast<float>(attempt % 4);
    // Far from the path it has met the side of the road. Near it, it has met something that it has to go round.
    const bool goes_round = !is_queueing && (std::abs(across) < 1.5f || attempt > 1);
    recovery.detour = goes_round ? path.passing_room * ((attempt / 2) % 2 == 0 ? 1.0f : -1.0f) : 0;
}

} // namespace

void watch_progress(Recovery& recovery, const Lane& lane, const PathDriver& path, float speed, float across, float grip,
                    float dt) {
    recovery.shoving = std::max(recovery.shoving - dt, 0.0f);
    if (recovery.reversing > 0) {
        recovery.reversing = lane.is_boxed_in && recovery.attempts < 4 ? 0 : std::max(recovery.reversing - dt, 0.0f);
        return;
    }
    recovery.detour_left = std::max(recovery.detour_left - speed * dt, 0.0f);
    if (recovery.detour_left == 0 || recovery.attempts == 0) {
        recovery = {.held = recovery.held};
    }
    const bool is_queueing = lane.speed_limit < 2 * crawl && recovery.shoving == 0;
    // It has stopped far enough from a fixed body to steer round, and still sees no way. Backing off would show none.
    const bool is_shut_out = lane.wall < no_limit && lane.wall > room_to_steer / 2;
    const bool is_held = std::abs(speed) < crawl && (!is_queueing || (path.passing_room > 0 && !is_shut_out));
    recovery.held = is_held ? recovery.held + dt : std::max(recovery.held - 2 * dt, 0.0f);
    if (recovery.held >
        (is_queueing && lane.is_in_queue ? queueing_time : patience / std::clamp(2 * grip, 0.25f, 1.0f))) {
        try_again(recovery, lane, is_queueing, path, across);
    }
}

Type Recovery::table() {
    using T = Recovery;
    return record<T>("", row<&T::held>("held"), row<&T::reversing>("reversing"), row<&T::shoving>("shoving"),
                     row<&T::detour>("detour"), row<&T::detour_left>("detour_left"), row<&T::attempts>("attempts"));
}

} // namespace crumple::driver

// When an automatic gearbox changes gear.
#pragma once

namespace crumple::vehicle {

/// Where between idle and the red line it shifts up, with the throttle closed and wide open.
inline constexpr float closed_throttle_shift = 0.28f;
inline constexpr float full_throttle_shift = 0.955f;

/// It shifts down once the lower gear would turn the engine at less than this share of the upshift speed.
inline constexpr float downshift_margin = 0.76f;

inline constexpr float shift_pause = 0.35f;     // s, after a change has ended
inline constexpr float throttle_decay_time = 2; // s, so that lifting off for a corner does not shift up at once
inline constexpr float max_since_shift = 100;   // s

} // namespace crumple::vehicle

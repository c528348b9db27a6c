// The crash itself: the run-up, the hit, and the wreck coming to rest.
#pragma once

#include "apps/effects/particles.hpp"
#include "course.hpp"
#include "pulse.hpp"

#include <crumple/recorder.hpp>

namespace crumple::app {

/// m. A roof is judged by the force that it bears within this travel of the plate.
inline constexpr float roof_travel = 0.127f;

struct CrashRun {
    float impact_speed = 0;    ///< m/s
    Snapshot before;           ///< A few metres short of the obstacle.
    std::vector<Event> events; ///< All of them, in order.
    effects::Particles particles;
    std::vector<PulseRow> pulse;
    Vec3 speed_change;   ///< m/s, of the cabin in the first 150 ms, in the car's frame at the first touch.
    float max_crush = 0; ///< With a structure.
    float roll = 0;      ///< rad, that the car turned about its length until it stopped.

    /// After each step, from a little before the hit until the car has stopped. Animations are made from these
    /// afterwards, and so cannot change the crash.
    std::vector<Snapshot> snapshots;
    std::size_t hit = 0; ///< The index of the first snapshot after first contact.

    std::vector<Entity> involving(EventKind kind, Entity carrier) const;
};

/// Leaves the wreck at rest, drawn back from the obstacle so that its damage can be seen.
Result<CrashRun> run_course(Course& course, const CrashPlan& plan);

/// Replays the run's snapshots, to record telemetry and optionally an animation. A model of millions of vertices can
/// fill the recorder, which then has fewer samples than there are snapshots.
Result<Recorder> record_crash(Course& course, const CrashRun& run, bool animation);

} // namespace crumple::app

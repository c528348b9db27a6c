// The crash itself: the run-up, the hit, and the wreck coming to rest.
#pragma once

#include "course.hpp"
#include "pulse.hpp"

namespace crumple::app {

struct CrashRun {
    float impact_speed = 0;      ///< m/s
    Snapshot before;             ///< A few metres short of the obstacle.
    std::vector<Event> events;   ///< All of them, in order.
    std::vector<PulseRow> pulse; ///< With a structure, as is `greatest_crush`.
    float greatest_crush = 0;

    std::vector<Entity> involving(EventKind kind, Entity carrier) const;
};

/// Leaves the wreck at rest, drawn back from the obstacle so that its front can be seen.
Result<CrashRun> run_course(Course& course, const CrashPlan& plan);

} // namespace crumple::app

#pragma once

#include "run.hpp"

namespace crumple::app {

struct CrashPictures {
    Image before, after;
};

/// It leaves the world as it was before the crash.
Result<CrashPictures> take_pictures(Course& course, const CrashPlan& plan, const CrashRun& run);

} // namespace crumple::app

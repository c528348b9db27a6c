#pragma once

#include "run.hpp"

namespace crumple::app {

/// The bytes of files. One that was not made is empty.
struct CrashPictures {
    std::string before, after; ///< PNG
    std::string film;          ///< WebP
};

/// For a world in which the wreck is at rest. It leaves that world at some earlier moment.
Result<CrashPictures> take_pictures(Course& course, const CrashPlan& plan, const CrashRun& run, bool with_film);

} // namespace crumple::app

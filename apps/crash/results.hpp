// The files that a crash leaves.
#pragma once

#include "pictures.hpp"

namespace crumple::app {

struct CrashResults {
    const CrashPictures& pictures;
    std::string page, report, pulse; ///< One that is empty gets no file.
    const Model& wreck;
    const Recorder& recorder;
    bool is_animated = false;
};

/// The results that a run can do without.
struct Extras {
    bool pictures = false, animation = false, pulse = false;
};

/// Each file is written whole or not at all. This finds what would stop one after others had been replaced.
Status check_results(const std::filesystem::path& folder, Extras wanted);

/// Gives a line for each file. Ctrl-C waits for all of them, so it never leaves a mixture of two runs.
Result<std::string> save_results(const std::filesystem::path& folder, const CrashResults& results);

} // namespace crumple::app

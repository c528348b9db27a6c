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

/// The outputs that can be switched off.
struct OptionalOutputs {
    bool pictures = false, animation = false, pulse = false;
};

/// Each file is written atomically. Checking them all first avoids failing after some have been replaced.
Status check_results(const std::filesystem::path& folder, OptionalOutputs wanted);

/// Gives a line for each file. Ctrl-C waits for all of them, so it never leaves a mixture of two runs.
Result<std::string> save_results(const std::filesystem::path& folder, const CrashResults& results);

} // namespace crumple::app

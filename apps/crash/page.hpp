// report.html: one page that needs no other file, no script and no network.
#pragma once

#include "pictures.hpp"
#include "report.hpp"

namespace crumple::app {

/// What was crashed. Both may be any text.
struct ModelCredits {
    std::string name, copyright;
};

std::string as_html(const ModelCredits& subject, const CrashPlan& plan, const CrashRun& run, const CrashReport& report,
                    const CrashPictures& pictures);

} // namespace crumple::app

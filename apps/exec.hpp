#pragma once

#include "program.hpp"

#include <string>

namespace crumple::app {

struct ExecOptions {
    std::string file = "-"; ///< `-` is standard input.
};

Exit run_exec(const ExecOptions& options, const CommonOptions& common);

} // namespace crumple::app

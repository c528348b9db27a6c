#pragma once

#include "program.hpp"

#include <string>
#include <vector>

namespace crumple::app {

struct ExecOptions {
    std::string file = "-"; ///< `-` is standard input.
    std::vector<std::string> scripts;
    std::vector<std::string> record; ///< Files that end in .glb or .csv.
    bool force = false;              ///< For those, and for the commands.
};

Exit run_exec(const ExecOptions& options, const CommonOptions& common);

} // namespace crumple::app

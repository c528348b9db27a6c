#pragma once

#include "program.hpp"

#include <string>
#include <vector>

namespace crumple::app {

struct TestOptions {
    std::vector<std::string> files;
    bool update_goldens = false;
    std::string out = "out";
    bool force = false;
};

Exit run_test(const TestOptions& options, const CommonOptions& common);

} // namespace crumple::app

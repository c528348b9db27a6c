#pragma once

#include "program.hpp"

#include <string>

namespace crumple::app {

struct McpOptions {
    std::string root = ".";
};

Exit run_mcp(const McpOptions& options, const CommonOptions& common);

} // namespace crumple::app

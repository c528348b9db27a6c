#pragma once

#include "io/file_writing.hpp"
#include "io/output_guard.hpp"

namespace crumple::app {

/// While it lives, a subcommand can replace only its own untouched results, and none that it has read.
class Outputs {
public:
    Outputs(std::string_view writer, bool force)
        : guard_({writer, force, "--force", [this] { return inputs_.files(); }}) {}

private:
    InputWatch inputs_;
    OutputGuard guard_;
};

} // namespace crumple::app

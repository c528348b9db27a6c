#pragma once

#include "support/expect.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace crumple::test {

/// The `crumple` program with some arguments, to be run in `folder`.
inline Launch program(std::vector<std::string> arguments, const std::filesystem::path& folder = {}) {
    arguments.insert(arguments.begin(), CRUMPLE_PROGRAM);
    return {std::move(arguments), folder};
}

} // namespace crumple::test

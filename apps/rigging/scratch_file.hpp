#pragma once

#include <crumple/error.hpp>

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace crumple::app {

/// A file that is in no folder, so that nothing is left of it however the program ends.
class ScratchFile {
public:
    static Result<ScratchFile> create(std::string_view content = {});

    /// By which this process, and its children, can open it while this object lives.
    std::string path() const;

private:
    std::shared_ptr<std::FILE> file_;
};

} // namespace crumple::app

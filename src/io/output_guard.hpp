// Keeps a command from replacing anything but its own untouched results. docs/limits.md gives the rules.
#pragma once

#include "io/input_watch.hpp"

#include <functional>
#include <string>
#include <string_view>

namespace crumple {

struct OutputRules {
    /// Each writer owns only its own outputs. Users' records store this name, so it must not change.
    std::string_view writer;
    bool force = false;            ///< Anything may be replaced.
    std::string_view force_option; ///< As the user would type it.
    std::function<Paths()> inputs; ///< Asked only when there is a file to replace.
    /// Recognises outputs by themselves, so that they need no record.
    std::function<bool(const std::filesystem::path&)> is_own;
};

/// Until the scope ends, every file that this thread writes is held to the rules, and is entered in the hidden record
/// of its folder. Of several, the innermost counts.
class OutputGuard {
public:
    explicit OutputGuard(OutputRules rules);
    ~OutputGuard();
    OutputGuard(const OutputGuard&) = delete;
    OutputGuard& operator=(const OutputGuard&) = delete;

    // For `write_file`, which has followed the links to `target`.

    /// Why an existing file must not be replaced. Empty if it may be.
    static std::string reason_to_keep(const std::filesystem::path& target);
    static std::error_code put_in_place(const std::filesystem::path& written, const std::filesystem::path& target);

private:
    OutputRules rules_;
    const OutputGuard* outer_;
};

} // namespace crumple

// Keeps a command from replacing anything but its own untouched results. docs/limits.md gives the rules.
#pragma once

#include "io/input_watch.hpp"

#include <functional>
#include <string>
#include <string_view>

namespace crumple {

struct OutputRules {
    std::string_view writer;       ///< What another writer left is not this one's own. Users' records depend on it.
    bool force = false;            ///< Anything may be replaced.
    std::string_view force_option; ///< As the user would type it.
    std::function<Paths()> inputs; ///< Asked only when there is a file to replace.
    /// For results that can be told by themselves, and so need no record.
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

    /// Why a file that exists must stay. Empty if it need not.
    static std::string objection_to(const std::filesystem::path& target);
    static std::error_code put_in_place(const std::filesystem::path& written, const std::filesystem::path& target);

private:
    OutputRules rules_;
    const OutputGuard* outer_;
};

} // namespace crumple

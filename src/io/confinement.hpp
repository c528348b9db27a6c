// Restricts untrusted work, such as a mod's or an MCP client's, to the files under one folder.
#pragma once

#include <crumple/error.hpp>

#include <filesystem>
#include <string>

namespace crumple {

/// Until the scope ends, `read_file` and `write_file` on this thread refuse whatever is not under `root`. Files name
/// other files, several deep, so the check stands where they are all opened rather than where each is named.
class Confinement {
public:
    /// `root` has to outlive it. An empty one leaves things as they are.
    explicit Confinement(const std::string& root);
    ~Confinement();
    Confinement(const Confinement&) = delete;
    Confinement& operator=(const Confinement&) = delete;

private:
    const std::string* outer_;
};

bool is_confined();

/// Refuses a file outside this thread's root, in words that do not tell whether it exists.
Status check_confinement(const std::filesystem::path& file);

} // namespace crumple

#include "core/paths.hpp"

namespace crumple {
namespace {

namespace fs = std::filesystem;

bool leads_outside(const fs::path& relative) { return relative.empty() || *relative.begin() == ".."; }

} // namespace

bool names_a_file(const std::string& name) { return !name.empty() && !name.starts_with("builtin:"); }

// Links are followed, since `..` after a link does not undo it.
fs::path real_folder(const fs::path& folder) {
    std::error_code problem;
    const fs::path real = fs::weakly_canonical(fs::absolute(folder.empty() ? "." : folder, problem), problem);
    if (problem) {
        return folder;
    }
    return real.has_filename() ? real : real.parent_path();
}

fs::path folder_from(const fs::path& from, const fs::path& to) {
    return real_folder(to).lexically_proximate(real_folder(from));
}

fs::path plain_folder(const fs::path& folder) {
    const fs::path relative = folder_from("", folder);
    if (relative == ".") {
        return {};
    }
    return leads_outside(relative) ? real_folder(folder) : relative;
}

std::string name_in_world(const fs::path& folder, const std::string& name) {
    if (folder.empty() || !names_a_file(name) || fs::path(name).is_absolute()) {
        return name;
    }
    const fs::path file = folder / name;
    return (plain_folder(file.parent_path()) / file.filename()).generic_string();
}

std::string name_in_folder(const fs::path& folder, const std::string& name) {
    if (!names_a_file(name)) {
        return name;
    }
    const fs::path file = name;
    const fs::path relative = folder_from(folder, file.parent_path());
    if (file.is_absolute() && leads_outside(relative)) {
        return name;
    }
    return (relative / file.filename()).lexically_normal().generic_string();
}

} // namespace crumple

#include "io/paths.hpp"

#include "core/hash.hpp"

#include "io/confinement.hpp"
#include "io/path_text.hpp"
#include "platform/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <set>

namespace crumple {
namespace {

namespace fs = std::filesystem;

bool leads_outside(const fs::path& relative) {
    return relative.empty() || relative.has_root_path() || *relative.begin() == "..";
}

/// Users' scenes and logs hold these, so the hash can never change.
std::string masked(const fs::path& name) {
    const std::u8string text = name.u8string();
    return fmt::format("~{:08x}", hash_bytes(std::as_bytes(std::span(text))) >> 32U);
}

/// The names that this process knows only from masks and old files. They stand in the world's paths, though no user
/// gave them.
class UnmaskedNames {
public:
    void add(const fs::path& name) {
        const std::scoped_lock lock(mutex_);
        names_.insert(name);
    }

    bool has(const fs::path& name) {
        const std::scoped_lock lock(mutex_);
        return names_.contains(name);
    }

private:
    std::mutex mutex_;
    std::set<fs::path> names_;
};

UnmaskedNames& unmasked_names() {
    static UnmaskedNames names;
    return names;
}

/// The entry of `folder` that `name` is the mask of, or else `name`.
fs::path unmasked(const fs::path& folder, const fs::path& name) {
    const std::string mask = to_utf8(name);
    if (mask.starts_with('~') && check_confinement(folder / name)) {
        std::error_code ignored;
        for (fs::directory_iterator it(real_folder(folder), ignored), end; it != end; it.increment(ignored)) {
            if (fs::path entry = it->path().filename(); masked(entry) == mask) {
                unmasked_names().add(entry);
                return entry;
            }
        }
    }
    return name;
}

/// Without masks and detours, and otherwise as it was spelled. A `..` after a link is no detour.
fs::path tidied(const fs::path& folder) {
    fs::path reached;
    for (const fs::path& name : folder) {
        if (name == ".." && !reached.empty() && reached.filename() != ".." && !is_link(reached)) {
            reached = reached.parent_path();
        } else if (!name.empty() && name != ".") {
            reached /= unmasked(reached, name);
        }
    }
    return reached;
}

/// Where a root is set, the names under it were given without it.
bool is_as_given(const fs::path& file) {
    const bool has_root = file.has_root_path() && is_confined() && check_confinement(file);
    return !has_root && std::ranges::none_of(file, [](const fs::path& part) { return unmasked_names().has(part); });
}

} // namespace

bool names_a_file(const std::string& name) {
    return !name.empty() && !name.starts_with("builtin:") && !name.starts_with(held_prefix);
}

fs::path folder_from(const fs::path& from, const fs::path& to) {
    // On Windows, no relative path leads to another drive.
    const fs::path proximate = real_folder(to).lexically_proximate(real_folder(from));
    fs::path way = proximate.root_path();
    for (const fs::path& name : proximate.relative_path()) {
        const bool was_given = std::ranges::find(to, name) != to.end() && !unmasked_names().has(name);
        way /= was_given || name == ".." || name == "." ? name : to_path(masked(name));
    }
    return way;
}

fs::path plain_folder(const fs::path& folder) {
    const fs::path tidy = tidied(folder);
    const fs::path relative = real_folder(tidy).lexically_relative(real_folder(""));
    if (relative == ".") {
        return {};
    }
    return leads_outside(relative) ? tidy : relative;
}

std::string name_in_world(const fs::path& folder, const std::string& name) {
    const bool has_mask = name.find('~') != std::string::npos;
    if ((folder.empty() && !has_mask) || !names_a_file(name) || to_path(name).has_root_path()) {
        return name;
    }
    const fs::path file = folder / to_path(name);
    return to_utf8(plain_folder(file.parent_path()) / file.filename());
}

std::string name_in_folder(const fs::path& folder, const std::string& name) {
    if (!names_a_file(name)) {
        return name;
    }
    const fs::path file = to_path(name);
    const fs::path relative = folder_from(folder, file.parent_path());
    if (file.has_root_path() && leads_outside(relative) && is_as_given(file)) {
        return name;
    }
    return to_utf8((relative / file.filename()).lexically_normal());
}

std::string name_as_given(const std::string& name) {
    return is_as_given(to_path(name)) ? name : name_in_folder("", name);
}

fs::path with_masks(const fs::path& folder) {
    fs::path hidden = folder.root_path();
    for (const fs::path& name : folder.relative_path()) {
        hidden /= to_path(masked(name));
    }
    return hidden;
}

void mark_as_not_given(const fs::path& folder) {
    for (const fs::path& name : folder.relative_path()) {
        unmasked_names().add(name);
    }
}

} // namespace crumple

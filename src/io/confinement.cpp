#include "io/confinement.hpp"

#include "core/error.hpp"
#include "io/path_text.hpp"
#include "io/real_path.hpp"
#include "platform/files.hpp"

#include <algorithm>

namespace crumple {
namespace {

namespace fs = std::filesystem;

thread_local const std::string* current_root = nullptr;

bool starts_with(const fs::path& path, const fs::path& start) {
    return std::ranges::mismatch(path, start).in2 == start.end();
}

// Each step counts, since a write creates the folders that are missing on its way.
bool leads_under(const fs::path& root, const fs::path& file) {
    std::error_code problem;
    fs::path folder;
    fs::path reached;
    for (const fs::path& name : fs::absolute(file, problem)) {
        folder = reached;
        if (name == "..") {
            reached = reached.parent_path();
        } else if (!name.empty() && name != ".") {
            reached /= name;
        }
        if (is_link(reached)) {
            reached = link_target(reached);
        }
        if (reached.empty() || (!starts_with(reached, root) && !starts_with(root, reached))) {
            return false;
        }
    }
    // The folder counts too, since a file is first written there under another name.
    return starts_with(folder, root) && starts_with(reached, root);
}

} // namespace

Confinement::Confinement(const std::string& root) : outer_(current_root) {
    current_root = root.empty() ? outer_ : &root;
}

Confinement::~Confinement() { current_root = outer_; }

bool is_confined() { return current_root != nullptr; }

Status check_confinement(const fs::path& file) {
    if (current_root == nullptr) {
        return {};
    }
    const fs::path root = real_folder(to_path(*current_root));
    if (!leads_under(root, file)) {
        return fail(ErrorCode::file, "", "'{}' is outside '{}'; only files in that folder can be used", to_utf8(file),
                    to_utf8(root));
    }
    return {};
}

} // namespace crumple

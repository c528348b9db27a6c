#include "io/real_path.hpp"

#include "platform/files.hpp"

namespace crumple {

namespace fs = std::filesystem;

// `weakly_canonical` will not do: it stops following links at the first name that does not exist, and a write would
// create that folder and go on through `missing/../link`.
fs::path real_path(const fs::path& path) {
    std::error_code problem;
    fs::path reached;
    for (const fs::path& name : fs::absolute(path, problem)) {
        if (name == "..") {
            reached = reached.parent_path();
        } else if (!name.empty() && name != ".") {
            reached /= name;
        }
        if (is_link(reached)) {
            const fs::path target = link_target(reached);
            reached = target.empty() ? reached : target;
        }
    }
    return reached.empty() ? path : reached;
}

fs::path real_folder(const fs::path& folder) { return real_path(folder.empty() ? "." : folder); }

} // namespace crumple

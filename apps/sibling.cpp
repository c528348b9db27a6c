#include "sibling.hpp"

#include "core/error.hpp"
#include "platform/linux.hpp"

namespace crumple::app {

Result<std::filesystem::path> find_sibling(std::string_view name, std::string_view needed_by) {
    std::error_code problem;
    const std::filesystem::path folder = running_program().parent_path();
    if (!std::filesystem::is_regular_file(folder / name, problem)) {
        return fail(ErrorCode::unsupported, "", "{} needs the program {}, which is not in '{}'; './dev build' makes it",
                    needed_by, name, folder.string());
    }
    return folder / name;
}

} // namespace crumple::app

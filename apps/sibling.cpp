#include "sibling.hpp"

#include "core/error.hpp"
#include "io/path_text.hpp"
#include "platform/linux.hpp"

namespace crumple::app {

Result<std::filesystem::path> find_sibling(std::string_view name, std::string_view needed_by) {
    std::error_code problem;
    const std::filesystem::path folder = running_program().parent_path();
    if (!std::filesystem::is_regular_file(folder / to_path(name), problem)) {
        return fail(ErrorCode::unsupported, "", "{} needs the program {}, which is not in '{}'; './dev build' makes it",
                    needed_by, name, to_utf8(folder));
    }
    return folder / to_path(name);
}

} // namespace crumple::app

#include "scratch_file.hpp"

#include "core/error.hpp"
#include "platform/linux.hpp"

#include <cerrno>
#include <system_error>

namespace crumple::app {

Result<ScratchFile> ScratchFile::create(std::string_view content) {
    ScratchFile scratch;
    if (std::FILE* const file = std::tmpfile()) {
        scratch.file_ = {file, [](std::FILE* open) { std::fclose(open); }};
        if ((content.empty() || std::fwrite(content.data(), content.size(), 1, file) == 1) && std::fflush(file) == 0) {
            return scratch;
        }
    }
    return fail(ErrorCode::file, "", "cannot write a temporary file: {}", std::generic_category().message(errno));
}

std::string ScratchFile::path() const { return path_of_open_file(file_.get()); }

} // namespace crumple::app

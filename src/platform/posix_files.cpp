#include "platform/files.hpp"

#include <sys/file.h>
#include <unistd.h>

#include <array>

namespace crumple {

namespace fs = std::filesystem;

File open_file(const fs::path& path, Access access) {
    constexpr std::array modes{"rb", "wb", "r+b", "ab"};
    return File(std::fopen(path.c_str(), modes.at(static_cast<std::size_t>(access))));
}

bool seek(std::FILE* file, std::int64_t offset) { return fseeko(file, offset, SEEK_SET) == 0; }

bool flush_to_disk(const File& file) { return std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0; }

void lock(const File& file) { flock(fileno(file.get()), LOCK_EX); }

bool try_lock([[maybe_unused]] const File& file) {
#ifdef __EMSCRIPTEN__
    return false; // Its flock grants every lock, even one that is held.
#else
    return flock(fileno(file.get()), LOCK_EX | LOCK_NB) == 0;
#endif
}

std::error_code replace_file(const fs::path& source, const fs::path& target) {
    std::error_code problem;
    fs::rename(source, target, problem);
    return problem;
}

bool is_link(const fs::path& path) {
    std::error_code absent;
    return fs::is_symlink(path, absent);
}

fs::path link_target(const fs::path& link) {
    std::error_code nowhere;
    return fs::canonical(link, nowhere);
}

} // namespace crumple

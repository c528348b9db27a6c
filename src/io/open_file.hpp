// C's files, which unlike streams say why they failed and can be locked.
#pragma once

#include <sys/file.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>

namespace crumple {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

inline File open_file(const std::filesystem::path& path, const char* mode) {
    return File(std::fopen(path.c_str(), mode));
}

inline std::error_code last_error() { return {errno, std::generic_category()}; }

/// A lock lasts until the file is closed or its process dies, and holds between threads too.
inline void lock(const File& file) { flock(fileno(file.get()), LOCK_EX); }
inline bool try_lock(const File& file) { return flock(fileno(file.get()), LOCK_EX | LOCK_NB) == 0; }

} // namespace crumple

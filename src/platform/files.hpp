// C's files, which unlike streams say why they failed and can be locked.
#pragma once

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>

namespace crumple {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

enum class Access {
    read,
    create, ///< To write a new or emptied file.
    update, ///< To read and write a file that exists.
    touch,  ///< To make a file if it is missing.
};

/// Others can still read, rename and remove it. Null if it fails, and `last_error` says why.
File open_file(const std::filesystem::path& path, Access access);

inline std::error_code last_error() { return {errno, std::generic_category()}; }

/// Also beyond 2 GB.
bool seek(std::FILE* file, std::int64_t offset);

/// Returns once what was written would outlast a power cut.
bool flush_to_disk(const File& file);

/// A lock lasts until the file is closed or its process dies, holds between threads too, and stops only other locks.
void lock(const File& file);
bool try_lock(const File& file);

/// Renames in one step, so that a reader of `target` finds either the old file or the new.
std::error_code replace_file(const std::filesystem::path& source, const std::filesystem::path& target);

/// A symbolic link, or on Windows also a junction.
bool is_link(const std::filesystem::path& path);

/// Where a link leads in the end. Empty if that is nowhere.
std::filesystem::path link_target(const std::filesystem::path& link);

} // namespace crumple

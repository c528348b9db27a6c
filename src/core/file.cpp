#include "core/file.hpp"

#include "core/confinement.hpp"
#include "core/error.hpp"
#include "core/interruption.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>

namespace crumple {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_bytes(const fs::path& path, std::string_view bytes, const fs::file_status& replaced) {
    const File file(std::fopen(path.c_str(), "wb"));
    if (file && fs::is_regular_file(replaced)) {
        std::error_code ignored; // Some file systems have no permissions.
        fs::permissions(path, replaced.permissions() & fs::perms::all, ignored);
    }
    const bool written = file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
                         std::fflush(file.get()) == 0 &&
                         fsync(fileno(file.get())) == 0; // or a power cut could leave the new name on an empty file
    return written ? std::error_code() : last_error();
}

} // namespace

Result<std::string> read_file(const fs::path& path) {
    CRUMPLE_TRY(check_confinement(path));
    std::error_code problem;
    const std::uintmax_t size = fs::file_size(path, problem);
    if (problem) {
        return fail(ErrorCode::file, "", "cannot read '{}': {}", path.string(), problem.message());
    }
    if (size > max_file_size) {
        return fail(ErrorCode::capacity, "", "'{}' has {} bytes, and the limit is {}", path.string(), size,
                    max_file_size);
    }
    std::string bytes(size, '\0');
    const File file(std::fopen(path.c_str(), "rb"));
    if (!file || std::fread(bytes.data(), 1, size, file.get()) != size) {
        return fail(ErrorCode::file, "", "cannot read '{}': {}", path.string(), last_error().message());
    }
    return bytes;
}

std::string to_plain_utf8(std::string bytes) {
    if (bytes.starts_with("\xef\xbb\xbf")) {
        return bytes.substr(3);
    }
    if (!bytes.starts_with("\xff\xfe") && !bytes.starts_with("\xfe\xff")) {
        return bytes;
    }
    const std::size_t high = bytes.front() == '\xfe' ? 0 : 1;
    std::u16string units;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
        units += static_cast<char16_t>(256 * static_cast<unsigned char>(bytes[at + high]) +
                                       static_cast<unsigned char>(bytes[at + 1 - high]));
    }
    try {
        return utf8::utf16to8(units);
    } catch (const utf8::invalid_utf16&) {
        return bytes; // No reader takes these for text.
    }
}

Result<std::string> read_text_file(const fs::path& path) {
    CRUMPLE_TRY_ASSIGN(std::string bytes, read_file(path));
    return to_plain_utf8(std::move(bytes));
}

Status write_file(const fs::path& path, std::string_view bytes) {
    CRUMPLE_TRY(check_confinement(path));
    std::error_code problem;
    // Renaming would put a plain file in the place of a device, a read-only file or a link.
    const fs::file_status replaced = fs::status(path, problem);
    if (fs::is_other(replaced)) {
        return fail(ErrorCode::file, "", "cannot write '{}': it is not a regular file", path.string());
    }
    const bool exists = fs::is_regular_file(replaced);
    constexpr fs::perms writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if (exists && (replaced.permissions() & writable) == fs::perms::none) {
        return fail(ErrorCode::file, "", "cannot write '{}': it is read-only", path.string());
    }
    problem.clear();
    const fs::path target = exists ? fs::canonical(path, problem) : path;

    const Uninterrupted until_renamed;
    if (!exists && path.has_parent_path()) {
        fs::create_directories(path.parent_path(), problem);
    }
    const fs::path temporary = fmt::format("{}.{:08x}.part", target.string(), std::random_device()());
    if (!problem) {
        problem = write_bytes(temporary, bytes, replaced);
    }
    if (!problem) {
        fs::rename(temporary, target, problem);
    }
    if (problem) {
        std::error_code ignored;
        fs::remove(temporary, ignored);
        return fail(ErrorCode::file, "", "cannot write '{}': {}", path.string(), problem.message());
    }
    return {};
}

} // namespace crumple

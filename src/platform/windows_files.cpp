#include "platform/files.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <array>

namespace crumple {
namespace {

namespace fs = std::filesystem;

constexpr DWORD shared_with_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::error_code windows_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

// NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives handles as numbers
HANDLE handle_of(const File& file) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file.get()))); }

// A lock here also stops reads and writes, so it covers a byte that no file has.
bool lock_with(const File& file, DWORD flags) {
    OVERLAPPED place{};
    place.OffsetHigh = 1U << 30U;
    return LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | flags, 0, 1, 0, &place) != 0;
}

} // namespace

// _wfopen would keep the file from being renamed.
File open_file(const fs::path& path, Access access) {
    struct Mode {
        DWORD rights, disposition;
        const char* letters;
    };
    constexpr std::array<Mode, 4> modes{{{GENERIC_READ, OPEN_EXISTING, "rb"},
                                         {GENERIC_WRITE, CREATE_ALWAYS, "wb"},
                                         {GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING, "r+b"},
                                         {GENERIC_WRITE, OPEN_ALWAYS, "wb"}}};
    const Mode mode = modes.at(static_cast<std::size_t>(access));
    HANDLE handle = CreateFileW(path.c_str(), mode.rights, shared_with_all, nullptr, mode.disposition,
                                FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        const std::error_condition cause = windows_error().default_error_condition();
        errno = cause.category() == std::generic_category() ? cause.value() : EIO;
        return nullptr;
    }
    const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0) {
        CloseHandle(handle);
        return nullptr;
    }
    File file(_fdopen(descriptor, mode.letters));
    if (!file) {
        _close(descriptor);
    }
    return file;
}

bool seek(std::FILE* file, std::int64_t offset) { return _fseeki64(file, offset, SEEK_SET) == 0; }

bool flush_to_disk(const File& file) { return std::fflush(file.get()) == 0 && _commit(_fileno(file.get())) == 0; }

void lock(const File& file) { lock_with(file, 0); }
bool try_lock(const File& file) { return lock_with(file, LOCKFILE_FAIL_IMMEDIATELY); }

// A file that is open cannot be replaced, and virus scanners and indexers open each new one for a moment.
std::error_code replace_file(const fs::path& source, const fs::path& target) {
    for (DWORD wait_ms = 1; MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) == 0; wait_ms *= 2) {
        const std::error_code problem = windows_error();
        if (problem.value() != ERROR_ACCESS_DENIED && problem.value() != ERROR_SHARING_VIOLATION) {
            return problem;
        }
        if (wait_ms > 1000) {
            return {ERROR_SHARING_VIOLATION, std::system_category()};
        }
        Sleep(wait_ms);
    }
    return {};
}

// MinGW's std::filesystem knows no links, and Microsoft's does not count junctions among them.
bool is_link(const fs::path& path) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
}

fs::path link_target(const fs::path& link) {
    HANDLE handle =
        CreateFileW(link.c_str(), 0, shared_with_all, nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        return {};
    }
    std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
    name.resize(GetFinalPathNameByHandleW(handle, name.data(), static_cast<DWORD>(name.size()), 0));
    CloseHandle(handle);
    // It comes as \\?\C:\… or \\?\UNC\server\…
    return name.starts_with(LR"(\\?\UNC\)") ? L'\\' + name.substr(7) : name.erase(0, 4);
}

} // namespace crumple

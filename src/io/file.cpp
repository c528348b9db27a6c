#include "io/file.hpp"

#include "core/error.hpp"
#include "io/confinement.hpp"
#include "io/file_reading.hpp"
#include "io/input_watch.hpp"
#include "io/path_text.hpp"
#include "platform/files.hpp"

#include <utf8.h>

#include <algorithm>
#include <utility>

namespace crumple {
namespace {

namespace fs = std::filesystem;

Error cannot_read(const fs::path& path, std::error_code cause) {
    const auto is_mask = [](const fs::path& name) {
        return to_utf8(name).starts_with('~') && to_utf8(name).size() == 9;
    };
    const auto mask = std::ranges::find_if(path, is_mask);
    return fail(ErrorCode::file, "", "cannot read '{}': {}{}", to_utf8(path), cause.message(),
                mask == path.end()
                    ? ""
                    : fmt::format("; {} stands for a folder that has been renamed or moved: put its name there",
                                  to_utf8(*mask)));
}

} // namespace

Result<std::ifstream> open_for_reading(const fs::path& path) {
    CRUMPLE_TRY(check_confinement(path));
    // Only a regular file has a size. Opening a pipe would wait for ever.
    if (std::error_code problem; fs::file_size(path, problem) == static_cast<std::uintmax_t>(-1)) {
        return cannot_read(path, problem);
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        return cannot_read(path, last_error());
    }
    InputWatch::notify(path);
    return file;
}

Result<std::string> read_file(const fs::path& path) {
    CRUMPLE_TRY_ASSIGN(std::ifstream file, open_for_reading(path));
    // The size of what was opened, since the name may by now be another file's.
    const std::streamoff size = file.seekg(0, std::ios::end).tellg();
    if (std::cmp_greater(size, max_file_size)) {
        return fail(ErrorCode::capacity, "", "'{}' has {} bytes, and the limit is {}", to_utf8(path), size,
                    max_file_size);
    }
    std::string bytes(std::max<std::streamoff>(size, 0), '\0');
    if (!file.seekg(0).read(bytes.data(), std::ssize(bytes))) {
        return cannot_read(path, last_error());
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

} // namespace crumple

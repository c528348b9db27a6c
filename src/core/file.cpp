#include "core/file.hpp"

#include "core/confinement.hpp"
#include "core/error.hpp"
#include "core/file_reading.hpp"
#include "core/input_watch.hpp"
#include "core/open_file.hpp"

#include <algorithm>
#include <utility>

namespace crumple {
namespace {

namespace fs = std::filesystem;

void append_utf8(std::string& text, std::uint32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const std::uint32_t trailing = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
    text += static_cast<char>((0xff80U >> trailing) | (code >> (6 * trailing)));
    for (std::uint32_t i = trailing; i-- > 0;) {
        text += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3fU));
    }
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](std::size_t at) {
        const std::uint32_t first = static_cast<unsigned char>(bytes[at]);
        const std::uint32_t second = static_cast<unsigned char>(bytes[at + 1]);
        return big_endian ? (first << 8U) | second : (second << 8U) | first;
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        std::uint32_t code = unit(at);
        if ((code & 0xfc00U) == 0xd800 && at + 3 < bytes.size()) {
            at += 2;
            code = 0x10000 + ((code & 0x3ffU) << 10U) + (unit(at) & 0x3ffU);
        }
        append_utf8(text, code);
    }
    return text;
}

Error cannot_read(const fs::path& path, std::error_code cause) {
    return fail(ErrorCode::file, "", "cannot read '{}': {}", path.string(), cause.message());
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
        return fail(ErrorCode::capacity, "", "'{}' has {} bytes, and the limit is {}", path.string(), size,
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
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
        return from_utf16(std::string_view(bytes).substr(2), bytes.front() == '\xfe');
    }
    // Every format starts with ASCII, which in UTF-16 has a zero beside it.
    if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')) {
        return from_utf16(bytes, bytes[0] == '\0');
    }
    return bytes;
}

Result<std::string> read_text_file(const fs::path& path) {
    CRUMPLE_TRY_ASSIGN(std::string bytes, read_file(path));
    return to_plain_utf8(std::move(bytes));
}

} // namespace crumple

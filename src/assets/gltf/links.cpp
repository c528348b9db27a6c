#include "assets/gltf/links.hpp"

#include "core/error.hpp"
#include "io/base64.hpp"
#include "io/file.hpp"
#include "io/path_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

namespace crumple::assets::gltf {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_link = 1024;

bool same_but_for_case(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
    return std::ranges::equal(a, b, {}, lower, lower);
}

std::string unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        std::uint8_t byte = 0;
        const char* digits = text.data() + at + 1;
        if (text[at] == '%' && at + 2 < text.size() &&
            std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
            plain += static_cast<char>(byte);
            at += 2;
        } else {
            plain += text[at];
        }
    }
    return plain;
}

Result<std::string> read_data_uri(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos) {
        return fail(ErrorCode::model, "", "its data URI has no comma before the data");
    }
    std::string data = unescaped(uri.substr(comma + 1));
    if (!uri.substr(0, comma).ends_with(";base64")) {
        return data;
    }
    if (std::optional<std::string> bytes = from_base64(data)) {
        return *std::move(bytes);
    }
    return fail(ErrorCode::model, "", "its data is not valid base64");
}

/// `folder / name`, or else the entry that differs from it only in case, as on the systems where most models are made.
fs::path entry_named(const fs::path& folder, const fs::path& name) {
    std::error_code problem;
    fs::path match;
    if (!fs::exists(folder / name, problem)) {
        for (fs::directory_iterator it(folder, problem); it != fs::directory_iterator(); it.increment(problem)) {
            if (same_but_for_case(to_utf8(it->path().filename()), to_utf8(name))) {
                match = std::max(match, it->path());
            }
        }
    }
    return match.empty() ? folder / name : match;
}

/// Where a relative link leads, with symbolic links followed as far as the path exists.
fs::path resolved(const fs::path& base, std::string link) {
    std::ranges::replace(link, '\\', '/');
    fs::path path = base;
    for (const fs::path& name : to_path(link).lexically_normal().relative_path()) {
        path = entry_named(path, name);
    }
    std::error_code problem;
    return fs::weakly_canonical(path, problem);
}

bool is_within(const fs::path& path, const fs::path& folder) {
    std::error_code problem;
    const fs::path relative = path.lexically_relative(fs::canonical(folder, problem));
    return !problem && !relative.empty() && *relative.begin() != "..";
}

bool is_absolute(std::string_view link) {
    const std::size_t separator = link.find_first_of("/\\");
    return separator == 0 || (separator != std::string_view::npos && link[separator - 1] == ':');
}

} // namespace

Result<std::string> read_link(std::string_view uri, const Folders& folders) {
    if (same_but_for_case(uri.substr(0, 5), "data:")) {
        return read_data_uri(uri);
    }
    const std::string link = unescaped(uri);
    if (link.empty() || link.size() > longest_link || link.find('\0') != std::string::npos) {
        return fail(ErrorCode::model, "", "'{:.60}' is not a file name", uri);
    }
    if (is_absolute(link)) {
        return fail(ErrorCode::file, "",
                    "'{}' is an absolute path or a URL; put the file beside the model and link to it by name", uri);
    }
    // Some exporters do not escape, so a name may really hold a percent sign.
    for (const std::string& spelling : {link, std::string(uri)}) {
        const fs::path path = resolved(folders.base, spelling);
        if (!path.empty() && !is_within(path, folders.allowed)) {
            return fail(ErrorCode::file, "",
                        "'{}' leads outside '{}'; move the file into that folder, or export the model as one GLB", uri,
                        to_utf8(folders.allowed));
        }
        if (std::error_code problem; fs::is_regular_file(path, problem)) {
            return read_file(path);
        }
    }
    return fail(ErrorCode::file, "", "there is no file '{}' in '{}'; copy it there, or export the model as one GLB",
                uri, to_utf8(folders.base));
}

} // namespace crumple::assets::gltf

#include "support/files.hpp"

#include "io/path_text.hpp"

#include <fstream>
#include <random>
#include <string>

namespace crumple::test {

namespace {

// Under Wine they lack a drive until now.
// NOLINTBEGIN(bugprone-throwing-static-initialization)
const std::filesystem::path source_folder = std::filesystem::absolute(to_path(CRUMPLE_SOURCE_DIR));
const std::filesystem::path data_folder = std::filesystem::absolute(to_path(CRUMPLE_DATA_DIR));
// NOLINTEND(bugprone-throwing-static-initialization)

// Tests put paths into JSON as they are.
std::filesystem::path joined(const std::filesystem::path& folder, std::string_view name) {
    return to_path(to_utf8(folder / to_path(name)));
}

} // namespace

std::filesystem::path source_path(std::string_view relative) { return joined(source_folder, relative); }
std::filesystem::path data_path(std::string_view relative) { return joined(data_folder, relative); }

// The name is in no one code page, so every test of a file is also one of its path.
TempFolder::TempFolder() {
    do {
        path_ = joined(std::filesystem::canonical(std::filesystem::temp_directory_path()),
                       "crumple-t\u00e9st-\u8eca-" + std::to_string(std::random_device()()));
    } while (!std::filesystem::create_directory(path_));
}

std::filesystem::path TempFolder::operator/(std::string_view name) const { return joined(path_, name); }

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(std::string_view name, std::string_view content) const {
    std::filesystem::path file = *this / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << content;
    return file;
}

} // namespace crumple::test

#include "support/files.hpp"

#include "io/path_text.hpp"

#include <cstdlib>
#include <fstream>
#include <random>
#include <string>

namespace crumple::test {

namespace {

// Under Wine the build's folders lack a drive, and a test may have moved to another.
std::filesystem::path on_this_drive(std::string_view folder) {
#ifdef _WIN32
    return to_path(_pgmptr).root_name() / to_path(folder);
#else
    return to_path(folder);
#endif
}

// Tests put paths into JSON as they are.
std::filesystem::path joined(const std::filesystem::path& folder, std::string_view name) {
    return to_path(to_utf8(folder / to_path(name)));
}

} // namespace

std::filesystem::path source_path(std::string_view relative) {
    return joined(on_this_drive(CRUMPLE_SOURCE_DIR), relative);
}
std::filesystem::path data_path(std::string_view relative) { return joined(on_this_drive(CRUMPLE_DATA_DIR), relative); }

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

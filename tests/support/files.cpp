#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <string>

namespace crumple::test {

std::filesystem::path source_path(std::string_view relative) {
    return std::filesystem::path(CRUMPLE_SOURCE_DIR) / relative;
}

std::filesystem::path data_path(std::string_view relative) {
    return std::filesystem::path(CRUMPLE_DATA_DIR) / relative;
}

TempFolder::TempFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "crumple-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) {
        throw std::runtime_error("cannot create " + pattern);
    }
    path_ = pattern;
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(std::string_view name, std::string_view content) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << content;
    return file;
}

} // namespace crumple::test

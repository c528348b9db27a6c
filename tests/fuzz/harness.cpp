#include "fuzz/harness.hpp"

#include "io/confinement.hpp"
#include "io/file.hpp"
#include "support/files.hpp"

#include <fstream>
#include <set>
#include <stdexcept>

namespace crumple::fuzz {

namespace fs = std::filesystem;

Status run_confined(const Harness& harness, std::string_view input) {
    const test::TempFolder folder;
    const std::string root = folder.path().string();
    const Confinement confinement(root);
    return harness.run(input, folder.path());
}

void require(bool holds, std::string_view fact) {
    if (!holds) {
        throw std::logic_error("it is not so that " + std::string(fact));
    }
}

void require(const Status& status) {
    if (!status) {
        throw std::logic_error(to_string(status.error()));
    }
}

Files split(std::string_view input) {
    const std::size_t at = input.find(separator);
    return {input.substr(0, at), at == std::string_view::npos ? "" : input.substr(at + 1)};
}

fs::path put(const fs::path& path, std::string_view bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
}

std::vector<std::string> source_files(std::string_view folder, std::string_view ending) {
    const std::set<fs::path> paths(fs::directory_iterator(test::source_path(folder)), {});
    std::vector<std::string> files;
    for (const fs::path& path : paths) {
        if (path.generic_string().ends_with(ending)) {
            files.push_back(required(read_file(path)));
        }
    }
    require(!files.empty(), "there are such files");
    return files;
}

} // namespace crumple::fuzz

#pragma once

#include "io/path_text.hpp"

#include <filesystem>
#include <string_view>

namespace crumple::test {

/// A path inside the checkout.
std::filesystem::path source_path(std::string_view relative);

/// A path inside the folder of real models and measurements, which only some machines have.
std::filesystem::path data_path(std::string_view relative = {});

/// An empty folder that is removed with this object.
class TempFolder {
public:
    TempFolder();
    ~TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const;
    std::filesystem::path write(std::string_view name, std::string_view content) const;

private:
    std::filesystem::path path_;
};

} // namespace crumple::test

/// The first line of each test in a suite named …RealData.
#define REQUIRE_REAL_DATA()                                                                                            \
    if (!std::filesystem::exists(crumple::test::data_path()))                                                          \
    GTEST_SKIP() << "there is no folder " << crumple::test::data_path()

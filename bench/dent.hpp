#pragma once

#include <crumple/error.hpp>
#include <crumple/execution.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace crumple::bench {

struct DentRow {
    std::string bench;
    std::string system;
    std::string unit;
    double ns = 0; ///< The median, on one thread.
};

struct DentResults {
    std::vector<DentRow> rows;
    std::vector<std::string> notes; ///< Which models were used, and how much of them the dent touched.
};

/// Times a 56 km/h hit on the concept car under `data`, or on stacked copies of the built-in car where that is missing,
/// and on the built-in car itself.
Result<DentResults> dent(const std::filesystem::path& data, Simd simd = Simd::best);

} // namespace crumple::bench

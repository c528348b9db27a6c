#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace crumple::bench {

struct Row {
    std::string bench, system;
    std::uint32_t threads = 1;
    std::string unit;
    double ns = 0; ///< The median time for one unit.
};

struct Report {
    std::vector<Row> rows;
    std::vector<std::string> notes;
};

class Timings {
public:
    template <class Work> void add(const Work& work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        samples_.push_back(std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
    }

    /// ns
    double median() {
        std::ranges::sort(samples_);
        return samples_[samples_.size() / 2];
    }

    double worst() const { return std::ranges::max(samples_); }

private:
    std::vector<double> samples_;
};

} // namespace crumple::bench

#pragma once

#include <crumple/execution.hpp>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

namespace crumple::bench {

struct Setup {
    Simd simd = Simd::best;
    std::string only;               ///< The one system to run, for a profile. Empty for all.
    std::uint32_t only_threads = 1; ///< Its threads.

    bool is_alone() const { return !only.empty(); }
    bool runs(std::string_view system, std::uint32_t threads) const {
        return only.empty() || (system == only && threads == only_threads);
    }
};

struct Row {
    std::string bench, system;
    std::uint32_t threads = 1;
    std::string unit;
    double ns = 0;        ///< The median time for one unit, unless the unit says that it is the worst.
    std::string call;     ///< In `calls`: the workload.
    std::size_t size = 0; ///< In `calls`: how many things its world has.
};

struct Report {
    std::vector<Row> rows;
    std::vector<std::string> notes;
};

/// ns
template <class Work> double time_of(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

class Timings {
public:
    template <class Work> void add(const Work& work) { record(time_of(work)); }

    void record(double ns) { samples_.push_back(ns); }

    /// ns
    double median() {
        std::ranges::sort(samples_);
        return samples_[samples_.size() / 2];
    }

    double worst() const { return std::ranges::max(samples_); }
    double total() const { return std::accumulate(samples_.begin(), samples_.end(), 0.0); }

private:
    std::vector<double> samples_;
};

} // namespace crumple::bench

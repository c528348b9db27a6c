#include "core/jobs.hpp"
#include "support/platform.hpp"

#include <gtest/gtest.h>

#include <cfenv>
#include <vector>

namespace crumple {
namespace {

struct SerialHost final : Executor {
    int runs = 0;
    std::uint32_t concurrency() const override { return 4; }
    void run(std::uint32_t count, void (*task)(void*), void* context) override {
        ++runs;
        for (std::uint32_t i = 0; i < count; ++i) {
            task(context);
        }
    }
};

TEST(Jobs, each_index_runs_exactly_once) {
    for (const std::uint32_t threads : {1, 2, 8}) {
        Jobs jobs({.threads = threads});
        std::vector<int> calls(37);
        for (int round = 0; round < 500; ++round) {
            jobs.for_each(calls.size(), [&](std::size_t i) { ++calls[i]; });
        }
        EXPECT_EQ(calls, std::vector<int>(37, 500));
    }
}

TEST(Jobs, a_host_executor_takes_the_place_of_threads) {
    SerialHost host;
    Jobs jobs({.executor = &host});
    std::size_t sum = 0;
    jobs.for_each(10, [&](std::size_t i) { sum += i; });
    EXPECT_EQ(sum, 45);
    EXPECT_EQ(host.runs, 1);
}

TEST(Jobs, work_rounds_to_nearest_whatever_the_host_does) {
    REQUIRE_SYSTEM();
    Jobs jobs;
    const volatile float tiny = 1e-10f;
    float inside = 0;
    std::fesetround(FE_UPWARD);
    jobs.for_each(1, [&](std::size_t) { inside = 1 + tiny; });
    const volatile float outside = 1 + tiny;
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(inside, 1);
    EXPECT_GT(outside, 1);
}

} // namespace
} // namespace crumple

#include "core/elementary.hpp"
#include "core/simd.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/elementary_test.cpp"
#include <hwy/foreach_target.h>

#include "core/elementary-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

std::array<Lanes, 10> evaluate_all(const Lanes& xs, const Lanes& ys) {
    std::array<Lanes, 10> results;
    for (Slice at; at.first < lane_count; at.first += width) {
        const Real x = at(xs);
        const Real y = at(ys);
        const std::array values{sin(x),  cos(x),    atan2(y, x), exp(x),   log(abs(x) + 1e-3f),
                                tanh(x), min(x, y), max(x, y),   round(x), asin(x)};
        for (std::size_t i = 0; i < values.size(); ++i) {
            at.set(results[i], values[i]);
        }
    }
    return results;
}

} // namespace
} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple {
namespace {

/// The worst error over an interval, in units of the last place of the C library's result, or of `floor` if larger.
double worst_error(float (*ours)(float), double (*reference)(double), double low, double high, double floor = 1e-30) {
    constexpr int samples = 200'000;
    double worst = 0;
    for (int i = 0; i <= samples; ++i) {
        const auto x = static_cast<float>(low + (high - low) * i / samples);
        const double exact = reference(x);
        const double last_place = std::ldexp(1.0, std::ilogb(std::max(std::abs(exact), floor)) - 23);
        worst = std::max(worst, std::abs(ours(x) - exact) / last_place);
    }
    return worst;
}

TEST(Elementary, circular_functions_match_the_c_library) {
    EXPECT_LT(worst_error(math::sin, std::sin, -7, 7), 3);
    EXPECT_LT(worst_error(math::cos, std::cos, -7, 7), 3);
    EXPECT_LT(worst_error(math::tan, std::tan, -1.57, 1.57), 5);
    EXPECT_LT(worst_error(math::sin, std::sin, -8000, 8000, 0.01), 3);
    EXPECT_LT(worst_error(math::cos, std::cos, -8000, 8000, 0.01), 3);
}

TEST(Elementary, zero_and_one_give_exact_results) {
    EXPECT_EQ(math::sin(0), 0);
    EXPECT_EQ(math::cos(0), 1);
    EXPECT_EQ(math::acos(1), 0);
    EXPECT_EQ(math::exp(0), 1);
    EXPECT_EQ(math::log(1), 0);
    EXPECT_EQ(math::tanh(0), 0);
}

TEST(Elementary, inverse_circular_functions_match_the_c_library) {
    EXPECT_LT(worst_error(math::atan, std::atan, -4, 4), 4);
    EXPECT_LT(worst_error(math::atan, std::atan, -1e6, 1e6), 4);
    EXPECT_LT(worst_error(math::asin, std::asin, -1, 1), 5);
    EXPECT_LT(worst_error(math::acos, std::acos, -1, 1), 5);
    for (int i = -314; i <= 314; ++i) {
        const float angle = 0.01f * static_cast<float>(i);
        EXPECT_NEAR(math::atan2(3 * std::sin(angle), 3 * std::cos(angle)), angle, 5e-7);
    }
    EXPECT_EQ(math::atan2(0, 0), 0);
}

TEST(Elementary, exponential_functions_match_the_c_library) {
    EXPECT_LT(worst_error(math::exp, std::exp, -60, 87), 2);
    EXPECT_LT(worst_error(math::log, std::log, 1e-6, 4), 4);
    EXPECT_LT(worst_error(math::log, std::log, 1, 1e30), 4);
    EXPECT_LT(worst_error(math::tanh, std::tanh, -12, 12), 5);
    EXPECT_NEAR(math::pow(0.75f, 5.2559f), std::pow(0.75, 5.2559), 1e-7);
}

TEST(Elementary, every_target_gives_the_same_bits) {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
    std::uniform_real_distribution<float> number(-9, 9);
    for (int round = 0; round < 2000; ++round) {
        Lanes x{{0.0f, -0.0f, 0.0f, 0.5f}};
        Lanes y{{-0.0f, 0.0f, 0.0f, 0.5f}};
        for (std::size_t lane = 4; lane < lane_count; ++lane) {
            x[lane] = number(random);
            y[lane] = number(random);
        }
        using Bits = std::array<std::uint32_t, 10 * lane_count>;
        const auto bits_from = [&](Simd simd) { return std::bit_cast<Bits>(CRUMPLE_KERNEL(simd, evaluate_all)(x, y)); };
        for (const Simd simd : {Simd::avx2, Simd::avx512, Simd::neon, Simd::wasm}) {
            ASSERT_TRUE(!is_supported(simd) || bits_from(simd) == bits_from(Simd::scalar));
        }
    }
}

} // namespace
} // namespace crumple
#endif

// Sums whose order does not depend on the processor.
#pragma once

#include "core/lanes.hpp"
#include "platform/compiler.hpp"

#include <algorithm>
#include <bit>

namespace crumple {

/// Pairwise summation, which has no long dependency chain.
inline float sum(const Lanes& terms) {
    Lanes lanes = terms;
    for (std::size_t half = lane_count / 2; half > 0; half /= 2) {
        for (std::size_t lane = 0; lane < half; ++lane) {
            lanes[lane] += lanes[lane + half];
        }
    }
    return lanes[0];
}

inline Vec3 sum(const Lanes3& lanes) { return {sum(lanes.x), sum(lanes.y), sum(lanes.z)}; }

/// Adds up `term(i)`, which is a struct of floats, for all `i` below a count of whole lanes. Each lane has its own
/// sums, so that the compiler may work on several at once without changing the order.
template <class Term> auto sum_over(std::size_t count, const Term& term) {
    using Sums = decltype(term(count));
    using Floats = std::array<float, sizeof(Sums) / sizeof(float)>;
    std::array<Lanes, Floats().size()> lanes;
    for (std::size_t first = 0; first < count; first += lane_count) {
        CRUMPLE_UNROLL(1)
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            const auto floats = std::bit_cast<Floats>(term(first + lane));
            CRUMPLE_UNROLL(32)
            for (std::size_t i = 0; i < floats.size(); ++i) {
                lanes[i][lane] += floats[i];
            }
        }
    }
    Floats sums{};
    std::ranges::transform(lanes, sums.begin(), [](const Lanes& each) { return sum(each); });
    return std::bit_cast<Sums>(sums);
}

} // namespace crumple

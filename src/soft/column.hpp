// One number for each node, or for each beam of one direction, in whole cache lines.
#pragma once

#include "core/lanes.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

namespace crumple::soft {

constexpr std::size_t whole_lanes(std::size_t count) { return (count + lane_count - 1) / lane_count * lane_count; }

/// By halves, which is the same order on every processor and needs no long chain of additions.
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
#pragma GCC unroll 1
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            const auto floats = std::bit_cast<Floats>(term(first + lane));
#pragma GCC unroll 32
            for (std::size_t i = 0; i < floats.size(); ++i) {
                lanes[i][lane] += floats[i];
            }
        }
    }
    Floats sums{};
    std::ranges::transform(lanes, sums.begin(), [](const Lanes& each) { return sum(each); });
    return std::bit_cast<Sums>(sums);
}

class Column {
public:
    Column() = default;
    /// All zeros. As many as `margin` more may be read before its start and past its end.
    explicit Column(std::size_t count, std::size_t margin = 0)
        : margin_(whole_lanes(margin)), blocks_((whole_lanes(count) + 2 * margin_) / lane_count) {}

    std::size_t size() const { return blocks_.size() * lane_count - 2 * margin_; }
    float* data() { return reinterpret_cast<float*>(blocks_.data()) + margin_; }
    const float* data() const { return reinterpret_cast<const float*>(blocks_.data()) + margin_; }
    float& operator[](std::size_t i) { return data()[i]; }
    float operator[](std::size_t i) const { return data()[i]; }
    std::span<const float> values() const { return {data(), size()}; }

private:
    std::size_t margin_ = 0;
    std::vector<Lanes> blocks_;
};

struct Column3 {
    Column x, y, z;

    Column3() = default;
    explicit Column3(std::size_t count, std::size_t margin = 0)
        : x(count, margin), y(count, margin), z(count, margin) {}

    Vec3 operator[](std::size_t i) const { return {x[i], y[i], z[i]}; }
    void set(std::size_t i, Vec3 v) {
        x[i] = v.x;
        y[i] = v.y;
        z[i] = v.z;
    }
    void add(std::size_t i, Vec3 v) {
        x[i] += v.x;
        y[i] += v.y;
        z[i] += v.z;
    }
};

} // namespace crumple::soft

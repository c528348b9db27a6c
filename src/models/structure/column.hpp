// One number for each node, or for each beam of one direction, in whole cache lines.
#pragma once

#include "core/lane_sums.hpp"
#include "core/state_fields.hpp"

#include <span>
#include <vector>

namespace crumple::structure {

constexpr std::size_t whole_lanes(std::size_t count) { return (count + lane_count - 1) / lane_count * lane_count; }

class Column {
public:
    Column() = default;
    /// Filled with zeros. `margin` further values may be read before the start and past the end.
    explicit Column(std::size_t count, std::size_t margin = 0)
        : margin_(whole_lanes(margin)), blocks_((whole_lanes(count) + 2 * margin_) / lane_count) {}

    std::size_t size() const { return blocks_.size() * lane_count - 2 * margin_; }
    float* data() { return reinterpret_cast<float*>(blocks_.data()) + margin_; }
    const float* data() const { return reinterpret_cast<const float*>(blocks_.data()) + margin_; }
    float& operator[](std::size_t i) { return data()[i]; }
    float operator[](std::size_t i) const { return data()[i]; }
    std::span<const float> values() const { return {data(), size()}; }

    /// Without its margins.
    static Type table();

private:
    std::size_t margin_ = 0;
    std::vector<Lanes> blocks_;
};

struct Column3 {
    Column x, y, z;

    Column3() = default;
    explicit Column3(std::size_t count, std::size_t margin = 0)
        : x(count, margin), y(count, margin), z(count, margin) {}
    Column3(std::span<const Vec3> vectors, std::size_t margin);

    Column3 with_margin(std::size_t margin) const;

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

    static Type table();
};

} // namespace crumple::structure

// One number for each node, or for each beam of one direction, in whole cache lines.
#pragma once

#include "core/lanes.hpp"

#include <span>
#include <vector>

namespace crumple::soft {

constexpr std::size_t whole_lanes(std::size_t count) { return (count + lane_count - 1) / lane_count * lane_count; }

class Column {
public:
    Column() = default;
    /// All zeros.
    explicit Column(std::size_t count) : blocks_(whole_lanes(count) / lane_count) {}

    std::size_t size() const { return blocks_.size() * lane_count; }
    float* data() { return reinterpret_cast<float*>(blocks_.data()); }
    const float* data() const { return reinterpret_cast<const float*>(blocks_.data()); }
    float& operator[](std::size_t i) { return data()[i]; }
    float operator[](std::size_t i) const { return data()[i]; }
    std::span<const float> values() const { return {data(), size()}; }

private:
    std::vector<Lanes> blocks_;
};

struct Column3 {
    Column x, y, z;

    Column3() = default;
    explicit Column3(std::size_t count) : x(count), y(count), z(count) {}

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

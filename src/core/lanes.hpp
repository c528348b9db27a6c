// Storage for kernels. A field of sixteen objects fills one cache line, whatever the processor's vector width, so the
// layout of state never depends on the target.
#pragma once

#include <crumple/math.hpp>

#include <array>
#include <cstddef>

namespace crumple {

inline constexpr std::size_t lane_count = 16;

struct alignas(lane_count * sizeof(float)) Lanes {
    std::array<float, lane_count> values{};

    float& operator[](std::size_t lane) { return values[lane]; }
    float operator[](std::size_t lane) const { return values[lane]; }
};

struct Lanes3 {
    Lanes x, y, z;

    Vec3 operator[](std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
    void set(std::size_t lane, Vec3 v) {
        x[lane] = v.x;
        y[lane] = v.y;
        z[lane] = v.z;
    }
};

} // namespace crumple

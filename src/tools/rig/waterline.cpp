#include "tools/rig/waterline.hpp"

#include "core/error.hpp"

#include <algorithm>

namespace crumple::rig {

Midships midships_of(const DepthMap& plan) {
    std::vector<float> bottoms;
    std::vector<float> sheers;
    std::vector<float> floors;
    for (int row = DepthMap::side / 8; row < DepthMap::side * 7 / 8; ++row) {
        if (const DepthMap::Span whole = plan.across(row)) {
            const DepthMap::Span middle = plan.row(row)[DepthMap::side / 2];
            bottoms.push_back(whole.low);
            sheers.push_back(whole.high);
            floors.push_back(middle ? middle.high : whole.high);
        }
    }
    if (bottoms.empty()) {
        return {plan.box().min.y, plan.box().max.y};
    }
    const auto median = [](std::vector<float>& values) {
        std::ranges::sort(values);
        return values[values.size() / 2];
    };
    const float bottom = median(bottoms);
    const float sheer = median(sheers);
    return {bottom, sheer, median(floors) < mix(bottom, sheer, 0.65f)};
}

/// By the divergence theorem, from the wetted surface alone: each face carries the column of water up to the level.
Displacement displacement_at(const vessel::Hull& hull, float level) {
    Displacement sum;
    const auto add = [&](Vec3 a, Vec3 b, Vec3 c) {
        // The middles of the edges integrate a quadratic exactly.
        const float plan = -cross(b - a, c - a).y / 6;
        for (const Vec3 point : {mix(a, b, 0.5f), mix(b, c, 0.5f), mix(c, a, 0.5f)}) {
            const float column = plan * (level - point.y);
            sum.volume += column;
            sum.center += Vec3{point.x, (point.y + level) / 2, point.z} * column;
            sum.metacentric_radius += plan * square(point.x);
        }
    };
    for (std::size_t face = 0; face < hull.triangles.size() * lane_count; ++face) {
        const vessel::TriangleBlock& block = hull.triangles[face / lane_count];
        const std::array corners{block.a[face % lane_count], block.b[face % lane_count], block.c[face % lane_count]};
        std::array<Vec3, 4> wet;
        std::size_t count = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 a = corners[i];
            const Vec3 b = corners[(i + 1) % 3];
            if (a.y < level) {
                wet[count++] = a;
            }
            if ((a.y < level) != (b.y < level)) {
                wet[count++] = mix(a, b, (level - a.y) / (b.y - a.y));
            }
        }
        for (std::size_t i = 2; i < count; ++i) {
            add(wet[0], wet[i - 1], wet[i]);
        }
    }
    const float volume = std::max(sum.volume, 1e-9f);
    return {volume, sum.center / volume, sum.metacentric_radius / volume};
}

Result<float> find_waterline(const vessel::Hull& hull, const Midships& middle, const Options& options) {
    const Bounds& box = hull.bounds;
    if (options.draft) {
        if (*options.draft >= size_of(box).y) {
            return fail(ErrorCode::range, "--draft", "would sink a hull that is {:.2f} m deep", size_of(box).y);
        }
        return box.min.y + *options.draft;
    }
    if (!options.mass) {
        // A dinghy floats on a quarter of its depth, and a ship on half.
        const float share = mix(0.25f, 0.5f, std::min(size_of(box).z / 60, 1.0f));
        return middle.bottom + std::min(share * (middle.sheer - middle.bottom), 0.35f * size_of(box).x);
    }
    if (*options.mass >= water_density * hull.volume()) {
        return fail(ErrorCode::range, "--mass", "would sink a hull that carries {:.0f} kg at most",
                    water_density * hull.volume());
    }
    float low = box.min.y;
    float high = box.max.y;
    for (int halving = 0; halving < 20; ++halving) {
        const float level = (low + high) / 2;
        (water_density * displacement_at(hull, level).volume < *options.mass ? low : high) = level;
    }
    return high;
}

} // namespace crumple::rig

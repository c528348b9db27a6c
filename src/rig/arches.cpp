#include "rig/arches.hpp"

#include "assets/baking.hpp"
#include "core/vector.hpp"

#include <algorithm>
#include <array>

namespace crumple::rig {
namespace {

constexpr int columns = 128;

/// The lower edge of the outer skin on the left side, from tail to nose.
struct Hem {
    Bounds body;
    std::array<float, columns> height{}; ///< The top of the body where there is no skin.

    float spacing() const { return (body.max.z - body.min.z) / columns; }
    float z(int column) const { return body.min.z + (static_cast<float>(column) + 0.5f) * spacing(); }
    int column_at(float place) const { return static_cast<int>((place - body.min.z) / spacing()); }
};

Hem trace_hem(const MeshShape& body) {
    constexpr float outer_share = 0.8f; // Of the half width. The floor and the wheel wells are further in.
    Hem hem{assets::bounds_of(body.vertices)};
    hem.height.fill(hem.body.max.y);
    for (std::size_t corner = 0; corner < body.indices.size(); ++corner) {
        const Vec3 a = body.vertices[body.indices[corner]];
        const Vec3 b = body.vertices[body.indices[corner / 3 * 3 + (corner + 1) % 3]];
        const int last = std::min(hem.column_at(std::max(a.z, b.z)), columns - 1);
        for (int column = hem.column_at(std::min(a.z, b.z)); column <= last && a.z != b.z; ++column) {
            const float along = (hem.z(column) - a.z) / (b.z - a.z);
            if (const Vec3 point = mix(a, b, along);
                along >= 0 && along <= 1 && point.x > outer_share * hem.body.max.x) {
                hem.height[column] = std::min(hem.height[column], point.y);
            }
        }
    }
    return hem;
}

struct Arch {
    float z = 0, top = 0, width = 0;
};

/// The widest gap in the hem between two columns, if it has skin on both sides and could hold a wheel.
std::optional<Arch> find_arch(const Hem& hem, float sill, int first, int last) {
    const float length = hem.body.max.z - hem.body.min.z;
    const auto is_open = [&](int column) { return hem.height[column] > sill + 0.04f * length; };
    Arch widest;
    for (int start = first + 1; start < last; ++start) {
        if (!is_open(start) || is_open(start - 1)) {
            continue;
        }
        int end = start;
        while (end < last && is_open(end)) {
            ++end;
        }
        if (const float width = hem.z(end) - hem.z(start); end < last && width > widest.width) {
            widest = {(hem.z(start) + hem.z(end - 1)) / 2, hem.height[(start + end - 1) / 2], width};
        }
    }
    const bool fits = widest.width > 0.08f * length && widest.width < 0.3f * length && widest.top < sill + widest.width;
    return fits ? std::optional(widest) : std::nullopt;
}

/// How far out the skin is around a wheel.
float flank_at(const MeshShape& body, const Bounds& box, float z, float radius) {
    float flank = 0.8f * box.max.x;
    for (const Vec3 point : body.vertices) {
        if (std::abs(point.z - z) < 1.5f * radius && point.y < box.min.y + 2 * radius) {
            flank = std::max(flank, point.x);
        }
    }
    return flank;
}

} // namespace

std::vector<Axle> guess_wheels(const MeshShape& body) {
    const Hem hem = trace_hem(body);
    const float length = hem.body.max.z - hem.body.min.z;
    const float sill = hem.height[columns / 2];
    const std::optional<Arch> front = find_arch(hem, sill, columns / 2, columns);
    const std::optional<Arch> rear = find_arch(hem, sill, 0, columns / 2);

    // These are a sedan's proportions.
    float radius = std::min(0.075f * length, 0.55f);
    float hub = hem.body.min.y + 0.3f * radius;
    std::array places{center(hem.body).z + 0.3f * length, center(hem.body).z - 0.3f * length};
    if (front && rear) {
        radius = std::clamp(0.45f * std::max(front->width, rear->width), 0.06f * length, 0.11f * length);
        hub = std::min(std::min(front->top, rear->top) - 1.1f * radius, hem.body.min.y + 0.6f * radius);
        places = {front->z, rear->z};
    }

    std::vector<Axle> axles;
    for (const float z : places) {
        const float flank = flank_at(body, hem.body, z, radius);
        const float width = std::min(0.7f * radius, flank / 2);
        const float x = flank - 0.55f * width;
        axles.push_back({{{x, hub, z}, radius, width}, {{-x, hub, z}, radius, width}});
    }
    return axles;
}

} // namespace crumple::rig

#include "tools/rig/arches.hpp"

#include "assets/baking.hpp"
#include "models/vehicle/rules.hpp"
#include "tools/rig/measures.hpp"

#include <algorithm>
#include <array>

namespace crumple::rig {
namespace {

constexpr int columns = 128;

/// The lower edge of the outer skin on the left side, from tail to nose.
struct LowerEdge {
    Bounds body;                         ///< Without mirrors.
    std::array<float, columns> height{}; ///< The top of the body where there is no skin.
    bool upright_only = false;           ///< Whether level faces are left out.

    float spacing() const { return (body.max.z - body.min.z) / columns; }
    float z(int column) const { return body.min.z + (static_cast<float>(column) + 0.5f) * spacing(); }
    int column_at(float place) const { return static_cast<int>((place - body.min.z) / spacing()); }

    /// The height that a share of some columns are below.
    float quantile(int first, int last, float share) const {
        std::vector<float> sorted(height.begin() + first, height.begin() + last);
        std::ranges::sort(sorted);
        return sorted[static_cast<std::size_t>(share * static_cast<float>(sorted.size()))];
    }
};

/// Calls `visit` where each edge crosses a column.
void trace_flanks(const MeshShape& body, const LowerEdge& lower_edge,
                  const std::function<void(int column, Vec3 point)>& visit) {
    for (std::size_t corner = 0; corner < body.indices.size(); ++corner) {
        const auto vertex = [&](std::size_t i) {
            return body.vertices[body.indices[corner / 3 * 3 + (corner + i) % 3]];
        };
        const Vec3 a = vertex(0);
        const Vec3 b = vertex(1);
        if (a.z == b.z || (lower_edge.upright_only && std::abs(normalized(cross(b - a, vertex(2) - a)).x) < 0.2f)) {
            continue;
        }
        const int last = std::min(lower_edge.column_at(std::max(a.z, b.z)), columns - 1);
        for (int column = lower_edge.column_at(std::min(a.z, b.z)); column <= last; ++column) {
            if (const float along = (lower_edge.z(column) - a.z) / (b.z - a.z); along >= 0 && along <= 1) {
                visit(column, mix(a, b, along));
            }
        }
    }
}

LowerEdge trace_lower_edge(const MeshShape& body, bool upright_only) {
    constexpr float outer_share = 0.8f; // Of the half width. The floor and the wheel wells are further in.
    LowerEdge lower_edge{.body = assets::bounds_of(body.vertices), .upright_only = upright_only};
    std::array<float, columns> widths{};
    trace_flanks(body, lower_edge, [&](int column, Vec3 point) { widths[column] = std::max(widths[column], point.x); });
    std::ranges::sort(widths);
    lower_edge.body.max.x = std::max(widths[columns * 3 / 4], 0.6f * lower_edge.body.max.x);
    lower_edge.height.fill(lower_edge.body.max.y);
    trace_flanks(body, lower_edge, [&](int column, Vec3 point) {
        if (point.x > outer_share * lower_edge.body.max.x) {
            lower_edge.height[column] = std::min(lower_edge.height[column], point.y);
        }
    });
    return lower_edge;
}

/// Removes short dips from the lower edge, such as a hub or a brake.
LowerEdge without_hubs(const LowerEdge& lower_edge) {
    constexpr int reach = columns / 24;
    const auto filtered = [](const LowerEdge& from, float share) {
        LowerEdge to = from;
        for (int column = reach; column + reach < columns; ++column) {
            to.height[column] = from.quantile(column - reach, column + reach + 1, share);
        }
        return to;
    };
    return filtered(filtered(lower_edge, 0.99f), 0);
}

struct Arch {
    float z = 0, top = 0, width = 0, radius = 0;
};

/// The gaps in the lower edge at a height that have skin on both sides and could hold a wheel, from nose to tail.
std::vector<Arch> gaps_at(const LowerEdge& lower_edge, float level) {
    const float length = size_of(lower_edge.body).z;
    std::vector<Arch> gaps;
    for (int start = columns - 1, end = 0; start >= 0; --start) {
        if (lower_edge.height[start] > level) {
            continue;
        }
        if (const float width = lower_edge.z(end) - lower_edge.z(start + 1);
            width > 0.06f * length && width < 0.35f * length) {
            const float top = lower_edge.quantile(start + 1, end, 0.75f);
            // The circle through both ends and the top. A square arch has no such circle.
            const float radius =
                std::min((square(width / 2) + square(top - level)) / (2 * (top - level)), 0.65f * width);
            if (top < level + 0.9f * width) {
                gaps.push_back({(lower_edge.z(start) + lower_edge.z(end)) / 2, top, width,
                                top - level > width / 2 ? width / 2 : radius});
            }
        }
        end = start;
    }
    return gaps;
}

/// The widest gap of each half, and others like them. One that is twice as wide as the narrower holds two wheels.
std::vector<Arch> arches_among(const std::vector<Arch>& gaps, float middle) {
    std::array<Arch, 2> widest;
    for (const Arch& gap : gaps) {
        Arch& half = widest[gap.z > middle ? 0 : 1];
        half = gap.width > half.width ? gap : half;
    }
    const Arch single = std::ranges::min(widest, {}, &Arch::width);
    std::vector<Arch> arches;
    for (const Arch& gap : single.width > 0 ? gaps : std::vector<Arch>()) {
        const bool is_as_high = std::abs(gap.top - single.top) < 0.2f * single.width;
        if (gap.width > 1.9f * single.width && is_as_high) {
            for (const float side : {0.25f, -0.25f}) {
                arches.push_back({gap.z + side * gap.width, gap.top, single.width, single.radius});
            }
        } else if (gap.z == widest[0].z || gap.z == widest[1].z || (gap.width > 0.85f * single.width && is_as_high)) {
            arches.push_back(gap);
        }
    }
    return arches.size() <= vehicle::max_axles ? arches : std::vector<Arch>();
}

/// A high bumper closes an arch only some way above the sills.
std::vector<Arch> find_arches(const LowerEdge& whole) {
    const float sill = whole.quantile(0, columns, 0.2f);
    const float step = std::min(0.04f * size_of(whole.body).z, 0.2f * whole.body.max.x);
    const auto holds_a_wheel = [&](const Arch& arch) { return arch.radius > 0.27f * whole.body.max.x; };
    for (const LowerEdge& lower_edge : {whole, without_hubs(whole)}) {
        for (const float rise : {1.0f, 1.5f, 2.0f, 0.5f}) {
            std::vector<Arch> arches = arches_among(gaps_at(lower_edge, sill + rise * step), center(lower_edge.body).z);
            if (!arches.empty() && std::ranges::all_of(arches, holds_a_wheel)) {
                return arches;
            }
        }
    }
    return {};
}

/// How far out the skin is around a wheel.
float flank_at(const MeshShape& body, const LowerEdge& lower_edge, float z, float radius) {
    float flank = 0.8f * lower_edge.body.max.x;
    trace_flanks(body, lower_edge, [&](int, Vec3 point) {
        if (std::abs(point.z - z) < 1.5f * radius && point.y < lower_edge.body.min.y + 2 * radius) {
            flank = std::clamp(point.x, flank, 1.1f * lower_edge.body.max.x);
        }
    });
    return flank;
}

/// A box around each stretch of the left side that is below a height, from tail to nose.
std::vector<Bounds> feet_below(const MeshShape& body, float height, float gap) {
    std::vector<Bounds> shreds;
    for (std::size_t first = 0; first < body.indices.size(); first += 3) {
        Bounds below;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec3 a = body.vertices[body.indices[first + corner]];
            const Vec3 b = body.vertices[body.indices[first + (corner + 1) % 3]];
            below = a.y < height ? merged(below, a) : below;
            below = (a.y < height) != (b.y < height) ? merged(below, mix(a, b, (height - a.y) / (b.y - a.y))) : below;
        }
        if (below.max.x > 0) {
            shreds.push_back(below);
        }
    }
    std::ranges::stable_sort(shreds, {}, [](const Bounds& shred) { return shred.min.z; });
    std::vector<Bounds> feet;
    for (const Bounds& shred : shreds) {
        if (feet.empty() || shred.min.z > feet.back().max.z + gap) {
            feet.emplace_back();
        }
        feet.back() = merged(feet.back(), shred);
    }
    return feet;
}

/// The fork ends at the front hub, and the tail covers half of the rear wheel.
Arches guess_cycle_wheels(const Bounds& body, Craft craft, float preferred_radius) {
    const bool is_bicycle = craft == Craft::bicycle;
    const float usual = (is_bicycle ? 0.23f : 0.16f) * size_of(body).z;
    const float radius = preferred_radius > 0.6f * usual && preferred_radius < 1.5f * usual ? preferred_radius : usual;
    const float width = (is_bicycle ? 0.12f : 0.5f) * radius;
    return {{{body.max.z - 0.4f * radius, 0, radius, width}, {body.min.z + 0.6f * radius, 0, radius, width}},
            body.min.y - 0.5f * radius};
}

Arches guess_car_wheels(const MeshShape& body, float preferred_radius) {
    const LowerEdge lower_edge = trace_lower_edge(body, false);
    const float length = lower_edge.body.max.z - lower_edge.body.min.z;
    std::vector<Arch> found = find_arches(lower_edge);
    // A flat floor may run on through the arches.
    found = found.empty() ? find_arches(trace_lower_edge(body, true)) : found;
    Arches arches{.found = !found.empty()};

    // These are a sedan's proportions.
    float radius = std::min(0.075f * length, 0.45f * lower_edge.body.max.x);
    std::vector places{center(lower_edge.body).z + 0.3f * length, center(lower_edge.body).z - 0.3f * length};
    if (arches.found) {
        radius = std::clamp(0.89f * std::ranges::min(found, {}, &Arch::radius).radius, 0.03f * length, 0.13f * length);
        places.resize(found.size());
        std::ranges::transform(found, places.begin(), &Arch::z);
    }
    radius = preferred_radius > 0.7f * radius && preferred_radius < 1.4f * radius ? preferred_radius : radius;
    const float hub = arches.found ? std::min(std::ranges::min(found, {}, &Arch::top).top - 1.1f * radius,
                                              lower_edge.body.min.y + 0.6f * radius)
                                   : lower_edge.body.min.y + 0.3f * radius;
    arches.ground = hub - radius;
    for (const float z : places) {
        const float flank = flank_at(body, lower_edge, z, radius);
        const float width = std::min(0.7f * radius, flank / 2);
        arches.axles.push_back({z, 2 * (flank - 0.55f * width), radius, width});
    }
    return arches;
}

} // namespace

Arches guess_wheels(const MeshShape& body, Craft craft, float preferred_radius) {
    const Bounds box = assets::bounds_of(body.vertices);
    if (wheel_count(craft) == 2) {
        return guess_cycle_wheels(box, craft, preferred_radius);
    }
    Arches arches = guess_car_wheels(body, preferred_radius);
    if (wheel_count(craft) == 3) {
        // The single wheel is at the narrower end, or else in front.
        arches.axles = {arches.axles.front(), arches.axles.back()};
        arches.axles[arches.axles[1].track < 0.95f * arches.axles[0].track ? 1 : 0].track = 0;
    }
    return arches;
}

std::vector<WheelPair> moulded_wheels(const ModelGeometry& geometry, const Pieces& body, Craft craft) {
    const DepthMap plan(geometry, body);
    const Bounds& box = plan.box();
    const float length = size_of(box).z;
    std::array<float, DepthMap::side> floors{};
    for (int row = 0; row < DepthMap::side; ++row) {
        floors[row] = std::min(plan.across(row).low, box.max.y);
    }
    // Wheels take up less than half of the length, so the median is the underside.
    std::ranges::sort(floors);
    const float rise = 0.7f * (floors[DepthMap::side / 2] - box.min.y);
    if (rise < 0.008f * length) {
        return {};
    }
    MeshShape surface = geometry.triangles(body);
    const float middle = craft == Craft::car ? 0 : center(box).x;
    for (Vec3& vertex : surface.vertices) {
        vertex.x -= middle;
    }
    std::vector<WheelPair> pairs;
    for (const Bounds& foot : feet_below(surface, box.min.y + rise, 0.005f * length)) {
        // The circle through the lowest point and the two ends of the chord.
        const float half_chord = half_extents(foot).z;
        const float sagitta = size_of(foot).y;
        const float radius = std::min((square(half_chord) + square(sagitta)) / (2 * sagitta), 2 * half_chord);
        const Vec3 hub{center(foot).x, foot.min.y + radius, center(foot).z};
        if (sagitta <= 0.8f * rise || radius <= 0.03f * length ||
            radius >= (craft == Craft::car ? 0.2f : 0.25f) * length) {
            continue;
        }
        if (foot.min.x > 0.3f * box.max.x && size_of(foot).x > 0.25f * radius) {
            pairs.push_back({Disc{hub, {1, 0, 0}, radius, size_of(foot).x, true},
                             Disc{{-hub.x, hub.y, hub.z}, {1, 0, 0}, radius, size_of(foot).x, true}});
        } else if (foot.min.x <= 0 && craft != Craft::car) {
            const Disc single{{middle, hub.y, hub.z}, {1, 0, 0}, radius, 2 * foot.max.x, true};
            pairs.push_back({single, single});
        }
    }
    const bool stands = pairs.size() >= 2 && pairs.back()[0].center.z - pairs.front()[0].center.z > 0.35f * length;
    const bool suits =
        craft == Craft::car || (pairs.size() == 2 && 4 - std::ranges::count_if(pairs, is_single) == wheel_count(craft));
    return stands && suits ? pairs : std::vector<WheelPair>();
}

} // namespace crumple::rig

// Each lane keeps sums of its own, and the sixteen are added in one order, so the vector width changes no bit.
#include "models/vessel/immersion.hpp"

#include "core/lane_sums.hpp"
#include "core/simd.hpp"
#include "models/vessel/rules.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/vessel/immersion.cpp"
#include <hwy/foreach_target.h>

#include "models/vessel/depth-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

using floating::DepthSampler;
using floating::Point;
using floating::WaveSamples;
using vessel::Hull;
using vessel::Immersion;
using vessel::Sea;

/// Integrals over the wet volume and over the waterplane. It needs braces: Clang would compile its constructor
/// without the instructions of the target.
struct Sums {
    Real volume = 0;
    Real3 moment{0, 0, 0};
    Real area = 0, x = 0, z = 0, xx = 0, zz = 0, xz = 0;
    Real deepest = 0;
};

class Totals {
public:
    HWY_INLINE void set(Slice at, const Sums& sums) {
        at.set(volume_, sums.volume);
        at.set(moment_, sums.moment);
        at.set(plane_, {sums.x, sums.area, sums.z});
        at.set(spread_, {sums.xx, sums.xz, sums.zz});
        at.set(deepest_, sums.deepest);
    }

    /// The sums are in units of this volume and this area.
    HWY_INLINE Immersion finish(float unit_volume, float unit_area) const {
        const float volume = sum(volume_);
        if (volume <= 0) {
            return {};
        }
        Immersion wet{volume * unit_volume, Vec3{sum(moment_.x), sum(moment_.y), sum(moment_.z)} / volume,
                      std::ranges::max(deepest_.values)};
        if (const float area = sum(plane_.y); area > 0) {
            const Vec3 middle = Vec3{sum(plane_.x), 0, sum(plane_.z)} / area;
            wet.waterplane = {area * unit_area, middle,
                              std::max(0.0f, sum(spread_.x) - area * middle.x * middle.x) * unit_area,
                              std::max(0.0f, sum(spread_.z) - area * middle.z * middle.z) * unit_area,
                              (sum(spread_.y) - area * middle.x * middle.z) * unit_area};
        }
        return wet;
    }

private:
    Lanes volume_, deepest_;
    Lanes3 moment_, plane_, spread_;
};

/// Adds `sign` times the column of water above a triangle. A face that points up counts as negative.
HWY_INLINE void add_column(const Point& a, const Point& b, const Point& c, Real sign, Sums& sums) {
    const Real area = sign * 0.5f * ((b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x));
    const Point sum{a.x + b.x + c.x, a.y + b.y + c.y, a.z + b.z + c.z, a.depth + b.depth + c.depth};
    const Real third = area * (1.0f / 3);
    const Real twelfth = area * (1.0f / 12);
    // The integral of the product of two quantities that vary linearly.
    const auto product = [&](Real Point::* f, Real Point::* g)
                             HWY_ATTR { return twelfth * (a.*f * a.*g + b.*f * b.*g + c.*f * c.*g + sum.*f * sum.*g); };
    sums.volume += third * sum.depth;
    sums.moment += {product(&Point::x, &Point::depth),
                    product(&Point::y, &Point::depth) + 0.5f * product(&Point::depth, &Point::depth),
                    product(&Point::z, &Point::depth)};
    sums.area += area;
    sums.x += third * sum.x;
    sums.z += third * sum.z;
    sums.xx += product(&Point::x, &Point::x);
    sums.zz += product(&Point::z, &Point::z);
    sums.xz += product(&Point::x, &Point::z);
}

HWY_INLINE Point choose(Mask m, const Point& yes, const Point& no) {
    return {select(m, yes.x, no.x), select(m, yes.y, no.y), select(m, yes.z, no.z), select(m, yes.depth, no.depth)};
}

/// The surface cuts one corner off a triangle. The wet part is that corner, or the whole less that corner.
struct Corner {
    Point odd, next, last;
    Mask crossed, is_mostly_wet;
};

HWY_INLINE Corner corner_of(const Point& a, const Point& b, const Point& c) {
    const Real wet_a = when(a.depth > 0, 1);
    const Real wet_b = when(b.depth > 0, 1);
    const Real wet_c = when(c.depth > 0, 1);
    const Real wet_corners = wet_a + wet_b + wet_c;
    const Mask a_is_odd = wet_b == wet_c;
    const Mask b_is_odd = wet_a == wet_c;
    return {choose(a_is_odd, a, choose(b_is_odd, b, c)), choose(a_is_odd, b, choose(b_is_odd, c, a)),
            choose(a_is_odd, c, choose(b_is_odd, a, b)), (wet_corners == 1) | (wet_corners == 2), wet_corners > 1};
}

/// How far from `p` to `q` the surface is.
HWY_INLINE Real crossing(const Point& p, const Point& q, Mask crossed) {
    return when(crossed, p.depth / select(crossed, p.depth - q.depth, 1));
}

HWY_INLINE Point waterline_between(const Point& p, const Point& q, Mask crossed) {
    const Real t = crossing(p, q, crossed);
    return {mix(p.x, q.x, t), mix(p.y, q.y, t), mix(p.z, q.z, t), 0};
}

HWY_INLINE void add_wet_part(const Point& a, const Point& b, const Point& c, Sums& sums) {
    const auto [odd, next, last, crossed, is_mostly_wet] = corner_of(a, b, c);
    if (any(is_mostly_wet)) {
        add_column(a, b, c, when(is_mostly_wet, 1), sums);
    }
    if (any(crossed)) {
        add_column(odd, waterline_between(odd, next, crossed), waterline_between(odd, last, crossed),
                   when(crossed, select(is_mostly_wet, -1, 1)), sums);
    }
}

/// A fully submerged hull gets its exact volume and centre.
Immersion clip_triangles(const Hull& hull, const Affine& to_world, const Sea& sea) {
    // A triangle is skipped only where it would add nothing, since its neighbours in a vector decide that too.
    const float rounding = 1e-4f * (std::abs(sea.level - to_world.origin.y) + sea.reach());
    const DepthSampler sampler(to_world, sea);
    Totals totals;
    bool breaks_surface = false;
    for (Slice at; at.first < lane_count; at.first += width) {
        Sums sums{};
        Real shallowest = 1;
        for (const vessel::TriangleBlock& block : hull.triangles) {
            const Real clearance = min(sampler.clearance(at(block.a)),
                                       min(sampler.clearance(at(block.b)), sampler.clearance(at(block.c))));
            if (!any(clearance < rounding)) {
                shallowest = 0;
                continue;
            }
            const Point a = sampler(at(block.a));
            const Point b = sampler(at(block.b));
            const Point c = sampler(at(block.c));
            sums.deepest = max(sums.deepest, max(a.depth, max(b.depth, c.depth)));
            shallowest = min(shallowest, min(a.depth, min(b.depth, c.depth)));
            add_wet_part(a, b, c, sums);
        }
        totals.set(at, sums);
        breaks_surface = breaks_surface || any(shallowest <= 0);
    }
    const Immersion wet = totals.finish(1, 1);
    const Mat3 axes = linear_part(to_world);
    return breaks_surface ? wet : Immersion{hull.volume() * determinant(axes), axes * hull.solid.center, wet.draft};
}

/// `reach` is how far up each cell the water stands, as a fraction of its height. `partial` sums wet × dry.
HWY_INLINE void add_cells(const Point& p, Real reach, Real present, Sums& sums, Real& partial) {
    const Real wet = saturate(reach) * present;
    sums.volume += wet;
    sums.moment += Real3{p.x, p.y, p.z} * wet;
    sums.deepest = max(sums.deepest, reach * present);

    const Real mixed = wet * (1 - wet);
    const Mask cut = mixed > 0;
    const Real x = when(cut, p.x);
    const Real z = when(cut, p.z);
    partial += mixed;
    sums.area += when(cut, 1);
    sums.x += x;
    sums.z += z;
    sums.xx += x * x;
    sums.zz += z * z;
    sums.xz += x * z;
}

/// A cell's wet fraction rises linearly over a height that has the same variance as its true, tilted shape.
Immersion test_cells(const Hull& hull, const Affine& to_world, const Sea& sea) {
    const vessel::Cells& cells = hull.cells;
    const Mat3 edges = linear_part(to_world) * diagonal(cells.size);
    const Mat3 spans = transposed(edges);
    const float height = crumple::length(spans.y);
    const float per_height = 1 / height;

    const DepthSampler sampler(to_world, sea);
    thread_local std::vector<WaveSamples> samples;
    samples.resize(std::max(samples.size(), cells.corners.size() + 1));
    WaveSamples& offsets = samples[0];
    const std::span corners = std::span(samples).subspan(1);
    sampler.sample(cells.offsets, true, offsets);
    for (std::size_t i = 0; i < cells.corners.size(); ++i) {
        sampler.sample(cells.corners[i], false, corners[i]);
    }

    Totals totals;
    for (Slice at; at.first < lane_count; at.first += width) {
        Sums sums{};
        Real partial = 0;
        for (std::size_t tile = 0; tile < cells.present.size(); ++tile) {
            const Point p = sampler(corners[tile / lane_count], tile % lane_count, offsets, at);
            // Skipping the dry tiles would cost more in wrong guesses of the branch than it saves.
            add_cells(p, p.depth * per_height + 0.5f, at(cells.present[tile]), sums, partial);
        }
        // The wet part of a cell lies towards its low corner, and its cut has a breadth of its own.
        sums.moment += broadcast(edges * spans.y * (-0.5f * per_height)) * partial;
        sums.xx += sums.area * (length_squared(spans.x) / 12);
        sums.zz += sums.area * (length_squared(spans.z) / 12);
        sums.deepest *= height;
        totals.set(at, sums);
    }
    return totals.finish(determinant(edges), determinant(edges) * per_height);
}

/// Each wet part of a triangle is the base of a tetrahedron whose apex is in the surface, so the cut needs no lid.
vessel::Cut cut_triangles(std::span<const vessel::TriangleBlock> triangles, Vec3 up, Vec3 on_surface) {
    Lanes volumes;
    Lanes areas;
    Lanes3 moments;
    for (Slice at; at.first < lane_count; at.first += width) {
        Real volume = 0;
        Real area = 0;
        Real3 moment{0, 0, 0};
        const auto point = [&](const Lanes3& corner) HWY_ATTR {
            const Real3 p = at(corner) - broadcast(on_surface);
            return Point{p.x, p.y, p.z, -dot(p, broadcast(up))};
        };
        const auto place = [](const Point& p) HWY_ATTR { return Real3{p.x, p.y, p.z}; };
        for (const vessel::TriangleBlock& block : triangles) {
            const Point a = point(block.a);
            const Point b = point(block.b);
            const Point c = point(block.c);
            const Real3 normal = cross(place(b) - place(a), place(c) - place(a));
            const Corner cut = corner_of(a, b, c);
            const Real3 odd = place(cut.odd);
            const Real to_next = crossing(cut.odd, cut.next, cut.crossed);
            const Real to_last = crossing(cut.odd, cut.last, cut.crossed);
            const Real whole = when(cut.is_mostly_wet, 1);
            const Real part = (1 - 2 * whole) * to_next * to_last;
            const Real3 of_part = odd * (3 - to_next - to_last) + place(cut.next) * to_next + place(cut.last) * to_last;
            const Real size = dot(normal, place(a));
            volume += size * (whole + part);
            area -= dot(normal, broadcast(up)) * (whole + part);
            moment += (place(a) + place(b) + place(c)) * (size * whole) + of_part * (size * part);
        }
        at.set(volumes, volume);
        at.set(areas, area);
        at.set(moments, moment);
    }
    const float volume = sum(volumes);
    if (volume <= 0) {
        return {};
    }
    return {volume / 6, on_surface + Vec3{sum(moments.x), sum(moments.y), sum(moments.z)} / (4 * volume),
            std::max(sum(areas) / 2, 0.0f)};
}

} // namespace
} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::vessel {

Immersion immerse(const Hull& hull, const Affine& to_world, const Sea& sea, Simd simd) {
    const Bounds box = to_world * hull.bounds;
    const float reach = sea.reach();
    if (box.min.y >= sea.level + reach) {
        return {};
    }
    if (box.max.y <= sea.level - reach) {
        const Mat3 axes = linear_part(to_world);
        return {hull.volume() * determinant(axes), axes * hull.solid.center, sea.level - box.min.y};
    }
    return sea.is_flat() || hull.cells.present.empty() ? CRUMPLE_KERNEL(simd, clip_triangles)(hull, to_world, sea)
                                                       : CRUMPLE_KERNEL(simd, test_cells)(hull, to_world, sea);
}

Cut cut(std::span<const TriangleBlock> triangles, Vec3 up, Vec3 on_surface, Simd simd) {
    return CRUMPLE_KERNEL(simd, cut_triangles)(triangles, up, on_surface);
}

} // namespace crumple::vessel
#endif

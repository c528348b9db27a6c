#include "models/vehicle/triangle_culling.hpp"

#include "core/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/vehicle/triangle_culling.cpp"
#include <hwy/foreach_target.h>

#include "core/real-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

/// In the chassis frame every wheel casts straight down, so the test is two-dimensional.
HWY_INLINE Real3 seen_from(const vehicle::Frame& frame, const Real3& point) {
    const Real3 offset = point - broadcast(frame.origin);
    return {dot(offset, broadcast(frame.axes.x)), dot(offset, broadcast(frame.axes.y)),
            dot(offset, broadcast(frame.axes.z))};
}

/// The neighbouring triangle computes the exact negative, so the test is watertight.
template <bool HasFootprint> HWY_INLINE Mask inside_edge(const Real3& p, const Real3& q, const vehicle::Probe& probe) {
    const Real turn = (p.z - probe.anchor.z) * (q.x - probe.anchor.x) - (p.x - probe.anchor.x) * (q.z - probe.anchor.z);
    if constexpr (HasFootprint) {
        return turn + (abs(q.z - p.z) * probe.footprint.x + abs(q.x - p.x) * probe.footprint.y) >= 0;
    }
    return turn >= 0;
}

template <bool HasFootprint>
HWY_INLINE Mask lies_under(const vehicle::Probe& probe, const Real3& a, const Real3& b, const Real3& c) {
    return inside_edge<HasFootprint>(a, b, probe) & inside_edge<HasFootprint>(b, c, probe) &
           inside_edge<HasFootprint>(c, a, probe);
}

HWY_INLINE Mask spans_overlap(Real a, Real b, Real c, float low, float high) {
    return (min(min(a, b), c) <= high) & (max(max(a, b), c) >= low);
}

HWY_INLINE Mask may_intersect(const Bounds& box, const Real3& a, const Real3& b, const Real3& c) {
    const Real3 normal = cross(b - a, c - a);
    const Real reach = dot({abs(normal.x), abs(normal.y), abs(normal.z)}, broadcast(half_extents(box)));
    return (abs(dot(broadcast(center(box)) - a, normal)) <= reach) &
           spans_overlap(a.x, b.x, c.x, box.min.x, box.max.x) & spans_overlap(a.y, b.y, c.y, box.min.y, box.max.y) &
           spans_overlap(a.z, b.z, c.z, box.min.z, box.max.z);
}

vehicle::TriangleSet cull(const vehicle::TriangleBlock* blocks, std::size_t count, const vehicle::Frame& frame,
                          const Bounds& hull, std::span<const vehicle::Probe> probes,
                          std::span<vehicle::TriangleSet> under) {
    vehicle::TriangleSet near_hull = 0;
    for (std::size_t first = 0; first < count; first += width) {
        const vehicle::TriangleBlock& block = blocks[first / lane_count];
        const Slice at{first % lane_count};
        const std::uint32_t filled = (1U << std::min(count - first, width)) - 1;
        const auto as_set = [&](std::uint32_t lanes) { return vehicle::TriangleSet{lanes & filled} << first; };
        const Real3 a = seen_from(frame, at(block.a));
        const Real3 b = seen_from(frame, at(block.b));
        const Real3 c = seen_from(frame, at(block.c));
        near_hull |= as_set(bits(may_intersect(hull, a, b, c)));
        for (std::size_t i = 0; i < probes.size(); ++i) {
            const vehicle::Probe& probe = probes[i];
            const Mask inside =
                probe.half_width > 0 ? lies_under<true>(probe, a, b, c) : lies_under<false>(probe, a, b, c);
            under[i] = (first == 0 ? 0 : under[i]) | as_set(bits(inside));
        }
    }
    return near_hull;
}

} // namespace
} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::vehicle {

CullTriangles* cull_triangles_for(Simd simd) { return CRUMPLE_KERNEL(simd, cull); }

} // namespace crumple::vehicle
#endif

#include "collision/rays/sieve.hpp"

#include "core/simd.hpp"
#include "platform/processor.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/rays/sieve.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Four = hn::CappedTag<float, 4>;

struct Seen {
    hn::Vec<Four> x, y;
};

/// One corner of each of some faces.
HWY_INLINE Seen seen(const collision::RaySight& sight, const collision::Face* faces, std::size_t corner,
                     const Vec3* vertices) {
    const Four real;
    std::array<float, 16> gathered;
    for (std::size_t i = 0; i < hn::Lanes(real); ++i) {
        std::memcpy(&gathered[4 * i], vertices + faces[i].corners[corner], 4 * sizeof(float));
    }
    std::array<hn::Vec<Four>, 4> p;
    hn::LoadInterleaved4(real, gathered.data(), p[0], p[1], p[2], p[3]);
    const auto x = p[0] - hn::Set(real, sight.origin.x);
    const auto y = p[1] - hn::Set(real, sight.origin.y);
    const auto z = p[2] - hn::Set(real, sight.origin.z);
    const auto along = [&](Vec3 axis) HWY_ATTR {
        return x * hn::Set(real, axis.x) + y * hn::Set(real, axis.y) + z * hn::Set(real, axis.z);
    };
    return {along(sight.across), along(sight.up)};
}

/// Returns how many there are.
[[maybe_unused]] std::size_t find_suspects(std::span<const collision::Crossing> crossings,
                                           const collision::RaySight* sights, const collision::FaceGroup* groups,
                                           const Vec3* vertices, collision::Suspect* suspects) {
    const Four real;
    std::size_t count = 0;
    for (const collision::Crossing& crossing : crossings) {
        const collision::RaySight& sight = sights[crossing.ray];
        for (std::size_t first = 0; first < 4; first += hn::Lanes(real)) {
            const collision::Face* const faces = &groups[crossing.item].faces[first];
            const Seen a = seen(sight, faces, 0, vertices);
            const Seen b = seen(sight, faces, 1, vertices);
            const Seen c = seen(sight, faces, 2, vertices);
            // The ray is outside if it is clearly to the left of one edge, and to the right of another.
            const auto u = c.x * b.y - c.y * b.x;
            const auto v = a.x * c.y - a.y * c.x;
            const auto w = b.x * a.y - b.y * a.x;
            const auto rounding = hn::Set(real, sight.rounding);
            const auto size =
                (hn::Abs(a.x) + hn::Abs(a.y)) + (hn::Abs(b.x) + hn::Abs(b.y)) + (hn::Abs(c.x) + hn::Abs(c.y));
            const auto doubt = (size + rounding) * rounding;
            const auto misses = hn::And(hn::Min(hn::Min(u, v), w) < hn::Neg(doubt), hn::Max(hn::Max(u, v), w) > doubt);
            std::array<std::uint8_t, 8> bits{};
            hn::StoreMaskBits(real, hn::Not(misses), bits.data());
            for (std::uint32_t i = 0; i < hn::Lanes(real); ++i) {
                suspects[count] = {crossing.ray, 4 * crossing.item + static_cast<std::uint32_t>(first) + i};
                count += (bits[0] >> i) & static_cast<std::uint32_t>(faces[i].index != collision::Face::none);
            }
        }
    }
    return count;
}

} // namespace
} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::collision {

// Two axes without a branch, after Duff and others (2017).
RaySight::RaySight(const Ray& ray, const Bounds& bounds) : origin(ray.origin) {
    const Vec3 way = ray.direction;
    const float sign = std::copysign(1.0f, way.z);
    const float a = -1 / (sign + way.z);
    const float b = way.x * way.y * a;
    across = {1 + sign * way.x * way.x * a, sign * b, -sign * way.x};
    up = {b, sign + way.y * way.y * a, -way.y};
    rounding = 4e-6f * dot(max(bounds.max - origin, origin - bounds.min), splat(1));
}

std::span<const Suspect> sieve(std::span<const Crossing> crossings, std::span<const RaySight> sights,
                               std::span<const FaceGroup> groups, std::span<const Vec3> vertices, Simd simd) {
    thread_local std::vector<Suspect> suspects;
    suspects.resize(std::max(suspects.size(), 4 * crossings.size() + 1));
    // A large mesh is seldom in the processor's cache.
    for (const Crossing& crossing : crossings) {
        prefetch(std::as_bytes(groups.subspan(crossing.item, 1)));
    }
    for (const Crossing& crossing : crossings) {
        for (const std::uint32_t corner : groups[crossing.item].faces[0].corners) {
            prefetch(std::as_bytes(vertices.subspan(corner, 1)));
        }
    }
    auto* const find = CRUMPLE_NARROW_KERNEL(simd, find_suspects);
    return std::span(suspects).first(find(crossings, sights.data(), groups.data(), vertices.data(), suspects.data()));
}

} // namespace crumple::collision
#endif

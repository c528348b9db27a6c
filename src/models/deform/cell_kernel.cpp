#include "core/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/deform/cell_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/real-inl.hpp"
#include "models/deform/cell_kernel.hpp"

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

using deform::BentCell;
using deform::CellRuns;

/// The weights of the corners of a square. On its side they are those of its neighbour, and zeros.
HWY_INLINE std::array<Real, 4> bilinear(Real u, Real v) { return {(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v}; }

HWY_INLINE Real3 weighed(const Vec3* values, const std::array<Real, 4>& w) {
    return (broadcast(values[0]) * w[0] + broadcast(values[1]) * w[1]) +
           (broadcast(values[2]) * w[2] + broadcast(values[3]) * w[3]);
}

HWY_INLINE Real weighed(const Vec2* values, float Vec2::* part, const std::array<Real, 4>& w) {
    return (values[0].*part * w[0] + values[1].*part * w[1]) + (values[2].*part * w[2] + values[3].*part * w[3]);
}

HWY_INLINE void store_vectors(const Real3& v, Vec3* vectors) {
    hn::StoreInterleaved3(v.x.raw, v.y.raw, v.z.raw, Floats(), &vectors->x);
}

HWY_INLINE Real3 unit(const Real3& direction, Real size) { return direction * (1 / max(size, 1e-6f)); }

HWY_INLINE void bend_run(const Mesh& rest, const CellRuns::OfMesh& mesh, CellRuns::Run run, const BentCell& cell,
                         deform::MeshCopy& copy) {
    // The stores below could alias anything, so what the loop needs is read first.
    const CellRuns::Block* const blocks = &mesh.blocks[run.block];
    const CellRuns::TangentBlock* const tangent_blocks = mesh.tangents.empty() ? nullptr : &mesh.tangents[run.block];
    Vec3* const positions = &copy.positions[run.first];
    Vec3* const normals = &copy.normals[run.first];
    Vec2* const wear = &copy.wear[run.first];
    for (std::size_t i = 0; i < run.count; i += width) {
        const Slice at{i % lane_count};
        const CellRuns::Block& block = blocks[i / lane_count];
        const Real3 share = at(block.share);
        const std::array across_z = bilinear(share.x, share.y);
        const Real3 p = at(block.position);
        const Real3 target = p + (weighed(cell.offsets.data(), across_z) * (1 - share.z) +
                                  weighed(&cell.offsets[4], across_z) * share.z);
        const Mask moved = (target.x != p.x) | (target.y != p.y) | (target.z != p.z);
        store_vectors(select(moved, target, p), positions + i);

        const auto worn = [&](float Vec2::* part) HWY_ATTR {
            return min(mix(weighed(cell.wear.data(), part, across_z), weighed(&cell.wear[4], part, across_z), share.z),
                       1);
        };
        hn::StoreInterleaved2(worn(&Vec2::x).raw, worn(&Vec2::y).raw, Floats(), &wear[i].x);

        // A tangent goes with the edges, and a normal with their cofactors.
        const Real3 u = weighed(cell.edges[0].data(), bilinear(share.y, share.z));
        const Real3 v = weighed(cell.edges[1].data(), bilinear(share.x, share.z));
        const Real3 w = weighed(cell.edges[2].data(), across_z);
        const Real3 n = at(block.normal);
        const Real3 normal = cross(w, u * n.y - v * n.x) + cross(u, v) * n.z;
        const Real size = length(normal);
        store_vectors(unit(normal, size), normals + i);
        if (tangent_blocks != nullptr) {
            const Real3 t = at(tangent_blocks[i / lane_count].direction);
            const Real3 along = u * t.x + v * t.y + w * t.z;
            const Real3 tangent = unit(along, length(along));
            hn::StoreInterleaved4(tangent.x.raw, tangent.y.raw, tangent.z.raw,
                                  at(tangent_blocks[i / lane_count].handedness).raw, Floats(),
                                  &copy.tangents[run.first + i].x);
        }

        // A vertex that has not moved keeps every bit.
        const std::uint32_t in_run = (1U << std::min(run.count - i, width)) - 1;
        for (std::uint32_t still = bits(~(moved & (size > 1e-6f))) & in_run; still != 0; still &= still - 1) {
            const std::size_t vertex = run.first + i + static_cast<std::size_t>(std::countr_zero(still));
            copy.normals[vertex] = rest.normals[vertex];
            if (tangent_blocks != nullptr) {
                copy.tangents[vertex] = rest.tangents[vertex];
            }
        }
    }
}

void bend_runs(const Mesh& rest, const CellRuns::OfMesh& mesh, std::span<const CellRuns::Run> runs,
               const deform::CellChanges& changes, deform::MeshCopy& copy) {
    for (const CellRuns::Run& run : runs) {
        bend_run(rest, mesh, run, changes.cells[changes.places[run.cell]], copy);
    }
}

// Three vectors of floats hold a whole number of points, so each lane keeps to one axis.
Bounds bounds_of_copy(std::span<const Vec3> points) {
    Bounds bounds;
    std::size_t done = 0;
    if (points.size() >= width) {
        const auto load = [](const Vec3* first) HWY_ATTR {
            const float* const floats = &first->x;
            return Real3{hn::LoadU(Floats(), floats), hn::LoadU(Floats(), floats + width),
                         hn::LoadU(Floats(), floats + 2 * width)};
        };
        Real3 low = load(points.data());
        Real3 high = low;
        for (; done + width <= points.size(); done += width) {
            const Real3 next = load(&points[done]);
            low = {min(low.x, next.x), min(low.y, next.y), min(low.z, next.z)};
            high = {max(high.x, next.x), max(high.y, next.y), max(high.z, next.z)};
        }
        for (const Real3* extreme : {&low, &high}) {
            std::array<float, 3 * width> floats{};
            hn::StoreU(extreme->x.raw, Floats(), floats.data());
            hn::StoreU(extreme->y.raw, Floats(), &floats[width]);
            hn::StoreU(extreme->z.raw, Floats(), &floats[2 * width]);
            for (std::size_t i = 0; i < floats.size(); i += 3) {
                bounds = merged(bounds, Vec3{floats[i], floats[i + 1], floats[i + 2]});
            }
        }
    }
    for (const Vec3 point : points.subspan(done)) {
        bounds = merged(bounds, point);
    }
    // Adding zero turns −0 into 0, as which of the two wins depends on the order of the lanes.
    return {bounds.min + Vec3{}, bounds.max + Vec3{}};
}

} // namespace
} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::deform {

void bend_runs(Simd simd, const Mesh& rest, const CellRuns::OfMesh& mesh, std::span<const CellRuns::Run> runs,
               const CellChanges& changes, MeshCopy& copy) {
    CRUMPLE_KERNEL(simd, bend_runs)(rest, mesh, runs, changes, copy);
}

Bounds bounds_of_copy(Simd simd, std::span<const Vec3> points) { return CRUMPLE_KERNEL(simd, bounds_of_copy)(points); }

} // namespace crumple::deform
#endif

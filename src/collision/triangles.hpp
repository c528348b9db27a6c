// Shapes that have no inside: meshes and height fields.
#pragma once

#include "collision/convex.hpp"
#include "collision/half_space.hpp"

#include <crumple/execution.hpp>

#include <array>
#include <limits>
#include <memory>
#include <span>

namespace crumple::collision {

struct Triangle {
    std::array<Vec3, 3> corners; ///< Counter-clockwise seen from the front.
    std::uint32_t index = 0;     ///< In the order of a mesh's description. A height field has two for each cell.
    bool double_sided = false;   ///< Otherwise only its front is solid.
};

constexpr Bounds bounds_of(const std::array<Vec3, 3>& corners) {
    return {min(min(corners[0], corners[1]), corners[2]), max(max(corners[0], corners[1]), corners[2])};
}

/// Holds a triangle's unit normal, wherever rounding may have put its corners.
inline Bounds normal_bounds(const std::array<Vec3, 3>& corners) {
    const auto& [a, b, c] = corners;
    const Vec3 normal = cross(b - a, c - a);
    const float scale = 1 / std::max(length(normal), 1e-20f);
    const float rounding = 3e-5f + 3e-7f * dot(abs(a), splat(1));
    return box_around(normal * scale,
                      splat(std::min(rounding * dot(abs(b - a) + abs(c - a), splat(0.5f)) * scale, 1.0f)));
}

/// A triangle that may overlap one of several boxes.
struct Candidate {
    std::array<Vec3, 3> corners;
    std::uint32_t box = 0, index = 0;
    bool double_sided = false;
};

struct TriangleHit : RayHit {
    std::uint32_t index = 0;
};

class Triangles {
public:
    virtual ~Triangles() = default;

    virtual Bounds bounds() const = 0;

    /// Appends those whose AABB overlaps `box`, in an order that `box` does not change. Stops and returns false once
    /// `found` has more than `most`.
    virtual bool collect(const Bounds& box, std::size_t most, std::vector<Triangle>& found) const = 0;

    /// The same for those that also reach into `space`, in no stated order. It may leave out any that does so only
    /// outside the box.
    virtual bool collect(const Bounds& box, const HalfSpace& space, std::size_t most,
                         std::vector<Triangle>& found) const = 0;

    /// Appends at least those whose AABB overlaps one of many small boxes, in no stated order and perhaps more than
    /// once.
    virtual void collect_each(std::span<const Bounds> boxes, std::vector<Candidate>& found) const {
        for (std::uint32_t box = 0; box < boxes.size(); ++box) {
            collect_one(boxes, box, found);
        }
    }

    /// Holds the unit normals of at least those that reach into a box, each perhaps reversed.
    virtual Bounds normals_in(const Bounds& box) const {
        constexpr std::size_t most = 4096;
        thread_local std::vector<Triangle> triangles;
        triangles.clear();
        Bounds normals = collect(box, {}, most, triangles) ? Bounds{} : box_around({}, splat(1));
        for (const Triangle& triangle : triangles) {
            normals = merged(normals, normal_bounds(triangle.corners));
        }
        return normals;
    }

    /// The direction has length 1. No ray slips between two triangles, and the lower index wins a tie.
    virtual std::optional<TriangleHit> cast_ray(const Ray& ray) const = 0;

    /// One hit for each, which may be quicker than one after another.
    virtual void cast_rays(std::span<const Ray> rays, std::span<std::optional<TriangleHit>> hits, Simd /*simd*/) const {
        std::ranges::transform(rays, hits.begin(), [&](const Ray& ray) { return cast_ray(ray); });
    }

    bool has_surfaces() const { return !surfaces_.empty(); }
    /// `plain` is the collider's.
    Surface surface(std::uint32_t index, Surface plain) const {
        return has_surfaces() ? surfaces_[index / triangles_per_surface_] : plain;
    }

protected:
    Triangles(std::vector<Surface> surfaces, std::uint32_t triangles_per_surface)
        : surfaces_(std::move(surfaces)), triangles_per_surface_(triangles_per_surface) {}

    void collect_one(std::span<const Bounds> boxes, std::uint32_t box, std::vector<Candidate>& found) const {
        thread_local std::vector<Triangle> triangles;
        triangles.clear();
        collect(boxes[box], {}, std::numeric_limits<std::size_t>::max(), triangles);
        for (const Triangle& triangle : triangles) {
            found.push_back({triangle.corners, box, triangle.index, triangle.double_sided});
        }
    }

private:
    std::vector<Surface> surfaces_;
    std::uint32_t triangles_per_surface_;
};

/// It leaves out triangles that have no area, and refuses a mesh that has no others.
Result<std::shared_ptr<const Triangles>> make_mesh(const MeshShape& mesh);
std::shared_ptr<const Triangles> make_height_field(const HeightFieldShape& field);

} // namespace crumple::collision

// The fixed scenery around one vehicle. Four general ray casts would cost more than its whole step, so the scene is
// asked again only when the vehicle leaves what a cache covers.
//
// A cache is not state. It holds at least every triangle that reaches into what it covers, and no result may depend on
// their order or on the extra ones.
#pragma once

#include "core/lanes.hpp"
#include "models/vehicle/ground/probe.hpp"
#include "physics/scene.hpp"
#include "platform/processor.hpp"

#include <span>
#include <utility>
#include <vector>

namespace crumple::vehicle {

/// m. Boxes are grown by this, so that rounding never decides whether a triangle that matters is in a cache.
inline constexpr float cache_slack = 0.01f;

/// The most by which the unit normals of smooth ground differ.
inline constexpr float smooth_spread = 0.07f;

/// Where a vehicle looks at a scene from. Every box and triangle here is measured from `origin`.
struct Viewpoint {
    const physics::Scene& scene;
    Vec3 origin;
    Vec3 velocity;
    physics::Filter filter;
};

/// The part of a box that lies between two parallel planes.
struct Region {
    Bounds box;
    Vec3 normal;
    float low = -3e38f, high = 3e38f; ///< The planes' distances from the origin.

    bool may_meet(const physics::Triangle& triangle) const;
};

/// What the scene has in a box.
struct Scenery {
    Bounds box;
    std::vector<physics::Triangle> triangles;
    std::vector<physics::BodyId> curved; ///< Fixed bodies with curved shapes, which have no triangles.
};

struct TriangleBlock {
    Lanes3 a, b, c;
};

/// What a ray needs of a triangle that it passes through. Floats hold the id and the Surface exactly.
struct TriangleInfo {
    Vec3 corner, normal;
    float body, friction, surface;
};

/// The triangles that the wheels may stand on.
class GroundCache {
public:
    /// Counts off one of the steps for which `gather` is not worth another try. False if there is none.
    bool waits_to_gather() {
        const bool waits = steps_until_retry_ > 0;
        steps_until_retry_ -= waits ? 1 : 0;
        return waits;
    }
    /// Asks the scene what lies around the whole vehicle and ahead of it. It lasts until this thread's next fill. Null
    /// where that is too much, and each wheel must be covered by itself.
    const Scenery* gather(const Viewpoint& from, const Bounds& vehicle);
    /// Refills it from there with the track of `wheels`, a box in `frame`. Returns what it now covers.
    Region cover_all(const Viewpoint& from, const Scenery& scenery, const Frame& frame, const Bounds& wheels);
    /// Where it cannot gather: whether the ground in `wheels` is known to be smooth. If so the cache is narrow, and
    /// need hold only what is right under each wheel.
    bool asks_if_smooth(const Viewpoint& from, const Bounds& wheels);
    /// Whether it covers each box of a search. If not, it may widen them, and `cover_each` must follow the search.
    bool covers_each(physics::BoxSearch& search, Vec3 velocity);
    void cover_each(const physics::BoxSearch& search);
    /// Call it when the scenery or the origin has changed.
    void forget() {
        wheel_boxes_.clear();
        smooth_box_ = {};
        is_narrow_ = false;
    }

    void prefetch() const { crumple::prefetch(std::as_bytes(blocks())); }

    std::span<const TriangleBlock> blocks() const { return blocks_; }
    std::span<const TriangleInfo> triangle_infos() const { return triangle_infos_; }
    Corners corners(std::size_t triangle) const {
        const TriangleBlock& block = blocks_[triangle / lane_count];
        return {triangle_infos_[triangle].corner, block.b[triangle % lane_count], block.c[triangle % lane_count]};
    }
    std::span<const physics::BodyId> curved() const { return curved_; }
    /// True only if all the triangles around the wheels are parallel, to within `smooth_spread`.
    bool is_smooth() const { return is_narrow_ || is_smooth_; }
    bool is_narrow() const { return is_narrow_; }

private:
    void resize(std::size_t count);
    void set(std::size_t index, const physics::Triangle& triangle);
    void check_smoothness();

    std::vector<TriangleBlock> blocks_;
    std::vector<TriangleInfo> triangle_infos_;
    std::vector<physics::BodyId> curved_;
    std::vector<Bounds> wheel_boxes_;
    Affine to_wheel_boxes_;
    float look_ahead_ = 0.25f; ///< s
    std::uint32_t steps_until_retry_ = 0, steps_until_asking_ = 0;
    Bounds smooth_box_;
    bool is_smooth_ = false, is_narrow_ = false;
};

/// The scenery that the chassis may hit. It covers only what is above a floor that runs between the chassis and the
/// road, so it is usually empty.
class ObstacleCache {
public:
    /// These refill it, and return what it now covers. The chassis fills `needed`.
    Region cover(const Scenery& scenery, const Region& needed);
    Region cover(const Viewpoint& from, const Region& needed);

    bool is_empty() const { return triangles_.empty() && curved_.empty(); }
    /// Whether nothing reaches into `hull`, a box in `frame`.
    bool is_clear(const Viewpoint& from, const Frame& frame, const Bounds& hull) const;

private:
    std::vector<Corners> triangles_;
    std::vector<physics::BodyId> curved_;
    Bounds box_;
    float look_ahead_ = 0.25f; ///< s
};

} // namespace crumple::vehicle

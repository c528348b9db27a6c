#pragma once

#include "core/lanes.hpp"
#include "physics/scene.hpp"

#include <span>
#include <vector>

namespace crumple::vehicle {

/// Sixteen triangles of fixed bodies, in the world.
struct TriangleBlock {
    Lanes3 a, b, c;
};

/// The rest of one triangle.
struct Facet {
    Vec3 normal;
    physics::BodyId body;
    float friction;
    Surface surface;
};

/// The fixed scenery around one vehicle. Four general ray casts would cost more than the whole of its step, so it keeps
/// the few triangles nearby and asks again only when the vehicle leaves their box.
///
/// It is not state. It always holds every triangle that reaches into the boxes asked for, in some order and among some
/// others, and nothing that is made from it may depend on which.
class GroundCache {
public:
    /// Says whether the cache now covers `needed`. It declines where the scenery is too finely meshed.
    bool cover(const physics::Scene& scene, const Bounds& needed, Vec3 velocity);

    /// For such scenery: gathers exactly these boxes, for one step.
    void cover_exactly(const physics::Scene& scene, std::span<const Bounds> boxes);

    void prefetch() const;

    std::span<const TriangleBlock> blocks() const { return blocks_; }
    std::span<const Facet> facets() const { return facets_; }
    /// Fixed bodies that have no triangles to give.
    std::span<const physics::BodyId> curved() const { return curved_; }

private:
    void keep(std::span<const physics::Triangle> triangles);

    Bounds box_;
    std::uint64_t revision_ = 0;
    std::uint32_t steps_until_retry_ = 0;
    std::vector<TriangleBlock> blocks_;
    std::vector<Facet> facets_;
    std::vector<physics::BodyId> curved_;
};

/// What wheels can stand on and a chassis can hit.
inline constexpr physics::Filter everything_solid;

} // namespace crumple::vehicle

// What lies at one side of a contact. Rigid bodies, crushed ones and awake structures are asked alike.
#pragma once

#include "world/systems/dents.hpp"

namespace crumple::world {

/// A place on a body, in its frame, as the side of a contact with this tag gives it.
struct Spot {
    Index body = 0;
    std::uint32_t tag = 0;
    Vec3 point, outwards;
};

inline Spot spot_a(const physics::SolvedContact& c) { return {c.a, c.tag_a, c.point_a, c.normal_a}; }
inline Spot spot_b(const physics::SolvedContact& c) { return {c.b, c.tag_b, c.point_b, -c.normal_b}; }

/// Where a point of such a side was before the body was bent.
Vec3 at_rest(const DamageStore& damage, Index body, std::uint32_t tag, Vec3 point);
Bounds at_rest(const DamageStore& damage, Index body, std::uint32_t tag, const Bounds& patch);

Surface surface_at(const Registry& entities, const physics::Scene& scene, const Spot& spot);

/// The part there, if any: one that is attached, or one of `let_go`.
Entity part_at(const Dents& dents, const Spot& spot, std::span<const Index> let_go = {});

} // namespace crumple::world

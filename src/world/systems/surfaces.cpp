#include "world/systems/surfaces.hpp"

namespace crumple::world {

Vec3 at_rest(const DamageStore& damage, Index body, std::uint32_t tag, Vec3 point) {
    constexpr int iterations = 8;
    const std::optional<deform::Lattice>& lattice = damage.bodies[body].lattice;
    if (!lattice || (tag & physics::skin_tag) != 0 || lattice->max_offset() == 0) {
        return point;
    }
    const Bounds whole = merged(lattice->grid().box, point);
    Vec3 rest = point;
    for (int i = 0; i < iterations; ++i) {
        rest = clamp(point - lattice->displacement_at(rest), whole.min, whole.max);
    }
    return rest;
}

Bounds at_rest(const DamageStore& damage, Index body, std::uint32_t tag, const Bounds& patch) {
    const Vec3 low = at_rest(damage, body, tag, patch.min);
    return merged(Bounds{low, low}, at_rest(damage, body, tag, patch.max));
}

Surface surface_at(const Registry& entities, const physics::Scene& scene, const Spot& spot) {
    constexpr float margin = 0.1f; // m
    const std::optional<physics::BodyDef>& body = entities.def(spot.body).body;
    if (!body) {
        return Surface::asphalt;
    }
    if ((spot.tag & physics::wheel_tag) != 0 && !body->wheels.empty()) {
        return body->wheels[0].material.surface;
    }
    const Surface main = body->colliders[0].material.surface;
    const auto is_main = [&](const physics::Collider& collider) { return collider.material.surface == main; };
    if (std::ranges::all_of(body->colliders, is_main) || !scene.has_body(spot.body)) {
        return main;
    }
    const Pose pose = scene.motion(spot.body).pose;
    const std::optional<physics::Hit> hit = scene.cast_ray_at(
        spot.body, {pose * (spot.point + spot.outwards * margin), pose.rotation * -spot.outwards, 2 * margin});
    return hit ? hit->material.surface : main;
}

Entity part_at(const Dents& dents, const Spot& spot, std::span<const Index> let_go) {
    const std::vector<Index>& carried = dents.parts.carried[spot.body];
    if (carried.empty() || (spot.tag & physics::wheel_tag) != 0) {
        return {};
    }
    const Vec3 point = at_rest(dents.damage, spot.body, spot.tag, spot.point);
    Entity nearest;
    float least = 0.05f; // m. A contact's point lies between its two bodies.
    for (const Index part : carried) {
        const Mount& mount = *dents.parts.mounts[part];
        const float gap = distance(dents.entities.def(part).hull, inverse(mount.rest) * point);
        if (gap < least && (mount.phase == PartPhase::attached || std::ranges::count(let_go, part) > 0)) {
            least = gap;
            nearest = dents.entities.entity(part);
        }
    }
    return nearest;
}

} // namespace crumple::world

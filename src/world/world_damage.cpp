// A world's calls about damage.
#include "core/error.hpp"
#include "world/bodies.hpp"
#include "world/editing.hpp"
#include "world/fields.hpp"
#include "world/health.hpp"
#include "world/parts.hpp"

namespace crumple {
namespace {

using world::Index;

Result<Index> resolve_damageable(const world::Simulation& sim, Entity entity) {
    CRUMPLE_TRY_ASSIGN(const Index index, resolve(sim, entity));
    const world::Record& record = sim.record(index);
    if (!record.damage && !record.pieces) {
        return fail(
            ErrorCode::component, "",
            "'{}' takes no damage: it needs VehicleDamage, Deformation or SoftBody, with a Vehicle or a Dynamic body",
            record.name);
    }
    return index;
}

/// Where a push from far away, aimed at the middle of a box, meets it.
Vec3 entry_point(const Bounds& hull, Vec3 direction) {
    const Vec3 half = half_extents(hull);
    const Vec3 steepness = abs({direction.x / half.x, direction.y / half.y, direction.z / half.z});
    return center(hull) - direction / std::max({steepness.x, steepness.y, steepness.z});
}

/// Inwards through the face of a box that is nearest to a point.
Vec3 inward_direction(const Bounds& hull, Vec3 point) {
    const Vec3 offset = point - center(hull);
    const Vec3 depth = half_extents(hull) - abs(offset);
    const float least = std::min({depth.x, depth.y, depth.z});
    if (least == depth.z) {
        return {0, 0, offset.z < 0 ? 1.0f : -1.0f};
    }
    return least == depth.x ? Vec3{offset.x < 0 ? 1.0f : -1.0f, 0, 0} : Vec3{0, offset.y < 0 ? 1.0f : -1.0f, 0};
}

damage::Strike strike_by_hand(const world::Simulation& sim, Index index, const Hit& hit) {
    const Bounds& hull = sim.record(index).hull;
    const Pose to_body = inverse(motion_of(sim, index).pose);
    const Vec3 inwards = hit.point ? inward_direction(hull, to_body * *hit.point) : Vec3{0, 0, -1};
    const Vec3 direction = hit.direction ? to_body.rotation * normalized(*hit.direction) : inwards;
    const Vec3 point = hit.point ? clamp(to_body * *hit.point, hull.min, hull.max) : entry_point(hull, direction);
    return {hit.speed * present_mass(sim, index).mass, hit.speed, point, direction, {point, point}};
}

} // namespace

Result<DamageState> World::damage(Entity entity) const {
    const world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve_damageable(sim, entity));
    const world::Object& object = sim.object(index);
    DamageState state = object.scars.damage
                            ? *object.scars.damage
                            : DamageState{.deepest_dent = object.scars.lattice ? object.scars.lattice->deepest() : 0};
    for (const Index part : object.parts) {
        state.parts_detached += sim.object(part).mount->phase >= world::PartPhase::debris ? 1 : 0;
    }
    return state;
}

Status World::hit(Entity entity, const Hit& hit) {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve_damageable(sim, entity));
    CRUMPLE_TRY(check_owned(sim, index));
    CRUMPLE_TRY(validate(hit));
    if (hit.direction && length(*hit.direction) < 1e-9f) {
        return fail(ErrorCode::range, "direction", "has no length");
    }
    const damage::Strike strike = strike_by_hand(sim, index, hit);
    bend(sim, index, strike, {});
    harm(sim, index, strike, {});
    return {};
}

Status World::detach(Entity part) {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve(sim, part));
    CRUMPLE_TRY(check_owned(sim, index));
    const std::optional<world::Mount> mount = sim.object(index).mount;
    if (!mount) {
        return fail(ErrorCode::component, "", "'{}' has no DetachablePart", sim.record(index).name);
    }
    if (!sim.record(mount->carrier).damage) {
        return fail(ErrorCode::component, "", "its carrier '{}' has no VehicleDamage", sim.record(mount->carrier).name);
    }
    if (mount->phase <= world::PartPhase::swinging) {
        tear_off(sim, index, 0);
    }
    return {};
}

Status World::repair(Entity entity) {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve_damageable(*simulation_, entity));
    CRUMPLE_TRY(check_owned(*simulation_, index));
    world::repair(*simulation_, index);
    return {};
}

} // namespace crumple

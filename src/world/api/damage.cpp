// World's damage API.
#include "core/error.hpp"
#include "world/fields.hpp"
#include "world/simulation.hpp"

namespace crumple {
namespace {

using world::Index;

Result<Index> resolve_damageable(const world::Simulation& sim, Entity entity) {
    CRUMPLE_TRY_ASSIGN(const Index index, sim.entities.resolve(entity));
    const world::EntityDef& def = sim.entities.def(index);
    if (!def.damage && !def.pieces) {
        return fail(
            ErrorCode::component, "",
            "'{}' takes no damage: it needs VehicleDamage, Deformation or SoftBody, with a Vehicle or a Dynamic body",
            def.name);
    }
    return index;
}

/// Where a ray aimed at a box's centre enters the box.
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

damage::LocalHit to_local_hit(const world::Simulation& sim, Index index, const Hit& hit) {
    const Bounds& hull = sim.entities.def(index).hull;
    const Pose to_body = inverse(sim.motions.pose(index));
    const Vec3 inwards = hit.point ? inward_direction(hull, to_body * *hit.point) : Vec3{0, 0, -1};
    const Vec3 direction = hit.direction ? to_body.rotation * normalized(*hit.direction) : inwards;
    const Vec3 point = hit.point ? clamp(to_body * *hit.point, hull.min, hull.max) : entry_point(hull, direction);
    return {hit.speed * sim.motions.mass(index).mass, hit.speed, point, direction, {point, point}};
}

} // namespace

Result<DamageState> World::damage(Entity entity) const {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve_damageable(sim, entity));
    const auto& [health, lattice, plastic_state, fractures] = sim.state.damage.bodies[index];
    DamageState state = health ? *health : DamageState{.deepest_dent = lattice ? lattice->max_offset() : 0};
    for (const Index part : sim.state.parts.of_whole(index, sim.entities)) {
        state.parts_detached += sim.debris.has(part) ? 1 : 0;
    }
    state.broken_panes = sim.panes.broken(index);
    return state;
}

Result<std::vector<Pane>> World::panes(Entity entity) const {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve_damageable(*simulation_, entity));
    return simulation_->panes.list(index);
}

Status World::hit(Entity entity, const Hit& hit) {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve_damageable(sim, entity));
    CRUMPLE_TRY(sim.entities.check_owned(index));
    CRUMPLE_TRY(validate(hit));
    if (hit.direction && length(*hit.direction) < 1e-9f) {
        return fail(ErrorCode::range, "direction", "has no length");
    }
    const damage::LocalHit local_hit = to_local_hit(sim, index, hit);
    sim.damage.bend(index, local_hit, {});
    sim.damage.apply_damage(index, local_hit, {});
    return {};
}

Status World::detach(Entity part) {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, sim.entities.resolve(part));
    CRUMPLE_TRY(sim.entities.check_owned(index));
    const std::optional<world::Mount> mount = sim.state.parts.mounts[index];
    if (!mount) {
        return fail(ErrorCode::component, "", "'{}' has no DetachablePart", sim.entities.def(index).name);
    }
    if (!sim.entities.def(mount->carrier).damage) {
        return fail(ErrorCode::component, "", "its carrier '{}' has no VehicleDamage",
                    sim.entities.def(mount->carrier).name);
    }
    if (mount->phase <= world::PartPhase::swinging) {
        sim.parts.tear_off(index, 0);
    }
    return {};
}

Status World::repair(Entity entity) {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve_damageable(*simulation_, entity));
    CRUMPLE_TRY(simulation_->entities.check_owned(index));
    CRUMPLE_TRY(simulation_->entities.check_not_torn_off(index));
    simulation_->editor.repair(index);
    return {};
}

} // namespace crumple

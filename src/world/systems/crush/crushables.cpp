#include "world/systems/crush/crushables.hpp"

#include "models/crush/skin_collider.hpp"

namespace crumple::world {
namespace {

template <class Change> void change_plastic_state(BodyDamage& damage, const Change& change) {
    structure::PlasticState state = damage.plastic_state ? *damage.plastic_state : structure::PlasticState{};
    change(state);
    damage.plastic_state = std::make_shared<const structure::PlasticState>(std::move(state));
}

} // namespace

bool Crushables::is_structure(Index index) const {
    return structures.is_candidate(index) && entities.def(index).strength_map && !structures.awake.contains(index);
}

bool Crushables::is_lattice(Index index) const {
    return damage.bodies[index].lattice && scene.has_body(index) && entities.def(index).components.deformation &&
           entities.def(index).is_dynamic() && entities.owns(index);
}

float Crushables::yield_speed(Index index) const {
    const EntityDef& def = entities.def(index);
    return def.structure_params ? def.structure_params->yield_speed : def.components.deformation->yield_speed;
}

Crushables::Shape Crushables::shape_of(Index index) {
    const EntityDef& def = entities.def(index);
    Shape shape{def.strength_map, damage.shape(index, def)};
    if (const structure::StructureParamsPtr& params = def.structure_params) {
        shape.body = {shape.map.get(), shape.lattice.offsets(), params->strength, params->hardening};
        return shape;
    }
    // A lattice is as strong as it has to be to stop the body in its deepest dent, from the speed that makes that.
    const Deformation& desc = *def.components.deformation;
    const deform::Grid& grid = shape.lattice.grid();
    shape.map = assets.strength_map({assets.layout(def.pieces, grid.nodes)});
    const Vec3 size = grid.box.max - grid.box.min;
    const float depth = std::max(desc.max_displacement, 1e-3f);
    const float speed = desc.yield_speed + depth / std::max(desc.compliance, 1e-4f);
    const float force = def.body->mass.mass * square(speed) / (2 * depth);
    const float area = shape.map->layout->volume / std::max({size.x, size.y, size.z});
    shape.body = {shape.map.get(), shape.lattice.offsets(), force / area, 0, desc.max_displacement};
    return shape;
}

void Crushables::dent(Index index, const crush::Dent& dent) {
    if (dent.work <= 0) {
        return;
    }
    const Shape shape = shape_of(index);
    BodyDamage& damaged = damage.bodies.edit(index);
    damaged.lattice = shape.lattice.with_offsets(crush::dented(shape.body, dent));
    if (is_structure(index)) {
        change_plastic_state(damaged, [&](structure::PlasticState& state) { state.plastic += dent.work; });
    }
    cars.apply_damage_effects(index);
    panes.strain(index);
}

void Crushables::finish(Index index, const Event& cause) {
    const std::optional<deform::Lattice>& lattice = damage.bodies[index].lattice;
    const float depth = lattice && (is_structure(index) || is_lattice(index)) ? lattice->collider_error() : 0;
    if (depth == 0) {
        return;
    }
    Event& event = events.emit(EventKind::body_deformed, entities.entity(index), cause.other);
    event.point = cause.point;
    event.force = cause.force;
    event.speed = std::max(cause.speed - yield_speed(index), 0.0f);
    event.depth = depth;
    if (std::ranges::find(stale, index) != stale.end()) {
        return;
    }
    stale.push_back(index);
    if (const std::optional<DamageDesc>& desc = entities.def(index).damage;
        desc && cause.speed < desc->speed_threshold && is_structure(index)) {
        // A car's nose gives about this much for each m/s.
        constexpr float depth_per_speed = 0.035f; // s
        const Pose pose = scene.motion(index).pose;
        const Vec3 point =
            clamp(inverse(pose) * cause.point, entities.def(index).hull.min, entities.def(index).hull.max);
        const float speed = desc->speed_threshold + depth / depth_per_speed;
        const Vec3 direction = normalized(lattice->displacement_at(point), normalized(-point));
        squeezes.push_back(
            {index, cause.other, {speed * scene.def(index).mass.mass, speed, point, direction, {point, point}}});
    }
}

void Crushables::fit_colliders() {
    std::vector<deform::Lattice> fitted(stale.size());
    jobs.for_each(stale.size(), [&](std::size_t i) {
        const deform::Lattice& lattice = *damage.bodies[stale[i]].lattice;
        const structure::StructureParamsPtr& params = entities.def(stale[i]).structure_params;
        fitted[i] = params ? crush::with_fitted_skin(lattice, *params->layout) : lattice.refitted();
    });
    for (std::size_t i = 0; i < stale.size(); ++i) {
        BodyDamage& damaged = damage.bodies.edit(stale[i]);
        damaged.lattice = std::move(fitted[i]);
        if (is_structure(stale[i])) {
            const Affine moved = crush::mass_transform_of(shape_of(stale[i]).body);
            change_plastic_state(damaged, [&](structure::PlasticState& state) { state.mass_transform = moved; });
        }
        bodies.refit(stale[i]);
    }
    stale.clear();
}

} // namespace crumple::world

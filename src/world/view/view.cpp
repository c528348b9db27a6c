#include "world/view/view.hpp"

#include "models/damage/fitting.hpp"
#include "models/vehicle/telemetry.hpp"
#include "world/view/water_mesh.hpp"

namespace crumple::world {
namespace {

/// The place of a part comes from two poses in the world, so it differs in its last bits from one car to the next.
/// Rounded, it lets them share a baked mesh.
Pose rounded(const Pose& pose) {
    const auto round = [](float x) { return std::round(x * 1024) / 1024 + 0.0f; };
    const auto& [p, q] = pose;
    return {{round(p.x), round(p.y), round(p.z)}, normalized(Quat{round(q.x), round(q.y), round(q.z), round(q.w)})};
}

/// Those of an entity's own mesh, or else of the mesh of the body whose dents it shows, fitted to that body.
std::optional<DeformDesc> mesh_overrides(const EntityDef& shown, const EntityDef& body) {
    for (const EntityDef* def : {&shown, &body}) {
        if (const auto& mesh = def->components.deformable_mesh; mesh && mesh->overrides) {
            return damage::fitted(*mesh->overrides, body.hull, !body.wheel_anchors.empty());
        }
    }
    return {};
}

bool shows_dents(const Appearance& appearance) {
    const std::optional<Visual>& visual = appearance.body ? appearance.body : appearance.proxy;
    return visual && std::ranges::count(visual->deforming, true) > 0;
}

} // namespace

// A part that is nodes of its carrier's model has its carrier's paint.
std::optional<Color> View::tint_of(Index index, const Visual& visual) const {
    if (const EntityDef& def = entities.def(index); def.cutout && !def.components.mesh_renderer) {
        if (const std::optional<Visual>& whole = entities.def(parts.mounts[index]->carrier).appearance.body) {
            return whole->renderer.base_color;
        }
    }
    return visual.renderer.base_color;
}

// How far a swinging part is drawn from its body, so that its hinge stays on the dented metal.
Vec3 View::hinge_slip(Index index) const {
    if (!parts.is_in(PartPhase::swinging, index)) {
        return {};
    }
    return motions.pose(parts.mounts[index]->carrier) * (dents.held_at(index) + dents.part_shift(index)) -
           motions.pose(index) * entities.def(index).components.part->hinge->anchor;
}

std::span<const DeformedMesh> View::deform(Index index, deform::DeformedModel& model) const {
    const EntityDef& body = entities.def(dents.body_of(index));
    const BodyDamage& shown = damage.bodies[dents.source_of(index)];
    if (shown.lattice) {
        return model.show(*shown.lattice);
    }
    if (!shown.health || !body.damage) {
        return model.show(deform::Dents{{}, {}, body.hull, dents.globals.frame, dents.globals.dt()});
    }
    return model.show(dents.shown_by(index, mesh_overrides(entities.def(index), body).value_or(body.damage->deform)));
}

Drawable& View::add_rigid(Index index, const Visual& visual, const Affine& to_world) {
    const bool shows_all = std::ranges::count(visual.shown, false) == 0;
    const auto& model = shows_all ? visual.model : meshes.baked(visual, {}, false).model;
    return drawables.emplace_back(
        Drawable{entities.entity(index), model, to_world * visual.placement(), visual.renderer.base_color});
}

void View::add_deformable(Index index, const Visual& visual, const Affine& to_world) {
    // The vertices are baked in the frame of the body whose dents they show. A part has already moved with those dents,
    // and its vertices must not take it there a second time.
    const std::optional<Mount>& mount = parts.mounts[index];
    const Pose rest = mount ? rounded(mount->rest) : Pose{};
    const Pose dented{rest.position + (mount ? dents.part_shift(index) : Vec3{}), rest.rotation};
    const MeshCache::Baked& baked =
        meshes.baked(visual, to_affine(rest, entities.def(index).scale()) * visual.placement(), true);
    Drawable& drawable =
        drawables.emplace_back(Drawable{entities.entity(index), baked.model, to_world * to_affine(inverse(dented))});
    if (baked.skin) {
        MeshCache::Deformed& own = meshes.deformed(drawable.entity, baked.skin);
        drawable.deformed = deform(index, own.meshes);
        drawable.deformed_id = drawable.deformed.empty() ? 0 : own.id;
    }
}

void View::add_visual(Index index, const Visual& visual, const Affine& to_world) {
    const EntityDef& def = entities.def(index);
    if (visual.deforming.empty()) {
        add_rigid(index, visual, to_world * to_affine({}, def.scale())).scenery =
            !def.body || def.body->kind == BodyKind::fixed;
    } else {
        add_deformable(index, visual, to_world);
    }
    drawables.back().tint = tint_of(index, visual);
}

void View::add_wheels(Index index, const Pose& chassis) {
    const EntityDef& def = entities.def(index);
    const DamageState* health = damage.bodies[index].health.get();
    cars.read_telemetry(index, telemetry);
    // Each is drawn in the middle of its dented arch. A structure has moved the wheels themselves.
    const bool shifted = shows_dents(def.appearance) && !def.structure_params;
    const std::optional<DeformDesc> overrides = mesh_overrides(def, def);
    for (std::size_t i = 0; i < telemetry.wheels.size(); ++i) {
        const WheelTelemetry& wheel = telemetry.wheels[i];
        const auto shift_at = [&](float ahead) {
            return dents.displacement(index, wheel.local_center + Vec3{0, 0, ahead}, Dents::When::now, overrides);
        };
        if (health == nullptr || health->wheels[i].attached) {
            const Vec3 shift = shifted ? mix(shift_at(wheel.radius), shift_at(-wheel.radius), 0.5f) : Vec3{};
            Pose pose = vehicle::wheel_pose(wheel);
            pose.position += Vec3{shift.x, 0, shift.z};
            add_rigid(index, def.appearance.wheels[i], to_affine(chassis * pose));
        }
    }
}

void View::add_entity(Index index) {
    const EntityDef& def = entities.def(index);
    const float size = debris.shown_size(index);
    if (size == 0) {
        return;
    }
    const Pose pose = motions.pose(index);
    const Vec3 middle = def.body ? center(def.hull) : Vec3{};
    const Affine to_world = to_affine({pose * (middle * (1 - size)) + hinge_slip(index), pose.rotation}, splat(size));

    if (def.appearance.body) {
        const std::optional<Visual> remainder = cutouts.remainder(index);
        add_visual(index, remainder ? *remainder : *def.appearance.body, to_world);
    }
    if (def.appearance.proxy) {
        add_visual(index, *def.appearance.proxy, to_world);
    }
    if (!def.appearance.wheels.empty()) {
        add_wheels(index, pose);
    }
}

std::span<const Drawable> View::draw() {
    drawables.clear();
    for (Index index = 0; index < entities.size(); ++index) {
        if (entities.entity(index)) {
            add_entity(index);
        }
    }
    if (vessels.has_water()) {
        drawables.push_back(water_drawable(vessels.water.surroundings().sea, scene));
    }
    meshes.end_round();
    return drawables;
}

} // namespace crumple::world

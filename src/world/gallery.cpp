#include "world/gallery.hpp"

#include "assets/baking.hpp"
#include "damage/fitting.hpp"
#include "vehicle/telemetry.hpp"
#include "world/bodies.hpp"
#include "world/cutouts.hpp"
#include "world/debris.hpp"
#include "world/parts.hpp"
#include "world/traffic.hpp"
#include "world/water.hpp"

#include <atomic>

namespace crumple::world {
namespace {

/// One renderer may draw several worlds, so these count for the whole process. No simulation reads them.
std::uint64_t new_deformed_id() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

bool shows_all(const Picture& picture) { return std::ranges::count(picture.shown, false) == 0; }

/// A part that is nodes of its carrier's model has its carrier's paint.
std::optional<Color> tint_of(const Simulation& sim, Index index, const Picture& picture) {
    const Object& object = sim.object(index);
    if (object.record->cutout && !object.record->components.mesh_renderer) {
        if (const std::optional<Picture>& whole = sim.record(object.mount->carrier).looks.body) {
            return whole->renderer.base_color;
        }
    }
    return picture.renderer.base_color;
}

/// The place of a part comes from two poses in the world, so it differs in its last bits from one car to the next.
/// Rounded, it lets them share a print.
Pose rounded(const Pose& pose) {
    const auto round = [](float x) { return std::round(x * 1024) / 1024 + 0.0f; };
    const auto& [p, q] = pose;
    return {{round(p.x), round(p.y), round(p.z)}, normalized(Quat{round(q.x), round(q.y), round(q.z), round(q.w)})};
}

/// Those of an entity's own mesh, or else of the mesh of the body whose dents it shows, fitted to that body.
std::optional<DeformDesc> mesh_overrides(const Record& shown, const Record& body) {
    for (const Record* record : {&shown, &body}) {
        if (const auto& mesh = record->components.deformable_mesh; mesh && mesh->overrides) {
            return damage::fitted(*mesh->overrides, body.hull, !body.wheel_anchors.empty());
        }
    }
    return {};
}

bool shows_dents(const Looks& looks) {
    const std::optional<Picture>& picture = looks.body ? looks.body : looks.proxy;
    return picture && std::ranges::count(picture->deforming, true) > 0;
}

std::span<const DeformedMesh> show_scars(const Simulation& sim, const Record& shown, const Record& body,
                                         const Scars& scars, deform::DeformedModel& meshes) {
    if (scars.lattice) {
        return meshes.show(*scars.lattice);
    }
    if (!scars.damage || !body.damage) {
        return meshes.show(dents_of(sim, body, {}, {}));
    }
    const std::optional<DeformDesc> overrides = mesh_overrides(shown, body);
    return meshes.show(dents_of(sim, body, scars, overrides ? *overrides : body.damage->deform));
}

} // namespace

const Gallery::Print& Gallery::print(const Picture& picture, const Affine& placement, bool deformable) {
    Hasher key;
    key.add(reinterpret_cast<std::uintptr_t>(picture.model.get()));
    key.add(placement);
    key.add(std::hash<std::vector<bool>>()(picture.shown));
    key.add(deformable ? std::hash<std::vector<bool>>()(picture.deforming) : 0);
    Print& found = prints_[key.value()];
    found.last_drawn = round_;
    if (!found.source) {
        found.source = picture.model;
        Model baked = assets::baked(*picture.model, picture.shown, placement);
        // Loading has already refused all that a skin would.
        if (const auto skin = deformable ? deform::Skin::make(baked, picture.deforming) : deform::SkinPtr();
            skin && *skin) {
            found.skin = *skin;
            found.model = found.skin->model();
        } else {
            found.model = std::make_shared<const Model>(std::move(baked));
        }
    }
    return found;
}

Drawable& Gallery::add_rigid(Entity entity, const Picture& picture, const Affine& to_world) {
    const auto& model = shows_all(picture) ? picture.model : print(picture, {}, false).model;
    return drawables_.emplace_back(
        Drawable{entity, model, to_world * picture.placement(), picture.renderer.base_color});
}

void Gallery::add_deformable(const Simulation& sim, Index index, const Picture& picture, const Affine& to_world) {
    // The vertices are baked in the frame of the body whose dents they show. A part has already moved with those dents,
    // and its vertices must not take it there a second time.
    const Object& object = sim.object(index);
    const Pose rest = object.mount ? rounded(object.mount->rest) : Pose{};
    const Pose dented{rest.position + (object.mount ? shift_by_dents(sim, index) : Vec3{}), rest.rotation};
    const Print& baked = print(picture, to_affine(rest, object.record->scale()) * picture.placement(), true);
    Drawable& drawable =
        drawables_.emplace_back(Drawable{sim.entity(index), baked.model, to_world * to_affine(inverse(dented))});
    if (!baked.skin) {
        return;
    }

    const std::pair key(drawable.entity, baked.skin.get());
    auto wreck = wrecks_.find(key);
    if (wreck == wrecks_.end()) {
        wreck = wrecks_.emplace(key, Wreck{deform::DeformedModel(baked.skin, simd_), new_deformed_id()}).first;
    }
    wreck->second.last_drawn = round_;
    const Record& body = sim.record(object.mount ? object.mount->carrier : index);
    drawable.deformed = show_scars(sim, *object.record, body, scars_shown_by(sim, index), wreck->second.meshes);
    drawable.deformed_id = drawable.deformed.empty() ? 0 : wreck->second.id;
}

void Gallery::add_picture(const Simulation& sim, Index index, const Picture& picture, const Affine& to_world) {
    const Record& record = sim.record(index);
    if (picture.deforming.empty()) {
        const bool scenery = !record.body || record.body->kind == BodyKind::fixed;
        add_rigid(sim.entity(index), picture, to_world * to_affine({}, record.scale())).scenery = scenery;
    } else {
        add_deformable(sim, index, picture, to_world);
    }
    drawables_.back().tint = tint_of(sim, index, picture);
}

void Gallery::add_wheels(const Simulation& sim, Index index, const physics::Motion& motion) {
    const Object& object = sim.object(index);
    const Record& record = *object.record;
    if (object.vehicle) {
        read_telemetry(sim.state.fleet[*object.vehicle], object.vehicle->lane, motion, telemetry_);
    } else {
        read_arcade_telemetry(sim, index, telemetry_);
    }
    // A structure has moved the wheels themselves.
    const bool shifted = shows_dents(record.looks) && !record.recipe;
    const std::optional<DeformDesc> overrides = mesh_overrides(record, record);
    for (std::size_t i = 0; i < telemetry_.wheels.size(); ++i) {
        if (!object.scars.damage || object.scars.damage->wheels[i].attached) {
            Pose pose = vehicle::wheel_pose(telemetry_.wheels[i]);
            pose.position += shifted ? wheel_shift(sim, index, telemetry_.wheels[i], overrides) : Vec3{};
            add_rigid(sim.entity(index), record.looks.wheels[i], to_affine(motion.pose * pose));
        }
    }
}

void Gallery::draw_entity(const Simulation& sim, Index index) {
    const Record& record = sim.record(index);
    const float size = shown_size(sim, index);
    if (size == 0) {
        return;
    }
    const physics::Motion motion = motion_of(sim, index);
    const Vec3 middle = record.body ? center(record.hull) : Vec3{};
    const Vec3 origin = motion.pose * (middle * (1 - size)) + hinge_slip(sim, index);
    const Affine to_world = to_affine({origin, motion.pose.rotation}, splat(size));

    if (record.looks.body) {
        const std::optional<Picture> rest = without_cutouts(sim, index);
        add_picture(sim, index, rest ? *rest : *record.looks.body, to_world);
    }
    if (record.looks.proxy) {
        add_picture(sim, index, *record.looks.proxy, to_world);
    }
    if (!record.looks.wheels.empty()) {
        add_wheels(sim, index, motion);
    }
}

std::span<const Drawable> Gallery::draw(const Simulation& sim) {
    ++round_;
    drawables_.clear();
    for (Index index = 0; index < sim.state.registry->objects.size(); ++index) {
        if (sim.entity(index)) {
            draw_entity(sim, index);
        }
    }
    draw_water(sim, drawables_);
    const auto is_stale = [&](const auto& entry) { return entry.second.last_drawn != round_; };
    std::erase_if(wrecks_, is_stale);
    std::erase_if(prints_, is_stale);
    return drawables_;
}

} // namespace crumple::world

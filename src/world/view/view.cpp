#include "world/view/view.hpp"

#include "models/vehicle/telemetry.hpp"
#include "world/view/running_gear.hpp"
#include "world/view/water_mesh.hpp"

namespace crumple::world {
namespace {

/// A draw that changes fewer vertices spends the difference on copies for later dents.
constexpr std::uint32_t quiet_draw = 200'000;
/// Copying a vertex into fresh memory takes as long as bending this many.
constexpr std::uint32_t cost_of_a_copy = 5;

} // namespace

// How far a swinging part is drawn from its body, so that its hinge stays on the dented metal.
Vec3 View::hinge_slip(Index index) const {
    if (!parts.is_in(PartPhase::swinging, index)) {
        return {};
    }
    return motions.pose(parts.mounts[index]->carrier) * (dents.held_at(index) + dents.part_shift(index)) -
           motions.pose(index) * dents.hinge_of(index).anchor;
}

bool View::is_dented(const Look& look) const {
    const BodyDamage& shown = damage.bodies[dents.source_of(look.entity.index)];
    return shown.lattice ? shown.lattice->max_offset() > 0
                         : look.shows_impacts && shown.health && !shown.health->impacts.empty();
}

// Reading its definition, as the general way does, would be most of what an undamaged car's part costs.
bool View::is_seated(const Look& look) const {
    const std::optional<Mount>& mount = parts.mounts[look.entity.index];
    return mount && mount->phase == PartPhase::attached && mount->load == 0 && !is_dented(look);
}

void View::add(const Look& look, const Prop& prop, const Affine& anchor) {
    drawables.push_back({look.entity, prop.model, anchor * prop.placement, prop.tint, prop.scenery});
}

void View::add_deformable(const Look& look, Prop& prop, Affine to_world, const DrawOptions& options) {
    const Index index = look.entity.index;
    // A part has already moved with the dents, and its vertices must not take it there a second time.
    if (parts.mounts[index] && !is_seated(look)) {
        to_world.origin = to_world * -(inverse(look.baked_at.rotation) * dents.part_shift(index));
    }
    add(look, prop, to_world);
    const Index source = dents.source_of(index);
    const std::optional<deform::Lattice>& lattice = damage.bodies[source].lattice;
    if (lattice && options.gpu_lattices) {
        if (lattice->max_offset() > 0) {
            drawables.back().lattice = {lattice->grid().box, lattice->grid().nodes, lattice->offsets(),
                                        prop.deformed->skin().deforming()};
        }
    } else if (is_dented(look) || !prop.deformed->meshes().empty()) {
        pending.push_back({drawables.size() - 1, index, source, &prop});
    }
}

// A strut stays straight, and its ends move with the dents.
void View::add_strut(const Look& look, const Prop& prop, const Affine& to_world) {
    const Strut& strut = look.def->appearance.struts[prop.number];
    const auto dented = [&](Vec3 point) {
        return look.props[0].deformed && is_dented(look)
                   ? point + dents.displacement(look.entity.index, point, Dents::When::now, look.overrides)
                   : point;
    };
    const Pose wheel = wheels[strut.wheel].value_or(Pose{dented(strut.hub)});
    add(look, prop, to_world * place_strut(strut, dented(strut.pivot), wheel));
}

void View::add_tracks(const Look& look, const Prop& shoe, const Affine& chassis) {
    cars.read_telemetry(look.entity.index, telemetry);
    for (std::size_t side = 0; side < 2; ++side) {
        std::vector<Vec3> hubs;
        float spin_angle = 0;
        for (std::size_t i = side; i < wheels.size(); i += 2) {
            if (wheels[i]) {
                hubs.push_back(wheels[i]->position);
                spin_angle = telemetry.wheels[i].spin_angle;
            }
        }
        if (hubs.size() > 1) {
            const float radius = telemetry.wheels[side].radius;
            for (const Affine& place : place_shoes(*look.def->appearance.track, hubs, radius, spin_angle)) {
                add(look, shoe, chassis * place);
            }
        }
    }
}

void View::place_wheels(const Look& look) {
    const Index index = look.entity.index;
    wheels.clear();
    if (cars.vehicles.has(index)) {
        vehicle::add_wheel_poses(std::as_const(cars.vehicles).batch(index), cars.vehicles.slot(index).lane, wheels);
    } else {
        cars.read_telemetry(index, telemetry);
        std::ranges::transform(telemetry.wheels, std::back_inserter(wheels), vehicle::wheel_pose);
    }
    const DamageState* health = damage.bodies[index].health.get();
    const bool shifted = look.has_dented_arches && is_dented(look);
    for (std::size_t i = 0; i < wheels.size(); ++i) {
        if (health != nullptr && !health->wheels[i].attached) {
            wheels[i].reset();
        } else if (shifted) {
            // Each is drawn in the middle of its dented arch.
            const auto shift_at = [&](float ahead) {
                return dents.displacement(index, wheels[i]->position + Vec3{0, 0, ahead}, Dents::When::now,
                                          look.overrides);
            };
            const float radius = half_extents(look.def->simulated_def().wheel_boxes[i]).y;
            wheels[i]->position += scaled(mix(shift_at(radius), shift_at(-radius), 0.5f), {1, 0, 1});
        }
    }
    wheels.resize(look.wheel_count);
}

void View::add_entity(Index index, const DrawOptions& options) {
    Look& look = looks.of(index);
    const float size = look.can_be_debris ? debris.shown_size(index) : 1;
    if (size == 0 || look.props.empty()) {
        return;
    }
    const Affine chassis =
        to_affine(is_seated(look) ? motions.pose(parts.mounts[index]->carrier) * look.rest : motions.pose(index));
    const Vec3 middle = size < 1 && look.def->body ? center(look.def->hull) : Vec3{};
    const Affine to_world{chassis.x * size, chassis.y * size, chassis.z * size,
                          chassis * (middle * (1 - size)) + hinge_slip(index)};
    if (look.wheel_count > 0) {
        place_wheels(look);
    }
    for (Prop& prop : look.props) {
        switch (prop.anchor) {
        case Prop::Anchor::body:
            prop.deformed ? add_deformable(look, prop, to_world, options) : add(look, prop, to_world);
            break;
        case Prop::Anchor::strut: add_strut(look, prop, to_world); break;
        case Prop::Anchor::wheel:
            if (wheels[prop.number]) {
                add(look, prop, chassis * to_affine(*wheels[prop.number]));
            }
            break;
        case Prop::Anchor::track: add_tracks(look, prop, chassis); break;
        }
    }
}

void View::deform(const Pending& each) {
    const Look& look = looks.of(each.index);
    deform::DeformedModel& model = *each.prop->deformed;
    if (!is_dented(look)) {
        model.show_at_rest();
    } else if (const std::optional<deform::Lattice>& lattice = damage.bodies[each.source].lattice) {
        model.show(*lattice);
    } else {
        const DeformDesc& desc =
            look.overrides ? *look.overrides : entities.def(dents.body_of(each.index)).damage->deform;
        model.show(dents.shown_by(each.index, desc));
    }
}

// Those that have waited longest go first, and a body goes together with its parts.
void View::deform_pending(const DrawOptions& options) {
    for (Pending& each : pending) {
        each.last_deformed = looks.of(each.source).last_deformed;
    }
    std::ranges::sort(pending, {},
                      [](const Pending& each) { return std::tuple(each.last_deformed, each.source, each.drawable); });
    ++draws;
    std::uint64_t changed = 0;
    for (const Pending& each : pending) {
        const deform::DeformedModel& model = *each.prop->deformed;
        if (Look& source = looks.of(each.source); changed < options.max_vertices || source.last_deformed == draws) {
            source.last_deformed = draws;
            const std::uint64_t before = model.vertices_changed();
            deform(each);
            changed += model.vertices_changed() - before;
        }
        Drawable& drawable = drawables[each.drawable];
        drawable.deformed = model.meshes();
        drawable.deformed_id = drawable.deformed.empty() ? 0 : each.prop->deformed_id;
    }
    if (const std::uint64_t limit = std::min(options.max_vertices, quiet_draw);
        changed < limit && !options.gpu_lattices) {
        looks.reserve((limit - changed) / cost_of_a_copy);
    }
}

void View::begin(std::size_t looks_swept) {
    drawables.clear();
    pending.clear();
    looks.begin_draw(looks_swept);
}

std::span<const Drawable> View::draw(const DrawOptions& options) {
    begin(std::numeric_limits<std::size_t>::max());
    for (Index index = 0; index < entities.size(); ++index) {
        if (entities.entity(index)) {
            add_entity(index, options);
        }
    }
    deform_pending(options);
    if (vessels.has_water()) {
        drawables.push_back(water_drawable(vessels.water.surroundings().sea, scene));
    }
    return drawables;
}

std::span<const Drawable> View::draw(std::span<const Entity> chosen, const DrawOptions& options) {
    begin(chosen.size() + 1);
    for (const Entity entity : chosen) {
        add_entity(entity.index, options);
    }
    deform_pending(options);
    return drawables;
}

} // namespace crumple::world

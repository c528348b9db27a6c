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

bool View::is_marked(const Look& look) const {
    const DamageState* health = damage.bodies[dents.source_of(look.entity.index)].health.get();
    return is_dented(look) || (health != nullptr && !health->scrapes.empty());
}

// Reading its definition, as the general way does, would be most of what an undamaged car's part costs.
bool View::is_seated(const Look& look) const {
    const std::optional<Mount>& mount = parts.mounts[look.entity.index];
    return mount && mount->phase == PartPhase::attached && mount->load == 0 && !is_dented(look);
}

void View::add(const Look& look, const Prop& prop, const Affine& anchor) {
    drawables.push_back({look.entity, prop.model, anchor * prop.placement, prop.tint, prop.scenery});
}

void View::add_deformable(Look& look, Prop& prop, Affine to_world, const DrawOptions& options) {
    const Index index = look.entity.index;
    // A part has already moved with the dents, and its vertices must not take it there a second time.
    if (parts.mounts[index] && !is_seated(look)) {
        to_world.origin = to_world * -(inverse(look.baked_at.rotation) * dents.part_shift(index));
    }
    add(look, prop, to_world);
    if (!options.gpu_lattices) {
        if (is_marked(look) || !prop.deformed->meshes().empty()) {
            pending.push_back({drawables.size() - 1, index, dents.source_of(index), &prop});
        }
    } else if (const deform::FoldsPtr& folds = folds_of(look)) {
        const deform::Skin& skin = prop.deformed->skin();
        drawables.back().lattice = {skin.grid.regular.nodes, skin.grid.rest, folds->offsets, folds->wear,
                                    skin.deforming};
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

// A structure moves the wheels themselves. Any other wheel is drawn in the middle of its dented arch.
Vec3 View::drawn_wheel_shift(const Look& look, std::size_t wheel) const {
    const EntityDef& body = entities.def(dents.body_of(look.entity.index));
    if (const std::optional<deform::Lattice>& lattice = damage.bodies[dents.source_of(look.entity.index)].lattice;
        lattice && body.structure_params) {
        return scaled(wheel_shift(body, *lattice, wheel), {1, 0, 1});
    }
    const Bounds& box = body.simulated_def().wheel_boxes[wheel];
    const auto shift_at = [&](float ahead) {
        return dents.displacement(look.entity.index, center(box) + Vec3{0, 0, ahead}, Dents::When::now, look.overrides);
    };
    return scaled(mix(shift_at(half_extents(box).z), shift_at(-half_extents(box).z), 0.5f), {1, 0, 1});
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
            wheels[i]->position += drawn_wheel_shift(look, i);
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

deform::FoldsPtr View::fold(const Look& look, const deform::Dents* shown) const {
    const Index index = look.entity.index;
    const auto& [health, lattice, plastic_state, fractures] = damage.bodies[dents.source_of(index)];
    const EntityDef& body = entities.def(dents.body_of(index)).simulated_def();
    std::vector<deform::RigidWheel> rigid_wheels;
    for (std::size_t i = 0; i < body.wheel_boxes.size() && is_dented(look); ++i) {
        if (body.has_wheel(i) && (!health || i >= health->wheels.size() || health->wheels[i].attached)) {
            rigid_wheels.push_back({body.wheel_boxes[i], drawn_wheel_shift(look, i)});
        }
    }
    std::vector<Bounds> part_boxes;
    for (const Index part : parts.carried[index]) {
        part_boxes.push_back(to_affine(parts.mounts[part]->rest) * entities.def(part).hull);
    }
    const DeformDesc plain;
    const DeformDesc& desc = look.overrides ? *look.overrides : (body.damage ? body.damage->deform : plain);
    const Prop& own = *std::ranges::find_if(look.props, [](const Prop& prop) { return prop.deformed.has_value(); });
    return deform::fold(
        own.deformed->skin(),
        {.lattice = lattice ? &*lattice : nullptr,
         .dents = shown,
         .crinkle = desc.crinkle,
         .lattice_limit = body.components.deformation ? body.components.deformation->max_displacement : 3e38f,
         .is_metal = !body.structure_params || body.structure_params->yields(),
         .scrapes = health ? std::span(health->scrapes) : std::span<const Scrape>(),
         .wheels = rigid_wheels,
         .parts = part_boxes},
        looks.simd());
}

const deform::FoldsPtr& View::folds_of(Look& look) const {
    ShownDamage& shown = look.damage;
    if (!is_marked(look)) {
        shown = {};
        return shown.folds;
    }
    const Index index = look.entity.index;
    const auto& [health, lattice, plastic_state, fractures] = damage.bodies[dents.source_of(index)];
    std::optional<deform::Dents> record;
    if (!lattice && look.shows_impacts) {
        record.emplace(dents.shown_by(index, look.overrides ? *look.overrides
                                                            : entities.def(dents.body_of(index)).damage->deform));
    }
    const auto offsets_of = [](const std::optional<deform::Lattice>& of) {
        return of ? of->offsets().data() : nullptr;
    };
    const bool is_same_moment =
        !record ||
        (record->dt == shown.dt && (shown.has_settled ? record->frame >= shown.frame : record->frame == shown.frame));
    if (!shown.folds || shown.health != health || offsets_of(shown.lattice) != offsets_of(lattice) || !is_same_moment) {
        shown = {fold(look, record ? &*record : nullptr),
                 health,
                 lattice,
                 record ? record->frame : 0,
                 record ? record->dt : 0,
                 record && have_settled(*record)};
    }
    return shown.folds;
}

// All the props of one entity go to one thread, since they share its folds.
void View::deform_all() {
    jobs.for_each(pending.size(), [&](std::size_t first) {
        const Index index = pending[first].index;
        if (first == 0 || pending[first - 1].index != index) {
            for (std::size_t i = first; i < pending.size() && pending[i].index == index; ++i) {
                pending[i].prop->deformed->show(folds_of(looks.of(index)));
            }
        }
    });
}

// Those that have waited longest go first, and a body goes together with its parts.
void View::deform_pending(const DrawOptions& options) {
    for (Pending& each : pending) {
        each.last_deformed = looks.of(each.source).last_deformed;
        each.changed_before = each.prop->deformed->vertices_changed();
    }
    std::ranges::sort(pending, {}, [](const Pending& each) {
        return std::tuple(each.last_deformed, each.source, each.index, each.drawable);
    });
    ++draws;
    if (options.max_vertices == DrawOptions().max_vertices && jobs.concurrency() > 1) {
        deform_all();
    }
    std::uint64_t changed = 0;
    for (const Pending& each : pending) {
        deform::DeformedModel& model = *each.prop->deformed;
        if (Look& source = looks.of(each.source); changed < options.max_vertices || source.last_deformed == draws) {
            source.last_deformed = draws;
            model.show(folds_of(looks.of(each.index)));
            changed += model.vertices_changed() - each.changed_before;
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

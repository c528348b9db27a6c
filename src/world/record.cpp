#include "world/record.hpp"

#include "core/error.hpp"
#include "damage/fitting.hpp"
#include "vehicle/tire_files.hpp"
#include "world/arcade_record.hpp"
#include "world/drivers.hpp"
#include "world/fields.hpp"
#include "world/structures.hpp"
#include "world/vessels.hpp"

#include <fmt/format.h>

namespace crumple::world {
namespace {

Status check_bending(const Components& has) {
    if (!has.deformation && !has.soft_body) {
        return {};
    }
    const std::string_view name = has.soft_body ? "SoftBody" : "Deformation";
    if (has.deformation && has.soft_body) {
        return fail(ErrorCode::component, name, "cannot go with Deformation, as both would bend the collider");
    }
    if (has.body && has.body->sensor) {
        return fail(ErrorCode::component, name, "cannot go on a sensor, which nothing pushes on");
    }
    if (!has.vehicle && !has.vessel && !has.car_drive && (!has.body || has.body->kind != BodyKind::dynamic)) {
        return fail(ErrorCode::component, name, "needs a Vehicle or a Dynamic body");
    }
    return {};
}

Status check_combination(const Components& has) {
    CRUMPLE_TRY(check_arcade_combination(has));
    if (has.body && has.vehicle) {
        return fail(ErrorCode::component, "Body", "cannot go with Vehicle, which brings its own body");
    }
    if (has.part && (has.body || has.vehicle)) {
        return fail(ErrorCode::component, "DetachablePart",
                    "cannot go with Body or Vehicle: a part gets its body when it tears off");
    }
    if (has.part && has.damage) {
        return fail(ErrorCode::component, "VehicleDamage",
                    "cannot go with DetachablePart: it belongs on the part's carrier");
    }
    if (has.joint && !has.body && !has.vehicle && !has.vessel) {
        return fail(ErrorCode::component, "Joint", "needs a Body or a Vehicle on the same entity");
    }
    if (has.damage && has.body && has.body->kind != BodyKind::dynamic) {
        return fail(ErrorCode::damage_desc, "VehicleDamage", "needs a Dynamic body, and this one is {}",
                    name_of(has.body->kind));
    }
    CRUMPLE_TRY(check_bending(has));
    if (has.part && has.part->hinge && length(has.part->hinge->axis) < 1e-6f) {
        return fail(ErrorCode::damage_desc, "DetachablePart.hinge.axis", "has no direction");
    }
    return {};
}

/// A vehicle's chassis or a part, said as the Body that it amounts to.
struct Equivalent {
    Body body;
    std::string_view path, shape_field;
    std::optional<MassProperties> mass;
};

std::optional<Equivalent> equivalent_body(const Record& record) {
    const Components& has = record.components;
    if (has.vessel) {
        return has.body ? Equivalent{*has.body, "Body", "shape", record.design->dry}
                        : Equivalent{{.shape = record.design->hull->collider}, "Vessel", "hull", record.design->dry};
    }
    if (has.vehicle) {
        const VehicleDesc& desc = *has.vehicle->overrides;
        const Shape box = CompoundShape{{{BoxShape{desc.chassis_half_extents}, {0, -desc.com_drop, 0}}}};
        const Body body{.shape = desc.chassis_shape.value_or(box),
                        .friction = desc.chassis_friction,
                        .extra_colliders = desc.extra_colliders};
        return Equivalent{body, "Vehicle.overrides", "chassis_shape", vehicle::mass_properties(desc)};
    }
    if (has.car_drive) {
        return Equivalent{arcade_body(has), "CarDrive"};
    }
    if (has.part) {
        const Shape shape = has.part->shape.value_or(BoxShape{has.part->half_extents});
        return Equivalent{{.shape = shape, .mass = has.part->mass, .friction = 0.5f, .layer = debris_layer},
                          "DetachablePart",
                          "shape"};
    }
    return has.body ? std::optional(Equivalent{*has.body, "Body", "shape"}) : std::nullopt;
}

Result<MassProperties> mass_of(const Body& body, const physics::Collider& collider) {
    const MassProperties unit = placed(physics::unit_mass(*collider.solid), collider.pose);
    if (unit.mass <= 0) {
        return fail(ErrorCode::shape, "shape",
                    "has no volume; a Dynamic body takes no Mesh or HeightField, so use Convex or Model");
    }
    MassProperties mass = with_mass(unit, body.mass.value_or(unit.mass * body.density));
    mass.center = body.center_of_mass.value_or(mass.center);
    mass.inertia = body.inertia ? diagonal(*body.inertia) : mass.inertia;
    return mass;
}

/// A structure fills the extra colliders too, since nothing else of the body collides while it is awake.
Shape bending_shape(const Body& body, const Components& has) {
    if (!has.soft_body || body.extra_colliders.empty()) {
        return body.shape;
    }
    CompoundShape whole{{{body.shape}}};
    for (const ExtraCollider& extra : body.extra_colliders) {
        whole.children.push_back({extra.shape, extra.position, extra.rotation});
    }
    return whole;
}

Status build_body(const Equivalent& source, Library& library, Record& record, Hasher& hasher) {
    const Body& body = source.body;
    const ShapeUse use{record.scale(), body.kind == BodyKind::dynamic};
    physics::BodyDef def{
        .kind = body.kind, .sensor = body.sensor, .layer = body.layer, .collides_with = body.collides_with};

    // A lone shape in a compound only needs placing, and collides faster without the wrapper.
    const auto* compound = std::get_if<CompoundShape>(&body.shape);
    const PlacedShape main =
        compound != nullptr && compound->children.size() == 1 ? compound->children[0] : PlacedShape{body.shape};
    CRUMPLE_TRY_ASSIGN(const physics::SolidPtr solid,
                       within(source.shape_field, library.solid(main.shape, use, hasher)));
    def.colliders.push_back(
        {solid, {main.position, normalized(main.rotation)}, {body.friction, body.restitution, body.surface}});
    record.hull = to_affine(def.colliders[0].pose) * physics::bounds(*solid);

    for (std::size_t i = 0; i < body.extra_colliders.size(); ++i) {
        const ExtraCollider& extra = body.extra_colliders[i];
        const std::string path = fmt::format("extra_colliders[{}].shape", i);
        CRUMPLE_TRY_ASSIGN(const physics::SolidPtr extra_solid, within(path, library.solid(extra.shape, use, hasher)));
        if (use.dynamic && physics::unit_mass(*extra_solid).mass <= 0) {
            return fail(ErrorCode::shape, path, "has no volume; a Dynamic body takes no Mesh or HeightField");
        }
        def.colliders.push_back({extra_solid,
                                 {extra.position, normalized(extra.rotation)},
                                 {extra.friction.value_or(body.friction), extra.restitution.value_or(body.restitution),
                                  extra.surface.value_or(body.surface)}});
    }
    if (use.dynamic) {
        CRUMPLE_TRY_ASSIGN(const MassProperties mass, mass_of(body, def.colliders[0]));
        def.mass = source.mass.value_or(mass);
    }
    if (record.components.deformation || record.components.soft_body) {
        CRUMPLE_TRY_ASSIGN(record.pieces, within(source.shape_field,
                                                 library.pieces(bending_shape(body, record.components), use.scale)));
    }
    CRUMPLE_TRY(physics::check(def));
    record.body = std::move(def);
    return {};
}

std::uint64_t hash_record(const Record& record) {
    Hasher hasher;
    hasher.add(record.content);
    hasher.add_all(record.name);
    hasher.add(hash_of(felt(record.components)));
    return hasher.value();
}

} // namespace

Result<vehicle::TireFiles> read_tire_files(const VehicleDesc& desc, Library& library) {
    vehicle::TireFiles files(desc.axles.size());
    for (std::size_t i = 0; i < files.size(); ++i) {
        const std::optional<TireDesc>& own = desc.axles[i].tires;
        if (const std::string& path = own ? own->file : desc.tires.file; !path.empty()) {
            const std::string field = own ? fmt::format("axles[{}].tires.file", i) : "tires.file";
            CRUMPLE_TRY_ASSIGN(files[i], within(field, library.tire(path)));
            CRUMPLE_TRY(within(field, vehicle::check_drivable(*files[i], path)));
        }
    }
    return files;
}

Result<RecordPtr> make_record(std::string name, Components components, Library& library) {
    CRUMPLE_TRY(validate(components));
    CRUMPLE_TRY(check_combination(components));
    if (components.vehicle && !components.vehicle->overrides) {
        components.vehicle->overrides = vehicle_preset(components.vehicle->preset);
    }
    if (components.stand_in && !components.stand_in->vehicle.overrides) {
        components.stand_in->vehicle.overrides = vehicle_preset(components.stand_in->vehicle.preset);
    }

    auto record = std::make_shared<Record>(Record{std::move(name), std::move(components)});
    Hasher hasher;
    if (record->components.vessel) {
        CRUMPLE_TRY(design_vessel(*record, library, hasher));
    }
    if (const std::optional<Equivalent> source = equivalent_body(*record)) {
        CRUMPLE_TRY(within(source->path, build_body(*source, library, *record, hasher)));
        record->geometry = hasher.value();
    }
    if (const VehicleDesc* vehicle = record->vehicle()) {
        record->wheel_anchors = vehicle::wheel_anchors(*vehicle);
        CRUMPLE_TRY_ASSIGN(record->tire_files, within("Vehicle.overrides", read_tire_files(*vehicle, library)));
    }
    if (record->components.soft_body && !record->is_arcade()) {
        CRUMPLE_TRY(plan_structure(*record, library));
    }
    if (record->components.path_driver) {
        CRUMPLE_TRY(plan_route(*record));
    }
    if (record->components.damage && record->has_own_body()) {
        record->damage =
            damage::fitted(record->components.damage->overrides, record->hull, record->vehicle() != nullptr);
    }
    CRUMPLE_TRY_ASSIGN(record->looks, make_looks(record->components, library));
    CRUMPLE_TRY(fit_arcade(*record, library, hasher));
    for (const auto& file : record->tire_files) {
        hasher.add(file ? *file : MagicFormula{});
    }
    record->content = hasher.value();
    record->hash = hash_record(*record);
    return RecordPtr(std::move(record));
}

Components felt(Components components) {
    components.transform.reset();
    components.mesh_renderer.reset();
    components.deformable_mesh.reset();
    components.mesh_primitive.reset();
    if (components.stand_in) {
        components.stand_in->vehicle = {.overrides = components.stand_in->vehicle.overrides};
    }
    if (components.vehicle) {
        components.vehicle = Vehicle{.overrides = std::move(components.vehicle->overrides)};
    }
    for (std::string* name : file_names(components)) {
        name->clear();
    }
    return components;
}

RecordPtr without_joint(const Record& record) {
    auto copy = std::make_shared<Record>(record);
    copy->components.joint.reset();
    copy->hash = hash_record(*copy);
    return copy;
}

RecordPtr moved(const Record& record, const Transform3D& transform) {
    auto copy = std::make_shared<Record>(record);
    copy->components.transform = transform;
    copy->simulated = record.simulated ? moved(*record.simulated, transform) : nullptr;
    return copy;
}

} // namespace crumple::world

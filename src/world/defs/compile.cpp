#include "world/defs/compile.hpp"

#include "core/error.hpp"
#include "models/damage/fitting.hpp"
#include "models/glass/hints.hpp"
#include "models/vehicle/tire_files.hpp"
#include "world/defs/arcade_def.hpp"
#include "world/defs/joint_def.hpp"
#include "world/defs/route_def.hpp"
#include "world/fields.hpp"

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
    CRUMPLE_TRY(check_joints(has));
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

/// A vehicle's chassis or a part, expressed as a Body.
struct BodySource {
    Body body;
    std::string_view path, shape_field;
    std::optional<MassProperties> mass;
};

std::optional<BodySource> equivalent_body(const EntityDef& def) {
    const Components& has = def.components;
    if (has.vessel) {
        return has.body ? BodySource{*has.body, "Body", "shape", def.design->dry}
                        : BodySource{{.shape = def.design->hull->collider,
                                      .surface = Surface::metal,
                                      .collides_with = has.vessel->body ? 0xffffffff : 0},
                                     "Vessel",
                                     "hull",
                                     def.design->dry};
    }
    if (has.vehicle) {
        const VehicleDesc& desc = *has.vehicle->overrides;
        const Shape box = CompoundShape{{{BoxShape{desc.chassis_half_extents}, {0, -desc.com_drop, 0}}}};
        const Body body{.shape = desc.chassis_shape.value_or(box),
                        .friction = desc.chassis_friction,
                        .surface = Surface::metal,
                        .extra_colliders = desc.extra_colliders,
                        .layer = desc.layer,
                        .collides_with = desc.collides_with};
        return BodySource{body, "Vehicle.overrides", "chassis_shape", vehicle::mass_properties(desc)};
    }
    if (has.car_drive) {
        return BodySource{arcade_body(has), "CarDrive"};
    }
    if (has.part) {
        const Shape shape = has.part->shape.value_or(BoxShape{has.part->half_extents});
        return BodySource{{.shape = shape,
                           .mass = has.part->mass,
                           .friction = 0.5f,
                           .surface = Surface::metal,
                           .layer = debris_layer},
                          "DetachablePart",
                          "shape"};
    }
    return has.body ? std::optional(BodySource{*has.body, "Body", "shape"}) : std::nullopt;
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

Status compile_body(const BodySource& source, AssetCache& assets, EntityDef& def, Hasher& hasher) {
    const Body& body = source.body;
    const ShapeUse use{def.scale(), body.kind == BodyKind::dynamic, body.surface};
    physics::BodyDef built{
        .kind = body.kind, .sensor = body.sensor, .layer = body.layer, .collides_with = body.collides_with};

    // A lone shape in a compound only needs placing, and collides faster without the wrapper.
    const auto* compound = std::get_if<CompoundShape>(&body.shape);
    const PlacedShape main =
        compound != nullptr && compound->children.size() == 1 ? compound->children[0] : PlacedShape{body.shape};
    CRUMPLE_TRY_ASSIGN(const physics::SolidPtr solid,
                       within(source.shape_field, assets.solid(main.shape, use, hasher)));
    built.colliders.push_back(
        {solid, {main.position, normalized(main.rotation)}, {body.friction, body.restitution, body.surface}});
    def.hull = to_affine(built.colliders[0].pose) * physics::bounds(*solid);

    for (std::size_t i = 0; i < body.extra_colliders.size(); ++i) {
        const ExtraCollider& extra = body.extra_colliders[i];
        const std::string path = fmt::format("extra_colliders[{}].shape", i);
        CRUMPLE_TRY_ASSIGN(
            const physics::SolidPtr extra_solid,
            within(path,
                   assets.solid(extra.shape, {use.scale, use.dynamic, extra.surface.value_or(body.surface)}, hasher)));
        if (use.dynamic && physics::unit_mass(*extra_solid).mass <= 0) {
            return fail(ErrorCode::shape, path, "has no volume; a Dynamic body takes no Mesh or HeightField");
        }
        built.colliders.push_back(
            {extra_solid,
             {extra.position, normalized(extra.rotation)},
             {extra.friction.value_or(body.friction), extra.restitution.value_or(body.restitution),
              extra.surface.value_or(body.surface)}});
    }
    if (use.dynamic) {
        CRUMPLE_TRY_ASSIGN(const MassProperties mass, mass_of(body, built.colliders[0]));
        built.mass = source.mass.value_or(mass);
    }
    if (def.components.deformation || def.components.soft_body) {
        CRUMPLE_TRY_ASSIGN(def.pieces,
                           within(source.shape_field, assets.pieces(bending_shape(body, def.components), use.scale)));
    }
    def.body = std::move(built);
    return {};
}

/// Each collider's tag is the number of its wheel. A track has one collider, which goes with its first wheel.
Status compile_wheels(const VehicleDesc& desc, AssetCache& assets, EntityDef& def) {
    physics::Material material = def.body->colliders[0].material;
    material.surface = desc.tracks ? Surface::metal : Surface::rubber;
    Hasher unused; // They follow from the description alone.
    for (std::size_t i = 0; i < desc.axles.size(); ++i) {
        const vehicle::Axle axle = vehicle::axle_of(desc, i);
        physics::SolidPtr solid;
        if (!desc.tracks || i == 0) {
            const ConvexShape shape{desc.tracks ? vehicle::track_hull(desc) : vehicle::wheel_hull(axle)};
            CRUMPLE_TRY_ASSIGN(solid,
                               within(fmt::format("axles[{}]", i), assets.solid(shape, {splat(1), true}, unused)));
        }
        Vec3 hub = vehicle::hub_at_rest(desc, i);
        for (int side = 0; side < static_cast<int>(axle.wheels); ++side, hub.x = -hub.x) {
            if (solid) {
                def.body->wheels.push_back(
                    {solid, {hub}, material, static_cast<std::uint32_t>(def.wheel_boxes.size())});
            }
            def.wheel_boxes.push_back(box_around(hub, {axle.width / 2, axle.radius, axle.radius}));
        }
    }
    return {};
}

Status compile_vessel(EntityDef& def, AssetCache& assets, Hasher& hasher) {
    const Components& has = def.components;
    if (has.vehicle || has.part) {
        return fail(ErrorCode::component, "Vessel", "cannot go with {}", has.vehicle ? "Vehicle" : "DetachablePart");
    }
    if (has.soft_body) {
        return fail(ErrorCode::component, "Vessel",
                    "cannot go with SoftBody; dent it with VehicleDamage or Deformation");
    }
    if (has.body && (has.body->kind != BodyKind::dynamic || has.body->sensor)) {
        return fail(ErrorCode::component, "Body", "must be Dynamic, and no sensor, to go with Vessel");
    }
    if (has.body && !has.vessel->body) {
        return fail(ErrorCode::component, "Vessel.body", "cannot be false on an entity that has a Body");
    }
    CRUMPLE_TRY_ASSIGN(vessel::HullPtr hull, within("Vessel.hull", assets.hull(has.vessel->hull, def.scale())));
    hasher.add(hull->hash);
    def.design = make_design(*has.vessel, std::move(hull));
    return {};
}

Status compile_structure(EntityDef& def, AssetCache& assets) {
    const SoftBody& desc = *def.components.soft_body;
    const bool is_vehicle = def.vehicle() != nullptr;
    const structure::LayoutPtr layout =
        assets.layout(def.pieces, structure::resolution_of(desc, def.pieces->bounds, is_vehicle));
    CRUMPLE_TRY_ASSIGN(
        def.structure_params,
        within("SoftBody", structure::make_params(desc, layout, def.body->mass.mass, is_vehicle, def.wheel_boxes)));
    if (const structure::StructureParams& params = *def.structure_params;
        params.yields() && params.mode == SoftMode::on_impact) {
        def.strength_map = assets.strength_map(params);
    }
    return {};
}

/// The vehicle is compiled now, so that the change cannot fail or read a file in the middle of a step.
Status compile_stand_in(EntityDef& def, AssetCache& assets) {
    constexpr std::string_view vehicle_path = "Vehicle.";
    Components components = def.components;
    components.car_drive.reset();
    components.vehicle = components.stand_in->vehicle;
    Result<DefPtr> made = compile(def.name, std::move(components), assets);
    if (!made) {
        Error error = made.error();
        if (error.path.starts_with(vehicle_path)) {
            error.path.replace(0, vehicle_path.size(), "StandIn.vehicle.");
        }
        return error;
    }
    def.as_vehicle = *std::move(made);
    const EntityDef& vehicle = *def.as_vehicle;
    def.body = vehicle.body;
    def.geometry = vehicle.geometry;
    def.hull = vehicle.hull;
    def.pieces = vehicle.pieces;
    def.wheel_anchors = vehicle.wheel_anchors;
    def.appearance = vehicle.appearance;
    return {};
}

/// The tyre file of an axle, and the field that names it.
std::pair<const std::string&, std::string> tire_file_of(const VehicleDesc& desc, std::size_t axle) {
    const std::optional<TireDesc>& own = desc.axles[axle].tires;
    return {own ? own->file : desc.tires.file, own ? fmt::format("axles[{}].tires.file", axle) : "tires.file"};
}

Status check_pane_rules(const EntityDef& def) {
    const std::optional<Visual>& shown = def.appearance.body ? def.appearance.body : def.appearance.proxy;
    if (!shown || !def.components.damage) {
        return {};
    }
    return within("VehicleDamage.overrides", glass::check_rules(*shown->model, def.components.damage->overrides.panes));
}

} // namespace

Result<vehicle::TireFiles> read_tire_files(const VehicleDesc& desc, AssetCache& assets) {
    vehicle::TireFiles files(desc.axles.size());
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (const auto [path, field] = tire_file_of(desc, i); !path.empty()) {
            CRUMPLE_TRY_ASSIGN(files[i], within(field, assets.tire(path)));
        }
    }
    return files;
}

Status check_tire_files(const VehicleDesc& desc, const vehicle::TireFiles& files) {
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (files[i]) {
            const auto [path, field] = tire_file_of(desc, i);
            CRUMPLE_TRY(within(field, vehicle::check_drivable(*files[i], path)));
        }
    }
    return {};
}

Result<DefPtr> compile(std::string name, Components components, AssetCache& assets) {
    CRUMPLE_TRY(validate(components));
    CRUMPLE_TRY(check_combination(components));
    if (components.vehicle && !components.vehicle->overrides) {
        components.vehicle->overrides = vehicle_preset(components.vehicle->preset);
    }
    if (components.stand_in && !components.stand_in->vehicle.overrides) {
        components.stand_in->vehicle.overrides = vehicle_preset(components.stand_in->vehicle.preset);
    }

    auto def = std::make_shared<EntityDef>(EntityDef{std::move(name), std::move(components)});
    Hasher hasher;
    if (def->components.vessel) {
        CRUMPLE_TRY(compile_vessel(*def, assets, hasher));
    }
    if (const std::optional<BodySource> source = equivalent_body(*def)) {
        CRUMPLE_TRY(within(source->path, compile_body(*source, assets, *def, hasher)));
        def->geometry = hasher.value();
    }
    if (const VehicleDesc* vehicle = def->vehicle()) {
        def->wheel_anchors = vehicle::wheel_anchors(*vehicle);
        CRUMPLE_TRY(within("Vehicle.overrides", compile_wheels(*vehicle, assets, *def)));
        CRUMPLE_TRY_ASSIGN(def->tire_files, within("Vehicle.overrides", read_tire_files(*vehicle, assets)));
    }
    if (def->components.soft_body && !def->is_arcade()) {
        CRUMPLE_TRY(compile_structure(*def, assets));
    }
    if (def->components.damage && def->has_own_body()) {
        def->damage = damage::fitted(def->components.damage->overrides, def->hull, def->vehicle() != nullptr);
    }
    CRUMPLE_TRY_ASSIGN(def->appearance, make_appearance(def->components, def->body, assets));
    CRUMPLE_TRY(check_pane_rules(*def));
    if (def->is_arcade() && def->components.stand_in) {
        CRUMPLE_TRY(compile_stand_in(*def, assets));
    }
    if (def->components.path_driver) {
        CRUMPLE_TRY(compile_route(*def));
    }
    compile_arcade(*def, hasher);
    for (const auto& file : def->tire_files) {
        hasher.add(file ? *file : MagicFormula{});
    }
    def->content = hasher.value();
    def->hash = hash_def(*def);
    return DefPtr(std::move(def));
}

} // namespace crumple::world

#include "world/defs/arcade_def.hpp"

#include "core/error.hpp"
#include "models/damage/fitting.hpp"
#include "physics/compiled_body.hpp"
#include "world/fields.hpp"

namespace crumple::world {
namespace {

/// Of the way from a car's middle to its ends.
constexpr float axle_place = 0.62f;

static_assert(sizeof(arcade::Handling) == 44 && sizeof(arcade::ContactShape) == 52,
              "these are hashed as bytes, so they must have no padding");

Vec3 half_size(const Components& has) {
    const MeshPrimitive& primitive = *has.mesh_primitive;
    return scaled({primitive.width, primitive.height, primitive.depth}, has.transform.value_or(Transform3D{}).scale) /
           2;
}

/// The damage model finds the engine and the suspension only on something with wheels.
std::vector<Vec3> nominal_wheels(const Bounds& hull) {
    const Vec3 half = half_extents(hull);
    std::vector<Vec3> anchors;
    for (const float end : {axle_place, -axle_place}) {
        for (const float side : {1.0f, -1.0f}) {
            anchors.push_back(center(hull) + Vec3{side * half.x, 0, end * half.z});
        }
    }
    return anchors;
}

void compile_car(EntityDef& def, Hasher& hasher) {
    const Components& has = def.components;
    float ride_height = has.mesh_primitive ? half_size(has).y : resting_height({});
    if (has.stand_in) {
        hasher.add(def.as_vehicle->hash);
        ride_height = resting_height(*def.as_vehicle->vehicle());
    } else {
        def.wheel_anchors = nominal_wheels(def.hull);
    }
    if (has.damage) {
        def.damage = damage::fitted(has.damage->overrides, def.hull, true);
    }
    def.arcade_build = {.handling = arcade::fitted(*has.car_drive, def.hull, ride_height),
                        .collider = std::make_shared<const physics::CompiledBody>(*def.body),
                        .keyboard_controlled = has.car_drive->keyboard_controlled && !has.path_driver,
                        .stands_in = has.stand_in && has.stand_in->on_impact};
    hasher.add(def.arcade_build.handling);
}

arcade::Role role_of(const EntityDef& def) {
    if (def.is_arcade()) {
        return def.arcade_build.stands_in ? arcade::Role::stand_in : arcade::Role::car;
    }
    return def.is_dynamic() ? arcade::Role::body : arcade::Role::scenery;
}

} // namespace

Status check_arcade_combination(const Components& has) {
    if (has.car_drive && has.vehicle) {
        return fail(ErrorCode::component, "CarDrive",
                    "cannot go with Vehicle; to change from one to the other, remove the one in the same call");
    }
    if (has.car_drive && (has.body || has.vessel)) {
        return fail(ErrorCode::component, "CarDrive", "cannot go with Body or Vessel: an arcade car moves itself");
    }
    if (has.part && (has.car_drive || has.contact_impulse)) {
        return fail(ErrorCode::component, has.car_drive ? "CarDrive" : "ContactImpulse",
                    "cannot go with DetachablePart: it belongs on the part's carrier");
    }
    if (has.stand_in && !has.car_drive && !has.vehicle) {
        return fail(ErrorCode::component, "StandIn", "needs a CarDrive on the same entity");
    }
    const bool has_size = has.mesh_primitive || has.car_drive || has.body || has.vehicle || has.vessel;
    if (has.contact_impulse && !has.contact_impulse->radius && !has_size) {
        return fail(ErrorCode::component, "ContactImpulse.radius",
                    "has to be given, since there is no MeshPrimitive, CarDrive or body to take it from");
    }
    return {};
}

Body arcade_body(const Components& has) {
    const VehicleDesc sedan;
    if (has.mesh_primitive) {
        return {.shape = BoxShape{clamp(half_size(has), splat(1e-3f), splat(1e5f))},
                .mass = sedan.mass,
                .surface = Surface::metal};
    }
    return {.shape = CompoundShape{{{BoxShape{sedan.chassis_half_extents}, {0, -sedan.com_drop, 0}}}},
            .mass = sedan.mass,
            .surface = Surface::metal};
}

void compile_arcade(EntityDef& def, Hasher& hasher) {
    const Components& has = def.components;
    if (has.car_drive) {
        compile_car(def, hasher);
    }
    if (has.contact_impulse) {
        const Bounds of_body = def.body ? def.hull : box_around({}, {});
        const Bounds box = has.mesh_primitive ? box_around({}, half_size(has)) : of_body;
        def.arcade_build.contact_shape = arcade::fitted(*has.contact_impulse, box, role_of(def));
        hasher.add(def.arcade_build.contact_shape);
    }
}

bool changes_arcade_model(const EntityDef& before, const EntityDef& after) {
    if (before.is_arcade() && after.is_arcade()) {
        return before.geometry != after.geometry || before.wheel_anchors != after.wheel_anchors;
    }
    return before.is_arcade() || after.is_arcade();
}

std::optional<Vec3> primitive_position(const Components& has) {
    return has.mesh_primitive && !has.transform ? has.mesh_primitive->position : std::nullopt;
}

bool is_moved_by_primitive(const EntityDef& before, const EntityDef& after) {
    const std::optional<Vec3> position = primitive_position(after.components);
    return position && position != primitive_position(before.components);
}

float resting_height(const VehicleDesc& desc) {
    // The springs share the weight, so the body rests where their forces add up to it.
    float stiffness = 0;
    float unloaded = 0;
    for (std::size_t i = 0; i < desc.axles.size(); ++i) {
        const vehicle::Axle axle = vehicle::axle_of(desc, i);
        stiffness += axle.spring * axle.wheels;
        unloaded += axle.spring * axle.wheels * (axle.rest + axle.radius - desc.axles[i].height);
    }
    const float sag = std::min(desc.mass * standard_gravity / stiffness, desc.suspension_travel);
    return unloaded / stiffness - sag;
}

} // namespace crumple::world

#include "world/arcade_record.hpp"

#include "core/error.hpp"
#include "damage/fitting.hpp"
#include "world/fields.hpp"

#include <fmt/format.h>

namespace crumple::world {
namespace {

/// Of the way from a car's middle to its ends.
constexpr float axle_place = 0.62f;

static_assert(sizeof(arcade::Handling) == 44 && sizeof(arcade::Bumper) == 52,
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

/// The vehicle's record is made now, so that the change cannot fail or read a file in the middle of a step.
Status stand_in(Record& record, Library& library) {
    constexpr std::string_view vehicle_path = "Vehicle.";
    Components components = record.components;
    components.car_drive.reset();
    components.vehicle = components.stand_in->vehicle;
    Result<RecordPtr> made = make_record(record.name, std::move(components), library);
    if (!made) {
        Error error = made.error();
        if (error.path.starts_with(vehicle_path)) {
            error.path.replace(0, vehicle_path.size(), "StandIn.vehicle.");
        }
        return error;
    }
    record.simulated = *std::move(made);
    const Record& vehicle = *record.simulated;
    record.body = vehicle.body;
    record.geometry = vehicle.geometry;
    record.hull = vehicle.hull;
    record.pieces = vehicle.pieces;
    record.wheel_anchors = vehicle.wheel_anchors;
    record.looks = vehicle.looks;
    return {};
}

Status fit_car(Record& record, Library& library, Hasher& hasher) {
    const Components& has = record.components;
    float ride_height = has.mesh_primitive ? half_size(has).y : resting_height({});
    if (has.stand_in) {
        CRUMPLE_TRY(stand_in(record, library));
        hasher.add(record.simulated->hash);
        ride_height = resting_height(*record.simulated->vehicle());
    } else {
        record.wheel_anchors = nominal_wheels(record.hull);
    }
    if (has.damage) {
        record.damage = damage::fitted(has.damage->overrides, record.hull, true);
    }
    record.arcade_build = {.handling = arcade::fitted(*has.car_drive, record.hull, ride_height),
                           .keyboard_controlled = has.car_drive->keyboard_controlled && !has.path_driver,
                           .stands_in = has.stand_in && has.stand_in->on_impact};
    hasher.add(record.arcade_build.handling);
    return {};
}

arcade::Role role_of(const Record& record) {
    if (record.is_arcade()) {
        return record.arcade_build.stands_in ? arcade::Role::stand_in : arcade::Role::car;
    }
    return record.is_dynamic() ? arcade::Role::body : arcade::Role::scenery;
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
        return {.shape = BoxShape{clamp(half_size(has), splat(1e-3f), splat(1e5f))}, .mass = sedan.mass};
    }
    return {.shape = CompoundShape{{{BoxShape{sedan.chassis_half_extents}, {0, -sedan.com_drop, 0}}}},
            .mass = sedan.mass};
}

Status fit_arcade(Record& record, Library& library, Hasher& hasher) {
    const Components& has = record.components;
    if (has.car_drive) {
        CRUMPLE_TRY(fit_car(record, library, hasher));
    }
    if (has.contact_impulse) {
        const Bounds of_body = record.body ? record.hull : box_around({}, {});
        const Bounds box = has.mesh_primitive ? box_around({}, half_size(has)) : of_body;
        record.arcade_build.bumper = arcade::fitted(*has.contact_impulse, box, role_of(record));
        hasher.add(record.arcade_build.bumper);
    }
    return {};
}

MeshRenderer primitive_renderer(const MeshPrimitive& primitive) {
    const std::string_view name = primitive.primitive == Primitive::box ? "cube" : name_of(primitive.primitive);
    return {.model = fmt::format("builtin:{}", name),
            .base_color = primitive.color,
            .placement{.scale{primitive.width, primitive.height, primitive.depth}}};
}

std::optional<Vec3> primitive_position(const Components& has) {
    return has.mesh_primitive && !has.transform ? has.mesh_primitive->position : std::nullopt;
}

bool is_moved_by_primitive(const Record& before, const Record& after) {
    const std::optional<Vec3> position = primitive_position(after.components);
    return position && position != primitive_position(before.components);
}

float resting_height(const VehicleDesc& desc) {
    // The springs share the weight, so the body rests where their forces add up to it.
    float stiffness = 0;
    float unloaded = 0;
    for (const AxleDesc& axle : desc.axles) {
        const float springs = axle.spring_stiffness.value_or(desc.spring_stiffness) * (axle.track > 0 ? 2.0f : 1.0f);
        stiffness += springs;
        unloaded += springs * (axle.suspension_rest.value_or(desc.suspension_rest) +
                               axle.wheel_radius.value_or(desc.wheel_radius) - axle.height);
    }
    const float sag = std::min(desc.mass * standard_gravity / stiffness, desc.suspension_travel);
    return unloaded / stiffness - sag;
}

} // namespace crumple::world

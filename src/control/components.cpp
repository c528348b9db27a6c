#include "control/components.hpp"

#include "control/scalars.hpp"
#include "models/vehicle/tire_files.hpp"

#include <algorithm>

namespace crumple::control {
namespace {

const std::vector<Field>& rows() { return type_of<Components>().fields; }

Components components_or_none(const World& world, Entity entity) {
    Result<Components> components = world.components(entity);
    return components ? *std::move(components) : Components{};
}

// That of the entity's own damage, or else of its carrier's.
DeformDesc deform_under(const Components& changed, const World& world, Entity entity) {
    const Components present = components_or_none(world, entity);
    std::optional<VehicleDamage> damage = changed.damage ? changed.damage : present.damage;
    if (const std::optional<DetachablePart>& part = changed.part ? changed.part : present.part; part && !damage) {
        damage = components_or_none(world, part->vehicle).damage;
    }
    return damage ? damage->overrides.deform : DeformDesc{};
}

bool gives(const Json* object, std::string_view key) {
    const Json* const member = object != nullptr ? object->find(key) : nullptr;
    return member != nullptr && !member->is_null();
}

// `json` is what `vehicle` was read from.
void default_tire_friction(Vehicle& vehicle, const Json* json) {
    if (vehicle.overrides && json != nullptr && !gives(json->find("overrides"), "tire_friction")) {
        vehicle::keep_default_tire_friction(vehicle_preset(vehicle.preset), *vehicle.overrides, vehicle.preset);
    }
}

} // namespace

Result<const Field*> find_component(std::string_view name) {
    std::vector<std::string_view> names(rows().size());
    std::ranges::transform(rows(), names.begin(), &Field::name);
    CRUMPLE_TRY_ASSIGN(const std::size_t row, to_index(name, names, ErrorCode::unknown_component, "component"));
    return &rows()[row];
}

Result<ComponentChanges> decode_components(const Context& context, const Json& json, const World& world,
                                           Entity entity) {
    if (!json.is_object()) {
        return wrong_type(R"(an object such as {"Transform3D": {…}})", json);
    }
    ComponentChanges changes;
    for (const Json& member : json.items) {
        CRUMPLE_TRY_ASSIGN(const Field* const row, within(member.key, find_component(member.key)));
        if (member.is_null()) {
            changes.removed.push_back(static_cast<Component>(row - rows().data()));
        }
    }
    CRUMPLE_TRY_ASSIGN(changes.changed, patched(context, json, Components{}));

    // What the overrides patch is known only now, whatever the order of the keys, so they are read once more.
    Components bases;
    if (const auto& vehicle = changes.changed.vehicle; vehicle && vehicle->overrides) {
        bases.vehicle = {.preset = vehicle->preset, .overrides = vehicle_preset(vehicle->preset)};
    }
    if (const auto& stand_in = changes.changed.stand_in; stand_in && stand_in->vehicle.overrides) {
        bases.stand_in = {{.preset = stand_in->vehicle.preset, .overrides = vehicle_preset(stand_in->vehicle.preset)}};
    }
    if (const auto& mesh = changes.changed.deformable_mesh; mesh && mesh->overrides) {
        bases.deformable_mesh = {.overrides = deform_under(changes.changed, world, entity)};
    }
    if (const auto& vessel = changes.changed.vessel; vessel && vessel->preset) {
        bases.vessel = vessel_preset(*vessel->preset);
    }
    if (bases.vehicle || bases.stand_in || bases.deformable_mesh || bases.vessel) {
        CRUMPLE_TRY_ASSIGN(changes.changed, patched(context, json, bases, bases));
    }
    if (bases.vehicle) {
        default_tire_friction(*changes.changed.vehicle, json.find("Vehicle"));
    }
    if (bases.stand_in) {
        default_tire_friction(changes.changed.stand_in->vehicle, json.find("StandIn")->find("vehicle"));
    }
    return changes;
}

Result<VehicleDesc> patched_vehicle(const Context& context, const Json& patch, const VehicleDesc& before,
                                    VehicleDesc defaults, VehiclePreset preset) {
    defaults.tire_friction = vehicle::default_tire_friction(before, preset);
    CRUMPLE_TRY_ASSIGN(VehicleDesc after, patched(context, patch, before, defaults));
    if (!gives(&patch, "tire_friction")) {
        vehicle::keep_default_tire_friction(before, after, preset);
    }
    return after;
}

Json encode_components(const Context& context, const Components& components) {
    Json json = encoded(context, components, Unset::null);
    std::erase_if(json.items, [](const Json& component) { return component.is_null(); });
    return json;
}

} // namespace crumple::control

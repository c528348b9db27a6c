// Components as JSON: the codec, with the two rules that the tables cannot state.
#pragma once

#include "control/codec.hpp"
#include "world/fields.hpp"

namespace crumple::control {

struct ComponentChanges {
    Components changed;
    std::vector<Component> removed; ///< Those given as `null`.
};

Result<const Field*> find_component(std::string_view name);

/// Each component starts from its defaults, but `Vehicle.overrides` patches the preset, and `DeformableMesh.overrides`
/// patches the `deform` that applies to the entity. `entity` is the one that they are for, if it exists yet.
Result<ComponentChanges> decode_components(const Context& context, const Json& json, const World& world,
                                           Entity entity = {});

/// `patched`, for the description of a vehicle that was made from `preset`.
Result<VehicleDesc> patched_vehicle(const Context& context, const Json& patch, const VehicleDesc& before,
                                    VehicleDesc defaults, VehiclePreset preset);

/// Those that are there, with every field.
Json encode_components(const Context& context, const Components& components);

} // namespace crumple::control

#pragma once

#include "core/fields.hpp"

#include <crumple/driving.hpp>
#include <crumple/vehicle.hpp>

namespace crumple {

const Type& describe(Tag<VehiclePreset>);
const Type& describe(Tag<VehicleDesc>);
const Type& describe(Tag<TireDesc>);
const Type& describe(Tag<Differential>);
const Type& describe(Tag<EngineDesc>);
const Type& describe(Tag<GearboxDesc>);
const Type& describe(Tag<AidsDesc>);
const Type& describe(Tag<VehicleInput>);
const Type& describe(Tag<Telemetry>);

} // namespace crumple

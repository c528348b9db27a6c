#pragma once

#include "core/fields.hpp"

#include <crumple/vessel.hpp>
#include <crumple/vessel_orders.hpp>

namespace crumple {

struct Environment;

namespace vessel {

inline constexpr Range local_coordinate{-1e4, 1e4}; // m
inline constexpr Range opening_area{1e-6, 1e4};     // m²
inline constexpr Range water_densities{1, 2e4};     // kg/m³
inline constexpr Range wind_speeds{-200, 200};      // m/s
inline constexpr Range current_speeds{-50, 50};     // m/s
inline constexpr Range foil_angles{-3.15, 3.15};    // rad

} // namespace vessel

const Type& describe(Tag<Wave>);
const Type& describe(Tag<Environment>);
const Type& describe(Tag<HullDesc>);
const Type& describe(Tag<TankDesc>);
const Type& describe(Tag<CompartmentDesc>);
const Type& describe(Tag<DoorDesc>);
const Type& describe(Tag<EnvelopeKind>);
const Type& describe(Tag<EnvelopeDesc>);
const Type& describe(Tag<Medium>);
const Type& describe(Tag<ScrewDesc>);
const Type& describe(Tag<ThrusterDesc>);
const Type& describe(Tag<SurfaceDesc>);
const Type& describe(Tag<VesselPreset>);
const Type& describe(Tag<Vessel>);

const Type& describe(Tag<FillTank>);
const Type& describe(Tag<BlowTank>);
const Type& describe(Tag<SetThrust>);
const Type& describe(Tag<SetSurface>);
const Type& describe(Tag<SetBurner>);
const Type& describe(Tag<SetVent>);
const Type& describe(Tag<SetDoor>);
const Type& describe(Tag<Breach>);
const Type& describe(Tag<Salvage>);
const Type& describe(Tag<ApplyForce>);

const Type& describe(Tag<Stability>);
const Type& describe(Tag<TankInfo>);
const Type& describe(Tag<CompartmentInfo>);
const Type& describe(Tag<EnvelopeInfo>);
const Type& describe(Tag<ThrusterInfo>);
const Type& describe(Tag<SurfaceInfo>);
const Type& describe(Tag<VesselInfo>);
const Type& describe(Tag<PolarPoint>);

} // namespace crumple

#pragma once

#include "models/arcade/fields.hpp"
#include "models/damage/fields.hpp"
#include "models/deform/fields.hpp"
#include "models/driver/fields.hpp"
#include "models/structure/fields.hpp"
#include "models/vehicle/fields.hpp"
#include "models/vessel/fields.hpp"
#include "physics/fields.hpp"
#include "world/origin.hpp"

#include <crumple/world.hpp>

namespace crumple {

/// One row for each component, named as in JSON, in the order of `Component`.
const Type& describe(Tag<Components>);
const Type& describe(Tag<Transform3D>);
const Type& describe(Tag<MeshRenderer>);
const Type& describe(Tag<VehicleVisual>);
const Type& describe(Tag<Vehicle>);
const Type& describe(Tag<StandIn>);
const Type& describe(Tag<VehicleDamage>);
const Type& describe(Tag<ExtraMesh>);
const Type& describe(Tag<DeformableMesh>);
const Type& describe(Tag<PartHinge>);
const Type& describe(Tag<DetachablePart>);

const Type& describe(Tag<WorldConfig>);
const Type& describe(Tag<EntityState>);
const Type& describe(Tag<RayHit>);
const Type& describe(Tag<SpawnedTrack>);
const Type& describe(Tag<Stage>);
const Type& describe(Tag<DebugOptions>);
const Type& describe(Tag<DebugLine>);
const Type& describe(Tag<VehicleReset>);
const Type& describe(Tag<EventKind>);
const Type& describe(Tag<Contact>);
const Type& describe(Tag<Camera>);
const Type& describe(Tag<CaptureOptions>);

} // namespace crumple

// The field tables of crumple/body.hpp.
#pragma once

#include "core/fields.hpp"

#include <crumple/body.hpp>

namespace crumple {

const Type& describe(Tag<BoxShape>);
const Type& describe(Tag<SphereShape>);
const Type& describe(Tag<CylinderShape>);
const Type& describe(Tag<CapsuleShape>);
const Type& describe(Tag<ConvexShape>);
const Type& describe(Tag<CompoundShape>);
const Type& describe(Tag<HeightFieldShape>);
const Type& describe(Tag<MeshShape>);
const Type& describe(Tag<ModelShape>);
const Type& describe(Tag<Shape>);
const Type& describe(Tag<PlacedShape>);
const Type& describe(Tag<Surface>);
const Type& describe(Tag<SurfaceKind>);
const Type& describe(Tag<MaterialSurface>);
const Type& describe(Tag<ShapeCast>);
const Type& describe(Tag<QueryFilter>);
const Type& describe(Tag<ExtraCollider>);
const Type& describe(Tag<BodyKind>);
const Type& describe(Tag<Body>);
const Type& describe(Tag<JointKind>);
const Type& describe(Tag<JointMotor>);
const Type& describe(Tag<Joint>);
const Type& describe(Tag<JointState>);
const Type& describe(Tag<Ray>);

Status check_height_count(std::size_t count);

} // namespace crumple

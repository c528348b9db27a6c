#pragma once

#include "core/fields.hpp"

#include <crumple/arcade.hpp>

namespace crumple {

const Type& describe(Tag<Primitive>);
const Type& describe(Tag<MeshPrimitive>);
const Type& describe(Tag<CarDrive>);
const Type& describe(Tag<FootprintShape>);
const Type& describe(Tag<ContactImpulse>);

} // namespace crumple

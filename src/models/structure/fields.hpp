#pragma once

#include "core/fields.hpp"

#include <crumple/structure.hpp>

namespace crumple {

const Type& describe(Tag<SoftMaterial>);
const Type& describe(Tag<SoftMode>);
const Type& describe(Tag<StructureZone>);
const Type& describe(Tag<SoftBody>);
const Type& describe(Tag<StructureEnergy>);
const Type& describe(Tag<PulseSample>);
const Type& describe(Tag<StructureState>);
const Type& describe(Tag<NodeGrid>);

} // namespace crumple

#pragma once

#include "core/fields.hpp"

#include <crumple/damage.hpp>

namespace crumple {

const Type& describe(Tag<Impact>);
const Type& describe(Tag<Scrape>);
const Type& describe(Tag<PaneKind>);
const Type& describe(Tag<PaneRule>);
const Type& describe(Tag<Pane>);
const Type& describe(Tag<BrokenPane>);
const Type& describe(Tag<CrumpleRegion>);
const Type& describe(Tag<DeformDesc>);
const Type& describe(Tag<DamageDesc>);
const Type& describe(Tag<Hit>);
const Type& describe(Tag<WheelHealth>);
const Type& describe(Tag<DamageState>);

} // namespace crumple

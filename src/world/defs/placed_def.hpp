// Definitions whose components hold positions in the world, for another frame.
#pragma once

#include "world/defs/entity_def.hpp"

#include <functional>

namespace crumple::world {

/// With each position in the world mapped, and the same definition if it holds none. That of Transform3D is left, as it
/// is read only when it is set. It refuses a position that is then out of range.
Result<DefPtr> with_points_mapped(const DefPtr& def, const std::function<Vec3(Vec3)>& map);

/// Under a new name, for an entity that is at `pose` within `frame`. Its hash is left to the caller.
Result<DefPtr> placed_def(const DefPtr& def, const std::string& name, const Pose& pose, const Pose& frame);

} // namespace crumple::world

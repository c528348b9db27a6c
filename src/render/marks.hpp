#pragma once

#include <crumple/math.hpp>

namespace crumple::render {

/// A corner of an unlit, translucent triangle in the world, such as a piece of a skid mark or a puff of smoke.
struct MarkVertex {
    Vec3 position;
    Vec2 outward; ///< The colour fades out as the length of this goes from 0 to 1.
    Color color;
};

} // namespace crumple::render

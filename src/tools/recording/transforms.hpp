// A drawable has a matrix, and motion is interpolated as a position, a rotation and a scale.
#pragma once

#include "core/vector.hpp"

namespace crumple::recording {

struct Placement {
    Pose pose;
    Vec3 scale; ///< A mirror has a negative X.
};

/// Of a matrix that turns and does little else.
Quat rotation_of(const Mat3& m);

/// Of a map that can be inverted.
Placement decomposed(const Affine& transform);

/// What `decomposed` leaves out, and comes before it: nothing, unless something turned is then stretched.
Affine shear_of(const Affine& transform);

/// `rotation` or its negative, which is the same rotation: whichever makes the way from `from` the short one.
Quat nearest_to(Quat from, Quat rotation);

/// For telling which of several like things, such as wheels, a thing has become. Its mirror image never is.
float separation(const Affine& a, const Affine& b);

/// Part of the way from one place of a thing to another.
Affine between(const Affine& from, const Affine& to, float share);

} // namespace crumple::recording

// A drawable has a matrix, and motion is interpolated as a position, a rotation and a scale.
#pragma once

#include "core/vector.hpp"

namespace crumple::recording {

struct Placement {
    Pose pose;
    Vec3 scale; ///< A mirror has a negative X.
};

/// The rotation of a nearly orthonormal matrix.
Quat rotation_of(const Mat3& m);

/// The transform must be invertible.
Placement decomposed(const Affine& transform);

/// The shear that `decomposed` drops, to be applied first. It is the identity unless a scale follows a rotation.
Affine shear_of(const Affine& transform);

/// `rotation` or its negative, whichever gives the shorter arc from `from`.
Quat nearest_to(Quat from, Quat rotation);

/// A distance for matching similar objects, such as wheels, across frames. Mirror images never match.
float separation(const Affine& a, const Affine& b);

/// Interpolates between two transforms.
Affine between(const Affine& from, const Affine& to, float share);

} // namespace crumple::recording

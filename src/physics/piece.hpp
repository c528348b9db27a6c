// What solids and bodies are made of. Compounds are flattened, so a piece is never a compound itself.
#pragma once

#include "core/error.hpp"
#include "physics/jolt.hpp"

#include <Jolt/Physics/Collision/Shape/Shape.h>

#include <array>
#include <span>
#include <vector>

namespace crumple::physics {

struct Piece {
    JPH::ShapeRefC shape;
    Pose pose;
    std::uint32_t collider = 0; ///< In a body, the index of the collider that it belongs to.
};

class Solid {
public:
    std::vector<Piece> pieces;
    std::vector<Vec3> hull_points;
};

inline bool is_curved(const JPH::Shape& shape) {
    using enum JPH::EShapeSubType;
    return shape.GetSubType() == Sphere || shape.GetSubType() == Cylinder || shape.GetSubType() == Capsule;
}

/// Jolt names a piece and a triangle in it with 32 bits in all.
Status check_nameable(std::span<const Piece> pieces);

/// Calls `visit(a, b, c)` for a piece's triangles near `box`, until it returns false. Jolt places a shape by its centre
/// of mass, and so do `position` and `rotation`.
template <class Visit>
void for_each_triangle(const JPH::Shape& shape, JPH::Vec3Arg position, JPH::QuatArg rotation, const JPH::AABox& box,
                       const Visit& visit) {
    constexpr std::size_t batch = JPH::Shape::cGetTrianglesMinTrianglesRequested;
    JPH::Shape::GetTrianglesContext context;
    std::array<JPH::Float3, 3 * batch> corners;
    shape.GetTrianglesStart(context, box, position, rotation, JPH::Vec3::sOne());
    while (const std::size_t count = shape.GetTrianglesNext(context, batch, corners.data())) {
        for (std::size_t i = 0; i < 3 * count; i += 3) {
            if (!visit(from_jolt(corners[i]), from_jolt(corners[i + 1]), from_jolt(corners[i + 2]))) {
                return;
            }
        }
    }
}

} // namespace crumple::physics

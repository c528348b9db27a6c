// The constants compiled from a body's definition. Scenes and their snapshots share them.
#pragma once

#include "collision/box_tree.hpp"
#include "physics/piece.hpp"
#include "physics/types.hpp"

namespace crumple::physics {

/// A piece in the frame of a body's centre of mass.
struct BodyPiece {
    const collision::Convex* convex = nullptr;
    const collision::Triangles* triangles = nullptr;
    Affine place;
    Bounds box;
    Material material;
    std::uint32_t tag = 0;
    bool is_turned = false, is_wheel = false;

    Material material_of(std::uint32_t triangle) const {
        return {material.friction, material.restitution, triangles->surface(triangle, material.surface)};
    }
};

/// What every step reads about every moving body.
struct Rigid {
    Vec3 center;            ///< Of mass, in the body's frame. A fixed body's is its origin.
    float radius = 0;       ///< m from the centre of mass to the furthest point.
    Bounds box;             ///< Around the centre of mass, in the body's axes.
    float swing_radius = 0; ///< m that a turn of one radian can move its surface outwards.
    float inverse_mass = 0;
    Quat principal;      ///< From the principal axes of inertia to the body's.
    Vec3 moments;        ///< kg m², about the principal axes.
    Vec3 coupling;       ///< Euler's (Iy - Iz) / Ix and so on, about the principal axes.
    Vec3 core;           ///< The middle of the thickest piece, from the centre of mass.
    float thickness = 0; ///< m: the radius of a ball that fits in there.

    /// The middle and half the height of its first collider, if every wheel is within that as seen from above.
    Vec2 shelter;

    BodyKind kind = BodyKind::fixed;
    std::uint32_t collides_with = 0;
    BodyId ignored = no_body;
    std::uint8_t layer = 0;
    bool sensor = false, ghost = false, is_sprung = false;
    bool is_one_piece = false; ///< And a convex one, without its wheels.
    std::uint8_t wheels = 0;   ///< They are its last pieces.
    bool has_round = false;    ///< Some piece has no flat faces.
};

struct CompiledBody {
    explicit CompiledBody(BodyDef definition);

    /// Sets `found` to the pieces whose boxes overlap `box`, in order.
    void find_pieces(const Bounds& box, std::vector<std::uint32_t>& found, bool with_wheels = true) const;

    /// Calls `visit(piece)` for the pieces that a ray may meet. It returns how far the ray now reaches.
    template <class Visit> void for_each_along(const Ray& ray, const Visit& visit) const {
        if (pieces.size() > few_pieces) {
            tree_.for_each_along(ray, visit);
            return;
        }
        for (std::uint32_t i = 0; i < pieces.size(); ++i) {
            visit(i);
        }
    }

    BodyDef def;
    Rigid rigid;
    std::vector<BodyPiece> pieces;
    bool has_triangles = false;

private:
    void add_pieces(const Collider& collider, bool is_wheel);

    static constexpr std::size_t few_pieces = 24;
    collision::BoxTree tree_; ///< Of a body that has more.
};

/// The inverse of a transform that only turns and moves.
constexpr Affine rigid_inverse(const Affine& place) {
    const Mat3 back = transposed(linear_part(place));
    return {back.x, back.y, back.z, back * -place.origin};
}

} // namespace crumple::physics

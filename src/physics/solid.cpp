#include "physics/solid.hpp"

#include "core/error.hpp"
#include "physics/fields.hpp"
#include "physics/piece.hpp"
#include "platform/float_mode.hpp"

namespace crumple::physics {
namespace {

using Pieces = std::vector<Piece>;

Status add_convex(Pieces& pieces, const Pose& pose, collision::Convex shape) {
    pieces.push_back({std::make_shared<const collision::Convex>(std::move(shape)), nullptr, pose});
    return {};
}

Status add(Pieces& pieces, const Pose& pose, const Shape& shape);

Status add_kind(Pieces& pieces, const Pose& pose, const BoxShape& box) {
    return add_convex(pieces, pose, collision::make_box(box.half_extents));
}

Status add_kind(Pieces& pieces, const Pose& pose, const SphereShape& sphere) {
    return add_convex(pieces, pose, collision::make_sphere(sphere.radius));
}

Status add_kind(Pieces& pieces, const Pose& pose, const CylinderShape& cylinder) {
    return add_convex(pieces, pose, collision::make_cylinder(cylinder.radius, cylinder.half_height));
}

Status add_kind(Pieces& pieces, const Pose& pose, const CapsuleShape& capsule) {
    return add_convex(pieces, pose, collision::make_capsule(capsule.radius, capsule.half_height));
}

Status add_kind(Pieces& pieces, const Pose& pose, const ConvexShape& convex) {
    Vec3 centroid;
    CRUMPLE_TRY_ASSIGN(collision::Convex hull, collision::make_hull(convex.points, centroid));
    return add_convex(pieces, pose * Pose{centroid}, std::move(hull));
}

Status add_kind(Pieces& pieces, const Pose& pose, const MeshShape& mesh) {
    CRUMPLE_TRY_ASSIGN(std::shared_ptr<const collision::Triangles> triangles, collision::make_mesh(mesh));
    pieces.push_back({nullptr, std::move(triangles), pose});
    return {};
}

Status add_kind(Pieces& pieces, const Pose& pose, const HeightFieldShape& field) {
    pieces.push_back({nullptr, collision::make_height_field(field), pose});
    return {};
}

Status add_kind(Pieces& pieces, const Pose& pose, const CompoundShape& compound) {
    for (std::size_t i = 0; i < compound.children.size(); ++i) {
        const PlacedShape& child = compound.children[i];
        if (const Status added = add(pieces, pose * Pose{child.position, normalized(child.rotation)}, child.shape);
            !added) {
            return within("children[" + std::to_string(i) + "].shape", added.error());
        }
    }
    return {};
}

Status add_kind(Pieces&, const Pose&, const ModelShape&) {
    return fail(ErrorCode::shape, "", "has to be loaded and turned into a Mesh or a Convex first");
}

Status add(Pieces& pieces, const Pose& pose, const Shape& shape) {
    return within(type_of<Shape>().alternatives[shape.index()]().name,
                  std::visit([&](const auto& kind) { return add_kind(pieces, pose, kind); }, shape));
}

Result<Solid> build(const Shape& shape) {
    CRUMPLE_TRY(validate(shape));
    const FloatMode mode;
    Solid solid;
    CRUMPLE_TRY(add(solid.pieces, {}, shape));
    return solid;
}

} // namespace

Result<SolidPtr> make_solid(const Shape& shape) {
    CRUMPLE_TRY_ASSIGN(Solid solid, build(shape));
    return std::make_shared<const Solid>(std::move(solid));
}

Result<SolidPtr> make_hull(std::vector<Vec3> points) {
    CRUMPLE_TRY_ASSIGN(Solid solid, build(ConvexShape{points}));
    solid.hull_points = std::move(points);
    return std::make_shared<const Solid>(std::move(solid));
}

const std::vector<Vec3>& hull_points(const Solid& solid) { return solid.hull_points; }

SolidPtr make_compound(std::span<const SolidPtr> solids) {
    auto whole = std::make_shared<Solid>();
    for (const SolidPtr& solid : solids) {
        whole->pieces.insert(whole->pieces.end(), solid->pieces.begin(), solid->pieces.end());
    }
    return whole;
}

MassProperties unit_mass(const Solid& solid) {
    MassProperties sum;
    for (const Piece& piece : solid.pieces) {
        if (!piece.convex) {
            return {};
        }
        const MassProperties mass = placed(collision::unit_mass(*piece.convex), piece.pose);
        sum = sum.mass > 0 ? combined(sum, mass) : mass;
    }
    return sum;
}

Bounds bounds(const Solid& solid) {
    Bounds box;
    for (const Piece& piece : solid.pieces) {
        box = merged(box, to_affine(piece.pose) * piece.bounds());
    }
    return box;
}

bool is_convex_pieces(const Solid& solid) {
    return std::ranges::all_of(solid.pieces, [](const Piece& piece) { return piece.convex != nullptr; });
}

bool has_surfaces(const Solid& solid) {
    return std::ranges::any_of(solid.pieces,
                               [](const Piece& piece) { return piece.triangles && piece.triangles->has_surfaces(); });
}

} // namespace crumple::physics

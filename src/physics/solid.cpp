#include "physics/solid.hpp"

#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "physics/fields.hpp"
#include "physics/piece.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

#include <numeric>
#include <tuple>

namespace crumple::physics {
namespace {

// Edges are rounded by this much. Shapes that overlap by less than their rounding take Jolt's cheap test.
constexpr float edge_radius = 0.02f; // m

using Pieces = std::vector<Piece>;

float rounding(float least_half_extent) { return std::min(edge_radius, 0.1f * least_half_extent); }

Status add_convex(Pieces& pieces, const Pose& pose, JPH::ConvexShape& shape) {
    shape.SetDensity(1);
    pieces.push_back({&shape, pose});
    return {};
}

Status add(Pieces& pieces, const Pose& pose, const Shape& shape);

Status add_kind(Pieces& pieces, const Pose& pose, const BoxShape& box) {
    const JPH::Vec3 half = to_jolt(box.half_extents);
    return add_convex(pieces, pose, *new JPH::BoxShape(half, rounding(half.ReduceMin())));
}

Status add_kind(Pieces& pieces, const Pose& pose, const SphereShape& sphere) {
    return add_convex(pieces, pose, *new JPH::SphereShape(sphere.radius));
}

Status add_kind(Pieces& pieces, const Pose& pose, const CylinderShape& cylinder) {
    const float radius = rounding(std::min(cylinder.half_height, cylinder.radius));
    return add_convex(pieces, pose, *new JPH::CylinderShape(cylinder.half_height, cylinder.radius, radius));
}

Status add_kind(Pieces& pieces, const Pose& pose, const CapsuleShape& capsule) {
    return add_convex(pieces, pose, *new JPH::CapsuleShape(capsule.half_height, capsule.radius));
}

Status add_kind(Pieces& pieces, const Pose& pose, const ConvexShape& convex) {
    Bounds box;
    for (const Vec3 point : convex.points) {
        box = merged(box, point);
    }
    JPH::ConvexHullShapeSettings settings;
    for (const Vec3 point : convex.points) {
        settings.mPoints.push_back(to_jolt(point - center(box)));
    }
    settings.mDensity = 1;
    settings.mMaxConvexRadius = rounding(to_jolt(half_extents(box)).ReduceMin());
    settings.mMaxErrorConvexRadius = edge_radius;
    settings.mHullTolerance = std::min(1e-3f, 1e-3f * length(half_extents(box)));

    // Points that nearly share a face can defeat the hull builder, and a coarser hull then gets through.
    JPH::Shape::ShapeResult hull = settings.Create();
    for (int attempt = 0; attempt < 3 && hull.HasError(); ++attempt) {
        settings.ClearCachedResult();
        settings.mHullTolerance *= 3;
        hull = settings.Create();
    }
    if (hull.HasError()) {
        return fail(ErrorCode::shape, "points", "make no hull; they must not all lie in one plane or line ({})",
                    hull.GetError().c_str());
    }
    if (static_cast<const JPH::ConvexHullShape&>(*hull.Get()).GetNumFaces() < 4 || hull.Get()->GetVolume() <= 0) {
        return fail(ErrorCode::shape, "points", "make a flat hull; they must not all lie in one plane");
    }
    pieces.push_back({hull.Get().GetPtr(), pose * Pose{center(box)}});
    return {};
}

Status add_triangles(Pieces& pieces, const Pose& pose, JPH::MeshShapeSettings& settings) {
    if (settings.mIndexedTriangles.empty()) {
        return fail(ErrorCode::shape, "indices", "make no triangle that has an area");
    }
    const JPH::Shape::ShapeResult mesh = settings.Create();
    if (mesh.HasError()) {
        return fail(ErrorCode::shape, "", "cannot be made into a collider: {}", mesh.GetError().c_str());
    }
    pieces.push_back({mesh.Get().GetPtr(), pose});
    return {};
}

// For each vertex, the first one in the same place. Models repeat vertices along seams, where a body would trip over
// edges that it took for the rim of the mesh.
std::vector<std::uint32_t> weld(const std::vector<Vec3>& vertices) {
    std::vector<std::uint32_t> order(vertices.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {},
                      [&](std::uint32_t i) { return std::tuple(vertices[i].z, vertices[i].x, vertices[i].y, i); });
    std::vector<std::uint32_t> first(vertices.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        first[order[i]] = i > 0 && vertices[order[i]] == vertices[order[i - 1]] ? first[order[i - 1]] : order[i];
    }
    return first;
}

Status add_kind(Pieces& pieces, const Pose& pose, const MeshShape& mesh) {
    JPH::MeshShapeSettings settings;
    for (const Vec3 vertex : mesh.vertices) {
        settings.mTriangleVertices.emplace_back(vertex.x, vertex.y, vertex.z);
    }
    const std::vector<std::uint32_t> first = weld(mesh.vertices);
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        settings.mIndexedTriangles.emplace_back(first[mesh.indices[i]], first[mesh.indices[i + 1]],
                                                first[mesh.indices[i + 2]], 0);
    }
    settings.Sanitize();
    return add_triangles(pieces, pose, settings);
}

// Jolt's own height field has to be square and keeps 8 bits of each height, which wheels would feel.
Status add_kind(Pieces& pieces, const Pose& pose, const HeightFieldShape& field) {
    const std::uint32_t columns = field.columns;
    const auto rows = static_cast<std::uint32_t>(field.heights.size() / columns);
    const auto centered = [&](std::uint32_t i, std::uint32_t count) {
        return (static_cast<float>(i) - static_cast<float>(count - 1) / 2) * field.cell_size;
    };
    JPH::MeshShapeSettings settings;
    for (std::uint32_t row = 0; row < rows; ++row) {
        for (std::uint32_t column = 0; column < columns; ++column) {
            const std::uint32_t i = row * columns + column;
            settings.mTriangleVertices.emplace_back(centered(column, columns), field.heights[i], centered(row, rows));
            if (row + 1 < rows && column + 1 < columns) {
                settings.mIndexedTriangles.emplace_back(i, i + columns, i + columns + 1, 0);
                settings.mIndexedTriangles.emplace_back(i, i + columns + 1, i + 1, 0);
            }
        }
    }
    return add_triangles(pieces, pose, settings);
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
    CRUMPLE_TRY(start_jolt());
    CRUMPLE_TRY(validate(shape));
    const FloatMode mode;
    Solid solid;
    CRUMPLE_TRY(add(solid.pieces, {}, shape));
    CRUMPLE_TRY(check_nameable(solid.pieces));
    return solid;
}

} // namespace

Status check_nameable(std::span<const Piece> pieces) {
    for (const Piece& piece : pieces) {
        const std::uint32_t spare_bits = JPH::SubShapeID::MaxBits - piece.shape->GetSubShapeIDBitsRecursive();
        if (pieces.size() > std::uint64_t{1} << spare_bits) {
            return fail(ErrorCode::shape, "",
                        "has {} pieces, and its largest mesh leaves room for {}; give that mesh a body of its own",
                        pieces.size(), std::uint64_t{1} << spare_bits);
        }
    }
    return {};
}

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

Result<SolidPtr> make_compound(std::span<const SolidPtr> solids) {
    auto whole = std::make_shared<Solid>();
    for (const SolidPtr& solid : solids) {
        whole->pieces.insert(whole->pieces.end(), solid->pieces.begin(), solid->pieces.end());
    }
    CRUMPLE_TRY(check_nameable(whole->pieces));
    return SolidPtr(std::move(whole));
}

MassProperties unit_mass(const Solid& solid) {
    MassProperties sum;
    for (const Piece& piece : solid.pieces) {
        if (piece.shape->GetType() != JPH::EShapeType::Convex) {
            return {};
        }
        const JPH::MassProperties own = piece.shape->GetMassProperties();
        const Mat3 inertia{from_jolt(own.mInertia.GetAxisX()), from_jolt(own.mInertia.GetAxisY()),
                           from_jolt(own.mInertia.GetAxisZ())};
        const MassProperties mass = placed({own.mMass, from_jolt(piece.shape->GetCenterOfMass()), inertia}, piece.pose);
        sum = sum.mass > 0 ? combined(sum, mass) : mass;
    }
    return sum;
}

Bounds bounds(const Solid& solid) {
    JPH::AABox box;
    for (const Piece& piece : solid.pieces) {
        const JPH::Mat44 transform = to_jolt(piece.pose).PreTranslated(piece.shape->GetCenterOfMass());
        box.Encapsulate(piece.shape->GetWorldSpaceBounds(transform, JPH::Vec3::sOne()));
    }
    return from_jolt(box);
}

} // namespace crumple::physics

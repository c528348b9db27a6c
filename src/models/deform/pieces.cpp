#include "models/deform/pieces.hpp"

#include "core/error.hpp"
#include "models/deform/axes.hpp"
#include "models/deform/mesh_check.hpp"
#include "models/deform/model_cells.hpp"
#include "platform/float_mode.hpp"

#include <algorithm>
#include <utility>

namespace crumple::deform {
namespace {

// What is left of `max_pieces` is spent later, where dents need it.
constexpr std::size_t pieces_of_a_shape = 16;
constexpr std::uint32_t pieces_of_a_model = 40;

Status add_hulls(const Shape& shape, const Pose& pose, std::vector<physics::SolidPtr>& hulls) {
    if (const auto* compound = std::get_if<CompoundShape>(&shape)) {
        for (const PlacedShape& child : compound->children) {
            CRUMPLE_TRY(add_hulls(child.shape, pose * Pose{child.position, normalized(child.rotation)}, hulls));
        }
        return {};
    }
    if (std::holds_alternative<MeshShape>(shape) || std::holds_alternative<HeightFieldShape>(shape) ||
        std::holds_alternative<ModelShape>(shape)) {
        return fail(ErrorCode::shape, "", "a Mesh, a HeightField, or a Model inside a Compound cannot deform");
    }
    if (hulls.size() == max_pieces) {
        return fail(ErrorCode::capacity, "", "a compound that deforms can have at most {} shapes", max_pieces);
    }
    CRUMPLE_TRY_ASSIGN(const physics::SolidPtr solid, physics::make_solid(shape));
    std::vector<Vec3> points = physics::triangles(*solid).vertices;
    for (Vec3& point : points) {
        point = pose * point;
    }
    CRUMPLE_TRY_ASSIGN(hulls.emplace_back(), hull_of(std::move(points)));
    return {};
}

Bounds bounds_of(std::span<const physics::SolidPtr> hulls) {
    Bounds bounds;
    for (const physics::SolidPtr& hull : hulls) {
        bounds = merged(bounds, physics::bounds(*hull));
    }
    return bounds;
}

/// Halves the longest piece again and again, so that a dent has only small ones to rebuild.
void split_large(std::vector<physics::SolidPtr>& hulls) {
    constexpr float smallest = 0.1f; // m
    const float large = std::max(0.3f * longest_side(bounds_of(hulls)), smallest);
    while (hulls.size() < pieces_of_a_shape) {
        physics::SolidPtr& longest = *std::ranges::max_element(
            hulls, {}, [](const physics::SolidPtr& hull) { return longest_side(physics::bounds(*hull)); });
        const Bounds box = physics::bounds(*longest);
        if (longest_side(box) <= large) {
            return;
        }
        const auto halves = split_hull(*longest, longest_axis(box), center(box).*axes[longest_axis(box)]);
        if (!halves) {
            return;
        }
        longest = (*halves)[0];
        hulls.push_back((*halves)[1]);
    }
}

PiecesPtr assembled(std::vector<physics::SolidPtr> hulls, physics::SolidPtr solid) {
    const Bounds bounds = bounds_of(hulls);
    return std::make_shared<const Pieces>(Pieces{std::move(hulls), std::move(solid), bounds});
}

} // namespace

Result<PiecesPtr> cut_into_pieces(const Shape& shape) {
    const FloatMode mode;
    std::vector<physics::SolidPtr> hulls;
    CRUMPLE_TRY(add_hulls(shape, {}, hulls));
    split_large(hulls);
    CRUMPLE_TRY_ASSIGN(physics::SolidPtr whole, physics::make_solid(shape));
    return assembled(std::move(hulls), std::move(whole));
}

Result<PiecesPtr> cut_into_pieces(const Model& baked) {
    CRUMPLE_TRY(check_meshes(baked));
    const FloatMode mode;
    std::vector<physics::SolidPtr> hulls;
    for (std::vector<Vec3>& points : points_by_cell(baked, pieces_of_a_model)) {
        CRUMPLE_TRY_ASSIGN(hulls.emplace_back(), hull_of(std::move(points)));
    }
    if (hulls.empty()) {
        return fail(ErrorCode::shape, "", "the model has no triangles to make a collider of");
    }
    physics::SolidPtr together = physics::make_compound(hulls);
    return assembled(std::move(hulls), std::move(together));
}

} // namespace crumple::deform

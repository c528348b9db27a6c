// Turns loose triangles into a model with shared vertices and smooth normals.
#pragma once

#include "core/vector.hpp"

#include <crumple/model.hpp>

#include <array>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace crumple::assets {

/// Where a triangle goes in the model, and how it is shaded.
struct FaceStyle {
    std::uint32_t node = 0;
    std::uint32_t material = 0;
    /// Triangles of one group share a normal wherever they share a position, whatever their node and material.
    std::uint32_t smoothing = 0;
};

struct StyledFace {
    std::array<Vec3, 3> corners;
    FaceStyle finish;
    float weight = 1; ///< Its share in the normals at its corners.
};

using PointKey = std::array<float, 3>;

constexpr PointKey point_key(Vec3 point) { return {point.x, point.y, point.z}; }

/// An edge of a sheet of faces. The sheet is on its left, as seen from outside.
struct SheetEdge {
    Vec3 from, to;
};

/// The edges that have a face on one side only, apart from those at x = 0, where the mirror image joins.
std::vector<SheetEdge> outline_of(std::span<const StyledFace> sheet);

/// Gives, for a point of a skin, the matching point of another layer.
using Layer = std::function<Vec3(Vec3)>;

constexpr Vec3 on_skin(Vec3 point) { return point; }

class ModelBuilder {
public:
    /// A style with a new smoothing group.
    FaceStyle finish(std::uint32_t node, std::uint32_t material) { return {node, material, groups_++}; }

    /// Corners go counter-clockwise. A triangle without area is left out, so a quad may repeat a corner.
    void triangle(Vec3 a, Vec3 b, Vec3 c, FaceStyle finish);
    void quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d, FaceStyle finish);

    /// Joins two lines of as many points. From outside, they run to the right and `upper` is above `lower`.
    void strip(std::span<const Vec3> lower, std::span<const Vec3> upper, FaceStyle finish);

    /// Joins an outline in each layer to that in the next. With the outermost layer first, the walls face the sheet.
    void walls(std::span<const SheetEdge> outline, const std::vector<Layer>& layers, FaceStyle finish);

    /// Sweeps a profile of (radius, height) about the Y axis of `place`. Where the height rises, it faces outwards.
    void lathe(std::span<const Vec2> profile, int segments, const Affine& place, FaceStyle finish);

    void box(const Bounds& bounds, std::uint32_t node, std::uint32_t material);

    /// A box whose edges are cut back by `bevel` and shaded as if round. It is turned about X through its middle.
    void rounded_box(const Bounds& bounds, float bevel, FaceStyle finish, float pitch = 0);

    /// A tube of six sides with open ends.
    void pipe(std::initializer_list<Vec3> path, float radius, FaceStyle finish);

    /// A cylinder with flat ends.
    void rod(Vec3 from, Vec3 to, float radius, std::uint32_t node, std::uint32_t material);

    /// A convex outline of (z, y), counter-clockwise as seen from -X, drawn out between two values of x.
    void prism(std::initializer_list<Vec2> outline, float x0, float x1, std::uint32_t node, std::uint32_t material);

    /// Adds the mirror image in X of everything so far. `twins` gives, for each node, the node of its image.
    void mirror(std::span<const std::uint32_t> twins);

    /// One root for each name, with a mesh for each material that it uses.
    Model build(std::span<const std::string_view> nodes, std::vector<Material> materials) const;

    const std::vector<StyledFace>& faces() const { return faces_; }

private:
    std::vector<StyledFace> faces_;
    std::uint32_t groups_ = 0;
};

/// A frame at `from` whose Y axis points at `to`. Its X axis is as near to the model's as it can be.
Affine frame_along(Vec3 from, Vec3 to);

/// A material that keeps its colour whatever the entity's is.
Material fixed_material(std::string_view name, Color color, float metallic, float roughness);

/// Slightly green, and seen through from both sides.
Material glass_material(std::string_view name);

/// A glossy lens that glows.
Material lamp_material(std::string_view name, Color color, Vec3 glow);

} // namespace crumple::assets

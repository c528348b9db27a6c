// A copy of a model whose triangles are sorted into new nodes, and can be cut.
#pragma once

#include "core/vector.hpp"
#include "tools/rig/geometry.hpp"

namespace crumple::rig {

struct PieceGroup {
    std::string name; ///< For its node in a split copy.
    Pieces pieces;
};

struct GroupRenderers {
    std::vector<MeshRenderer> renderers; ///< For each group, in the geometry's frame.
    std::shared_ptr<const Model> split;  ///< The copy that they show, if they need one.
};

struct Plane {
    Vec3 normal; ///< Of length 1, and outwards.
    float offset = 0;

    float distance(Vec3 point) const { return dot(normal, point) - offset; }
};

struct Facet {
    std::uint32_t mesh = 0;
    std::array<std::uint32_t, 3> vertices{};
    std::uint32_t piece = 0, group = 0;
};

/// In the geometry's frame. The first group is the body.
class SplitModel {
public:
    SplitModel(const ModelGeometry& geometry, std::span<const PieceGroup> groups);

    /// With the nodes, meshes and materials of the geometry's model.
    const Model& source() const { return source_; }
    std::vector<Facet>& facets() { return facets_; }
    const std::vector<Facet>& facets() const { return facets_; }
    std::array<Vec3, 3> corners(const Facet& facet) const;

    const std::vector<std::string>& groups() const { return groups_; }
    std::uint32_t add_group(std::string name);

    /// Afterwards no facet that is `wanted` crosses a plane. Its neighbours are split at the same points, so that no
    /// crack opens when they bend.
    void slice(std::span<const Plane> planes, const std::function<bool(const Facet&)>& wanted);

    /// `extras` is empty, or has a node for each group with more meshes for it.
    GroupRenderers finish(const Model& extras = {}) const;

private:
    void slice(const Plane& plane, std::size_t first, const std::function<bool(const Facet&)>& wanted);
    void add_nodes(Model& split, std::uint32_t group) const;

    Model source_;
    std::vector<Facet> facets_;
    std::vector<std::string> groups_;
};

} // namespace crumple::rig

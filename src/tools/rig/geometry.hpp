// A model's geometry, for analysis. Nodes say little about what belongs together, so it is split into pieces: connected
// components of its triangles.
#pragma once

#include <crumple/components.hpp>
#include <crumple/model.hpp>

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace crumple::rig {

struct Face {
    std::uint32_t mesh = 0, first = 0;      ///< Its place among the indices of a mesh of `ModelGeometry::model`.
    std::array<std::uint32_t, 3> corners{}; ///< Among the points of its piece.
};

struct Piece {
    std::uint32_t node = 0;
    std::vector<Vec3> points;
    std::vector<Face> faces;
    Bounds bounds;
    float area = 0;

    std::array<Vec3, 3> corners(const Face& face) const {
        return {points[face.corners[0]], points[face.corners[1]], points[face.corners[2]]};
    }
};

/// Indices of pieces, in rising order.
using Pieces = std::vector<std::uint32_t>;
using Nodes = std::vector<std::uint32_t>;

Pieces joined(const Pieces& a, const Pieces& b);
Pieces without(const Pieces& a, const Pieces& b);
Pieces common(const Pieces& a, const Pieces& b);

class ModelGeometry {
public:
    /// `proxies` is empty, or says for each node whether its own meshes only collide. Those give no pieces.
    explicit ModelGeometry(const Model& model, std::vector<bool> proxies = {});

    /// With every node's transform in its vertices. It stays in the file's frame.
    const Model& model() const { return baked_; }
    /// From the file's frame to the one that the pieces are in.
    const Transform3D& frame() const { return frame_; }
    /// Scales the pieces, and then turns and shifts them.
    void move(const Pose& pose, float scale = 1);

    const Piece& operator[](std::uint32_t piece) const { return pieces_[piece]; }
    Pieces all() const;
    Pieces where(const Pieces& pieces, const std::function<bool(const Piece&)>& holds) const;
    Bounds bounds(const Pieces& pieces) const;
    float area(const Pieces& pieces) const;
    std::size_t face_count(const Pieces& pieces) const;
    std::vector<Vec3> points(const Pieces& pieces) const;
    MeshShape triangles(const Pieces& pieces) const;

    /// Returns the faces whose corners are all `inside`, splitting pieces that are only partly so.
    Pieces cut(const Pieces& pieces, const std::function<bool(Vec3)>& inside);

    /// Those with a piece in or under them, parents first.
    const Nodes& nodes() const { return nodes_; }
    const Nodes& children(std::uint32_t node) const { return children_[node]; }
    const Pieces& own(std::uint32_t node) const { return own_[node]; }
    /// With those of its descendants.
    Pieces under(std::uint32_t node) const;
    Result<Pieces> named(std::span<const std::string> names) const;

    const std::string& name(std::uint32_t node) const { return baked_.nodes[node].name; }
    /// What selects this node alone, in a scene or in a flag: its name where that will do, and otherwise `#12`.
    std::string label(std::uint32_t node) const;

    bool is_proxy(std::uint32_t node) const { return proxies_[node]; }
    std::vector<std::string> proxy_labels() const;

private:
    void add_pieces(std::uint32_t node);
    std::uint32_t add(Piece piece);

    Model baked_;
    std::vector<bool> proxies_;
    Transform3D frame_;
    std::vector<Piece> pieces_;
    Nodes nodes_;
    std::vector<Nodes> children_;
    std::vector<Pieces> own_;
};

} // namespace crumple::rig

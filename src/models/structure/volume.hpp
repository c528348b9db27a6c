// The space that a body takes up, for deciding which cells are its own.
#pragma once

#include "models/deform/pieces.hpp"

namespace crumple::structure {

class Volume {
public:
    explicit Volume(const deform::Pieces& pieces);

    /// How far outside the nearest piece `point` lies, by that piece's planes. Negative inside. Pieces further away
    /// than `reach` are not looked at.
    float clearance(Vec3 point, float reach) const;
    /// `point` itself if it is inside.
    Vec3 nearest(Vec3 point) const;

private:
    struct Facet {
        Vec3 a, b, c, normal;
    };
    struct Piece {
        Bounds bounds;
        std::vector<Facet> facets;
    };
    std::vector<Piece> pieces_;
};

} // namespace crumple::structure

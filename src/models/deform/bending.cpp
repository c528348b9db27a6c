#include "models/deform/bending.hpp"

#include "core/error.hpp"
#include "models/deform/axes.hpp"
#include "models/deform/hull.hpp"
#include "models/deform/pieces.hpp"
#include "models/deform/slicing.hpp"

#include <algorithm>
#include <utility>

namespace crumple::deform {
namespace {

/// m. A hull may bridge a hollow of this depth.
constexpr float tolerance = 0.02f;
/// In cells. No split leaves a thinner piece.
constexpr float thinnest = 0.15f;

/// Where a piece departs most from a straight line between its ends.
struct Kink {
    float depth = 0;
    std::size_t axis = 0;
    float plane = 0;
};

Kink worst_kink(const Bounds& box, const Grid& grid, std::span<const Vec3> offsets) {
    const auto offset_at = [&](Vec3 point) { return grid.interpolate(grid.weights_at(point), offsets); };
    const Vec3 margin = grid.cell_size() * thinnest;
    Kink worst;
    grid.nodes_around(box).for_each([&](Index3 node) {
        const Vec3 point = clamp(grid.position(node), box.min, box.max);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto along = axes[axis];
            Vec3 low = point;
            Vec3 high = point;
            low.*along = box.min.*along;
            high.*along = box.max.*along;
            if (std::min(point.*along - low.*along, high.*along - point.*along) < margin.*along) {
                continue;
            }
            // The distance from the chord as a line: compression along a line does not bend it.
            const Vec3 start = low + offset_at(low);
            const Vec3 chord = normalized(high + offset_at(high) - start);
            if (const float depth = length(cross(point + offset_at(point) - start, chord)); depth > worst.depth) {
                worst = {depth, axis, point.*along};
            }
        }
    });
    return worst;
}

bool has_changed(const Bounds& box, const Grid& grid, std::span<const Vec3> before, std::span<const Vec3> after) {
    bool changed = false;
    grid.nodes_around(box).for_each(
        [&](Index3 node) { changed = changed || before[grid.number(node)] != after[grid.number(node)]; });
    return changed;
}

/// The hull of a piece's corners and of the points where its surface crosses from one cell to the next, all moved.
Result<physics::SolidPtr> moved_hull(const physics::Solid& at_rest, const Grid& grid, std::span<const Vec3> offsets) {
    const MeshShape surface = physics::triangles(at_rest);
    std::vector<CellPolygon> polygons;
    for (std::size_t first = 0; first < surface.indices.size(); first += 3) {
        slice(grid, triangle_at(surface.vertices, surface.indices, first), polygons);
    }
    std::vector<Vec3> points;
    for (const CellPolygon& clipped : polygons) {
        for (const Vec3 point : clipped.polygon.points()) {
            points.push_back(point + grid.interpolate(grid.weights_at(point), offsets));
        }
    }
    return hull_of(std::move(points));
}

} // namespace

Result<std::vector<BentPiece>> bent(std::span<const BentPiece> pieces, const Grid& grid, std::span<const Vec3> before,
                                    std::span<const Vec3> after) {
    std::vector<BentPiece> result(pieces.begin(), pieces.end());
    std::vector<Kink> kinks(result.size());
    const auto renew = [&](std::size_t i, physics::SolidPtr at_rest) {
        kinks[i] = worst_kink(physics::bounds(*at_rest), grid, after);
        result[i] = {std::move(at_rest), nullptr};
    };
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (has_changed(physics::bounds(*pieces[i].at_rest), grid, before, after)) {
            renew(i, pieces[i].at_rest);
        }
    }
    while (result.size() < max_pieces) {
        const auto worst = static_cast<std::size_t>(std::ranges::max_element(kinks, {}, &Kink::depth) - kinks.begin());
        const Kink kink = std::exchange(kinks[worst], {});
        if (kink.depth <= tolerance) {
            break;
        }
        if (const auto halves = split_hull(*result[worst].at_rest, kink.axis, kink.plane)) {
            result.emplace_back();
            kinks.emplace_back();
            renew(worst, (*halves)[0]);
            renew(result.size() - 1, (*halves)[1]);
        }
    }
    for (BentPiece& piece : result) {
        if (!piece.now) {
            CRUMPLE_TRY_ASSIGN(piece.now, moved_hull(*piece.at_rest, grid, after));
        }
    }
    return result;
}

} // namespace crumple::deform

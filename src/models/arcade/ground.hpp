// The ground under arcade cars. A ray cast would cost several times the rest of a car's step, so the upward faces of
// the fixed bodies are copied into square tiles as cars first reach them, and each car remembers the face that it is
// on.
//
// This is only a cache: no result depends on earlier queries.
#pragma once

#include "models/arcade/vec_xz.hpp"
#include "physics/scene.hpp"

#include <limits>
#include <unordered_map>

namespace crumple::arcade {

struct GroundSample {
    static constexpr float nothing = -std::numeric_limits<float>::infinity();

    float height = nothing;
    VecXZ slope;    ///< The rise for each metre along X and along Z.
    float lift = 0; ///< m/s at which it rises under a car that stands still.

    bool found() const { return height != nothing; }
};

inline constexpr float steepest_ground = 1.5f; // rise over run: 56°

/// Whether a face with this normal is neither ground nor a ceiling.
inline bool is_wall(Vec3 normal) { return length(xz(normal)) > steepest_ground * std::abs(normal.y); }

/// None for a wall or a ceiling.
inline std::optional<VecXZ> slope_of(Vec3 normal) {
    if (normal.y <= 0 || is_wall(normal)) {
        return {};
    }
    // Subtracting from zero turns -0 into +0, so that slopes that compare equal have the same bits.
    return VecXZ{0 - normal.x / normal.y, 0 - normal.z / normal.y};
}

/// A triangle that can be driven on, seen from above.
struct Facet {
    VecXZ a, b, c;
    float height = 0; ///< At `a`.
    VecXZ slope;
    /// Where `depth_of` exceeds this, no other facet of the tile is above or below.
    float exclusive_depth = std::numeric_limits<float>::infinity();

    /// Negative outside. The facet across an edge works out exactly the opposite number, so there are no cracks.
    float depth_of(VecXZ point) const {
        return std::min({cross(a - point, b - point), cross(b - point, c - point), cross(c - point, a - point)});
    }
    GroundSample at(VecXZ point) const { return {height + dot(slope, point - a), slope}; }
};

class Ground {
public:
    static constexpr float tile_size = 8;   // m
    static constexpr float wall_margin = 4; // m around an open tile that are free of walls

    /// One car's cached tile and facet. It is valid for any car.
    struct Cursor {
        static constexpr float nowhere = 3e38f;

        VecXZ corner{nowhere, nowhere};     ///< The tile's minimum corner.
        std::uint32_t first = 0, count = 0; ///< The tile's facets.
        bool is_cached = false;             ///< Whether they are all of the tile's ground.
        bool is_open = false;               ///< Whether there is no wall on the tile or near it.
        bool exclusive = false;             ///< Whether `facet` is the only ground at the last query point.
        Facet facet;

        bool is_mapped() const { return corner.x != nowhere; }
        bool is_over_tile(VecXZ point) const {
            return std::min(point.x - corner.x, point.z - corner.z) >= 0 &&
                   std::max(point.x - (corner.x + tile_size), point.z - (corner.z + tile_size)) < 0;
        }
        /// The fast path. When it fails, call `find_tile`, and then optionally `find_facet`.
        bool holds(VecXZ point) {
            return exclusive = facet.depth_of(point) > facet.exclusive_depth && is_over_tile(point);
        }
    };

    /// Drops the tiles if the fixed bodies have changed, or if there are far more than `cars` can need. Returns whether
    /// it did, which invalidates every Cursor.
    bool refresh(const physics::Scene& scene, std::size_t cars);

    void load(const physics::Scene& scene, VecXZ point);

    // These three may run on several threads at once.

    /// False until the tile has been loaded.
    bool find_tile(VecXZ point, Cursor& cursor) const;
    void find_facet(VecXZ point, Cursor& cursor) const;
    /// The highest ground at `point` that is not above `ceiling`. `cursor` must be up to date for that point.
    GroundSample under(const physics::Scene& scene, VecXZ point, float ceiling, const Cursor& cursor) const {
        if (!cursor.exclusive) {
            return search(scene, point, ceiling, cursor);
        }
        const GroundSample exclusive = cursor.facet.at(point);
        return exclusive.height <= ceiling ? exclusive : GroundSample{};
    }

private:
    GroundSample search(const physics::Scene& scene, VecXZ point, float ceiling, const Cursor& cursor) const;

    struct Tile {
        std::uint32_t first = 0, count = 0;
        bool is_cached = true; ///< False for curved bodies or too fine a mesh: the scene is queried instead.
        bool is_open = false;
    };

    std::uint64_t revision_ = 0;
    std::unordered_map<std::uint64_t, Tile> tiles_;
    std::vector<Facet> facets_;
};

} // namespace crumple::arcade

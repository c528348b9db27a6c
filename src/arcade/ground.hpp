// The ground under arcade cars. A ray cast would cost several times the rest of a car's step, so the upward faces of
// the fixed bodies are copied into square tiles as cars first reach them, and each car remembers the face that it is
// on.
//
// None of it is state: an answer is the same whatever was asked before.
#pragma once

#include "arcade/flat.hpp"
#include "physics/scene.hpp"

#include <limits>
#include <unordered_map>

namespace crumple::arcade {

struct Support {
    static constexpr float nothing = -std::numeric_limits<float>::infinity();

    float height = nothing;
    Flat slope; ///< The rise for each metre along X and along Z.

    bool found() const { return height != nothing; }
};

/// A triangle that can be driven on, seen from above.
struct Facet {
    Flat a, b, c;
    float height = 0; ///< At `a`.
    Flat slope;
    /// At more than this `depth_of`, no other facet of the tile is above or below.
    float sole_depth = std::numeric_limits<float>::infinity();

    /// Negative outside. The facet across an edge works out exactly the opposite number, so there are no cracks.
    float depth_of(Flat point) const {
        return std::min({cross(a - point, b - point), cross(b - point, c - point), cross(c - point, a - point)});
    }
    Support at(Flat point) const { return {height + dot(slope, point - a), slope}; }
};

class Ground {
public:
    static constexpr float tile_size = 8; // m

    /// What one car remembers. Any car's will do for another.
    struct Memo {
        static constexpr float nowhere = 3e38f;

        Flat corner{nowhere, nowhere};      ///< The tile's least.
        std::uint32_t first = 0, count = 0; ///< The tile's facets.
        bool plain = false;                 ///< Whether they are all of its ground.
        bool sole = false;                  ///< Whether `facet` is all the ground at the point last asked about.
        Facet facet;

        bool is_mapped() const { return corner.x != nowhere; }
        bool is_over_tile(Flat point) const {
            return std::min(point.x - corner.x, point.z - corner.z) >= 0 &&
                   std::max(point.x - (corner.x + tile_size), point.z - (corner.z + tile_size)) < 0;
        }
        /// The cheap first step. When it fails, `find_tile` has to follow, and `find_facet` may.
        bool holds(Flat point) { return sole = facet.depth_of(point) > facet.sole_depth && is_over_tile(point); }
    };

    /// Lets go of the tiles if the fixed bodies have changed, or if there are far more than `cars` can need. Returns
    /// whether it did, in which case all memos are void.
    bool refresh(const physics::Scene& scene, std::size_t cars);

    void load(const physics::Scene& scene, Flat point);

    // These three may run on several threads at once.

    /// False until the tile has been loaded.
    bool find_tile(Flat point, Memo& memo) const;
    void find_facet(Flat point, Memo& memo) const;
    /// The highest ground at `point` that is not above `ceiling`. The memo has been brought to that point.
    Support under(const physics::Scene& scene, Flat point, float ceiling, const Memo& memo) const {
        if (!memo.sole) {
            return search(scene, point, ceiling, memo);
        }
        const Support sole = memo.facet.at(point);
        return sole.height <= ceiling ? sole : Support{};
    }

private:
    Support search(const physics::Scene& scene, Flat point, float ceiling, const Memo& memo) const;

    struct Tile {
        std::uint32_t first = 0, count = 0;
        bool plain = true; ///< Otherwise it has round bodies or too fine a mesh, and the scene is asked each time.
    };

    std::uint64_t revision_ = 0;
    std::unordered_map<std::uint64_t, Tile> tiles_;
    std::vector<Facet> facets_;
};

} // namespace crumple::arcade

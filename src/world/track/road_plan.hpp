// Finds the straights and the lap of a road, seen from above.
#pragma once

#include "core/vector.hpp"
#include "world/track/surfacing.hpp"

#include <functional>

namespace crumple::world {

/// Along the middle of the road, with room for a car behind its start.
struct Straight {
    Vec3 start, end;
};

/// The height of a road on a grid.
class RoadPlan {
public:
    /// There is at least one face.
    explicit RoadPlan(std::span<const Face> road);

    /// Takes out each cell where something stands on the road, in a box of `clearance`.
    void keep_clear(const std::function<bool(Vec3 center)>& is_taken);
    /// Half the size of the box over a cell that has to be clear.
    Vec3 clearance() const { return {cell_ / 2, 0.6f, cell_ / 2}; }

    /// The longest that is wide enough for a car, and that `accept` takes.
    std::optional<Straight> longest_straight(const std::function<bool(const Straight&)>& accept) const;
    /// Points along the middle of the road from the start of a straight. A road with two ends is driven out and back,
    /// on the right, and gives none if it is too narrow to turn in.
    std::vector<Vec3> lap(const Straight& straight) const;

private:
    struct Line {
        std::vector<Vec3> points;
        bool is_closed = false;
    };

    /// The middle of the road, until it ends or comes back.
    Line trace(Vec3 start, Vec3 way) const;
    float usual_half_width(std::span<const Vec3> middle) const;
    /// Up to `most` places on the road, evenly spread.
    std::vector<Vec3> places(std::size_t most) const;
    /// As far from `from` as the road goes on without a step, over `half_width` to each side.
    Vec3 follow(Vec3 from, Vec3 way, float most, float half_width = 0) const;
    Vec3 centered(Vec3 place, Vec3 way) const;
    /// The direction near `way` in which the road goes on furthest.
    Vec3 onwards(Vec3 place, Vec3 way) const;
    void smooth(Line& line) const;
    std::size_t index_inside(float x, float z) const;
    std::size_t index(Vec3 place) const;
    float height(Vec3 place) const;
    void mark(const Face& face);

    Bounds bounds_;
    float cell_ = 1;
    std::size_t columns_ = 0;
    std::vector<float> heights_;
};

} // namespace crumple::world

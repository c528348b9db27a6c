// The form of the built-in car's left half, as three grids of points that share their edges exactly.
#pragma once

#include "core/vector.hpp"

#include <vector>

namespace crumple::assets::car {

/// Seen from outside, columns run to the right and rows upwards.
class SurfacePatch {
public:
    SurfacePatch(int columns, int rows)
        : columns_(columns), rows_(rows), points_(static_cast<std::size_t>(columns * rows)) {}

    Vec3& at(int column, int row) { return points_[column * rows_ + row]; }
    Vec3 at(int column, int row) const { return points_[column * rows_ + row]; }
    Vec3 normal(int column, int row) const;

    /// A point between the grid's own, lifted off the surface.
    Vec3 above(float column, float row, float lift) const;

private:
    int columns_, rows_;
    std::vector<Vec3> points_;
};

/// Columns are the same in all three grids. They go from the middle of the nose, along the side, to that of the tail.
namespace column {
inline constexpr int nose_corner = 7;
inline constexpr int front_arch = 11;
inline constexpr int cowl = 18;
inline constexpr int front_door = 19;
inline constexpr int roof_front = 24;
inline constexpr int b_pillar = 28;
inline constexpr int rear_arch = 33;
inline constexpr int roof_rear = 34;
inline constexpr int quarter = 35; ///< Where the rear door ends, above the arch.
inline constexpr int deck = 39;
inline constexpr int tail_corner = 45;
inline constexpr int last = 52;
} // namespace column

inline constexpr int belt_row = 11;                     ///< The last row of the wall.
inline constexpr int rail_row = 6;                      ///< The last row of the cabin's side.
inline constexpr int spine_row = column::nose_corner;   ///< The last row of the top.
inline constexpr int arch_columns = 8, arch_rows = 8;   ///< The cells of the wall that each wheel arch replaces.
inline constexpr float axle_y = -0.48f, axle_z = 1.30f; // m

struct Shape {
    SurfacePatch wall{column::last + 1, belt_row + 1};  ///< All round the car, from the sill to the belt line.
    SurfacePatch cabin{column::last + 1, rail_row + 1}; ///< From the belt line to the roof rail, between cowl and deck.
    SurfacePatch top{column::last + 1,
                     spine_row + 1}; ///< From the belt line or the rail to the middle, between the corners.
};

Shape make_shape();

/// How far out the wall is at a place along the side.
float side_x(const SurfacePatch& wall, float y, float z);

} // namespace crumple::assets::car

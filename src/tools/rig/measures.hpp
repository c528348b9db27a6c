// Ways to measure the form of some pieces that do not depend on how finely they are meshed.
#pragma once

#include "core/vector.hpp"
#include "tools/rig/survey.hpp"

namespace crumple::rig {

inline Vec3 size_of(const Bounds& box) { return box.max - box.min; }

/// Second moments of a surface, by area.
struct Spread {
    Vec3 center;
    Mat3 positions; ///< About `center`.
    Mat3 normals;
};

Spread spread_of(const Survey& survey, const Pieces& pieces);

struct PrincipalAxes {
    std::array<Vec3, 3> axes;
    std::array<float, 3> values{}; ///< The least first.
};

/// Of a symmetric matrix.
PrincipalAxes principal_axes(Mat3 matrix);

/// The rotation that takes `up` to +Y and `forward`, made square to it, to +Z.
Quat righting(Vec3 up, Vec3 forward);

/// The coordinate axis within `angle` of a direction, or else the direction.
Vec3 snapped(Vec3 direction, float angle);

/// Where rays along Y, on a grid over a box, first and last meet a surface.
class Relief {
public:
    static constexpr int side = 32;

    struct Span {
        float low = 3e38f, high = -3e38f;
        explicit operator bool() const { return low <= high; }
    };

    /// Of the pieces after `turn`, which is also the frame of `box`. An empty box stands for their own.
    Relief(const Survey& survey, const Pieces& pieces, const Mat3& turn = diagonal(splat(1)), Bounds box = {});

    const Bounds& box() const { return box_; }
    /// Rows follow each other along Z.
    std::span<const Span> row(int index) const;
    std::span<const Span> spans() const { return spans_; }
    /// From the lowest to the highest of a row.
    Span across(int index) const;
    /// The share of the rays that meet anything.
    static float fill(std::span<const Span> spans);
    /// How far it is from being its own mirror image along Y, as a share of its height.
    float lopsidedness() const;

private:
    void add(const std::array<Vec3, 3>& corners);

    Bounds box_;
    std::vector<Span> spans_;
};

/// For a Relief along X, Y and Z.
inline constexpr std::array<Mat3, 3> views{Mat3{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}}, diagonal(splat(1)),
                                           Mat3{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}};

} // namespace crumple::rig

#include "tools/recording/transforms.hpp"

#include <array>
#include <limits>

namespace crumple::recording {
namespace {

bool mirrors(const Affine& transform) { return determinant(linear_part(transform)) < 0; }

} // namespace

// Each row is the quaternion times four times one of its components. The largest component loses the least precision.
Quat rotation_of(const Mat3& m) {
    const std::array<Quat, 4> rows{{{1 + m.x.x - m.y.y - m.z.z, m.x.y + m.y.x, m.x.z + m.z.x, m.y.z - m.z.y},
                                    {m.x.y + m.y.x, 1 - m.x.x + m.y.y - m.z.z, m.y.z + m.z.y, m.z.x - m.x.z},
                                    {m.x.z + m.z.x, m.y.z + m.z.y, 1 - m.x.x - m.y.y + m.z.z, m.x.y - m.y.x},
                                    {m.y.z - m.z.y, m.z.x - m.x.z, m.x.y - m.y.x, 1 + m.x.x + m.y.y + m.z.z}}};
    const std::array squares{rows[0].x, rows[1].y, rows[2].z, rows[3].w};
    return normalized(rows.at(std::ranges::max_element(squares) - squares.begin()));
}

Placement decomposed(const Affine& transform) {
    const Vec3 x = normalized(mirrors(transform) ? -transform.x : transform.x);
    const Vec3 y = normalized(transform.y - x * dot(x, transform.y));
    const Vec3 z = cross(x, y);
    return {{transform.origin, rotation_of({x, y, z})},
            {dot(x, transform.x), dot(y, transform.y), dot(z, transform.z)}};
}

Affine shear_of(const Affine& transform) {
    constexpr float rounding = 1e-3f;
    const auto [pose, scale] = decomposed(transform);
    const Mat3 shear = inverse(linear_part(to_affine(pose, scale))) * linear_part(transform);
    return length({shear.y.x, shear.z.x, shear.z.y}) < rounding ? Affine{} : Affine{shear.x, shear.y, shear.z, {}};
}

Quat nearest_to(Quat from, Quat rotation) {
    const auto [x, y, z, w] = rotation;
    return (inverse(from) * rotation).w < 0 ? Quat{-x, -y, -z, -w} : rotation;
}

float separation(const Affine& a, const Affine& b) {
    return mirrors(a) == mirrors(b) ? length(a.origin - b.origin) : std::numeric_limits<float>::infinity();
}

Affine between(const Affine& from, const Affine& to, float share) {
    const Placement start = decomposed(from);
    const Placement end = decomposed(to);
    const Quat a = start.pose.rotation;
    const Quat b = nearest_to(a, end.pose.rotation);
    const Quat rotation{mix(a.x, b.x, share), mix(a.y, b.y, share), mix(a.z, b.z, share), mix(a.w, b.w, share)};
    return to_affine({mix(from.origin, to.origin, share), normalized(rotation)}, mix(start.scale, end.scale, share)) *
           shear_of(to);
}

} // namespace crumple::recording

#include "core/vector.hpp"

namespace crumple {

Quat normalized(Quat q) {
    const float size_squared = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    // Leaving a unit rotation alone lets one that was read back from a world be set again to the bit.
    if (std::abs(size_squared - 1) < 1e-6f) {
        return q;
    }
    const float size = std::sqrt(size_squared);
    return size > 0 ? Quat{q.x / size, q.y / size, q.z / size, q.w / size} : Quat{};
}

Quat rotation_about(Vec3 unit_axis, float angle) {
    const Vec3 axis = unit_axis * math::sin(angle / 2);
    return {axis.x, axis.y, axis.z, math::cos(angle / 2)};
}

} // namespace crumple

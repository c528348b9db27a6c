#include "collision/simplex.hpp"

#include "platform/compiler.hpp"

#include <limits>

namespace crumple::collision {
namespace {

using SimplexCorners = std::array<Double3, 4>;

/// The point of some of the corners' convex hull that is nearest to the origin.
struct Blend {
    Double3 point{};
    double distance_squared = std::numeric_limits<double>::max();
    std::array<double, 4> weights{};
};

void keep_nearer(Blend& best, const Blend& other) {
    if (other.distance_squared < best.distance_squared) {
        best = other;
    }
}

Blend nearest_on_segment(const SimplexCorners& p, std::size_t i, std::size_t j) {
    const Double3 run = p[j] - p[i];
    const double along = -dot(p[i], run);
    const double whole = dot(run, run);
    double share = along <= 0 ? 0 : 1;
    if (along > 0 && along < whole) {
        share = along / whole;
    }
    Blend blend{p[i] + run * share};
    blend.distance_squared = dot(blend.point, blend.point);
    blend.weights[j] = share;
    blend.weights[i] = 1 - share;
    return blend;
}

// A corner whose barycentric weight is not positive has the origin beyond the side opposite it. A triangle with no
// area has only such corners.
Blend nearest_on_triangle(const SimplexCorners& p, std::size_t i, std::size_t j, std::size_t k) {
    const Double3 ij = p[j] - p[i];
    const Double3 ik = p[k] - p[i];
    const Double3 normal = cross(ij, ik);
    const double whole = dot(normal, normal);
    const Double3 turned = cross(normal, p[i]);
    const double of_j = -dot(turned, ik);
    const double of_k = dot(turned, ij);
    const double of_i = whole - of_j - of_k;
    Blend blend;
    if (of_i > 0 && of_j > 0 && of_k > 0) {
        const double scale = 1 / whole;
        blend.point = normal * (dot(normal, p[i]) * scale);
        blend.distance_squared = dot(blend.point, blend.point);
        blend.weights[i] = of_i * scale;
        blend.weights[j] = of_j * scale;
        blend.weights[k] = of_k * scale;
        return blend;
    }
    if (of_i <= 0) {
        blend = nearest_on_segment(p, j, k);
    }
    if (of_j <= 0) {
        keep_nearer(blend, nearest_on_segment(p, i, k));
    }
    if (of_k <= 0) {
        keep_nearer(blend, nearest_on_segment(p, i, j));
    }
    return blend;
}

Blend nearest_on_tetrahedron(const SimplexCorners& p) {
    const Double3 u = p[1] - p[0];
    const Double3 v = p[2] - p[0];
    const Double3 w = p[3] - p[0];
    const double volume = dot(u, cross(v, w));
    const bool is_flat = volume * volume <= 1e-26 * dot(u, u) * dot(v, v) * dot(w, w);
    const double scale = is_flat ? 0 : -1 / volume;
    std::array<double, 4> weights{0, dot(p[0], cross(v, w)) * scale, dot(p[0], cross(w, u)) * scale,
                                  dot(p[0], cross(u, v)) * scale};
    weights[0] = is_flat ? 0 : 1 - weights[1] - weights[2] - weights[3];
    if (weights[0] > 0 && weights[1] > 0 && weights[2] > 0 && weights[3] > 0) {
        return {{}, 0, weights};
    }
    Blend blend;
    CRUMPLE_UNROLL(4)
    for (std::size_t i = 0; i < 4; ++i) {
        if (weights[i] <= 0) {
            keep_nearer(blend, nearest_on_triangle(p, (i + 1) % 4, (i + 2) % 4, (i + 3) % 4));
        }
    }
    return blend;
}

} // namespace

void Simplex::add(Double3 on_a, Double3 on_b) {
    const Double3 corner = on_b - on_a;
    for (std::size_t i = 0; i < size_; ++i) {
        if (length_squared(corners_[i] - corner) == 0) {
            return;
        }
    }
    corners_[size_] = corner;
    on_first_[size_++] = on_a;
}

// Flattened, so that the corners' indices are constants and the weights stay in registers.
CRUMPLE_FLATTEN Double3 Simplex::approach(Double3 target) {
    if (size_ == 1) {
        weights_[0] = 1;
        return corners_[0] - target;
    }
    const SimplexCorners p{corners_[0] - target, corners_[1] - target, corners_[2] - target, corners_[3] - target};
    const Blend blend = [&] {
        if (size_ == 2) {
            return nearest_on_segment(p, 0, 1);
        }
        return size_ == 3 ? nearest_on_triangle(p, 0, 1, 2) : nearest_on_tetrahedron(p);
    }();
    std::size_t kept = 0;
    CRUMPLE_UNROLL(4)
    for (std::size_t i = 0; i < 4; ++i) {
        corners_[kept] = corners_[i];
        on_first_[kept] = on_first_[i];
        weights_[kept] = blend.weights[i];
        kept += blend.weights[i] > 0 ? 1 : 0;
    }
    size_ = kept;
    return blend.point;
}

Double3 Simplex::point_on_first() const {
    Double3 sum{};
    for (std::size_t i = 0; i < size_; ++i) {
        sum = sum + on_first_[i] * weights_[i];
    }
    return sum;
}

} // namespace crumple::collision

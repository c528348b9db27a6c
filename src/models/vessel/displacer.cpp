#include "models/vessel/displacer.hpp"

#include "models/vessel/simplification.hpp"
#include "physics/piece.hpp"

namespace crumple::vessel {
namespace {

constexpr std::size_t most_faces = 192; // Those of a capsule.

/// A prism of sixteen sides, with a dome at each end unless it is a cylinder. It has the true shape's volume.
std::vector<Triangle> round_skin(const collision::Convex& shape) {
    constexpr int sides = 16;
    const int rings = shape.kind == collision::ConvexKind::cylinder ? 1 : 3;
    const float dome = rings > 1 ? shape.size.x : 0;
    const auto point = [&](int ring, int side) {
        // Rings are counted from the lower pole.
        const int from_equator = ring > rings ? ring - rings - 1 : rings - ring;
        const float latitude = pi / 2 * static_cast<float>(from_equator) / static_cast<float>(rings);
        const float longitude = 2 * pi * static_cast<float>(side % sides) / sides;
        const float radius = from_equator == rings ? 0 : shape.size.x * math::cos(latitude);
        const float height = shape.size.y + dome * math::sin(latitude);
        return Vec3{radius * math::cos(longitude), ring > rings ? height : -height, radius * math::sin(longitude)};
    };
    std::vector<Triangle> skin;
    for (int ring = 0; ring <= 2 * rings; ++ring) {
        for (int side = 0; side < sides; ++side) {
            if (ring > 0) {
                skin.push_back({point(ring, side), point(ring + 1, side), point(ring, side + 1)});
            }
            if (ring < 2 * rings) {
                skin.push_back({point(ring, side + 1), point(ring + 1, side), point(ring + 1, side + 1)});
            }
        }
    }
    const float wider = std::sqrt(collision::unit_mass(shape).mass / enclosed(skin, {}).mass);
    for (Triangle& triangle : skin) {
        std::ranges::for_each(triangle, [&](Vec3& corner) { corner = scaled(corner, {wider, 1, wider}); });
    }
    return skin;
}

void add_skin(const collision::Convex& shape, const Pose& pose, std::vector<Triangle>& skin) {
    const auto add = [&](Vec3 a, Vec3 b, Vec3 c) { skin.push_back({pose * a, pose * b, pose * c}); };
    if (!shape.is_round()) {
        physics::for_each_triangle(shape.hull, add);
        return;
    }
    for (const auto& [a, b, c] : round_skin(shape)) {
        add(a, b, c);
    }
}

} // namespace

Displacer displacer_of(std::span<const physics::Collider> colliders) {
    std::vector<Triangle> skin;
    for (const physics::Collider& collider : colliders) {
        for (const physics::Piece& piece : collider.solid->pieces) {
            const Pose pose = collider.pose * piece.pose;
            if (piece.convex->kind == collision::ConvexKind::sphere &&
                colliders.size() + collider.solid->pieces.size() == 2) {
                const float r = piece.convex->size.x;
                return {{}, r, 4 * pi / 3 * r * r * r, pose.position, splat(0.4f * r * r), splat(0.5f * pi * r * r)};
            }
            add_skin(*piece.convex, pose, skin);
        }
    }
    const MassProperties solid = with_mass(enclosed(skin, skin[0][0]), 1);
    Displacer shape{.volume = enclosed(skin, solid.center).mass,
                    .center = solid.center,
                    .gyration = max({solid.inertia.x.x, solid.inertia.y.y, solid.inertia.z.z}, {}),
                    .drag_areas = drag_areas(skin)};
    skin = simplified(skin, most_faces);
    shape.triangles = blocks_of(skin);
    for (const Vec3 corner : corners_of(skin)) {
        shape.radius = std::max(shape.radius, length(corner - shape.center));
    }
    return shape;
}

} // namespace crumple::vessel

#include "models/arcade/contact.hpp"

#include <array>
#include <limits>

namespace crumple::arcade {
namespace {

constexpr float min_mass = 1e-9f;
/// m. Segments that are closer than this have no reliable normal.
constexpr float min_distance = 1e-5f;

VecXZ nearest_on_segment(VecXZ half_axis, VecXZ point) {
    const float size = dot(half_axis, half_axis);
    return size > 0 ? half_axis * std::clamp(dot(point, half_axis) / size, -1.0f, 1.0f) : VecXZ{};
}

/// Two segments, given by their half axes. The first is centred at the origin and the second at `offset`.
struct Segments {
    VecXZ a, b, offset;

    bool are_crossed() const {
        const float span = std::abs(cross(a, b));
        return std::abs(cross(offset, a)) < span && std::abs(cross(offset, b)) < span;
    }

    /// If two segments do not cross, one of the closest points is an endpoint.
    std::pair<VecXZ, VecXZ> nearest_points() const {
        const auto from_a = [&](VecXZ end) { return std::pair(end, offset + nearest_on_segment(b, end - offset)); };
        const auto from_b = [&](VecXZ end) { return std::pair(nearest_on_segment(a, end), end); };
        return std::ranges::min(
            std::array{from_a(a), from_a(-a), from_b(offset + b), from_b(offset - b)}, {},
            [](const auto& ends) { return dot(ends.second - ends.first, ends.second - ends.first); });
    }

    /// The minimum translation for segments that cross, along one of their normals. Two circles separate along X.
    Overlap minimum_translation(float radii) const {
        const auto along = [&](VecXZ normal) {
            const float apart = dot(offset, normal);
            const float depth = radii + std::abs(dot(a, normal)) + std::abs(dot(b, normal)) - std::abs(apart);
            return Overlap{apart < 0 ? -normal : normal, depth, offset * 0.5f};
        };
        return std::ranges::min(along(normalized(left_of(a), {1, 0})), along(normalized(left_of(b), {1, 0})), {},
                                &Overlap::penetration);
    }
};

} // namespace

ContactShape fitted(const ContactImpulse& desc, const Bounds& box, Role role) {
    const Vec3 half = half_extents(box);
    const bool is_capsule = desc.footprint == FootprintShape::capsule;
    const float longer = std::max(half.x, half.z);
    const float radius = desc.radius.value_or(is_capsule ? std::min(half.x, half.z) : longer);
    const float half_length = is_capsule ? std::max(longer - radius, 0.0f) : 0;
    return {.role = desc.active ? role : Role::none,
            .center = center(box),
            .half_axis = half.x > half.z ? VecXZ{half_length, 0} : VecXZ{0, half_length},
            .radius = radius,
            .half_height = desc.height.value_or(std::numeric_limits<float>::infinity()) / 2,
            .reach = length(xz(center(box))) + half_length + radius,
            .inverse_mass = desc.mass > 0 ? 1 / std::max(desc.mass, min_mass) : 0,
            .separation = desc.separation,
            .restitution = desc.restitution,
            .max_impulse = desc.max_impulse};
}

bool can_bump(const ContactShape& a, const ContactShape& b) {
    const auto accepts = [](Role own, Role other) {
        return own != Role::none && (own != Role::body || other == Role::car);
    };
    return accepts(a.role, b.role) && accepts(b.role, a.role) && a.inverse_mass + b.inverse_mass > 0;
}

Footprint footprint_of(const ContactShape& contact_shape, Vec3 position, VecXZ heading) {
    return {xz(position) + turned(xz(contact_shape.center), heading), turned(contact_shape.half_axis, heading),
            contact_shape.radius, position.y + contact_shape.center.y, contact_shape.half_height};
}

std::optional<Overlap> overlap_of(const Footprint& a, const Footprint& b) {
    const float radii = a.radius + b.radius;
    const Segments segments{a.half_axis, b.half_axis, b.center - a.center};
    const auto [on_a, on_b] = segments.nearest_points();
    const float distance = segments.are_crossed() ? 0 : length(on_b - on_a);
    if (distance >= radii || std::abs(b.height - a.height) >= a.half_height + b.half_height) {
        return {};
    }
    Overlap overlap;
    if (distance < min_distance) {
        overlap = segments.minimum_translation(radii);
    } else {
        overlap = {normalized(on_b - on_a, {}), radii - distance};
        overlap.point = on_a + overlap.normal * (a.radius - overlap.penetration / 2);
    }
    overlap.point += a.center;
    return overlap;
}

std::pair<Response, Response> resolve(const ContactShape& a, const ContactShape& b, const Overlap& overlap,
                                      VecXZ relative) {
    const float share_a = a.inverse_mass / (a.inverse_mass + b.inverse_mass);
    const float share_b = b.inverse_mass / (a.inverse_mass + b.inverse_mass);
    const float push = overlap.penetration * (a.separation + b.separation) / 2;

    // An impulse on a separating pair would add energy. The cap applies to the lighter side and scales both, which
    // conserves momentum.
    const float closing = std::max(-dot(relative, overlap.normal), 0.0f);
    const float speed_change = std::min(closing * (1 + (a.restitution + b.restitution) / 2),
                                        std::min(a.max_impulse, b.max_impulse) / std::max(share_a, share_b));
    const auto response = [&](float share) {
        return Response{overlap.normal * (push * share), overlap.normal * (speed_change * share)};
    };
    return {response(-share_a), response(share_b)};
}

} // namespace crumple::arcade

#include "arcade/contact.hpp"

#include <array>
#include <limits>

namespace crumple::arcade {
namespace {

constexpr float least_mass = 1e-9f;
/// m. Spines that are nearer than this have no direction between them.
constexpr float least_distance = 1e-5f;

Flat nearest_on_spine(Flat half_axis, Flat point) {
    const float size = dot(half_axis, half_axis);
    return size > 0 ? half_axis * std::clamp(dot(point, half_axis) / size, -1.0f, 1.0f) : Flat{};
}

/// Two spines, of which the first has its middle at the origin and the second at `offset`.
struct Spines {
    Flat a, b, offset;

    bool are_crossed() const {
        const float span = std::abs(cross(a, b));
        return std::abs(cross(offset, a)) < span && std::abs(cross(offset, b)) < span;
    }

    /// Of two spines that do not cross, one of the nearest points is an end.
    std::pair<Flat, Flat> nearest_points() const {
        const auto from_a = [&](Flat end) { return std::pair(end, offset + nearest_on_spine(b, end - offset)); };
        const auto from_b = [&](Flat end) { return std::pair(nearest_on_spine(a, end), end); };
        return std::ranges::min(
            std::array{from_a(a), from_a(-a), from_b(offset + b), from_b(offset - b)}, {},
            [](const auto& ends) { return dot(ends.second - ends.first, ends.second - ends.first); });
    }

    /// The shorter way out for spines that meet: sideways from one or the other. Two circles part along X.
    Overlap way_out(float radii) const {
        const auto along = [&](Flat normal) {
            const float apart = dot(offset, normal);
            const float depth = radii + std::abs(dot(a, normal)) + std::abs(dot(b, normal)) - std::abs(apart);
            return Overlap{apart < 0 ? -normal : normal, depth, offset * 0.5f};
        };
        return std::ranges::min(along(normalized(left_of(a), {1, 0})), along(normalized(left_of(b), {1, 0})), {},
                                &Overlap::penetration);
    }
};

} // namespace

Bumper fitted(const ContactImpulse& desc, const Bounds& box, Role role) {
    const Vec3 half = half_extents(box);
    const bool is_capsule = desc.footprint == FootprintShape::capsule;
    const float longer = std::max(half.x, half.z);
    const float radius = desc.radius.value_or(is_capsule ? std::min(half.x, half.z) : longer);
    const float spine = is_capsule ? std::max(longer - radius, 0.0f) : 0;
    return {.role = desc.active ? role : Role::none,
            .center = center(box),
            .half_axis = half.x > half.z ? Flat{spine, 0} : Flat{0, spine},
            .radius = radius,
            .half_height = desc.height.value_or(std::numeric_limits<float>::infinity()) / 2,
            .reach = length(flat(center(box))) + spine + radius,
            .inverse_mass = desc.mass > 0 ? 1 / std::max(desc.mass, least_mass) : 0,
            .separation = desc.separation,
            .restitution = desc.restitution,
            .max_impulse = desc.max_impulse};
}

bool can_bump(const Bumper& a, const Bumper& b) {
    const auto accepts = [](Role own, Role other) {
        return own != Role::none && (own != Role::body || other == Role::car);
    };
    return accepts(a.role, b.role) && accepts(b.role, a.role) && a.inverse_mass + b.inverse_mass > 0;
}

Footprint footprint_of(const Bumper& bumper, Vec3 position, Flat heading) {
    return {flat(position) + turned(flat(bumper.center), heading), turned(bumper.half_axis, heading), bumper.radius,
            position.y + bumper.center.y, bumper.half_height};
}

std::optional<Overlap> overlap_of(const Footprint& a, const Footprint& b) {
    const float radii = a.radius + b.radius;
    const Spines spines{a.half_axis, b.half_axis, b.center - a.center};
    const auto [on_a, on_b] = spines.nearest_points();
    const float distance = spines.are_crossed() ? 0 : length(on_b - on_a);
    if (distance >= radii || std::abs(b.height - a.height) >= a.half_height + b.half_height) {
        return {};
    }
    Overlap overlap;
    if (distance < least_distance) {
        overlap = spines.way_out(radii);
    } else {
        overlap = {normalized(on_b - on_a, {}), radii - distance};
        overlap.point = on_a + overlap.normal * (a.radius - overlap.penetration / 2);
    }
    overlap.point += a.center;
    return overlap;
}

std::pair<Nudge, Nudge> resolve(const Bumper& a, const Bumper& b, const Overlap& overlap, Flat relative) {
    const float share_a = a.inverse_mass / (a.inverse_mass + b.inverse_mass);
    const float share_b = b.inverse_mass / (a.inverse_mass + b.inverse_mass);
    const float push = overlap.penetration * (a.separation + b.separation) / 2;

    // An impulse on two that are already parting would add energy from nowhere. The cap is on the lighter side, and
    // scales both, so that it keeps momentum.
    const float closing = std::max(-dot(relative, overlap.normal), 0.0f);
    const float traded = std::min(closing * (1 + (a.restitution + b.restitution) / 2),
                                  std::min(a.max_impulse, b.max_impulse) / std::max(share_a, share_b));
    const auto nudge = [&](float share) {
        return Nudge{overlap.normal * (push * share), overlap.normal * (traded * share)};
    };
    return {nudge(-share_a), nudge(share_b)};
}

} // namespace crumple::arcade

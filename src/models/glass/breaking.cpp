#include "models/glass/breaking.hpp"

namespace crumple::glass {
namespace {

/// What a kind of pane can take. A pane is stiffer than the metal around it, so what breaks it is its frame. The
/// figures are fitted to what the standard crash tests leave of real cars, which docs/damage.md lists.
struct Toughness {
    float excess;           ///< m/s, of a hit right at the pane.
    float excess_per_metre; ///< m/s more, for each metre between the two.
    float face_on;          ///< How much more a hit counts if the pane faces it.
    float distortion;       ///< m by which its frame may stretch, shear or bend.
    float twist;            ///< m by which one corner may leave the plane of the others.
    float dent;             ///< m. The depth of the dents around it.
};

Toughness toughness_of(PaneKind kind) {
    constexpr std::array<Toughness, 3> table{{
        {1.5f, 11.5f, 0.5f, 0.035f, 0.06f, 0.07f}, // window
        {2.5f, 7, 0, 0.05f, 0.035f, 0.08f},        // windscreen
        {1, 10, 0, 0.12f, 0.12f, 0.08f},           // lamp
    }};
    return table[static_cast<std::size_t>(kind)];
}

Vec3 gap_between(const Bounds& a, const Bounds& b) { return max(max(a.min - b.max, b.min - a.max), {}); }

using Corners = std::array<Vec3, 4>;

float twist_of(const Corners& at) {
    return dot(normalized(cross(at[2] - at[0], at[3] - at[1])), at[0] - at[1] + at[2] - at[3]);
}

// Of those that are equally near to a wide patch, it is the one nearest to its middle.
Vec3 probe_nearest_to(const PaneShape& pane, const Bounds& patch) {
    return std::ranges::min(pane.probes, {},
                            [&](Vec3 probe) { return distance(patch, probe) + 0.1f * length(probe - center(patch)); });
}

// A convex collider stands off the glass, so the hit is followed inwards.
bool lands_on(const PaneShape& pane, const damage::LocalHit& hit) {
    constexpr float margin = 0.03f, greatest_gap = 0.25f; // m
    const float height = dot(hit.point - pane.middle(), pane.normal);
    const float way = std::clamp(height / std::max(-dot(hit.direction, pane.normal), 0.1f), 0.0f, greatest_gap);
    const Vec3 point = hit.point + hit.direction * way;
    const float bulge = 0.1f * length(half_extents(pane.bounds));
    return distance(pane.bounds, point) < margin && std::abs(dot(point - pane.middle(), pane.normal)) < margin + bulge;
}

} // namespace

Blow::Blow(const damage::LocalHit& given, float threshold, float other_mass) : hit(given) {
    // A roof stands on the frames of the windows, and a floor is far stronger.
    constexpr float roof_weakness = 3;
    constexpr float floor_weakness = 0.5f;
    const float weakness = mix(1, hit.direction.y < 0 ? roof_weakness : floor_weakness, std::abs(hit.direction.y));
    excess = hit.speed * weakness - threshold;

    // The patch of a body that crumples has travelled into it. Distances are from where it began.
    const Vec3 size = hit.patch.max - hit.patch.min;
    const Vec3 travel = hit.direction * dot(size, scaled(abs(hit.direction), scaled(hit.direction, hit.direction)));
    hit.patch.min = min(hit.patch.min - min(travel, {}), given.patch.max);
    hit.patch.max = max(hit.patch.max - max(travel, {}), hit.patch.min);

    // A thrown brick has both. A football lacks the first, and a parking car the second.
    constexpr float least_impulse = 15;      // N s
    constexpr float least_closing_speed = 4; // m/s
    const float closing_speed = hit.speed + (other_mass > 0 ? hit.impulse / other_mass : 0);
    is_sharp = hit.impulse > least_impulse && closing_speed > least_closing_speed;
}

std::optional<Vec3> break_by_blow(const PaneShape& pane, const Blow& blow) {
    const Toughness tough = toughness_of(pane.kind);
    Vec3 gap = gap_between(pane.bounds, blow.hit.patch);
    // A roof that is pushed down at one side leans over, and takes the other side's pillars along.
    gap.x *= pane.kind != PaneKind::lamp && blow.hit.direction.y < -0.4f ? 0.15f : 1;
    const float facing = std::max(-dot(pane.normal, blow.hit.direction), 0.0f);
    if (blow.excess * (1 + tough.face_on * facing) > tough.excess + tough.excess_per_metre * length(gap) ||
        (blow.is_sharp && lands_on(pane, blow.hit))) {
        return probe_nearest_to(pane, blow.hit.patch);
    }
    return {};
}

// Its sides and diagonals show stretch and shear, and its middle shows bending. Turning as a whole changes none.
std::optional<Vec3> break_by_strain(const PaneShape& pane, const deform::Lattice& lattice) {
    const auto moved = [&](Vec3 point) { return point + lattice.displacement_at(point); };
    const Corners rest{pane.probes[0], pane.probes[1], pane.probes[2], pane.probes[3]};
    Corners now;
    std::ranges::transform(rest, now.begin(), moved);
    float distortion = length(moved(pane.middle()) - (now[0] + now[1] + now[2] + now[3]) / 4);
    for (std::size_t i = 1; i < now.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            distortion = std::max(distortion, std::abs(length(now[i] - now[j]) - length(rest[i] - rest[j])));
        }
    }
    const Toughness tough = toughness_of(pane.kind);
    if (distortion <= tough.distortion && std::abs(twist_of(now) - twist_of(rest)) <= tough.twist) {
        return {};
    }
    return std::ranges::max(pane.probes, {},
                            [&](Vec3 probe) { return length_squared(lattice.displacement_at(probe)); });
}

std::optional<Vec3> break_by_dents(const PaneShape& pane, std::span<const Impact> record) {
    float depth = 0;
    for (const Impact& dent : record) {
        const float gap = length(gap_between(pane.bounds, box_around(dent.point, dent.spread)));
        depth += gap < dent.radius ? dent.depth * square(1 - gap / dent.radius) : 0;
    }
    if (depth <= toughness_of(pane.kind).dent) {
        return {};
    }
    return probe_nearest_to(pane, box_around(record.back().point, record.back().spread));
}

} // namespace crumple::glass

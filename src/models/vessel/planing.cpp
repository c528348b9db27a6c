// The water runs aft along each strip of the bottom at the speed U, and each wet panel pushes it aside at the speed w
// along its normal. Savitsky found that lift grows with the root of the wetted length. So on a hull of wetted beam b,
// the first ξ metres of a strip carry ½ ρ U w C √(b ξ) for each metre of its width, and a panel gets its part of that.
// As the hull pitches, w also changes along a strip, and the water that is already moving resists that. Without this
// term of slender-body theory every fast hull would porpoise.
// Trim, banking and the damping of heave and roll all follow from where the panels are wet, and from their w.
#include "models/vessel/planing.hpp"

#include "core/lane_sums.hpp"
#include "core/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/vessel/planing.cpp"
#include <hwy/foreach_target.h>

#include "models/vessel/depth-inl.hpp"

#ifndef CRUMPLE_VESSEL_PLANING_TYPES
#define CRUMPLE_VESSEL_PLANING_TYPES
namespace crumple::vessel {
namespace {

/// The factors that all panels share.
struct Pressures {
    float lift;     ///< ½ ρ C √b
    float speed;    ///< U
    float full_run; ///< The root of the ξ from which a strip carries the added mass of a whole section
    float slam;     ///< ½ ρ, for the flow across the bottom
    float friction; ///< ½ ρ Cf U
    float relief;   ///< ρ g, as far as the stern is dry
};

struct BottomLoad {
    Twist force;
    Twist pitching; ///< The force for each rad/s at which the bow falls.
    Symmetric6 slopes;
    float friction = 0; ///< N s/m
    float transom = 0;  ///< N, that the water would press on it with if it were wet.
};

} // namespace
} // namespace crumple::vessel
#endif

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

/// The sums are those of `BottomLoad`, with the slopes last.
constexpr std::size_t first_slope = 14;
constexpr std::size_t sum_count = first_slope + vessel::Symmetric6().size();

/// A panel gets wet over the height that it spans.
HWY_INLINE Real wet_share(const vessel::Bottom& bottom, const Real3& normal, Real depth, Vec3 up) {
    const Real across = (up.x - up.y * normal.x / normal.y) * bottom.width;
    const Real along = (up.z - up.y * normal.z / normal.y) * bottom.length;
    return saturate(0.5f + depth / length(Real3{across, 0.005f * bottom.length, along}));
}

HWY_INLINE void add_slopes(Real slope, const Real3& direction, const Real3& moment, std::array<Real, sum_count>& sums) {
    const std::array<Real, 6> way{direction.x, direction.y, direction.z, moment.x, moment.y, moment.z};
    std::size_t next = first_slope;
    for (std::size_t row = 0; row < way.size(); ++row) {
        for (std::size_t column = row; column < way.size(); ++column) {
            sums[next++] += slope * way[row] * way[column];
        }
    }
}

vessel::BottomLoad press_bottom(const vessel::Bottom& bottom, const vessel::Pressures& pressures,
                                const vessel::Sea& sea, const vessel::Equations& equations) {
    const floating::DepthSampler sampler(to_affine(equations.pose()), sea);
    const vessel::Twist& velocity = equations.through_water();
    std::array<Lanes, sum_count> totals;
    for (Slice at; at.first < lane_count; at.first += width) {
        std::array<Real, sum_count> sums;
        sums.fill(0);
        Real run = 0; // ξ
        for (const vessel::Station& station : bottom.stations) {
            const Real depth = sampler(at(station.center)).depth;
            const Real3 normal = at(station.normal);
            const Real wet = wet_share(bottom, normal, depth + at(station.pile_up), equations.up());
            const Real wet_length = wet * at(station.cover) * bottom.length;
            // A strip starts afresh behind a step or a trough.
            const Real ahead = run * saturate(8 * wet * at(station.cover));
            run = ahead + wet_length;
            if (!any(wet_length > 0)) {
                continue;
            }
            const Real3 arm = at(station.center) - broadcast(equations.center());
            const Real3 flow = broadcast(velocity.linear) + cross(broadcast(velocity.angular), arm);
            const Real push = max(dot(flow, normal), 0);
            const Real breadth = bottom.width / -normal.y;
            // Deadrise lets the water escape sideways.
            const Real grip = pressures.lift * square(1 - abs(normal.x));
            const Real lift = grip * pressures.speed * (sqrt(run) - sqrt(ahead));
            const Real added_mass = grip * min(sqrt(run), pressures.full_run) * breadth * wet_length;
            const Real3 pitching = normal * (added_mass * (-2 * pressures.speed) * normal.y);
            const Real3 pitching_moment = cross(arm, pitching);
            const Real slope = when(push > 0, breadth * (lift + pressures.slam * push * wet_length));
            const Real head = when(wet_length > 0, clamp(depth, 0, at(station.thickness)));
            const Real lost = pressures.relief * head * at(station.relief) * breadth * wet_length;
            const Real friction = pressures.friction * breadth * wet_length;
            const Real3 force = normal * (lost - slope * push) - flow * friction;
            const Real3 torque = cross(arm, force);
            const Real transom = 0.5f * pressures.relief * square(head) * bottom.width * at(station.is_last);
            const std::array<Real, first_slope> terms{
                force.x,    force.y,    force.z,           torque.x,          torque.y,          torque.z, pitching.x,
                pitching.y, pitching.z, pitching_moment.x, pitching_moment.y, pitching_moment.z, friction, transom};
            for (std::size_t i = 0; i < terms.size(); ++i) {
                sums[i] += terms[i];
            }
            add_slopes(slope + friction, normal, cross(arm, normal), sums);
        }
        for (std::size_t i = 0; i < sum_count; ++i) {
            at.set(totals[i], sums[i]);
        }
    }
    std::array<float, sum_count> all{};
    std::ranges::transform(totals, all.begin(), [](const Lanes& each) { return crumple::sum(each); });
    vessel::BottomLoad load{{{all[0], all[1], all[2]}, {all[3], all[4], all[5]}},
                            {{all[6], all[7], all[8]}, {all[9], all[10], all[11]}},
                            {},
                            all[12],
                            all[13]};
    std::ranges::copy(std::span(all).subspan(first_slope), load.slopes.begin());
    return load;
}

} // namespace
} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::vessel {
namespace {

constexpr float lift_coefficient = 0.88f; // C. Fitted to Savitsky's equations, as is the loss to deadrise.
constexpr float most_added_mass = 3;      // Times the hull's mass.
constexpr float least_froude = 1.2f, full_froude = 2.2f;

float ramp(float x, float from, float to) {
    const float t = std::clamp((x - from) / (to - from), 0.0f, 1.0f);
    return t * t * (3 - 2 * t);
}

/// The ITTC's line of 1957, with its allowance for roughness.
float friction_coefficient(float speed, float length) {
    constexpr float viscosity = 1.19e-6f; // m²/s
    const float reynolds = std::max(speed * length / viscosity, 1e5f);
    return 0.075f / square(math::log(reynolds) / std::numbers::ln10_v<float> - 2) + 0.0004f;
}

/// J, of a motion through the water in the body's axes.
float energy_of(const MassProperties& body, const Twist& velocity) {
    return (body.mass * length_squared(velocity.linear) + dot(velocity.angular, body.inertia * velocity.angular)) / 2;
}

float energy_after(const MassProperties& body, Equations trial) {
    return energy_of(body, trial.through_water() + trial.twist_from_world(trial.solve()));
}

} // namespace

float add_planing(const Hull& hull, const Immersion& wet, const MassProperties& body, const Surroundings& surroundings,
                  Equations& equations) {
    const float mass = body.mass;
    const Vec3 velocity = equations.through_water().linear;
    const float ahead = std::max(velocity.z, 0.0f);
    const float speed = length({0, std::min(velocity.y, 0.0f), ahead});
    const float gravity = downwards(surroundings.gravity);
    const float density = surroundings.water_density;
    // Froude's number by volume is the speed over √(g ∇^⅓). Most hulls are slow, and need no root to show it.
    const float volume = mass / density;
    const double least_side = double{speed} * speed / (square(least_froude) * std::max(gravity, 1e-3f));
    if (gravity <= 0 || wet.waterplane.area <= 0 || least_side * least_side * least_side <= volume) {
        return 0;
    }
    const float unit_speed = std::sqrt(gravity * math::pow(volume, 1.0f / 3));
    const float on_top = ramp(wet.volume / hull.volume(), 0.95f, 0.7f) * ramp(equations.up().y, 0, 0.5f);
    const float fast = on_top * ramp(speed / unit_speed, least_froude, full_froude);
    const float planing = on_top * ramp(ahead / unit_speed, least_froude, full_froude);
    if (fast <= 0) {
        return 0;
    }

    const float wet_length = sailing_length(wet.waterplane, equations.pose().rotation);
    const float beam = std::min(wet.waterplane.area / wet_length, hull.bounds.max.x - hull.bounds.min.x);
    const float dynamic = 0.5f * density * fast;
    const Pressures pressures{dynamic * lift_coefficient * std::sqrt(beam),
                              ahead,
                              pi / 4 / lift_coefficient * std::sqrt(beam),
                              dynamic,
                              dynamic * ahead * friction_coefficient(ahead, wet_length),
                              planing * density * gravity};
    const BottomLoad load =
        CRUMPLE_KERNEL(surroundings.simd, press_bottom)(hull.bottom, pressures, surroundings.sea, equations);
    const Equations without = equations;
    equations.add_impulse(load.force * equations.dt());
    equations.add_implicit_damping(load.slopes);
    // That water has no inertia of its own in the equations, so it may not outweigh a light hull by much.
    // Nor does the theory hold for a hull that tumbles.
    const float steady = ramp(length(equations.through_water().angular) * equations.dt(), 0.4f, 0.2f);
    const float most = steady * mass * std::min(2 * ahead * most_added_mass, 0.5f * wet_length / equations.dt());
    equations.add_coupling(load.pitching * (most / std::max({length(load.pitching.linear), most, 1e-9f})),
                           {{}, {1, 0, 0}});

    const Vec3 center = equations.from_world(wet.center);
    equations.add_implicit_damping(equations.along({0, 0, 1}, center), load.friction);
    // Some of those terms are explicit, and could throw a hull that is very light or tumbles. The water only ever takes
    // energy, so in such a step it is a plain damper.
    if (const float energy = energy_after(body, equations);
        energy > energy_of(body, equations.through_water()) && energy > energy_after(body, without)) {
        equations = without;
        equations.damp(load.slopes);
        equations.damp({0, 0, 1}, center, load.friction);
    }
    equations.damp({0, 0, 1}, center, load.transom / std::max(ahead, unit_speed));
    // The wet profile is a wing of little span, which keeps the hull on its course.
    const float draft = std::min(wet.draft, hull.bounds.max.y - hull.bounds.min.y);
    equations.damp({1, 0, 0}, center, pi / 2 * planing * density * ahead * square(draft));
    return planing;
}

} // namespace crumple::vessel
#endif

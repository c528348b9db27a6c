#include "models/vessel/floater.hpp"

#include "core/simd.hpp"
#include "models/vessel/flow.hpp"
#include "models/vessel/immersion.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/vessel/floater.cpp"
#include <hwy/foreach_target.h>

#include "core/real-inl.hpp"

#ifndef CRUMPLE_VESSEL_FLOATER_TYPES
#define CRUMPLE_VESSEL_FLOATER_TYPES
namespace crumple::vessel {
namespace {

/// One body in each lane. Motions are in the world's axes, and all else is in the body's.
struct FloaterLanes {
    std::array<Lanes3, 3> axes, inertia;
    Lanes mass, volume, radius;
    Lanes3 gyration, drag_areas;
    Lanes wet_volume, waterplane;
    Lanes3 arm;                           ///< From the centre of mass to that of the wet volume.
    Lanes3 slip, spin;                    ///< Through the water.
    Lanes3 acceleration, spin_rate;       ///< Of the water.
    Lanes3 linear_change, angular_change; ///< Since the last step, and then with what this one adds.
};

} // namespace
} // namespace crumple::vessel
#endif

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

constexpr float added_share = 0.5f;      // Of the displaced water, as for a sphere.
constexpr float bobbing_damping = 0.25f; // Of the critical damping. The waves that it makes carry the energy off.
constexpr float surging_share = 0.04f;   // Of that damping, along the surface.
constexpr float creeping_speed = 0.2f;   // m/s. Below it drag is linear, so that a body comes to rest.

HWY_INLINE Real3 scaled(const Real3& a, const Real3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

/// Solves (`m` + `diagonal`) v = `right`. It is scaled so that the determinant stays within a float.
HWY_INLINE Real3 solve_with(const Matrix& m, const Real3& diagonal, const Real3& right) {
    constexpr float least_moment = 1e-6f;
    const Real unit = 1 / (m.x.x + m.y.y + m.z.z + diagonal.x + diagonal.y + diagonal.z);
    const Real3 a = m.x * unit + Real3{diagonal.x * unit + least_moment, 0, 0};
    const Real3 b = m.y * unit + Real3{0, diagonal.y * unit + least_moment, 0};
    const Real3 c = m.z * unit + Real3{0, 0, diagonal.z * unit + least_moment};
    const Matrix cofactors{cross(b, c), cross(c, a), cross(a, b)};
    return cofactors.transposed_times(right * unit) * (1 / dot(a, cofactors.x));
}

/// Drag and the stiffness of the waterplane are implicit, so any density is stable.
HWY_INLINE void push_lanes(vessel::FloaterLanes& all, Slice at, const vessel::Surroundings& surroundings, float dt) {
    const float density = surroundings.water_density;
    const float gravity = vessel::downwards(surroundings.gravity);
    const Matrix axes = load_matrix(at, all.axes);
    const Real mass = at(all.mass);
    const Real displaced = density * at(all.wet_volume);
    const Real added = added_share * displaced;
    const Real share = min(at(all.wet_volume) / at(all.volume), 1);
    const Real3 pressure = (at(all.acceleration) + Real3{0, gravity, 0}) * displaced;
    const Real3 slip = at(all.slip);

    const Real mean_area = dot(at(all.drag_areas), broadcast(splat(1.0f / 3)));
    const Real3 sweep = scaled(at(all.drag_areas), axes.transposed_times(slip));
    const Real drag = 0.5f * density * share * sqrt(dot(sweep, sweep) + square(mean_area * creeping_speed));
    const Real stiffness = density * gravity * at(all.waterplane);
    const Real bobbing = 2 * bobbing_damping * sqrt(stiffness * (mass + added));
    const Real slamming = 0.5f * density * at(all.waterplane) * (1 - share) * max(-slip.y, 0);
    const Real surging = drag + surging_share * bobbing;
    const Real heaving = drag + bobbing + slamming + stiffness * dt;
    const Real3 force = pressure + broadcast(surroundings.gravity) * mass + at(all.acceleration) * added -
                        scaled({surging, heaving, surging}, slip);
    const Real sideways = 1 / (mass + added + surging * dt);
    at.set(all.linear_change,
           scaled(force * dt + at(all.linear_change) * mass, {sideways, 1 / (mass + added + heaving * dt), sideways}));

    // One that dips only an edge feels the waterplane at up to √3 times its radius of gyration.
    const Real3 gyration = at(all.gyration);
    const Real whirling = 0.5f * density * share * mean_area * at(all.radius) * length(at(all.spin));
    const Real pendulum = displaced * gravity * length(at(all.arm)) * dt;
    const Real3 damping =
        gyration * (drag + whirling + bobbing + 3 * stiffness * dt) + Real3{pendulum, pendulum, pendulum};
    const Real3 torque = cross(at(all.arm), axes.transposed_times(pressure)) +
                         scaled(gyration, axes.transposed_times(at(all.spin_rate))) * (displaced + added) -
                         scaled(damping, axes.transposed_times(at(all.spin)));
    const Matrix inertia = load_matrix(at, all.inertia);
    const Real3 momentum = torque * dt + inertia.times(axes.transposed_times(at(all.angular_change)));
    at.set(all.angular_change, axes.times(solve_with(inertia, gyration * added + damping * dt, momentum)));
}

void push_floaters(vessel::FloaterLanes& all, std::size_t count, const vessel::Surroundings& surroundings, float dt) {
    for (Slice at; at.first < count; at.first += width) {
        push_lanes(all, at, surroundings, dt);
    }
}

} // namespace
} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::vessel {
namespace {

/// `height` is that of the shape's centre.
Cut wet_part(const Displacer& shape, const Mat3& axes, float height, const Flow& flow, Simd simd) {
    const float level = 1 / length({flow.slope_x, 1, flow.slope_z});
    const Vec3 up = transposed(axes) * (Vec3{-flow.slope_x, 1, -flow.slope_z} * level);
    const float depth = (flow.height - height) * level;
    const float radius = shape.radius;
    if (std::abs(depth) >= radius) {
        return {depth > 0 ? shape.volume : 0, shape.center};
    }
    if (!shape.triangles.empty()) {
        return cut(shape.triangles, up, shape.center + up * depth, simd);
    }
    const float draft = radius + depth;
    return {pi * square(draft) * (radius - draft / 3),
            shape.center - up * (0.75f * square(radius - depth) / (3 * radius - draft)), pi * draft * (radius - depth)};
}

Twist velocity_of(const Floater& floater) { return {floater.motion.linear_velocity, floater.motion.angular_velocity}; }

void set_columns(std::array<Lanes3, 3>& columns, std::size_t lane, const Mat3& matrix) {
    columns[0].set(lane, matrix.x);
    columns[1].set(lane, matrix.y);
    columns[2].set(lane, matrix.z);
}

void fill_lane(FloaterLanes& all, std::size_t lane, const Floater& floater, const Mat3& axes, const Cut& wet,
               const Flow& flow, float dt) {
    const Twist slip = velocity_of(floater) - flow.mid_step(dt);
    const Twist outside = velocity_of(floater) - *floater.velocity;
    set_columns(all.axes, lane, axes);
    set_columns(all.inertia, lane, floater.mass->inertia);
    all.mass[lane] = floater.mass->mass;
    all.volume[lane] = floater.shape->volume;
    all.radius[lane] = floater.shape->radius;
    all.gyration.set(lane, floater.shape->gyration);
    all.drag_areas.set(lane, floater.shape->drag_areas);
    all.wet_volume[lane] = wet.volume;
    all.waterplane[lane] = wet.area;
    all.arm.set(lane, wet.center - floater.mass->center);
    all.slip.set(lane, slip.linear);
    all.spin.set(lane, slip.angular);
    all.acceleration.set(lane, flow.acceleration.linear);
    all.spin_rate.set(lane, flow.acceleration.angular);
    all.linear_change.set(lane, outside.linear);
    all.angular_change.set(lane, outside.angular);
}

void read_lane(const FloaterLanes& all, std::size_t lane, Floater& floater, Vec3 gravity, float dt) {
    const Twist solved{all.linear_change[lane], all.angular_change[lane]};
    const bool is_wet = all.wet_volume[lane] > 0;
    floater.change = is_wet ? solved - (velocity_of(floater) - *floater.velocity) : Twist{gravity * dt};
    floater.is_restless = is_wet && is_accelerating(solved, floater.shape->gyration, dt);
    *floater.velocity = velocity_of(floater) + floater.change;
}

} // namespace

void advance(std::span<Floater> floaters, const Surroundings& surroundings, float dt) {
    std::array<Mat3, lane_count> axes;
    std::array<Probe, lane_count> probes;
    std::array<Flow, lane_count> flows;
    std::array<Cut, lane_count> cuts;
    FloaterLanes lanes;
    for (std::size_t first = 0; first < floaters.size(); first += lane_count) {
        const std::span<Floater> batch = floaters.subspan(first, std::min(lane_count, floaters.size() - first));
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const Pose& pose = batch[i].motion.pose;
            axes[i] = to_matrix(pose.rotation);
            probes[i] = probe_of(pose.position + axes[i] * batch[i].shape->center, axes[i], batch[i].shape->gyration);
        }
        find_flows(std::span(probes).first(batch.size()), surroundings, flows);
        // A cut is one long chain of results. In a loop of their own, the processor overlaps several.
        for (std::size_t i = 0; i < batch.size(); ++i) {
            cuts[i] = wet_part(*batch[i].shape, axes[i], probes[i].position.y, flows[i], surroundings.simd);
        }
        for (std::size_t i = 0; i < batch.size(); ++i) {
            fill_lane(lanes, i, batch[i], axes[i], cuts[i], flows[i], dt);
        }
        CRUMPLE_KERNEL(surroundings.simd, push_floaters)(lanes, batch.size(), surroundings, dt);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            read_lane(lanes, i, batch[i], surroundings.gravity, dt);
        }
    }
}

} // namespace crumple::vessel
#endif

#include "models/vehicle/ground/survey.hpp"

#include "core/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/vehicle/ground/survey.cpp"
#include <hwy/foreach_target.h>

#include "models/vehicle/kernel/chassis-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

struct CenteredBox {
    Real3 middle, half;
};

HWY_INLINE Real3 sizes(const Real3& v) { return {abs(v.x), abs(v.y), abs(v.z)}; }
HWY_INLINE Real3 all(Real x) { return {x, x, x}; }

HWY_INLINE CenteredBox load_box(Slice at, const vehicle::BoxLanes& box) {
    return {(at(box.max) + at(box.min)) * 0.5f, (at(box.max) - at(box.min)) * 0.5f};
}

HWY_INLINE Matrix matrix_of(const Real3& xyz, Real scalar) {
    // A tilt that has died away enters the kernel to the fourth power.
    constexpr float least = 2e-7f;
    const Real3 q = driving::snapped(xyz, least);
    const Real w = driving::snapped(scalar, least);
    return {{1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.z * w), 2 * (q.x * q.z - q.y * w)},
            {2 * (q.x * q.y - q.z * w), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.x * w)},
            {2 * (q.x * q.z + q.y * w), 2 * (q.y * q.z - q.x * w), 1 - 2 * (q.x * q.x + q.y * q.y)}};
}

/// Whether `outer` contains a box in the chassis frame, with its slack.
HWY_INLINE Mask covers(Slice at, const vehicle::RegionLanes& outer, const Real3& position, const Matrix& axes,
                       const CenteredBox& box) {
    const Real3 middle = position + axes.times(box.middle);
    const Real3 half = Matrix{sizes(axes.x), sizes(axes.y), sizes(axes.z)}.times(box.half) + all(vehicle::cache_slack);
    const auto in_order = [](const Real3& low, const Real3& high)
                              HWY_ATTR { return (low.x <= high.x) & (low.y <= high.y) & (low.z <= high.z); };
    const Real along = dot(middle, at(outer.normal));
    const Real reach = dot(box.half, sizes(axes.transposed_times(at(outer.normal)))) + vehicle::cache_slack;
    return in_order(at(outer.box.min), middle - half) & in_order(middle + half, at(outer.box.max)) &
           (along - reach >= at(outer.low)) & (along + reach <= at(outer.high));
}

/// `travel` and `turn` are those of one step, in the chassis frame.
HWY_INLINE CenteredBox sweep(const CenteredBox& hull, const Real3& travel, const Real3& turn) {
    // m. Contacts are made this far ahead, and the step itself will change the velocity a little.
    constexpr float contact_margin = 0.04f;
    const Real3 t = sizes(turn);
    const Real3& arm = hull.half;
    const Real3 swing{t.y * arm.z + t.z * arm.y, t.z * arm.x + t.x * arm.z, t.x * arm.y + t.y * arm.x};
    return {hull.middle + travel * 0.5f, arm + swing + sizes(travel) * 0.5f + all(contact_margin)};
}

void place(const vehicle::Batch& batch, float dt, vehicle::ChassisExchange& chassis, vehicle::Survey& survey) {
    constexpr float farthest_look = 4; // m, which is 430 km/h at 30 Hz
    const vehicle::BatchSetup& setup = *batch.setup;
    survey.ground_is_stale = survey.air_is_stale = survey.cylinders = 0;
    for (Slice at; at.first < setup.count; at.first += width) {
        const Real3 position = at(survey.position);
        const Matrix axes = matrix_of(at(survey.rotation_xyz), at(survey.rotation_w));
        at.set(chassis.axes[0], axes.x);
        at.set(chassis.axes[1], axes.y);
        at.set(chassis.axes[2], axes.z);

        survey.cylinders |= bits(at.flag(setup.constants.car.cylinder_wheels)) << at.first;
        CenteredBox wheels = load_box(at, setup.wheel_bounds);
        const Real3 travel = axes.transposed_times(at(chassis.linear_velocity)) * dt;
        const Real3 looked{driving::within(travel.x, farthest_look), driving::within(travel.y, farthest_look),
                           driving::within(travel.z, farthest_look)};
        wheels.half += sizes(looked) + all(at(batch.state.max_anchor_shift) + vehicle::wheel_margin);
        at.set(survey.travel, looked);
        at.set(survey.swept_wheels.min, wheels.middle - wheels.half);
        at.set(survey.swept_wheels.max, wheels.middle + wheels.half);
        survey.ground_is_stale |= bits(~covers(at, survey.ground, position, axes, wheels)) << at.first;

        const CenteredBox hull =
            sweep(load_box(at, setup.hull), travel, axes.transposed_times(at(chassis.angular_velocity)) * dt);
        at.set(survey.swept_hull.min, hull.middle - hull.half);
        at.set(survey.swept_hull.max, hull.middle + hull.half);
        survey.air_is_stale |= bits(~covers(at, survey.air, position, axes, hull)) << at.first;
    }
}

} // namespace
} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::vehicle {

SurveyKernel* survey_kernel_for(Simd simd) { return CRUMPLE_KERNEL(simd, place); }

} // namespace crumple::vehicle
#endif

// One step of the driving model.
#include "models/vehicle/kernel.hpp"

#include "core/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/vehicle/kernel.cpp"
#include <hwy/foreach_target.h>

#include "models/vehicle/kernel/driveline-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace driving {
namespace {

/// Tyres are soft next to the chassis and each pass starts from the last step's answer, so few are needed.
constexpr int solver_passes = 4;

HWY_INLINE void push_by_air(const Cars& cars, Chassis& chassis) {
    const Slice at = cars.at;
    const CarConstants& car = cars.constants.car;
    const Real downforce = at(car.downforce) * square(chassis.linear.z);
    const Real drag = at(car.drag) * at(cars.state.drag_scale) * length(chassis.linear) * chassis.inverse_mass;
    chassis.linear = chassis.linear * (1 / (1 + drag * cars.dt));
    // The cap matters only for a body so light that one step of its downforce would exceed its speed.
    const Real impulse = within(downforce * cars.dt, abs(chassis.linear.z) / chassis.inverse_mass);
    chassis.push(chassis.line({chassis.center.x, 0, at(car.pressure_center)}, {0, -1, 0}), impulse);
}

HWY_INLINE void push_by_tires(Chassis& chassis, const Wheel& left, const Pair& on_left, const Wheel& right,
                              const Pair& on_right) {
    chassis.push(left.x.line, on_left.x, right.x.line, on_right.x);
    chassis.push(left.y.line, on_left.y, right.y.line, on_right.y);
}

HWY_INLINE void solve(Chassis& chassis, std::span<Wheel> wheels, Driveline& driveline) {
    for (std::size_t i = 0; i < wheels.size(); i += 2) {
        const Wheel& left = wheels[i];
        const Wheel& right = wheels[i + 1];
        push_by_tires(chassis, left, {left.x.impulse, left.y.impulse}, right, {right.x.impulse, right.y.impulse});
    }
    for (int pass = 0; pass < solver_passes; ++pass) {
        if (pass > 0) {
            driveline.solve();
        }
        for (std::size_t i = 0; i < wheels.size(); i += 2) {
            const Pair on_left = solve_wheel(chassis, wheels[i]);
            const Pair on_right = solve_wheel(chassis, wheels[i + 1]);
            push_by_tires(chassis, wheels[i], on_left, wheels[i + 1], on_right);
        }
    }
}

HWY_INLINE void finish_wheels(const Cars& cars, Chassis& chassis, const Real3& origin,
                              std::span<const Footing> footings, std::span<const Wheel> wheels) {
    const Slice at = cars.at;
    Real abs_active = 0;
    for (std::size_t i = 0; i < wheels.size(); ++i) {
        const Wheel& wheel = wheels[i];
        const Footing& footing = footings[i];
        WheelState& state = cars.wheels[i];
        finish_wheel(cars, i, footing.load, wheel);
        abs_active += when(wheel.abs_active, at(state.present));

        const Real3 impulse = footing.normal * (footing.load * cars.dt) + wheel.x.line.direction * wheel.x.impulse +
                              wheel.y.line.direction * wheel.y.impulse;
        at.set(state.ground_impulse, chassis.axes.times(impulse) * -1);
        at.set(state.contact_point, origin + chassis.axes.times(footing.point));
        chassis.angular += chassis.inverse_inertia.times(footing.normal * (at(state.aligning_moment) * cars.dt));
    }
    at.set(cars.state.abs_active, abs_active > 0);
}

void drive(const Cars& cars, ChassisExchange& exchange, Vec3 gravity) {
    const Slice at = cars.at;
    const std::size_t count = cars.wheels.size();
    std::array<Footing, 2 * max_axles> footings;
    std::array<Wheel, 2 * max_axles> all_wheels;
    const std::span wheels = std::span(all_wheels).first(count);

    const Real speed = road_speed(cars);
    const Pedals pedals = work_pedals(cars, speed);
    const Mask steered = steer(cars, speed);
    const Transmission transmission = work_gearbox(cars, pedals, speed);
    Mask restless = pedals.moved | steered | transmission.moved;

    Chassis chassis = load_chassis(at, cars.constants.car.mass, exchange);
    const Real3 start_linear = chassis.linear;
    const Real3 start_angular = chassis.angular;
    for (std::size_t left = 0; left < count; left += 2) {
        suspend_axle(cars, chassis, left, footings);
    }
    for (std::size_t i = 0; i < count; ++i) {
        place_wheel(cars, chassis, i, footings[i], wheels[i]);
        prepare_tire(cars, i, present_grip(cars, i, pedals, footings[i], wheels[i]), wheels[i]);
        prepare_brake(cars, i, pedals, footings[i].load, wheels[i]);
        restless = restless | footings[i].moved;
    }

    // The tyres have to hold against everything else that the step will bring.
    const Real3 fall = chassis.axes.transposed_times(broadcast(gravity * cars.dt));
    push_by_air(cars, chassis);
    chassis.linear += fall;
    for (std::size_t i = 0; i < count; i += 2) {
        chassis.push(footings[i].upwards, footings[i].load * cars.dt, footings[i + 1].upwards,
                     footings[i + 1].load * cars.dt);
    }
    Driveline driveline(cars, pedals, transmission, speed, wheels);
    solve(chassis, wheels, driveline);
    driveline.finish();
    finish_wheels(cars, chassis, at(exchange.position), footings, wheels);

    const Real3 change = chassis.linear - start_linear;
    at.set(cars.state.longitudinal_acceleration, change.z * (1 / cars.dt));
    at.set(cars.state.lateral_acceleration, change.x * (1 / cars.dt));
    at.set(exchange.linear_change, chassis.axes.times(change - fall));
    at.set(exchange.angular_change, chassis.axes.times(chassis.angular - start_angular));
    at.set(exchange.restless, restless);
}

} // namespace
} // namespace driving

namespace {

void drive_batch(const vehicle::Constants& constants, vehicle::CarState& state, std::span<vehicle::WheelState> wheels,
                 vehicle::ChassisExchange& chassis, std::size_t count, const vehicle::Tick& tick) {
    for (Slice at; at.first < count; at.first += width) {
        driving::drive({at, constants, state, wheels, tick.dt}, chassis, tick.gravity);
    }
}

} // namespace
} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::vehicle {

Kernel* kernel_for(Simd simd) { return CRUMPLE_KERNEL(simd, drive_batch); }

} // namespace crumple::vehicle
#endif

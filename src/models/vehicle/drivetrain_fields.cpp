// The tables of the engine, the gears, the differentials and the driving aids.
#include "models/vehicle/fields.hpp"
#include "models/vehicle/rules.hpp"

namespace crumple {
namespace {

constexpr Range revs{0, 1e5};
constexpr Range shaft_torque{0, 1e6};
constexpr Range ratio{0.01, 100};
constexpr Range rate{0.01, 1e4};

} // namespace

const Type& describe(Tag<DifferentialKind>) {
    static const Type type = enumeration<DifferentialKind>({"open", "limited_slip", "locked"});
    return type;
}

const Type& describe(Tag<EngineKind>) {
    static const Type type = enumeration<EngineKind>({"combustion", "electric"});
    return type;
}

const Type& describe(Tag<Differential>) {
    using T = Differential;
    static const Type type = record<T>(
        "Differential", field<&T::kind>("kind", "The name alone can stand for the whole differential.").shorthand(),
        field<&T::preload>("preload", "N m", shaft_torque,
                           "The difference in torque that a limited slip holds with no drive."),
        field<&T::power_lock>("power_lock", "", fraction,
                              "What it holds beyond that, as a share of the driving torque."),
        field<&T::coast_lock>("coast_lock", "", fraction, "The same, under engine braking."));
    return type;
}

const Type& describe(Tag<EngineDesc>) {
    using T = EngineDesc;
    static const Type type =
        record<T>("EngineDesc", field<&T::kind>("kind", "An electric motor has no clutch and does not idle."),
                  field<&T::torque_curve>("torque_curve", "rpm, N m", {0, 1e6},
                                          "Points by rising rpm. When empty, the next four fields give the curve."),
                  field<&T::peak_torque>("peak_torque", "N m", {0.001, 1e6}, "The greatest torque."),
                  field<&T::idle_rpm>("idle_rpm", "rpm", revs, "What the idle governor holds."),
                  field<&T::peak_rpm>("peak_rpm", "rpm", revs,
                                      "Where torque peaks, or where an electric motor reaches constant power."),
                  field<&T::redline_rpm>("redline_rpm", "rpm", {100, 1e5}, "Where the rev limiter cuts in."),
                  field<&T::inertia>("inertia", "kg m²", {1e-5, 1e4}, "Of the crankshaft and flywheel."),
                  field<&T::engine_brake>("engine_brake", "N m", shaft_torque,
                                          "Drag at the red line with the throttle closed, in proportion to the revs."),
                  field<&T::regeneration>("regeneration", "N m", shaft_torque,
                                          "An electric motor's braking torque with the throttle closed."),
                  field<&T::auto_clutch>("auto_clutch", "When false, the clutch input works the pedal."),
                  field<&T::clutch_capacity>("clutch_capacity", "", {0.1, 100},
                                             "The torque at which the clutch slips, as a multiple of the peak."))
            .checked_by<T, vehicle::check_engine>();
    return type;
}

const Type& describe(Tag<GearRange>) {
    using T = GearRange;
    static const Type type =
        record<T>("GearRange", field<&T::rpm>("rpm", "rpm", revs, "The revs at the gear's two ends.").required(),
                  field<&T::speed>("speed", "m/s", {0, 500}, "The road speeds there.").required())
            .checked_by<T, vehicle::check_gear_range>();
    return type;
}

const Type& describe(Tag<GearboxDesc>) {
    using T = GearboxDesc;
    static const Type type =
        record<T>("GearboxDesc",
                  field<&T::automatic>("automatic", "When false, only the shift and gear inputs change forward gears."),
                  field<&T::ratios>("ratios", "", ratio, "Of the forward gears, from first."),
                  field<&T::ranges>("ranges", "Gears by revs and road speed, in place of ratios."),
                  field<&T::reverse_ratio>("reverse_ratio", "", ratio, "Of the reverse gear."),
                  field<&T::final_drive>("final_drive", "", ratio, "Multiplies every ratio."),
                  field<&T::efficiency>("efficiency", "", {0.1, 1},
                                        "The share of the engine's torque that reaches the wheels."),
                  field<&T::shift_time>("shift_time", "s", {0, 5}, "How long a gear change interrupts the drive."))
            .checked_by<T, vehicle::check_gearbox>();
    return type;
}

const Type& describe(Tag<AidsDesc>) {
    using T = AidsDesc;
    static const Type type = record<T>(
        "AidsDesc", field<&T::abs>("abs", "The brakes ask no more of a tyre than it can hold."),
        field<&T::tcs>("tcs", "Torque is cut to keep the driven wheels near their best slip."),
        field<&T::auto_hold>("auto_hold", "An automatic that stands in gear brakes itself until asked to move."),
        field<&T::reverse_on_brake>("reverse_on_brake", "Holding the brake at a standstill reverses."),
        field<&T::drift_assist>("drift_assist", "", fraction, "Steers towards the direction of travel in a slide."),
        field<&T::throttle_rise>("throttle_rise", "1/s", rate, "How fast a key presses the throttle."),
        field<&T::throttle_fall>("throttle_fall", "1/s", rate, "How fast it comes back."),
        field<&T::brake_rise>("brake_rise", "1/s", rate, "How fast a key presses the brake."),
        field<&T::brake_fall>("brake_fall", "1/s", rate, "How fast it comes back."),
        field<&T::steer_rate>("steer_rate", "1/s", rate, "How fast a key steers, in shares of the lock."),
        field<&T::steer_return_rate>("steer_return_rate", "1/s", rate, "How fast the steering then centres."),
        field<&T::steer_rate_analog>("steer_rate_analog", "1/s", rate, "How fast it follows a stick."),
        field<&T::steer_rate_speed_falloff>("steer_rate_speed_falloff", "s/m", fraction,
                                            "Steering rates are divided by 1 + this × speed."));
    return type;
}

} // namespace crumple

// The tables of a vehicle, its axles and its tyres.
#include "models/vehicle/fields.hpp"
#include "models/vehicle/rules.hpp"

namespace crumple {
namespace {

constexpr Range on_chassis{-100, 100};
constexpr Range radius{0.01, 5};
constexpr Range spin_inertia{1e-5, 1e5};
constexpr Range unsprung_mass{1e-3, 1e5};
constexpr Range stroke{0, 5};
constexpr Range stiffness{0, 1e9};
constexpr Range damping{0, 1e8};
constexpr Range torque{0, 1e8};
constexpr Range factor{0, 10};
constexpr Range lock_angle{0, 1.5};

} // namespace

const Type& describe(Tag<VehiclePreset>) {
    static const Type type = enumeration<VehiclePreset>({"sedan", "sport", "rally", "hatchback", "electric", "truck",
                                                         "semi_trailer", "drift", "offroad", "motorcycle", "tank"});
    return type;
}

const Type& describe(Tag<WheelShape>) {
    static const Type type = enumeration<WheelShape>({"ray", "cylinder"});
    return type;
}

const Type& describe(Tag<TireModel>) {
    static const Type type = enumeration<TireModel>({"pacejka", "grip_curve"});
    return type;
}

const Type& describe(Tag<PacejkaCurve>) {
    using T = PacejkaCurve;
    static const Type type =
        record<T>("PacejkaCurve", field<&T::b>("b", "", {0.5, 200}, "Stiffness factor."),
                  field<&T::c>("c", "", {0.5, 2}, "Shape factor. Above 1, grip falls again after its peak."),
                  field<&T::d>("d", "", {0.01, 10}, "The peak, as a multiple of friction times load."),
                  field<&T::e>("e", "", {-10, 1}, "Curvature factor. Higher values put the peak at more slip."));
    return type;
}

const Type& describe(Tag<GripCurve>) {
    using T = GripCurve;
    static const Type type =
        record<T>(
            "GripCurve",
            field<&T::extremum_slip>("extremum_slip", "", {0.005, 1},
                                     "The slip ratio, or slip angle in radians, of the greatest grip."),
            field<&T::extremum_value>("extremum_value", "", {0.01, 10},
                                      "That grip, as a multiple of friction times load."),
            field<&T::asymptote_slip>("asymptote_slip", "", {0.01, 10}, "The slip from which grip stays constant."),
            field<&T::asymptote_value>("asymptote_value", "", {0.01, 10}, "That constant grip."))
            .checked_by<T, vehicle::check_grip_curve>();
    return type;
}

const Type& describe(Tag<TireDesc>) {
    using T = TireDesc;
    static const Type type = record<T>(
        "TireDesc", field<&T::model>("model", "Which pair of curves applies."),
        field<&T::longitudinal>("longitudinal", "Pacejka curve over the slip ratio."),
        field<&T::lateral>("lateral", "Pacejka curve over the slip angle."),
        field<&T::longitudinal_grip>("longitudinal_grip", "Grip curve over the slip ratio."),
        field<&T::lateral_grip>("lateral_grip", "Grip curve over the slip angle."),
        field<&T::file>("file",
                        "A .tir file, used in place of the curves, the load sensitivity and the pneumatic trail.")
            .file(),
        field<&T::pressure>("pressure", "Pa", {1e4, 2e6}, "For a tyre file. Unset, the file's own."),
        field<&T::load_sensitivity>("load_sensitivity", "", {0, 0.5},
                                    "The share of grip per newton that is lost at twice the static load."),
        field<&T::relaxation_length>("relaxation_length", "m", {0.01, 2},
                                     "How far the tyre rolls while its force builds up."),
        field<&T::rolling_resistance>("rolling_resistance", "", fraction, "Resisting force over load, on asphalt."),
        field<&T::pneumatic_trail>("pneumatic_trail", "m", {0, 0.5},
                                   "How far behind the wheel's centre a small side force acts."),
        field<&T::camber_stiffness>("camber_stiffness", "1/rad", {0, 5},
                                    "Side force over load, for the wheel's lean. A tyre file has its own."),
        field<&T::stiffness>("stiffness", "N/m", {1, 1e10},
                             "Vertical, of one tyre. Unset, it is fitted to the load and the spring."));
    return type;
}

const Type& describe(Tag<AxleDesc>) {
    using T = AxleDesc;
    static const Type type = record<T>(
        "AxleDesc",
        field<&T::position>("position", "m", on_chassis, "Along the chassis, positive at the front.").required(),
        field<&T::height>("height", "m", on_chassis, "Of the anchors, from which the wheels hang."),
        field<&T::track>("track", "m", {0, 50}, "Between the wheels' centres. Zero makes a single wheel."),
        field<&T::steer>("steer", "", {-1, 1}, "Its share of the steering angle. Negative steers against the front."),
        field<&T::driven>("driven", "Whether the engine drives it."),
        field<&T::handbrake>("handbrake", "Whether the handbrake holds it."),
        field<&T::grip>("grip", "", factor, "Multiplies the friction of its tyres."),
        field<&T::camber>("camber", "rad", {-0.5, 0.5}, "Negative leans the tops inwards."),
        field<&T::wheel_radius>("wheel_radius", "m", radius, "In place of the vehicle's."),
        field<&T::wheel_width>("wheel_width", "m", radius, "In place of the vehicle's."),
        field<&T::wheel_inertia>("wheel_inertia", "kg m²", spin_inertia, "In place of the vehicle's."),
        field<&T::suspension_rest>("suspension_rest", "m", stroke, "In place of the vehicle's."),
        field<&T::suspension_travel>("suspension_travel", "m", stroke, "In place of the vehicle's."),
        field<&T::spring_stiffness>("spring_stiffness", "N/m", stiffness, "In place of the vehicle's."),
        field<&T::damper>("damper", "N s/m", damping, "In place of the vehicle's."),
        field<&T::anti_roll>("anti_roll", "N/m", stiffness, "In place of its share of the vehicle's."),
        field<&T::brake_torque>("brake_torque", "N m", torque,
                                "For the whole axle, in place of its share of the vehicle's."),
        field<&T::tires>("tires", "In place of the vehicle's. Fields left out take their defaults."),
        field<&T::differential>("differential", "In place of the vehicle's."),
        field<&T::wheel_mass>("wheel_mass", "kg", unsprung_mass, "In place of the vehicle's."),
        field<&T::suspension>("suspension", "Its linkage."),
        field<&T::dual>("dual", "Whether each side has two tyres, each of wheel_width."));
    return type;
}

const Type& describe(Tag<VehicleDesc>) {
    using T = VehicleDesc;
    static const Type type =
        record<T>(
            "VehicleDesc", field<&T::mass>("mass", "kg", {0.1, 1e6}, "With the wheels, and without detachable parts."),
            field<&T::chassis_half_extents>("chassis_half_extents", "m", {0.01, 100},
                                            "Half the size of the collision box."),
            field<&T::com_drop>("com_drop", "m", on_chassis, "How far the middle of the box is below the origin."),
            field<&T::center_of_mass>("center_of_mass", "m", on_chassis, "Unset, the middle of the box."),
            field<&T::inertia>("inertia", "kg m²", {1e-5, 1e10},
                               "In pitch, yaw and roll. Unset, that of the box. One number is the engine's instead."),
            field<&T::chassis_shape>("chassis_shape", "Collides in place of the box, in the chassis frame."),
            field<&T::chassis_friction>("chassis_friction", "", factor, "Of the chassis when it scrapes on something."),
            field<&T::extra_colliders>("extra_colliders", "Further shapes on the chassis."),
            field<&T::axles>("axles", "From front to rear."),
            field<&T::wheel_shape>("wheel_shape",
                                   "Rays are fastest, and become cylinders at the edges of fixed ground."),
            field<&T::wheel_radius>("wheel_radius", "m", radius, "Rolling radius."),
            field<&T::wheel_width>("wheel_width", "m", radius, "Of a tyre."),
            field<&T::wheel_inertia>("wheel_inertia", "kg m²", spin_inertia, "Of one wheel about its axle."),
            field<&T::suspension_rest>("suspension_rest", "m", stroke,
                                       "From the anchor to the wheel's centre, with no load."),
            field<&T::suspension_travel>("suspension_travel", "m", stroke, "Compression from rest to the bump stop."),
            field<&T::suspension_droop>("suspension_droop", "m", stroke,
                                        "Extension beyond rest. Unset, the same as the travel."),
            field<&T::spring_stiffness>("spring_stiffness", "N/m", stiffness, "At each wheel."),
            field<&T::damper>("damper", "N s/m", damping, "At each wheel."),
            field<&T::damper_bump>("damper_bump", "", factor, "Multiplies the damper as it compresses."),
            field<&T::damper_rebound>("damper_rebound", "", factor, "Multiplies the damper as it extends."),
            field<&T::bump_stop_stiffness>("bump_stop_stiffness", "N/m", stiffness, "Added beyond the travel."),
            field<&T::anti_roll>("anti_roll", "N/m", stiffness,
                                 "Force at each wheel for a difference in compression across its axle."),
            field<&T::anti_roll_bias>("anti_roll_bias", "", fraction, "The front's share of the anti-roll stiffness."),
            field<&T::tire_friction>("tire_friction", "", factor, "Multiplies the friction of the ground."),
            field<&T::tires>("tires", "The force that slip makes."),
            field<&T::engine>("engine", "The engine and the clutch.").flattened(),
            field<&T::gearbox>("gearbox", "The gears.").flattened(),
            field<&T::differential>("differential", "Between the wheels of each driven axle.").flattened(),
            field<&T::center_differential>("center_differential",
                                           "Between the front and the rear, when both are driven."),
            field<&T::center_split>("center_split", "", fraction,
                                    "The rear's share of the torque, when both ends are driven."),
            field<&T::brake_torque>("brake_torque", "N m", torque, "Of all wheels together, at full pedal."),
            field<&T::brake_bias>("brake_bias", "", fraction, "The front's share of it."),
            field<&T::handbrake_torque>("handbrake_torque", "N m", torque, "Of all handbrake wheels together."),
            field<&T::handbrake_grip>("handbrake_grip", "", fraction, "Multiplies their side grip while it is pulled."),
            field<&T::steer_lock>("steer_lock", "rad", lock_angle, "The greatest steering angle at a standstill."),
            field<&T::steer_lock_at_speed>("steer_lock_at_speed", "rad", lock_angle,
                                           "The same, at steer_speed and above."),
            field<&T::steer_speed>("steer_speed", "m/s", {0.1, 500},
                                   "The speed at which the lock has finished narrowing."),
            field<&T::ackermann>("ackermann", "", fraction,
                                 "At 0 the wheels steer in parallel, and at 1 about one centre."),
            field<&T::steering_ratio>("steering_ratio", "", {0.1, 100},
                                      "Steering wheel angle over road wheel angle, for the steering torque."),
            field<&T::caster_trail>("caster_trail", "m", {-0.5, 0.5},
                                    "From the steering axis back to the contact, for the steering torque."),
            field<&T::aids>("aids", "Driving aids and input shaping.").flattened(),
            field<&T::drag>("drag", "N s²/m²", {0, 1e4}, "Air drag over speed squared."),
            field<&T::drag_coefficient>("drag_coefficient", "", factor,
                                        "With frontal_area, in place of drag, in air of 1.225 kg/m³."),
            field<&T::frontal_area>("frontal_area", "m²", {0, 1e3}, "For drag_coefficient."),
            field<&T::downforce>("downforce", "N s²/m²", {-1e4, 1e4}, "Downforce over forward speed squared."),
            field<&T::downforce_front>("downforce_front", "", fraction,
                                       "The first axle's share of it. The last axle has the rest."),
            field<&T::wheel_mass>("wheel_mass", "kg", unsprung_mass,
                                  "Unsprung, at each wheel. Unset, 13% of the mass in all."),
            field<&T::steering_head>("steering_head", "Makes the front wheel free to turn, as on a motorcycle."),
            field<&T::rider>("rider", "Works the steering head."),
            field<&T::tracks>("tracks", "Makes it a tracked vehicle."),
            field<&T::layer>("layer", "", {0, 31}, "The collision layer of its chassis, wheels and structure."),
            field<&T::collides_with>("collides_with",
                                     "One bit for each layer that it meets and stands on. Both bodies have to agree."))
            .checked_by<T, vehicle::check_vehicle>()
            .refused_as(ErrorCode::vehicle_desc);
    return type;
}

} // namespace crumple

// The running state of vehicles, drivers, arcade cars and vessels, as a saved world names it.
#include "vehicle/rules.hpp"
#include "world/stored_rows.hpp"

namespace crumple {
namespace {

constexpr Range gears{-1, vehicle::max_gears};
constexpr Range surfaces{0, static_cast<double>(Surface::wet)};

} // namespace

// Vehicles

/// The first lane, with which the struct begins.
const Type& describe(Tag<Lanes>) { return type_of<float>(); }

const Type& describe(Tag<Lanes3>) {
    using T = Lanes3;
    static const Type type = record<T>("", row<&T::x>("x"), row<&T::y>("y"), row<&T::z>("z"));
    return type;
}

const Type& describe(Tag<vehicle::InputState>) {
    using T = vehicle::InputState;
    static const Type type =
        record<T>("", row<&T::throttle>("throttle"), row<&T::brake>("brake"), row<&T::steer>("steer"),
                  row<&T::handbrake>("handbrake"), row<&T::clutch>("clutch"), row<&T::analog>("analog"),
                  row<&T::has_gear_request>("has_gear_request"), row<&T::requested_gear>("requested_gear", gears),
                  row<&T::towed_brake>("towed_brake"), row<&T::towed_handbrake>("towed_handbrake"));
    return type;
}

const Type& describe(Tag<vehicle::CarState>) {
    using T = vehicle::CarState;
    static const Type type = record<T>(
        "", row<&T::input>("input"), row<&T::power_scale>("power_scale"), row<&T::drag_scale>("drag_scale"),
        row<&T::steer_pull>("steer_pull"), row<&T::greatest_shift>("greatest_shift"), row<&T::throttle>("throttle"),
        row<&T::brake>("brake"), row<&T::steer>("steer"), row<&T::applied_brake>("applied_brake"),
        row<&T::applied_handbrake>("applied_handbrake"), row<&T::steer_angle>("steer_angle"),
        row<&T::gear>("gear", gears), row<&T::since_shift>("since_shift"), row<&T::reverse_by_hand>("reverse_by_hand"),
        row<&T::haste>("haste"), row<&T::engine_speed>("engine_speed"), row<&T::rev_limiter>("rev_limiter"),
        row<&T::clutch_torque>("clutch_torque"), row<&T::center_lock_torque>("center_lock_torque"),
        row<&T::clutch>("clutch"), row<&T::engine_torque>("engine_torque"), row<&T::engine_energy>("engine_energy"),
        row<&T::abs_active>("abs_active"), row<&T::tcs_active>("tcs_active"),
        row<&T::longitudinal_acceleration>("longitudinal_acceleration"),
        row<&T::lateral_acceleration>("lateral_acceleration"));
    return type;
}

const Type& describe(Tag<vehicle::Ground>) {
    using T = vehicle::Ground;
    static const Type type =
        record<T>("", row<&T::found>("found"), row<&T::length>("length"), row<&T::normal>("normal"),
                  row<&T::velocity>("velocity"), row<&T::mobility>("mobility"), row<&T::friction>("friction"),
                  row<&T::rolling_resistance>("rolling_resistance"), row<&T::surface>("surface", surfaces));
    return type;
}

const Type& describe(Tag<vehicle::WheelState>) {
    using T = vehicle::WheelState;
    static const Type type = record<T>(
        "", row<&T::present>("present"), row<&T::grip_scale>("grip_scale"), row<&T::spring_scale>("spring_scale"),
        row<&T::brake_scale>("brake_scale"), row<&T::shift>("shift"), row<&T::toe>("toe"), row<&T::ground>("ground"),
        row<&T::steer_sin>("steer_sin"), row<&T::steer_cos>("steer_cos"), row<&T::compression>("compression"),
        row<&T::suspension_velocity>("suspension_velocity"), row<&T::spin>("spin"), row<&T::spin_angle>("spin_angle"),
        row<&T::deflection_x>("deflection_x"), row<&T::deflection_y>("deflection_y"),
        row<&T::slip_speed_x>("slip_speed_x"), row<&T::slip_speed_y>("slip_speed_y"), row<&T::hub_speed>("hub_speed"),
        row<&T::overload>("overload"), row<&T::lock_torque>("lock_torque"), row<&T::load>("load"),
        row<&T::force_x>("force_x"), row<&T::force_y>("force_y"), row<&T::aligning_moment>("aligning_moment"),
        row<&T::contact_point>("contact_point"), row<&T::ground_impulse>("ground_impulse"));
    return type;
}

const Type& describe(Tag<world::StoredVehicle>) {
    using T = world::StoredVehicle;
    static const Type type = record<T>("", row<&T::car>("car"), row<&T::wheels>("wheels"));
    return type;
}

// Drivers

const Type& describe(Tag<driver::Phase>) {
    static const Type type = enumeration<driver::Phase>({"joining", "following", "finished"});
    return type;
}

const Type& describe(Tag<driver::Hands>) {
    using T = driver::Hands;
    static const Type type = record<T>("", row<&T::understeer>("understeer"), row<&T::trim>("trim"));
    return type;
}

const Type& describe(Tag<driver::Feet>) {
    using T = driver::Feet;
    static const Type type =
        record<T>("", row<&T::pace>("pace"), row<&T::resistance>("resistance"), row<&T::expected>("expected"));
    return type;
}

const Type& describe(Tag<driver::State>) {
    using T = driver::State;
    static const Type type = record<T>("", row<&T::progress>("progress"), row<&T::phase>("phase"),
                                       row<&T::hands>("hands"), row<&T::feet>("feet"));
    return type;
}

// Arcade cars

const Type& describe(Tag<arcade::Footing>) {
    static const Type type = enumeration<arcade::Footing>({"placed", "grounded", "level", "airborne", "stopped"});
    return type;
}

const Type& describe(Tag<arcade::Flat>) {
    using T = arcade::Flat;
    static const Type type = record<T>("", row<&T::x>("x"), row<&T::z>("z"));
    return type;
}

const Type& describe(Tag<arcade::Controls>) {
    using T = arcade::Controls;
    static const Type type =
        record<T>("", row<&T::throttle>("throttle"), row<&T::brake>("brake"), row<&T::steer>("steer"),
                  row<&T::handbrake>("handbrake"), row<&T::analog>("analog"));
    return type;
}

const Type& describe(Tag<arcade::Car>) {
    using T = arcade::Car;
    static const Type type = record<T>(
        "", row<&T::controls>("controls"), row<&T::position>("position"), row<&T::velocity>("velocity"),
        row<&T::heading>("heading"), row<&T::yaw_rate>("yaw_rate"), row<&T::steer>("steer"), row<&T::slide>("slide"),
        row<&T::rolled>("rolled"), row<&T::power>("power"), row<&T::height>("height"), row<&T::climb>("climb"),
        row<&T::ground>("ground"), row<&T::tilt>("tilt"), row<&T::footing>("footing"));
    return type;
}

// Vessels

const Type& describe(Tag<vessel::Twist>) {
    using T = vessel::Twist;
    static const Type type = record<T>("", row<&T::linear>("linear"), row<&T::angular>("angular"));
    return type;
}

const Type& describe(Tag<vessel::TankState>) {
    using T = vessel::TankState;
    static const Type type = record<T>("", row<&T::volume>("volume"), row<&T::wanted>("wanted"), row<&T::rate>("rate"));
    return type;
}

const Type& describe(Tag<vessel::Flood>) {
    using T = vessel::Flood;
    static const Type type =
        record<T>("", row<&T::volume>("volume"), row<&T::tilt>("tilt"), row<&T::tilt_rate>("tilt_rate"));
    return type;
}

const Type& describe(Tag<vessel::Hole>) {
    using T = vessel::Hole;
    static const Type type = record<T>("", loose<&T::breach>("breach"), row<&T::compartment>("compartment"));
    return type;
}

const Type& describe(Tag<vessel::EnvelopeState>) {
    using T = vessel::EnvelopeState;
    static const Type type = record<T>("", row<&T::temperature>("temperature"), row<&T::moles>("moles"),
                                       row<&T::burner>("burner"), row<&T::vent>("vent"));
    return type;
}

const Type& describe(Tag<vessel::ThrusterState>) {
    using T = vessel::ThrusterState;
    static const Type type =
        record<T>("", row<&T::command>("command"), row<&T::source>("source"), row<&T::has_source>("has_source"),
                  row<&T::thrust>("thrust"), row<&T::speed>("speed"), row<&T::shaft_speed>("shaft_speed"),
                  row<&T::shaft_load>("shaft_load"));
    return type;
}

const Type& describe(Tag<vessel::FoilState>) {
    using T = vessel::FoilState;
    static const Type type =
        record<T>("", row<&T::angle>("angle"), row<&T::trim>("trim"), row<&T::lift>("lift"), row<&T::drag>("drag"));
    return type;
}

const Type& describe(Tag<vessel::Wake>) {
    using T = vessel::Wake;
    static const Type type = record<T>("", row<&T::velocity>("velocity"), row<&T::center>("center"),
                                       row<&T::change>("change"), row<&T::is_known>("is_known"));
    return type;
}

const Type& describe(Tag<vessel::State>) {
    using T = vessel::State;
    static const Type type =
        record<T>("", row<&T::force>("force"), row<&T::torque>("torque"), row<&T::dry>("dry"), row<&T::tanks>("tanks"),
                  row<&T::floods>("floods"), row<&T::holes>("holes"), row<&T::envelopes>("envelopes"),
                  row<&T::thrusters>("thrusters"), row<&T::foils>("foils"), row<&T::open_doors>("open_doors"),
                  row<&T::flooded>("flooded"), row<&T::conditions>("conditions"), row<&T::wake>("wake"));
    return type;
}

const Type& describe(Tag<world::StoredBoat>) {
    using T = world::StoredBoat;
    static const Type type = record<T>("", row<&T::state>("state"), row<&T::mass>("mass"));
    return type;
}

} // namespace crumple

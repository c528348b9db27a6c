// The tables of a vessel's description, and of its surroundings.
#include "models/vessel/fields.hpp"
#include "models/vessel/rules.hpp"

#include <crumple/vessel_solo.hpp>

namespace crumple {
namespace {

using vessel::local_coordinate;

constexpr Range sizes{1e-3, 1e4};
constexpr Range volumes{1e-6, 1e8};
constexpr Range flows{1e-9, 1e6};
constexpr Range strength{0, 1e15};
constexpr Range temperatures{50, 2000};

template <auto Member> Field name_row() { return field<Member>("name", "What orders call it."); }
template <auto Member> Field place_row(std::string_view help) {
    return field<Member>("at", "m", local_coordinate, help);
}

} // namespace

const Type& describe(Tag<Wave>) {
    using T = Wave;
    static const Type type =
        record<T>("Wave", field<&T::amplitude>("amplitude", "m", {0, 100}, "From the mean level to a crest."),
                  field<&T::wavelength>("wavelength", "m", {0.1, 1e5}, "From crest to crest. It sets the speed too."),
                  field<&T::direction>("direction", "rad", {-1000, 1000}, "Of travel, about +Y from +Z."),
                  field<&T::phase>("phase", "rad", {-1000, 1000}, "Of the sine at the origin, at the start."));
    return type;
}

const Type& describe(Tag<Environment>) {
    using T = Environment;
    static const Type type =
        record<T>("Environment", field<&T::gravity>("gravity", "m/s²", {-1000, 1000}, "The acceleration of free fall."),
                  field<&T::water_level>("water_level", "m", coordinate, "The mean height of the water."),
                  field<&T::water_density>("water_density", "kg/m³", vessel::water_densities, "The sea's is 1025."),
                  field<&T::wind>("wind", "m/s", vessel::wind_speeds, "The velocity of the air."),
                  field<&T::waves>("waves", "Up to 16, which add up."),
                  field<&T::current>("current", "m/s", vessel::current_speeds, "The velocity of the water."))
            .checked_by<T, vessel::check_waves<T>>();
    return type;
}

const Type& describe(Tag<HullDesc>) {
    using T = HullDesc;
    static const Type type =
        record<T>(
            "Hull", field<&T::size>("size", "m", sizes, "Of a box about the origin: beam, depth and length."),
            field<&T::cells>("cells", "", {1, 64}, "How finely the box is tested against waves."),
            field<&T::model>("model", "A glTF, OBJ or STL file, in place of the box. Openings are closed.").file(),
            field<&T::node>("node", "Only this node of the model, and its descendants."),
            field<&T::convex>("convex", "Wraps the model, for a boat that has an inner skin."),
            field<&T::position>("position", "m", local_coordinate, "Of the model's origin."),
            field<&T::rotation>("rotation", "Of the model. For Z up and X forward, [-0.5, -0.5, -0.5, 0.5]."),
            field<&T::scale>("scale", "", {1e-6, 1e6}, "Of the model."))
            .checked_by<T, vessel::check_hull>();
    return type;
}

const Type& describe(Tag<TankDesc>) {
    using T = TankDesc;
    static const Type type =
        record<T>("Tank", name_row<&T::name>(), field<&T::volume>("volume", "m³", volumes, "When it is full."),
                  place_row<&T::at>("Where its water weighs."),
                  field<&T::rate>("rate", "m³/s", flows, "How fast it is filled or pumped out."),
                  field<&T::blow_rate>("blow_rate", "m³/s", flows, "How fast it is blown. Unset, at rate."),
                  field<&T::fill>("fill", "", fraction, "At the start."));
    return type;
}

const Type& describe(Tag<CompartmentDesc>) {
    using T = CompartmentDesc;
    static const Type type =
        record<T>("Compartment", name_row<&T::name>(), field<&T::size>("size", "m", sizes, "Of its box."),
                  place_row<&T::at>("The middle of its box."), field<&T::fill>("fill", "", fraction, "At the start."),
                  field<&T::slosh>("slosh", "Whether its water swings from side to side, rather than lying level."),
                  field<&T::slosh_damping>("slosh_damping", "", {0, 10}, "The damping ratio of that swing."));
    return type;
}

const Type& describe(Tag<DoorDesc>) {
    using T = DoorDesc;
    static const Type type = record<T>(
        "Door", name_row<&T::name>(), field<&T::a>("a", "One compartment.").required(),
        field<&T::b>("b", "The other.").required(), place_row<&T::at>("Water passes once it is above this."),
        field<&T::area>("area", "m²", vessel::opening_area, "Of the opening."),
        field<&T::open>("open", "At the start."), field<&T::cd>("cd", "", fraction, "The coefficient of discharge."));
    return type;
}

const Type& describe(Tag<EnvelopeKind>) {
    static const Type type = enumeration<EnvelopeKind>({"hot", "gas"});
    return type;
}

const Type& describe(Tag<EnvelopeDesc>) {
    using T = EnvelopeDesc;
    static const Type type = record<T>(
        "Envelope", name_row<&T::name>(), field<&T::kind>("kind", "Hot air, or a light gas."),
        field<&T::volume>("volume", "m³", volumes, "When it is full."), place_row<&T::at>("Where lift and drag act."),
        field<&T::temperature>("temperature", "K", temperatures, "Of hot air at the start. Unset, the air's outside."),
        field<&T::burner>("burner", "W", {0, 1e12}, "The heat that the burner gives."),
        field<&T::lit>("lit", "Whether the burner is on at the start."),
        field<&T::max_temperature>("max_temperature", "K", temperatures, "The burner heats it no further."),
        field<&T::loss>("loss", "W/K", {0, 1e12}, "The heat lost for each degree above the air outside."),
        field<&T::vent>("vent", "1/s", {0, 1000}, "The share of its contents that an open vent lets out in a second."),
        field<&T::moles>("moles", "mol", {0, 1e12}, "Of gas at the start. Unset, it is full."),
        field<&T::molar_mass>("molar_mass", "kg/mol", {1e-3, 1}, "Of the gas. The default is helium's."),
        field<&T::drag_area>("drag_area", "m²", {0, 1e8}, "Unset, that of a sphere of its volume."),
        field<&T::drag_cd>("drag_cd", "", {0, 10}, "The coefficient of drag."));
    return type;
}

const Type& describe(Tag<Medium>) {
    static const Type type = enumeration<Medium>({"water", "air"});
    return type;
}

const Type& describe(Tag<ScrewDesc>) {
    using T = ScrewDesc;
    static const Type type =
        record<T>("Screw", field<&T::diameter>("diameter", "m", {0.01, 100}, "Over the tips."),
                  field<&T::pitch>("pitch", "m", {0.01, 100}, "The advance in one turn at which it gives no thrust."),
                  field<&T::kt>("kt", "", {1e-3, 10}, "The coefficient of thrust when it does not advance."),
                  field<&T::kq>("kq", "", {0, 10}, "The coefficient of torque from the drag of its blades alone."),
                  field<&T::inertia>("inertia", "kg m²", {1e-6, 1e9}, "Of all that turns with the shaft."),
                  field<&T::max_torque>("max_torque", "N m", {0, 1e10}, "Of the engine, at the shaft."),
                  field<&T::max_shaft_speed>("max_shaft_speed", "rad/s", {0.1, 1e4}, "A governor holds it to this."));
    return type;
}

const Type& describe(Tag<ThrusterDesc>) {
    using T = ThrusterDesc;
    static const Type type =
        record<T>(
            "Thruster", name_row<&T::name>(), place_row<&T::at>("Where it pushes."),
            field<&T::axis>("axis", "", local_coordinate, "The way that it pushes the vessel."),
            field<&T::max_thrust>("max_thrust", "N", {0, 1e10}, "At rest."),
            field<&T::medium>("medium", "It gives no thrust in the other."),
            field<&T::max_speed>("max_speed", "m/s", {1e-3, 1e6}, "Where its thrust is gone. Unset, never."),
            field<&T::screw>("screw", "A propeller and its engine, in place of max_thrust and max_speed."),
            field<&T::steered>("steered", "Whether it turns with the nearest foil in its medium, as an outboard does."),
            field<&T::intake>("intake", "m", local_coordinate,
                              "Of its engine's air. It stalls while that is under water."))
            .checked_by<T, vessel::check_thruster>();
    return type;
}

const Type& describe(Tag<SurfaceDesc>) {
    using T = SurfaceDesc;
    static const Type type =
        record<T>(
            "Foil", name_row<&T::name>(), place_row<&T::at>("Its centre of pressure."),
            field<&T::area>("area", "m²", {1e-6, 1e5}, "Of one side."),
            field<&T::hinge>("hinge", "", local_coordinate, "Along its span. It turns counter-clockwise about this."),
            field<&T::chord>("chord", "", local_coordinate, "Towards its leading edge, at an angle of zero."),
            field<&T::medium>("medium", "It does nothing in the other."),
            field<&T::cl_alpha>("cl_alpha", "1/rad", {0, 20}, "The slope of lift: 2π AR / (AR + 2)."),
            field<&T::stall>("stall", "rad", {0.01, 1.2}, "The angle of attack of its greatest lift."),
            field<&T::cd0>("cd0", "", {0, 10}, "The coefficient of drag with no lift."),
            field<&T::k>("k", "", {0, 10}, "Induced drag is k Cl²."),
            field<&T::angle>("angle", "rad", vessel::foil_angles, "At the start."),
            field<&T::trim>("trim", "", fraction, "Keeps it at the angle that drives best. Below 1 it is eased."))
            .checked_by<T, vessel::check_surface>();
    return type;
}

const Type& describe(Tag<VesselPreset>) {
    static const Type type =
        enumeration<VesselPreset>({"motorboat", "ship", "submarine", "sailboat", "balloon", "speedboat"});
    return type;
}

const Type& describe(Tag<Vessel>) {
    using T = Vessel;
    static const Type type =
        record<T>(
            "Vessel", field<&T::preset>("preset", "What the other fields are a merge patch of."),
            field<&T::mass>("mass", "kg", {1e-3, 1e10}, "With no water aboard."),
            field<&T::cog>("cog", "m", local_coordinate, "The centre of that mass."),
            field<&T::inertia>("inertia", "kg m²", {1e-9, 1e16}, "About cog. Unset, that of the hull as a solid."),
            field<&T::hull>("hull", "What keeps the water out."), field<&T::tanks>("tanks", "Ballast."),
            field<&T::compartments>("compartments", "Spaces that can flood."),
            field<&T::doors>("doors", "Openings between compartments."), field<&T::envelopes>("envelopes", "Balloons."),
            field<&T::thrusters>("thrusters", "Propellers and jets."),
            field<&T::surfaces>("surfaces", "Rudders, keels, diving planes and sails."),
            field<&T::added_mass>("added_mass", "", {0, 100}, "Along each axis, as a share of the displaced water."),
            field<&T::added_inertia>("added_inertia", "", {0, 100},
                                     "About each axis, as a share of the displaced water, spread as the hull is."),
            field<&T::hull_drag>("hull_drag", "N s²/m²", strength, "½ ρ Cd A along each axis, when all under water."),
            field<&T::hull_damping>("hull_damping", "N s/m", strength, "Along each axis, when all under water."),
            field<&T::angular_damping>("angular_damping", "N m s", strength, "About each axis, when all under water."),
            field<&T::wave_drag>(
                "wave_drag", "", fraction,
                "The drag of its own waves past hull speed, as a share of its buoyancy. 0.1 is usual."),
            field<&T::crush_depth>("crush_depth", "m", {0, 1e6}, "It breaks when its gauge is deeper than this."),
            field<&T::gravity>("gravity", "m/s²", {0, 1000}, "Downwards, in place of the world's."),
            field<&T::gauge>("gauge", "m", local_coordinate, "Where depth, altitude and pressure are read."),
            field<&T::velocity>("velocity", "m/s", {-1e4, 1e4}, "At the start, in the world."),
            field<&T::windage>("windage", "m²", {0, 1e8},
                               "Cd A along each axis, when out of the water. Unset, the hull's."),
            field<&T::planing>("planing", "Whether its bottom lifts it at speed."),
            field<&T::body>("body", "If false, it meets nothing but water and air."))
            .checked_by<T, vessel::check_vessel>();
    return type;
}

} // namespace crumple

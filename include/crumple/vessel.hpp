// Things that float, dive or fly by displacement. docs/vessels.md explains the model, and docs/components.md gives
// each field's unit and range. Places and directions are in the vessel's frame: +X to port, +Y up and +Z to the bow.
#pragma once

#include <crumple/export.hpp>
#include <crumple/math.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace crumple {

/// A sine wave, which travels as fast as one of its length does in deep water.
struct Wave {
    float amplitude = 0.5f; ///< From the mean level to a crest, in m.
    float wavelength = 30;  ///< From crest to crest, in m.
    float direction = 0;    ///< Direction of travel, in rad about +Y from +Z.
    float phase = 0;        ///< Phase of the sine at x = z = 0 at time zero, in rad.
};

/// The host's own sea: the height of the water in m, at a position in m and a time in s. It may be called on several
/// threads at once.
using WaterSurface = std::function<float(float x, float z, double time)>;

/// The host's own flow: the velocity of the water in m/s, at a position in m and a time in s. It may be called on
/// several threads at once.
using WaterVelocity = std::function<Vec3(Vec3 position, double time)>;

/// What keeps the water out: a box, or else a model.
struct HullDesc {
    Vec3 size{2, 1, 4};   ///< Beam, depth and length of a box about the origin, in m.
    Vec3 cells{8, 8, 12}; ///< Cells along each axis for testing the box against waves. Flat water is exact.
    std::string model;    ///< A glTF, OBJ or STL file, in place of the box. Openings are closed.
    std::string node;     ///< Only this node and its descendants.
    bool convex = false;  ///< Uses the model's convex hull, for a boat that has an inner skin.
    Vec3 position;        ///< Position of the model's origin, in m.
    Quat rotation;        ///< Rotation of the model.
    Vec3 scale{1, 1, 1};  ///< Scale of the model.
};

/// A ballast tank.
struct TankDesc {
    std::string name;               ///< What orders call it.
    float volume = 1;               ///< Capacity in m³.
    Vec3 at;                        ///< Where its water's weight acts, in m.
    float rate = 1;                 ///< How fast it is filled or pumped out, in m³/s.
    std::optional<float> blow_rate; ///< How fast it is blown, in m³/s. If unset, at `rate`.
    float fill = 0;                 ///< How full it starts, from 0 to 1.
};

/// A box in which water moves freely.
struct CompartmentDesc {
    std::string name;            ///< What orders and doors call it.
    Vec3 size{1, 1, 1};          ///< Size of the box, in m.
    Vec3 at;                     ///< Centre of the box, in m.
    float fill = 0;              ///< How full it starts, from 0 to 1.
    bool slosh = false;          ///< Whether its water swings from side to side, rather than lying level.
    float slosh_damping = 0.05f; ///< Damping ratio of that swing.
};

/// An opening between two compartments.
struct DoorDesc {
    std::string name;  ///< What orders call it.
    std::string a, b;  ///< The names of the two compartments.
    Vec3 at;           ///< Position in m. Water passes once it is above this.
    float area = 1;    ///< Area of the opening, in m².
    bool open = false; ///< Whether it starts open.
    float cd = 0.6f;   ///< Coefficient of discharge.
};

/// What fills a balloon: hot air, or a light gas.
enum class EnvelopeKind { hot, gas };

/// A balloon.
struct EnvelopeDesc {
    std::string name;                      ///< What orders call it.
    EnvelopeKind kind = EnvelopeKind::hot; ///< What fills it.
    float volume = 2180;                   ///< Volume when full, in m³.
    Vec3 at;                               ///< Where lift and drag act, in m.
    std::optional<float> temperature;     ///< Starting temperature of hot air, in K. If unset, that of the air outside.
    float burner = 0;                     ///< Heat output of the burner, in W.
    bool lit = false;                     ///< Whether the burner starts on.
    std::optional<float> max_temperature; ///< The burner heats it no further than this, in K.
    float loss = 0;                       ///< Heat lost for each degree above the air outside, in W/K.
    float vent = 0.05f;                   ///< Fraction of its contents that an open vent lets out, in 1/s.
    std::optional<float> moles;           ///< Starting amount of gas, in mol. If unset, it is full.
    float molar_mass = 0.0040026f;        ///< Molar mass of the gas, in kg/mol. The default is helium's.
    std::optional<float> drag_area;       ///< In m². If unset, that of a sphere of its volume.
    float drag_cd = 0.5f;                 ///< Coefficient of drag.
};

/// The fluid in which a thruster or a foil works.
enum class Medium { water, air };

/// A propeller on a shaft, with the engine that turns it.
struct ScrewDesc {
    float diameter = 0.4f;       ///< Diameter over the tips, in m.
    float pitch = 0.4f;          ///< Advance in one turn at which it gives no thrust, in m.
    float kt = 0.4f;             ///< Coefficient of thrust at zero advance.
    float kq = 0.008f;           ///< Coefficient of torque from the drag of its blades alone.
    float inertia = 0.5f;        ///< Inertia of all that turns with the shaft, in kg m².
    float max_torque = 300;      ///< The engine's greatest torque at the shaft, in N m.
    float max_shaft_speed = 300; ///< Speed at which a governor holds the shaft, in rad/s.
};

/// A propeller or a jet.
struct ThrusterDesc {
    std::string name;               ///< What orders call it.
    Vec3 at;                        ///< Where it pushes, in m.
    Vec3 axis{0, 0, 1};             ///< The direction in which it pushes the vessel.
    float max_thrust = 1000;        ///< Full thrust at rest, in N.
    Medium medium = Medium::water;  ///< It gives no thrust in the other.
    std::optional<float> max_speed; ///< Speed at which its thrust falls to zero, in m/s. If unset, it never does.
    std::optional<ScrewDesc> screw; ///< Takes the place of `max_thrust` and `max_speed`.
    bool steered = false;           ///< Whether it turns with the nearest foil in its medium, as an outboard does.
    std::optional<Vec3> intake;     ///< Where its engine takes in air, in m. It stalls while that is under water.
};

/// A foil: a rudder, keel, diving plane or sail.
struct SurfaceDesc {
    std::string name;              ///< What orders call it.
    Vec3 at;                       ///< Centre of pressure, in m.
    float area = 1;                ///< Area of one side, in m².
    Vec3 hinge{0, 1, 0};           ///< Direction of its span. It turns counter-clockwise about this.
    Vec3 chord{0, 0, 1};           ///< Direction of its leading edge at an angle of zero.
    Medium medium = Medium::water; ///< It does nothing in the other.
    float cl_alpha = 3.5f;         ///< Slope of the lift coefficient, in 1/rad.
    float stall = 0.35f;           ///< Angle of attack of its greatest lift, in rad.
    float cd0 = 0.01f;             ///< Coefficient of drag with no lift.
    float k = 0.12f;               ///< Induced drag is k Cl².
    float angle = 0;               ///< Starting angle, in rad.
    std::optional<float> trim; ///< Keeps it at the angle that drives best, in place of `angle`. Below 1 it is eased.
};

/// The built-in vessels.
enum class VesselPreset { motorboat, ship, submarine, sailboat, balloon, speedboat };

/// A boat, submarine or balloon. It brings its own dynamic body. A Body beside it gives the colliders, but no mass.
struct Vessel {
    std::optional<VesselPreset> preset; ///< What JSON starts from. In C++, start from `vessel_preset`.
    float mass = 1000;                  ///< Mass with no water aboard, in kg.
    Vec3 cog;                           ///< Centre of that mass, in m.
    std::optional<Vec3> inertia;        ///< Moments about `cog`, in kg m². If unset, those of the hull as a solid.
    HullDesc hull;                      ///< What keeps the water out.
    std::vector<TankDesc> tanks;        ///< Ballast tanks.
    std::vector<CompartmentDesc> compartments; ///< Spaces that can flood.
    std::vector<DoorDesc> doors;               ///< Openings between compartments.
    std::vector<EnvelopeDesc> envelopes;       ///< Balloons.
    std::vector<ThrusterDesc> thrusters;       ///< Propellers and jets.
    std::vector<SurfaceDesc> surfaces;         ///< Rudders, keels, diving planes and sails.
    Vec3 added_mass;                           ///< Along each axis, as a fraction of the displaced water's mass.
    Vec3 added_inertia;               ///< About each axis, as a fraction of the displaced water, spread as the hull is.
    Vec3 hull_drag;                   ///< ½ ρ Cd A along each axis when fully submerged, in N s²/m².
    Vec3 hull_damping;                ///< Along each axis when fully submerged, in N s/m.
    Vec3 angular_damping;             ///< About each axis when fully submerged, in N m s.
    float wave_drag = 0;              ///< Drag of its own waves past hull speed, as a fraction of its buoyancy.
    std::optional<float> crush_depth; ///< It is crushed when its gauge is deeper than this, in m.
    std::optional<float> gravity;     ///< Downward acceleration in place of the world's, in m/s².
    Vec3 gauge;                       ///< Where depth, altitude and pressure are read, in m.
    Vec3 velocity;                    ///< Starting velocity in the world, in m/s.
    std::optional<Vec3> windage;      ///< Cd A along each axis when out of the water, in m². If unset, the hull's.
    bool planing = true;              ///< Whether its bottom lifts it at speed.
    bool body = true;                 ///< If false, it meets nothing but water and air.
};

/// The description of a built-in vessel, to use or to change.
CRUMPLE_API Vessel vessel_preset(VesselPreset preset);

} // namespace crumple

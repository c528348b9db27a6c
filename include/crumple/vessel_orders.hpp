// What a vessel can be told, and what it reports. docs/commands.md gives each field's unit and range.
#pragma once

#include <crumple/math.hpp>

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace crumple {

// An order that names no part is for every part of its kind.

struct FillTank {
    std::string tank;
    float fraction = 1;
};

struct BlowTank {
    std::string tank;
};

struct SetThrust {
    std::string part;
    float command = 0;
    /// From a machine of the host's, in place of `command`: a thrust, or the torque on a screw's shaft.
    std::optional<float> source;
};

struct SetSurface {
    std::string part;
    float angle = 0;
    std::optional<float> trim; ///< In place of `angle`.
};

struct SetBurner {
    std::string part;
    bool on = true;
};

struct SetVent {
    std::string part;
    float opening = 1;
};

struct SetDoor {
    std::string door;
    bool open = true;
};

/// A hole from the sea into a compartment. It replaces one of the same name.
struct Breach {
    std::string name;
    std::string compartment;
    Vec3 at;
    float area = 0.1f;
    float cd = 0.6f;
};

/// Closes every breach, pumps out what came in and undoes a crushing.
struct Salvage {};

/// Held for the next step alone. All are in the world's frame.
struct ApplyForce {
    Vec3 force;
    std::optional<Vec3> point; ///< Unset, the centre of gravity.
    Vec3 torque;
};

using VesselOrder =
    std::variant<FillTank, BlowTank, SetThrust, SetSurface, SetBurner, SetVent, SetDoor, Breach, Salvage, ApplyForce>;

/// Of the vessel as it is loaded now, floating upright in flat water. Heights are above the hull's lowest point.
struct Stability {
    float draft = 0;
    float volume = 0;
    float kb = 0, kg = 0, bm = 0;
    float gm = 0;           ///< kb + bm - kg - free_surface
    float free_surface = 0; ///< m
};

struct TankInfo {
    std::string name;
    float fill = 0;
    float volume = 0;
};

struct CompartmentInfo {
    std::string name;
    float fill = 0;
    float volume = 0;
    Vec3 center; ///< Of its water.
};

struct EnvelopeInfo {
    std::string name;
    float temperature = 0;
    float volume = 0;
    float lift = 0;
};

struct ThrusterInfo {
    std::string name;
    float thrust = 0;
    float speed = 0; ///< Through its medium, along its axis.
    float shaft_speed = 0;
    float shaft_load = 0;
};

struct SurfaceInfo {
    std::string name;
    float angle = 0;
    float lift = 0, drag = 0;
};

struct VesselInfo {
    float draft = 0, depth = 0, altitude = 0;
    float heel = 0; ///< Positive with starboard down.
    float trim = 0; ///< Positive with the bow up.
    float pressure = 0;
    float wet_share = 0;
    float mass = 0;
    float buoyancy = 0, weight = 0;
    bool crushed = false;
    std::vector<TankInfo> tanks;
    std::vector<CompartmentInfo> compartments;
    std::vector<Breach> breaches;
    std::vector<EnvelopeInfo> envelopes;
    std::vector<ThrusterInfo> thrusters;
    std::vector<SurfaceInfo> surfaces;
    Stability stability;
};

/// Steady sailing on one course.
struct PolarPoint {
    float angle = 0; ///< Between the bow and where the true wind comes from.
    float speed = 0;
    float vmg = 0; ///< The speed made good towards the wind.
    float heel = 0, leeway = 0;
};

} // namespace crumple

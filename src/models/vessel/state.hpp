// Everything about a vessel that a later step depends on, apart from its motion. A copy of it is a snapshot.
#pragma once

#include "core/state_fields.hpp"
#include "models/vessel/design.hpp"
#include "models/vessel/envelope.hpp"

#include <crumple/vessel_orders.hpp>

namespace crumple::vessel {

// Volumes and moles are doubles, since one step's change can be below a float's precision.

struct TankState {
    double volume = 0;
    float wanted = 0; ///< m³
    float rate = 0;

    static Type table();
};

struct Flood {
    double volume = 0;
    float tilt = 0; ///< Of sloshing water: the X of its surface's normal.
    float tilt_rate = 0;

    static Type table();
};

struct Hole {
    Breach breach;
    std::uint64_t compartment = 0;

    static Type table();
};

struct ThrusterState {
    float command = 0;
    float source = 0; ///< N or N m, when `has_source`.
    std::uint32_t has_source = 0;
    float thrust = 0, speed = 0;
    float shaft_speed = 0, shaft_load = 0;

    static Type table();
};

struct FoilState {
    float angle = 0;
    float trim = -1; ///< Negative while the angle is fixed.
    float lift = 0, drag = 0;

    static Type table();
};

/// A vessel's condition flags. Each is reported by an event when it becomes set.
namespace condition {
inline constexpr std::uint32_t afloat = 1, submerged = 2, capsized = 4, crushed = 8;
} // namespace condition

/// The velocity at the end of the last step. Any difference at the next step came from contacts or impulses.
struct LastStep {
    Twist velocity;
    Vec3 center;                ///< The point of the vessel that `velocity` is of.
    Vec3 change;                ///< m/s, in that step.
    std::uint32_t is_known = 0; ///< Zero before the first step, and after a teleport.

    static Type table();
};

struct State {
    MassProperties dry; ///< With any parts that it carries.
    std::vector<TankState> tanks;
    std::vector<Flood> floods;
    std::vector<Hole> holes;
    std::vector<EnvelopeState> envelopes;
    std::vector<ThrusterState> thrusters;
    std::vector<FoilState> foils;
    std::uint64_t open_doors = 0, flooded = 0; ///< A bit for each.
    std::uint32_t conditions = 0;
    Vec3 force, torque; ///< Held for the next step: in the world's axes, about the vessel's origin.
    LastStep last_step;

    bool is_crushed() const { return (conditions & condition::crushed) != 0; }

    static Type table();
};

constexpr std::uint64_t bit(std::size_t index) { return std::uint64_t{1} << index; }

/// The Y of `pose` is its altitude.
State initial_state(const Design& design, const Pose& pose);

} // namespace crumple::vessel

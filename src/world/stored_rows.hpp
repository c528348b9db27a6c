// What the tables of running state share. Their members are explained where they are declared, so rows have no help.
#pragma once

#include "world/stored.hpp"

namespace crumple {

template <auto Member> Field row(std::string_view name, Range range = unbounded) {
    return field<Member>(name, "", range, "");
}

/// For a description that the simulation has filled in, and which may be past the limits that a user is held to.
template <auto Member> Field loose(std::string_view name) {
    return []<class Owner, class Value>(Value Owner::*, Field whole) {
        whole.type = []() -> const Type& {
            static const Type type = [] {
                Type unchecked = type_of<Value>();
                unchecked.check = nullptr;
                for (Field& each : unchecked.fields) {
                    each.range = unbounded;
                }
                return unchecked;
            }();
            return type;
        };
        return whole;
    }(Member, row<Member>(name));
}

// Entities, their bodies and their damage
const Type& describe(Tag<Bounds>);
const Type& describe(Tag<Mat3>);
const Type& describe(Tag<Affine>);
const Type& describe(Tag<MassProperties>);
const Type& describe(Tag<physics::BodyProgress>);
const Type& describe(Tag<world::StoredBody>);
const Type& describe(Tag<physics::JointDef>);
const Type& describe(Tag<damage::Episode>);
const Type& describe(Tag<deform::LatticeData::Piece>);
const Type& describe(Tag<deform::LatticeData>);
const Type& describe(Tag<soft::Wreck>);
const Type& describe(Tag<world::StoredBeams>);
const Type& describe(Tag<world::StoredStructure>);
const Type& describe(Tag<world::Mount>);
const Type& describe(Tag<world::Debris>);
const Type& describe(Tag<vehicle::Slot>);
const Type& describe(Tag<world::Seating>);

// Vehicles, drivers, arcade cars and vessels
const Type& describe(Tag<Lanes>);
const Type& describe(Tag<Lanes3>);
const Type& describe(Tag<vehicle::InputState>);
const Type& describe(Tag<vehicle::CarState>);
const Type& describe(Tag<vehicle::Ground>);
const Type& describe(Tag<vehicle::WheelState>);
const Type& describe(Tag<world::StoredVehicle>);
const Type& describe(Tag<driver::Phase>);
const Type& describe(Tag<driver::Hands>);
const Type& describe(Tag<driver::Feet>);
const Type& describe(Tag<driver::State>);
const Type& describe(Tag<arcade::Footing>);
const Type& describe(Tag<arcade::Flat>);
const Type& describe(Tag<arcade::Controls>);
const Type& describe(Tag<arcade::Car>);
const Type& describe(Tag<vessel::Twist>);
const Type& describe(Tag<vessel::TankState>);
const Type& describe(Tag<vessel::Flood>);
const Type& describe(Tag<vessel::Hole>);
const Type& describe(Tag<vessel::EnvelopeState>);
const Type& describe(Tag<vessel::ThrusterState>);
const Type& describe(Tag<vessel::FoilState>);
const Type& describe(Tag<vessel::Wake>);
const Type& describe(Tag<vessel::State>);
const Type& describe(Tag<world::StoredBoat>);

} // namespace crumple

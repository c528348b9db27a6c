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

const Type& describe(Tag<MassProperties>);
const Type& describe(Tag<world::StoredVehicle>);
const Type& describe(Tag<world::StoredBoat>);
const Type& describe(Tag<arcade::Car>);
const Type& describe(Tag<driver::State>);

} // namespace crumple

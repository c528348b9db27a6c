#include "world/state.hpp"

#include "world/state_table.hpp"

namespace crumple::world {
namespace {

template <auto Member> void add_rows(StateTable& all) {
    for (StateRow row : MemberOf<decltype(Member)>::Value::table()) {
        row.store_in = member_in<Member>;
        all.push_back(row);
    }
}

template <auto... Members>
    requires(sizeof...(Members) == member_count<State>())
StateTable rows_of() {
    StateTable all;
    (add_rows<Members>(all), ...);
    return all;
}

} // namespace

const StateTable& State::rows() {
    using T = State;
    static const StateTable all =
        rows_of<&T::globals, &T::entities, &T::drivers, &T::forces, &T::vehicles, &T::arcade, &T::vessels, &T::wading,
                &T::flotation, &T::structures, &T::joints, &T::damage, &T::parts, &T::debris, &T::sensors>();
    return all;
}

void* State::store_of(const StateRow& row) { return row.store_in(this); }
const void* State::store_of(const StateRow& row) const { return row.store_in(const_cast<State*>(this)); }

void State::hash(Hasher& hasher) const {
    for (const StateRow& row : rows()) {
        if (row.hash != nullptr) {
            row.hash(store_of(row), entities.size(), hasher);
        }
    }
}

void State::erase(Index index) {
    for (const StateRow& row : rows()) {
        if (row.erase != nullptr) {
            row.erase(store_of(row), index);
        }
    }
}

} // namespace crumple::world

#include "world/registry.hpp"

#include "world/limits.hpp"
#include "world/state_table.hpp"

namespace crumple::world {
namespace {

void hash_slots(const void* registry, Index entities, Hasher& hasher) {
    hasher.add(static_cast<const Registry*>(registry)->slots.hash(entities, [](Hasher& of_map, const auto& slot) {
        of_map.add(slot.generation);
        of_map.add(slot.def ? slot.def->hash : 0);
    }));
}

} // namespace

StateTable Registry::table() {
    using T = Registry;
    // A definition is saved as the components that it is compiled from, by save/description.hpp.
    return state_table<T>(StateRow{.hash = hash_slots}, per_entity<&T::replicas>("replica"),
                          per_entity<&T::poses>("pose"), per_entity<&T::user_data>("user_data"),
                          per_entity<&T::tags>("tags"), lookup<&T::names>(), lookup<&T::vacant>());
}

std::string Registry::free_name(const std::string& wanted) const {
    std::string name = wanted;
    for (int number = 2; names->contains(name); ++number) {
        name = fmt::format("{}_{}", wanted, number);
    }
    return name;
}

std::optional<Index> Registry::offcut_of(Index car) const {
    const std::optional<Tear>& tear = def(car).tear;
    return tear && !tear->is_offcut && exists(tear->other) ? std::optional(tear->other.index) : std::nullopt;
}

Result<Index> Registry::resolve(Entity handle) const {
    if (!exists(handle)) {
        return fail(ErrorCode::unknown_entity, "", "{}",
                    handle ? "the entity has been removed, or is from another world" : "no entity was given");
    }
    return handle.index;
}

Status Registry::check_new_name(std::string_view name) const {
    if (name.size() > longest_name) {
        return fail(ErrorCode::capacity, "name", "has {} bytes, and the limit is {}", name.size(), longest_name);
    }
    if (names->contains(name)) {
        return fail(ErrorCode::duplicate_name, "name", "there is already an entity named '{}'", name);
    }
    return {};
}

Status Registry::check_capacity(std::ptrdiff_t more) const {
    if (std::ssize(*names) + more > max_entities) {
        return fail(ErrorCode::capacity, "", "a world holds at most {} entities", max_entities);
    }
    return {};
}

Status Registry::check_not_torn_off(Index index) const {
    if (def(index).lost_wheel) {
        return fail(ErrorCode::component, "", "'{}' is a wheel that has torn off, and can only be moved or removed",
                    def(index).name);
    }
    if (def(index).is_offcut()) {
        return fail(ErrorCode::component, "",
                    "'{}' has torn off '{}', and is changed, repaired and shared with that car", def(index).name,
                    def(whole_of(index)).name);
    }
    return {};
}

Status Registry::check_owned(Index index) const {
    if (!owns(index)) {
        return fail(ErrorCode::component, "", "'{}' is a replica, which only its owner can change, damage or repair",
                    def(index).name);
    }
    return {};
}

Index Registry::add(const DefPtr& added) {
    Index index = size();
    if (!vacant->empty()) {
        index = *vacant->begin();
        vacant.edit().erase(index);
    }
    ++slots.edit(index).generation;
    redefine(index, added);
    names.edit().emplace(added->name, index);
    return index;
}

void Registry::redefine(Index index, DefPtr changed) {
    Slot& slot = slots.edit(index);
    slot.bends = changed && changed->pieces;
    slot.def = std::move(changed);
}

void Registry::remove(Index index) {
    names.edit().erase(def(index).name);
    redefine(index, nullptr);
    vacant.edit().insert(index);
}

} // namespace crumple::world

// State tables. A system keeps all its state in one struct, its store, whose table has a row for each member:
//
//     StateTable DamageStore::table() {
//         using T = DamageStore;
//         return state_table<T>(per_entity<&T::bodies, finish_loading_damage>("scars"),
//                               per_entity<&T::next_yield>("next_yield"));
//     }
//
// The hash, saved worlds and differences all walk these rows, and go on into each value by its field table. A member
// with no row does not compile.
#pragma once

#include "core/state_fields.hpp"
#include "io/packing.hpp"
#include "world/entity_maps.hpp"

namespace crumple::world {

struct Registry;

struct StateRow {
    enum class Scope {
        entity,
        global,
        layout,  ///< Where an entity lies in memory. It is saved, but no result depends on it, so it is not hashed.
        unsaved, ///< Derived from other state.
    };

    std::string_view name; ///< In a saved world.
    Scope scope = Scope::unsaved;
    void (*hash)(const void* store, Index entities, Hasher& hasher) = nullptr;
    /// Writes the value, and then says whether loading would accept it.
    Status (*save)(const void* store, Index index, cbor::Writer& writer) = nullptr;
    /// `item` is null where the file has no such key.
    Status (*load)(void* store, Index index, const cbor::Item* item, const Registry& entities) = nullptr;
    void (*erase)(void* store, Index index) = nullptr;
    /// For values that are kept in an order of their own, an entity's place in it. They are loaded in that order.
    std::uint32_t (*position)(const void* store, Index index) = nullptr;
    void* (*store_in)(void* state) = nullptr;

    template <class Store, std::uint32_t (*Position)(const Store&, Index)> StateRow ordered_by() && {
        position = [](const void* store, Index index) { return Position(*static_cast<const Store*>(store), index); };
        return *this;
    }
};

template <class Store, class... Rows>
    requires(sizeof...(Rows) == member_count<Store>())
StateTable state_table(const Rows&... rows) {
    return {rows...};
}

/// For a member that is laid out for speed. `Save` gives one entity's share of it, as a value with a field table.
/// `Load` takes that back or refuses it, and is called for every entity. `Hash` covers all entities at once.
template <auto Save, auto Load, auto Hash> StateRow custom(std::string_view name) {
    return [&]<class Store, class Value>(Value (*)(const Store&, Index)) {
        return StateRow{
            .name = name,
            .scope = StateRow::Scope::entity,
            .hash = [](const void* store, Index entities,
                       Hasher& hasher) { Hash(*static_cast<const Store*>(store), entities, hasher); },
            .save =
                [](const void* store, Index index, cbor::Writer& writer) {
                    const Value value = Save(*static_cast<const Store*>(store), index);
                    pack(writer, value);
                    return validate(value);
                },
            .load = [](void* store, Index index, const cbor::Item* item, const Registry& entities) -> Status {
                CRUMPLE_TRY_ASSIGN(Value value, item ? unpacked<Value>(*item) : Value{});
                return Load(*static_cast<Store*>(store), index, value, entities);
            }};
    }(Save);
}

template <class T> void hash_map(const DenseMap<T>& map, Index entities, Hasher& hasher) {
    const Type& type = type_of<T>();
    hasher.add(map.hash(entities, [&](Hasher& of_map, const T& value) { hash_fields(of_map, type, &value); }));
}

template <class T> void hash_map(const SparseMap<T>& map, Index, Hasher& hasher) {
    hasher.add_all(map.indices());
    hash_fields(hasher, map.values());
}

template <auto Member, auto Finish> struct MapAccess {
    using Store = MemberOf<decltype(Member)>::Owner;
    using Value = MemberOf<decltype(Member)>::Value::Value;

    static Value save(const Store& store, Index index) { return (store.*Member).get(index); }
    static Status load(Store& store, Index index, Value& value, const Registry& entities) {
        if constexpr (!std::is_null_pointer_v<decltype(Finish)>) {
            CRUMPLE_TRY(Finish(value, index, entities));
        }
        (store.*Member).set(index, std::move(value));
        return {};
    }
    static void hash(const Store& store, Index entities, Hasher& hasher) { hash_map(store.*Member, entities, hasher); }
    static void erase(void* store, Index index) { (static_cast<Store*>(store)->*Member).erase(index); }
};

/// For a DenseMap or a SparseMap. `Finish` refuses a loaded value that does not fit its entity, and fills in the
/// value's derived members.
template <auto Member, auto Finish = nullptr> StateRow per_entity(std::string_view name) {
    using Calls = MapAccess<Member, Finish>;
    StateRow row = custom<Calls::save, Calls::load, Calls::hash>(name);
    row.erase = Calls::erase;
    return row;
}

template <auto Member> StateRow layout(std::string_view name) {
    StateRow row = per_entity<Member>(name);
    row.scope = StateRow::Scope::layout;
    row.hash = nullptr;
    return row;
}

template <auto Member> struct GlobalAccess {
    using Store = MemberOf<decltype(Member)>::Owner;
    using Value = MemberOf<decltype(Member)>::Value;

    static Value save(const Store& store, Index) { return store.*Member; }
    static Status load(Store& store, Index, Value& value, const Registry&) {
        store.*Member = std::move(value);
        return {};
    }
    static void hash(const Store& store, Index, Hasher& hasher) { hash_fields(hasher, store.*Member); }
};

/// For a member that belongs to no entity.
template <auto Member> StateRow global(std::string_view name) {
    using Calls = GlobalAccess<Member>;
    StateRow row = custom<Calls::save, Calls::load, Calls::hash>(name);
    row.scope = StateRow::Scope::global;
    return row;
}

/// For a member that only speeds up a search, and is built again when a world is loaded.
template <auto Member> StateRow lookup() { return {}; }

} // namespace crumple::world

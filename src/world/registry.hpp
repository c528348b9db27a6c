// The entities and their definitions.
#pragma once

#include "world/defs/entity_def.hpp"
#include "world/entity_maps.hpp"

#include <map>
#include <set>

namespace crumple::world {

inline constexpr std::size_t longest_name = 256; ///< In bytes, also of a tag.
/// The name of a proxy of a host's body starts with this.
inline constexpr std::string_view proxy_prefix = "proxy:";

struct Registry {
    struct Slot {
        std::uint32_t generation = 0;
        DefPtr def;         ///< Null while the index is free.
        bool bends = false; ///< Whether `def` has pieces. Reading that would miss the cache for every bump.
    };

    DenseMap<Slot> slots;
    /// Replicas of bodies that another world owns, each with the number of frames that world is ahead.
    SparseMap<std::int64_t> replicas;
    DenseMap<Pose> poses; ///< Of an entity that has no body and is no part, and of a part that is gone.
    DenseMap<std::int64_t> user_data;
    DenseMap<std::vector<std::string>> tags;
    CopyOnWrite<std::map<std::string, Index, std::less<>>> names;
    CopyOnWrite<std::set<Index>> vacant;

    static StateTable table();

    /// One past the highest index that has ever been used.
    Index size() const { return slots.size(); }
    const EntityDef& def(Index index) const { return *slots[index].def; }
    const DefPtr& shared_def(Index index) const { return slots[index].def; }
    /// None for an index that is free.
    Entity entity(Index index) const { return slots[index].def ? Entity{index, slots[index].generation} : Entity{}; }
    bool exists(Entity handle) const { return handle && entity(handle.index) == handle; }
    /// False for a replica.
    bool owns(Index index) const { return !replicas.contains(index); }
    /// The piece that has torn off a car, if it has one.
    std::optional<Index> offcut_of(Index car) const;
    /// The car that an offcut is from. Any other entity is its own.
    Index whole_of(Index index) const { return def(index).is_offcut() ? def(index).tear->other.index : index; }
    /// `wanted` or, when that is taken, the same with a number after it.
    std::string free_name(const std::string& wanted) const;

    /// Validates a caller's handle, and returns its index.
    Result<Index> resolve(Entity handle) const;
    Status check_new_name(std::string_view name) const;
    /// Whether the world can hold this many more entities.
    Status check_capacity(std::ptrdiff_t more) const;
    /// Refuses a lost wheel or an offcut. It still belongs to its vehicle, so nothing can be built on it.
    Status check_not_torn_off(Index index) const;
    Status check_owned(Index index) const;

    /// At the lowest index that is free.
    Index add(const DefPtr& added);
    void redefine(Index index, DefPtr changed);
    void remove(Index index);
};

} // namespace crumple::world

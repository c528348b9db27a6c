// Making, changing and removing entities. The checks come first and change nothing; the rest cannot fail.
#pragma once

#include "world/simulation.hpp"

#include <bitset>

namespace crumple::world {

/// Which components a call adds, replaces or removes.
class Changes {
public:
    void add(Component component) { bits_.set(static_cast<std::size_t>(component)); }
    bool has(Component component) const { return bits_.test(static_cast<std::size_t>(component)); }
    bool has_only(Component component) const { return has(component) && bits_.count() == 1; }

private:
    std::bitset<32> bits_;
};

/// `wanted` or, when that is taken, the same with a number after it.
std::string free_name(const Simulation& sim, const std::string& wanted);

/// Whether the world can hold this many more entities.
Status check_room(const Simulation& sim, std::ptrdiff_t more);

/// Refuses a lost wheel. It still belongs to its vehicle, so nothing can be built on it.
Status check_lasting(const Simulation& sim, Index index);

/// Refuses a replica.
Status check_owned(const Simulation& sim, Index index);

/// Whether the entities that a record refers to can serve. `self` is none for a new entity.
Status check_references(const Simulation& sim, const Record& record, Entity self, const Changes& changes);

Index spawn(Simulation& sim, const RecordPtr& record);
void change(Simulation& sim, Index index, const RecordPtr& record, Changes changes);
void despawn(Simulation& sim, Index index);

} // namespace crumple::world

// Finding where two worlds part. They are compared as they would be saved, so no field can be overlooked.
#include "core/packing.hpp"
#include "world/stored.hpp"

namespace crumple {
namespace {

using world::Index;

/// Without what the hash leaves out, which may differ and be innocent.
world::StoredEntity hashed_part(const world::Simulation& sim, Index index) {
    if (index >= sim.state.registry->objects.size()) {
        return {};
    }
    world::StoredEntity entity = stored(sim, index);
    if (entity.components) {
        entity.components = world::felt(*std::move(entity.components));
    }
    entity.seating = {.arcade = entity.seating.arcade, .debris = entity.seating.debris};
    return entity;
}

template <class T> std::optional<cbor::Mismatch> mismatch_of(const T& a, const T& b) {
    const std::string of_a = packed(a);
    const std::string of_b = packed(b);
    return of_a == of_b ? std::nullopt : first_mismatch(*cbor::Item::parse(of_a), *cbor::Item::parse(of_b));
}

} // namespace

std::optional<Difference> World::difference(const World& other) const {
    if (hash() == other.hash()) {
        return {};
    }
    const world::Simulation& a = *simulation_;
    const world::Simulation& b = *other.simulation_;
    const std::uint64_t first = std::min(frame(), other.frame());
    const std::optional<cbor::Mismatch> of_world = mismatch_of(stored(a.state), stored(b.state));
    const bool is_an_effect = !of_world || of_world->path.starts_with("touching");
    const std::size_t count = std::max(a.state.registry->objects.size(), b.state.registry->objects.size());
    for (Index index = 0; is_an_effect && index < count; ++index) {
        const world::StoredEntity of_a = hashed_part(a, index);
        const world::StoredEntity of_b = hashed_part(b, index);
        if (const std::optional<cbor::Mismatch> found = mismatch_of(of_a, of_b)) {
            return Difference{first, of_a.components ? of_a.name : of_b.name, found->path, found->a, found->b};
        }
    }
    const cbor::Mismatch found =
        of_world.value_or(cbor::Mismatch{"hash", std::to_string(hash()), std::to_string(other.hash())});
    return Difference{first, "", found.path, found.a, found.b};
}

} // namespace crumple

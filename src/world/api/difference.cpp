// Finds where two worlds differ. Their saved forms are compared, so no field can be overlooked.
#include "world/save/writing.hpp"

namespace crumple {
namespace {

using world::Index;

/// `write` writes the same map of each world. A value that could not be saved still has to be compared.
template <class Write>
std::optional<cbor::Mismatch> mismatch_of(const world::Simulation& a, const world::Simulation& b, Write write) {
    cbor::Writer of_a;
    cbor::Writer of_b;
    std::ignore = write(of_a, a);
    std::ignore = write(of_b, b);
    const Result<cbor::Item> item_a = cbor::Item::parse(of_a.written());
    const Result<cbor::Item> item_b = cbor::Item::parse(of_b.written());
    return item_a && item_b && of_a.written() != of_b.written() ? first_mismatch(*item_a, *item_b) : std::nullopt;
}

} // namespace

std::optional<Difference> World::difference(const World& other) const {
    if (hash() == other.hash()) {
        return {};
    }
    const world::Simulation& a = *simulation_;
    const world::Simulation& b = *other.simulation_;
    const std::uint64_t first = std::min(frame(), other.frame());
    const std::optional<cbor::Mismatch> of_world =
        mismatch_of(a, b, [](cbor::Writer& writer, const auto& sim) { return write_globals(writer, sim.state); });
    const bool is_an_effect = !of_world || of_world->path.starts_with("touching");
    for (Index index = 0; is_an_effect && index < std::max(a.entities.size(), b.entities.size()); ++index) {
        const auto found = mismatch_of(a, b, [&](cbor::Writer& writer, const auto& sim) {
            return write_entity(writer, sim, index, describe_entity(sim.entities, index), world::Detail::hashed);
        });
        if (found) {
            const std::string name = describe_entity((a.entities.entity(index) ? a : b).entities, index).name;
            return Difference{first, name, found->path, found->a, found->b};
        }
    }
    const cbor::Mismatch found =
        of_world.value_or(cbor::Mismatch{"hash", std::to_string(hash()), std::to_string(other.hash())});
    return Difference{first, "", found.path, found.a, found.b};
}

} // namespace crumple

#include "world/systems/part_store.hpp"

#include "world/state_table.hpp"

namespace crumple::world {
namespace {

Status finish_loading_mount(const std::optional<Mount>& mount, Index index, const Registry& entities) {
    const EntityDef& def = entities.def(index);
    if (!def.components.part || !mount) {
        return expect(!def.components.part && !mount);
    }
    CRUMPLE_TRY(expect(mount->carrier == def.components.part->vehicle.index, "carrier"));
    return check_phase(*mount, def, entities.def(mount->carrier));
}

} // namespace

const Type& describe(Tag<PartPhase>) {
    static const Type type = enumeration<PartPhase>({"attached", "swinging", "debris", "gone"});
    return type;
}

Type Mount::table() {
    using T = Mount;
    return record<T>("", row<&T::carrier>("carrier"), row<&T::rest>("rest"), row<&T::phase>("phase"),
                     row<&T::load>("load"), row<&T::mirrored>("mirrored"));
}

StateTable PartStore::table() {
    using T = PartStore;
    return state_table<T>(per_entity<&T::mounts, finish_loading_mount>("mount"), lookup<&T::carried>(),
                          per_entity<&T::hulls>("dented_hull"));
}

std::vector<Index> PartStore::of_whole(Index car, const Registry& entities) const {
    std::vector<Index> all = carried[car];
    if (const std::optional<Index> offcut = entities.offcut_of(car)) {
        all.insert(all.end(), carried[*offcut].begin(), carried[*offcut].end());
        std::ranges::sort(all);
    }
    return all;
}

Status check_phase(const Mount& mount, const EntityDef& part, const EntityDef& carrier) {
    CRUMPLE_TRY(expect(carrier.damage || (mount.phase == PartPhase::attached && mount.load == 0), "phase"));
    return expect(mount.phase != PartPhase::swinging || (part.components.part->hinge && carrier.is_dynamic()), "phase");
}

} // namespace crumple::world

#include "world/host/forces.hpp"

#include "world/limits.hpp"
#include "world/state_table.hpp"

namespace crumple::world {
namespace {

std::optional<Wrench> save_wrench(const ForceStore& store, Index index) {
    const auto found = store.pending.find(index);
    return found != store.pending.end() ? std::optional(found->second) : std::nullopt;
}

Status load_wrench(ForceStore& store, Index index, std::optional<Wrench>& wrench, const Registry&) {
    if (wrench) {
        store.pending[index] = *wrench;
    }
    return {};
}

void hash_wrenches(const ForceStore& store, Index, Hasher& hasher) {
    hasher.add(std::uint64_t{store.pending.size()});
    for (const auto& [index, wrench] : store.pending) {
        hasher.add(index);
        hasher.add(wrench);
    }
}

} // namespace

Type Wrench::table() { return record<Wrench>("", row<&Wrench::force>("force"), row<&Wrench::torque>("torque")); }

StateTable ForceStore::table() {
    StateRow row = custom<save_wrench, load_wrench, hash_wrenches>("forces");
    row.erase = [](void* store, Index index) { static_cast<ForceStore*>(store)->pending.erase(index); };
    return state_table<ForceStore>(row);
}

void Forces::add(Index index, const Wrench& wrench) {
    Wrench& sum = store.pending[index];
    sum = {sum.force + wrench.force, sum.torque + wrench.torque};
}

void Forces::step() {
    const auto limited = [](Vec3 velocity) {
        return clamp(velocity, splat(velocity_range.min), splat(velocity_range.max));
    };
    for (const auto& [index, wrench] : store.pending) {
        const auto& [force, torque] = wrench;
        const MassProperties mass = motions.mass(index);
        if (!motions.can_move(index) || mass.mass <= 0) {
            continue; // It has been given another body since.
        }
        const physics::Motion motion = motions.of(index);
        const Quat rotation = motion.pose.rotation;
        const float scale = globals.dt() / mass.mass;
        const Vec3 angular =
            rotation * (inverse(mass.inertia * (1 / mass.mass)) * (inverse(rotation) * torque * scale));
        if (arcade.has(index)) {
            set_velocity(arcade.car(index), limited(motion.linear_velocity + force * scale),
                         limited(motion.angular_velocity + angular));
        } else {
            scene.wake(index);
            scene.add_velocity(index, force * scale, angular);
        }
    }
    store.pending.clear();
}

} // namespace crumple::world

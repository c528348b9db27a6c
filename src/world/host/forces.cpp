#include "world/host/forces.hpp"

#include "world/limits.hpp"
#include "world/state_table.hpp"

namespace crumple::world {

Type Wrench::table() { return record<Wrench>("", row<&Wrench::force>("force"), row<&Wrench::torque>("torque")); }

StateTable ForceStore::table() { return state_table<ForceStore>(per_entity<&ForceStore::pending>("forces")); }

void Forces::add(Index index, const Wrench& wrench) {
    const Wrench before = store.pending.get(index).value_or(Wrench{});
    store.pending.put(index, {before.force + wrench.force, before.torque + wrench.torque});
}

void Forces::step() {
    const auto limited = [](Vec3 velocity) {
        return clamp(velocity, splat(velocity_range.min), splat(velocity_range.max));
    };
    for (std::size_t i = 0; i < store.pending.size(); ++i) {
        const Index index = store.pending.indices()[i];
        const auto& [force, torque] = store.pending.values()[i];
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

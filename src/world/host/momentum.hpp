// A body's change of momentum over a step, to be applied as an impulse in another engine.
#pragma once

#include "world/simulation.hpp"

namespace crumple::world {

struct Momentum {
    Vec3 linear, angular; ///< The second is about the centre of mass.
};

inline Momentum momentum_of(const physics::Scene& scene, Index index) {
    const MassProperties& mass = scene.def(index).mass;
    const physics::Motion motion = scene.motion(index);
    const Quat axes = motion.pose.rotation;
    return {motion.linear_velocity * mass.mass, axes * (mass.inertia * (inverse(axes) * motion.angular_velocity))};
}

/// Since the step began with `before`, from all causes but gravity.
inline Momentum gained(const Simulation& sim, Index index, const Momentum& before) {
    const Momentum after = momentum_of(*sim.scene, index);
    const Vec3 fall = sim.globals.config.gravity * (sim.scene->def(index).mass.mass * sim.globals.dt());
    return {after.linear - before.linear - fall, after.angular - before.angular};
}

} // namespace crumple::world

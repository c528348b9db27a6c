#include "damage/pushes.hpp"

namespace crumple::damage {

void find_collisions(std::span<Push> pushes, float mass) {
    constexpr float least_opposition = 0.5f; // The cosine of 60°.
    const auto sudden = [&](const Push& push) { return std::min(push.load, mass * push.speed_change); };
    for (Push& push : pushes) {
        float resisted = 0;
        for (const Push& facing : pushes) {
            if (const float opposition = -dot(push.direction, facing.direction); opposition > least_opposition) {
                resisted += opposition * sudden(facing);
                push.closing |= facing.closing;
            }
        }
        push.impulse = std::max(sudden(push), std::min(push.load, resisted));
    }
}

} // namespace crumple::damage

#include "models/damage/contact_samples.hpp"

namespace crumple::damage {

void separate_impacts(std::span<ContactSample> samples, float mass) {
    constexpr float min_opposition = 0.5f; // The cosine of 60°.
    const auto sudden = [&](const ContactSample& sample) { return std::min(sample.load, mass * sample.speed_change); };
    for (ContactSample& sample : samples) {
        float resisted = 0;
        for (const ContactSample& facing : samples) {
            if (const float opposition = -dot(sample.direction, facing.direction); opposition > min_opposition) {
                resisted += opposition * sudden(facing);
                sample.closing |= facing.closing;
            }
        }
        sample.impulse = std::max(sudden(sample), std::min(sample.load, resisted));
    }
}

} // namespace crumple::damage

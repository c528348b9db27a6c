#pragma once

#include <crumple/components.hpp>

#include <algorithm>

namespace crumple::app {

/// Those of an entity's joints that can hold a trailer. A rope or a spring holds only a distance.
inline std::vector<Joint> hitches_of(const Components& has) {
    std::vector<Joint> hitches;
    const auto add = [&](const std::optional<Joint>& joint) {
        if (joint && joint->kind != JointKind::rope && joint->kind != JointKind::spring) {
            hitches.push_back(*joint);
        }
    };
    add(has.joint);
    if (has.joints) {
        std::ranges::for_each(*has.joints, add);
    }
    return hitches;
}

} // namespace crumple::app

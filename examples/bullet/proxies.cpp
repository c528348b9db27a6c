#include "proxies.hpp"

#include <algorithm>
#include <functional>

namespace example {
namespace {

using namespace crumple;

std::vector<Proxy> boxes_within(const Level& level, std::span<const Bounds> reach) {
    std::vector<Proxy> proxies;
    for (const Level::Box& box : level.boxes) {
        const btBroadphaseProxy& bounds = *box.body.getBroadphaseProxy();
        const auto reaches = [&](const Bounds& each) {
            return TestAabbAgainstAabb2(to_bullet(each.min), to_bullet(each.max), bounds.m_aabbMin, bounds.m_aabbMax);
        };
        if (std::ranges::any_of(reach, reaches)) {
            proxies.push_back({static_cast<HostId>(box.body.getUserIndex()),
                               &box.proxy,
                               {from_bullet(box.body.getWorldTransform()), from_bullet(box.body.getLinearVelocity()),
                                from_bullet(box.body.getAngularVelocity())}});
        }
    }
    return proxies;
}

} // namespace

Status step_with_proxies(Level& level, HostBridge& bridge) {
    if (Status mirrored = bridge.set_proxies(boxes_within(level, bridge.reach())); !mirrored) {
        return mirrored;
    }
    const Result<StepImpulses> impulses = bridge.step(std::bind_front(&Level::find_ground, &level));
    if (!impulses) {
        return impulses.error();
    }
    level.apply(impulses->on_host);
    level.step();
    return {};
}

} // namespace example

#include "scenery.hpp"

#include "core/vector.hpp"

namespace crumple::effects {

std::optional<RayHit> first_fixed(const World& world, Ray ray) {
    constexpr float stride = 0.5f; // m, through something that moves.
    ray.direction = normalized(ray.direction);
    for (float passed = 0; ray.max_distance > 0;) {
        Result<RayHit> found = world.raycast(ray);
        if (!found || !found->hit) {
            break;
        }
        if (world.state(found->entity)->mass == 0) {
            found->distance += passed;
            return *found;
        }
        const float step = found->distance + stride;
        ray = {ray.origin + ray.direction * step, ray.direction, ray.max_distance - step};
        passed += step;
    }
    return std::nullopt;
}

} // namespace crumple::effects

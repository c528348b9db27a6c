#include "world/systems/bumps.hpp"

#include "platform/processor.hpp"

namespace crumple::world {
namespace {

using arcade::VecXZ;

constexpr float min_felt_change = 0.1f; // m/s, the smallest change of speed that reaches the damage model
/// m/s. A smaller velocity change ends a hit. Otherwise steady pushing would accumulate into one.
constexpr float crashing_speed = 1;
constexpr float patch_half_width = 0.3f; // m

/// The footprint only approximates the body. This is where a push through `point` enters the real hull.
Vec3 on_skin(const Bounds& hull, Vec3 point, Vec3 direction) {
    const Vec3 inside = clamp({point.x, center(hull).y, point.z}, hull.min, hull.max);
    const auto way_out = [](float at, float low, float high, float inwards) {
        return std::abs(inwards) < 1e-6f ? 1e6f : (at - (inwards > 0 ? low : high)) / inwards;
    };
    const float depth = std::min(way_out(inside.x, hull.min.x, hull.max.x, direction.x),
                                 way_out(inside.z, hull.min.z, hull.max.z, direction.z));
    return clamp(inside - direction * depth, hull.min, hull.max);
}

} // namespace

void Bumps::find_obstacles() {
    obstacles.clear();
    for (const Index index : store.traffic.obstacles()) {
        const arcade::ContactShape& contact_shape = entities.def(index).arcade_build.contact_shape;
        const physics::Motion motion = motions.of(index);
        obstacles.push_back({index, &contact_shape, motion.pose.position, arcade::heading_of(motion.pose.rotation),
                             contact_shape.role == arcade::Role::body ? arcade::xz(motion.linear_velocity) : VecXZ{}});
    }
}

void Bumps::report(EventKind kind, const arcade::Bump& bump) {
    Event& event = events.emit_early(kind, entities.entity(bump.ids[0]), entities.entity(bump.ids[1]));
    event.point = with_y(bump.overlap.point, bump.height);
    event.speed = std::max(bump.closing, 0.0f);
    event.depth = bump.overlap.penetration;
}

// A bump that is capped or absorbed takes several steps, so it is added up as a rigid body's collision is.
void Bumps::record_hit(const arcade::Bump& bump, std::size_t side) {
    const Index index = bump.ids[side];
    const float speed = length(bump.change[side]);
    if (speed < min_felt_change || !damage.is_damageable(index, entities)) {
        return;
    }
    const Pose to_body = inverse(motions.pose(index));
    const Bounds& hull = entities.def(index).hull;
    const Vec3 direction = to_body.rotation * with_y(bump.change[side]) / speed;
    const Vec3 point = on_skin(hull, to_body * with_y(bump.overlap.point, bump.height), direction);
    const Vec3 spread{patch_half_width * std::abs(direction.z), half_extents(hull).y / 2,
                      patch_half_width * std::abs(direction.x)};
    const float left = bump.closing - length(bump.change[0]) - length(bump.change[1]);
    const float mass = motions.mass(index).mass;
    damage.episodes.add({.body = index,
                         .other = entities.entity(bump.ids[1 - side]),
                         .point = point,
                         .direction = direction,
                         .patch = box_around(point, spread),
                         .closing = left > 0 && speed > crashing_speed,
                         .impulse = speed * mass,
                         .momentum = std::max(bump.closing, speed) * mass,
                         .momentum_gain = speed * mass});
}

void Bumps::apply(const arcade::Bump& bump) {
    if (bump.began) {
        report(EventKind::first_touched, bump);
    }
    report(EventKind::bumped, bump);
    for (std::size_t side = 0; side < bump.ids.size(); ++side) {
        record_hit(bump, side);
    }
}

void Bumps::step() {
    if (store.traffic.empty()) {
        store.touching.clear();
        return;
    }
    find_obstacles();
    const float gravity = globals.config.gravity.y;
    const std::span<const arcade::Bump> bumps =
        stepper.bump(store.traffic, store.touching, obstacles, scene, gravity, globals.dt(), jobs);
    for (std::size_t i = 0; i < bumps.size(); ++i) {
        constexpr std::size_t ahead = 8;
        for (const Index index : bumps[std::min(i + ahead, bumps.size() - 1)].ids) {
            prefetch(std::as_bytes(std::span(&entities.slots[index], 1)));
            prefetch(std::as_bytes(std::span(&damage.bodies[index].health, 1)));
        }
        apply(bumps[i]);
    }
    stepper.move(store.traffic, scene, gravity, globals.dt(), jobs);
    store.index.forget();
}

} // namespace crumple::world

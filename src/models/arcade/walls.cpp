#include "models/arcade/walls.hpp"

namespace crumple::arcade {
namespace {

constexpr float wall_slop = 1e-3f;  // m of overlap that is left alone
constexpr float recovery_speed = 5; // m/s at which a car that was put into a wall comes out
constexpr int most_walls_at_once = 4;

struct Wall {
    physics::BodyId body = physics::no_body;
    collision::Manifold manifold;
};

/// The nose is ahead of the wheels, so a step is measured from the ground at its foot, which may be a ramp.
bool can_mount(const physics::Scene& scene, const Chassis& chassis, Vec3 moved, const collision::Manifold& manifold) {
    constexpr float clearance = 0.05f; // m
    const Vec3 top = top_of(manifold);
    if (chassis.height_of(top - moved) <= chassis.step_height()) {
        return true;
    }
    const Vec3 before = chassis.origin + top + manifold.normal * (manifold.separation - clearance);
    const std::optional<physics::Hit> foot =
        scene.cast_ray({before + Vec3{0, clearance, 0}, {0, -1, 0}, chassis.step_height() + clearance},
                       {.filter = chassis.filter(), .is_fixed_only = true});
    return foot && slope_of(foot->normal);
}

/// Once the car is out of the deepest, it is clear of the seams between that one and its neighbours.
std::optional<Wall> deepest_wall(const physics::Scene& scene, const Chassis& chassis, Vec3 moved,
                                 std::span<const physics::BodyId> bodies) {
    thread_local std::vector<collision::Manifold> manifolds;
    std::optional<Wall> deepest;
    for (const physics::BodyId body : bodies) {
        scene.find_manifolds(chassis.collider, chassis.place(moved), body, chassis.origin, 0, is_wall, manifolds);
        for (const collision::Manifold& manifold : manifolds) {
            if (manifold.separation < (deepest ? deepest->manifold.separation : -wall_slop) &&
                !can_mount(scene, chassis, moved, manifold)) {
                deepest = {body, manifold};
            }
        }
    }
    return deepest;
}

/// A body counts once in a step, with the sum of its changes.
void add_bump(std::vector<Bump>& bumps, std::size_t first, const Bump& bump) {
    const std::span<Bump> own = std::span(bumps).subspan(first);
    if (const auto known = std::ranges::find(own, bump.ids, &Bump::ids); known != own.end()) {
        known->change = {known->change[0] + bump.change[0], known->change[1] + bump.change[1]};
    } else {
        bumps.push_back(bump);
    }
}

} // namespace

void stop_at_walls(const physics::Scene& scene, const Chassis& chassis, std::span<const Id> ignored, float dt,
                   Response& response, std::vector<Bump>& bumps) {
    VecXZ velocity = chassis.car.velocity + response.velocity;
    const Vec3 way = with_y(response.shift + velocity * dt, chassis.car.vertical_speed * dt);

    // A wall can turn the car aside, but not take it further. What is lower than a step, such as a floor, is left out.
    Bounds box = grown(chassis.bounds(), crumple::length(way) + recovery_speed * dt);
    box.min.y = chassis.origin.y + std::min(way.y, 0.0f) - chassis.handling.ride_height + chassis.step_height() -
                length(chassis.car.tilt) * chassis.handling.reach;
    thread_local std::vector<physics::BodyId> bodies;
    bodies.clear();
    scene.find_fixed(box, {chassis.filter(), ignored}, bodies);
    if (bodies.empty()) {
        return;
    }
    std::ranges::sort(bodies);

    const std::size_t first = bumps.size();
    const int strides = chassis.strides_in(crumple::length(way));
    Vec3 stride = way / static_cast<float>(strides);
    Vec3 moved;
    for (int i = 0; i < strides; ++i) {
        moved += stride;
        float allowance = length(xz(stride)) + recovery_speed * dt / static_cast<float>(strides);
        for (int pushes = 0; pushes < most_walls_at_once && allowance > 0; ++pushes) {
            const std::optional<Wall> wall = deepest_wall(scene, chassis, moved, bodies);
            if (!wall) {
                break;
            }
            const float level = length(xz(wall->manifold.normal));
            const VecXZ inwards = xz(wall->manifold.normal) * (1 / level);
            const float push = std::min(-wall->manifold.separation / level, allowance);
            allowance -= push;
            moved -= with_y(inwards * push);
            stride -= with_y(inwards * std::max(dot(xz(stride), inwards), 0.0f));
            const float closing = dot(velocity, inwards);
            const VecXZ change = inwards * -(std::max(closing, 0.0f) * (1 + chassis.contact.restitution));
            velocity += change;
            add_bump(bumps, first, bump_of(chassis, wall->body, wall->manifold, closing, {change, {}}));
        }
    }
    if (bumps.size() > first) {
        response = {xz(moved) - velocity * dt, velocity - chassis.car.velocity};
    }
}

} // namespace crumple::arcade

#include "world/sensing/lookout.hpp"

namespace crumple::world {
namespace {

constexpr float lightest_obstacle = 0.05f; // of the car's mass
constexpr float largest_obstacle = 15;     // m, half its size. A deck or a ship is driven on, and not round.
constexpr float unseen_slope = 0.1f;       // by which the road may rise or fall against the car

physics::Filter filter_without_debris(const EntityDef& def) {
    const physics::Filter own = filter_of(*def.body);
    return {own.layers, own.collides_with & ~(1U << debris_layer)};
}

} // namespace

std::span<const driver::Obstacle> Lookout::obstacles_in(const Bounds& box, Index car, Entity quarry) {
    const physics::Scene& scene = queries.scene;
    const EntityDef& own = queries.entities.def(car);
    ignored = {car, quarry ? quarry.index : car};
    if (scene.has_body(car) && scene.is_jointed(car)) {
        for (const physics::JointId joint : scene.joints_of(car)) {
            ignored.insert(ignored.end(), {scene.joint(joint).a, scene.joint(joint).b});
        }
    }
    std::ranges::sort(ignored);
    found.clear();
    obstacles.clear();
    queries.find_moving(box, {filter_without_debris(own), ignored}, found);
    if (found.empty()) {
        return {};
    }
    std::ranges::sort(found);

    const Pose pose = queries.motions.pose(car);
    const Vec3 up = pose.rotation * Vec3{0, 1, 0};
    for (const Index other : found) {
        const EntityDef& def = queries.entities.def(other);
        const Vec3 half = half_extents(def.hull);
        if (std::max(half.x, half.z) > largest_obstacle ||
            (def.body->kind == BodyKind::dynamic && !def.is_car() &&
             def.body->mass.mass < lightest_obstacle * own.body->mass.mass)) {
            continue;
        }
        const physics::Motion motion = queries.motions.of(other);
        const Affine place = to_affine(motion.pose, half);
        const driver::Obstacle obstacle{motion.pose * center(def.hull), motion.linear_velocity, linear_part(place)};
        const Vec3 way = obstacle.center - pose.position;
        const float half_height = dot(abs(transposed(obstacle.half_axes) * up), splat(1));
        const float doubt = unseen_slope * length(way);
        // Anything but a car that is lower than the chassis may be a platform.
        if (dot(way, up) + half_height + (def.is_car() ? doubt : 0) > own.hull.min.y &&
            dot(way, up) - half_height - doubt < own.hull.max.y + 1) {
            obstacles.push_back(obstacle);
        }
    }
    return obstacles;
}

driver::Room Lookout::room_along(const driver::Corridor& corridor, Index car, const driver::Motion& motion) const {
    constexpr float clearance = 0.5f; // m
    constexpr float steep = 0.7f;     // The height of the normal of ground that is a wall.
    const EntityDef& def = queries.entities.def(car);
    const float most = def.components.path_driver->passing_room;
    const float width = most + def.car.half_width + clearance;
    const Vec3 eye = queries.motions.pose(car) * center(def.hull);
    const driver::RoadPlace own = corridor.from_start(eye);
    const auto room_to = [&](float side) {
        const Vec3 way = own.direction * (4 + 0.4f * std::max(motion.speed, 0.0f)) +
                         driver::left_of(own.direction) * (side * width - own.across);
        const auto hit = queries.scene.cast_ray({eye, normalized(way), length(way)},
                                                {.filter = filter_without_debris(def), .is_fixed_only = true});
        const auto place = hit && hit->normal.y < steep ? corridor.locate(hit->point, width) : std::nullopt;
        const bool is_on_that_side = place && side * (place->across - own.across) > 0;
        return is_on_that_side ? std::clamp(side * place->across - def.car.half_width - clearance, 0.0f, most) : most;
    };
    return {-room_to(-1), room_to(1)};
}

} // namespace crumple::world

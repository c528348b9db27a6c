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
        const driver::State* const state = drivers.find(other);
        const driver::Obstacle obstacle{motion.pose * center(def.hull), motion.linear_velocity, linear_part(place),
                                        state != nullptr && state->lane.speed_limit < driver::queueing_speed};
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

float Lookout::room_for(float offset, const driver::Corridor& corridor, Index car, const driver::Motion& motion) const {
    constexpr float clearance = 0.4f; // m
    constexpr float steep = 0.7f;     // The height of the normal of ground that is a wall.
    constexpr float ledge = 0.2f;     // m
    constexpr float verge_speed = 5;  // m/s, below which it takes to ground with less grip
    constexpr float stride = 0.6f;    // m by which it comes in from an edge
    const EntityDef& def = queries.entities.def(car);
    const physics::Search fixed{.filter = filter_without_debris(def), .is_fixed_only = true};
    const float side = std::copysign(1.0f, offset);
    const float flank = def.car.half_width + clearance;
    const Vec3 eye = queries.motions.pose(car) * center(def.hull);
    const driver::RoutePoint ahead = corridor.place(4 + 0.4f * std::max(motion.speed, 0.0f));
    const auto beside = [&](float across) {
        return ahead.position + driver::left_of(ahead.direction) * (side * across) + Vec3{0, eye.y, 0};
    };

    float room = std::abs(offset);
    const Vec3 way = beside(room + flank) - eye;
    if (const auto wall = queries.scene.cast_ray({eye, normalized(way), length(way)}, fixed);
        wall && wall->normal.y < steep) {
        const float across = side * corridor.locate(wall->point, room + 2 * flank).value_or(driver::RoadPlace{}).across;
        room = across > side * corridor.from_start(eye).across ? std::min(room, across - flank) : room;
    }

    const auto ground_at = [&](float across) {
        return queries.scene.cast_ray({beside(across) + Vec3{0, 1.5f, 0}, {0, -1, 0}, 5}, fixed);
    };
    const std::optional<physics::Hit> road = ground_at(0);
    const auto is_like_road = [&](const std::optional<physics::Hit>& ground) {
        return ground && std::abs(dot(ground->point - road->point, road->normal)) < ledge + 0.02f * room &&
               (motion.speed < verge_speed || ground->material.surface == road->material.surface);
    };
    while (road && room > 0 && !is_like_road(ground_at(room + flank))) {
        room -= std::max(stride, room / 6);
    }
    return std::max(room, 0.0f);
}

} // namespace crumple::world

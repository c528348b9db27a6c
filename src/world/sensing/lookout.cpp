#include "world/sensing/lookout.hpp"

#include "physics/compiled_body.hpp"
#include "platform/processor.hpp"

namespace crumple::world {
namespace {

constexpr float lightest_obstacle = 0.05f; // of the car's mass
constexpr float largest_obstacle = 15;     // m, half its size. A deck or a ship is driven on, and not round.
constexpr float unseen_slope = 0.1f;       // by which the road may rise or fall against the car
constexpr float verge_speed = 5;           // m/s, below which it takes to another surface

physics::Filter filter_without_debris(std::uint32_t layer, std::uint32_t collides_with) {
    return {1U << layer, collides_with & ~(1U << debris_layer)};
}

/// A line across the road, from its middle, at about the height of a car.
struct Section {
    const physics::Scene& scene;
    physics::Search fixed;
    Vec3 middle, outwards;

    std::optional<physics::Hit> ground_at(float across) const {
        return scene.cast_ray({middle + outwards * across + Vec3{0, 2, 0}, {0, -1, 0}, 7}, fixed);
    }

    /// How much of `reach` has no wall or kerb, and ground like that in the middle.
    float road_within(float reach, float speed) const {
        constexpr float ledge = 0.12f; // m
        constexpr float steep = 0.7f;  // The height of the normal of ground that is a wall.
        constexpr float stride = 0.5f; // m
        const std::optional<physics::Hit> road = ground_at(0);
        if (!road) {
            return reach;
        }
        const Vec3 way = normalized(outwards - road->normal * dot(outwards, road->normal));
        if (const auto wall = scene.cast_ray({road->point + road->normal * ledge, way, reach}, fixed);
            wall && wall->normal.y < steep) {
            reach = wall->distance;
        }
        const auto is_like_road = [&](const std::optional<physics::Hit>& ground) {
            return ground && std::abs(dot(ground->point - road->point, road->normal)) < ledge + 0.02f * reach &&
                   (speed < verge_speed || ground->material.surface == road->material.surface);
        };
        while (reach > stride && !is_like_road(ground_at(reach - 0.05f))) {
            reach -= std::max(stride, reach / 10);
        }
        return reach;
    }
};

} // namespace

std::span<const driver::Obstacle> Lookout::obstacles_in(const Bounds& box, Index car, Entity quarry) {
    const physics::Scene& scene = queries.scene;
    const auto rigid_of = [&](Index index) -> const physics::Rigid& {
        return (scene.has_body(index) ? scene.compiled(index) : *queries.entities.def(index).arcade_build.collider)
            .rigid;
    };
    const physics::Rigid& own = rigid_of(car);
    prefetch(std::as_bytes(std::span(&own, 1)));
    const physics::BodyDef& body = *queries.entities.def(car).body;
    ignored = {car, quarry ? quarry.index : car};
    if (scene.has_body(car) && scene.is_jointed(car)) {
        for (const physics::JointId joint : scene.joints_of(car)) {
            ignored.insert(ignored.end(), {scene.joint(joint).a, scene.joint(joint).b});
        }
    }
    std::ranges::sort(ignored);
    found.clear();
    obstacles.clear();
    queries.find_moving(box, {filter_without_debris(body.layer, body.collides_with), ignored}, found);
    if (found.empty()) {
        return {};
    }
    // Each is in a page of its own, and it is quicker to wait for all at once.
    for (const Index other : found) {
        prefetch(std::as_bytes(std::span(&rigid_of(other), 1)));
    }
    std::ranges::sort(found);

    const Pose pose = queries.motions.pose(car);
    const Vec3 up = pose.rotation * Vec3{0, 1, 0};
    const float floor = own.center.y + own.box.min.y;
    const float roof = own.center.y + own.box.max.y;
    for (const Index other : found) {
        const physics::Rigid& rigid = rigid_of(other);
        const Vec3 half = half_extents(rigid.box);
        const bool is_car = rigid.is_sprung || !scene.has_body(other);
        if (std::max(half.x, half.z) > largest_obstacle ||
            (!is_car && rigid.inverse_mass * lightest_obstacle > own.inverse_mass)) {
            continue;
        }
        const physics::Motion motion = queries.motions.of(other);
        const driver::State* const state = drivers.find(other);
        const driver::Obstacle obstacle{motion.pose * (rigid.center + center(rigid.box)), motion.linear_velocity,
                                        linear_part(to_affine(motion.pose, half)),
                                        state != nullptr && is_waiting(*state, length(motion.linear_velocity)),
                                        state != nullptr ? state->lane.signal : 0};
        const Vec3 way = obstacle.center - pose.position;
        const float half_height = dot(abs(transposed(obstacle.half_axes) * up), splat(1));
        const float doubt = unseen_slope * length(way);
        // Anything but a car that is lower than the axles may be a platform.
        if (dot(way, up) + half_height + (is_car ? doubt : 0) > floor + 0.3f &&
            dot(way, up) - half_height - doubt < roof + 1) {
            obstacles.push_back(obstacle);
        }
    }
    return obstacles;
}

float Lookout::room_for(float offset, float margin, const driver::RoutePoint& place, Index car, float speed,
                        Index passed) const {
    const EntityDef& def = queries.entities.def(car);
    const float flank = def.car.half_width + margin + 0.02f * speed;
    const Vec3 eye = queries.motions.pose(car) * center(def.hull);
    const Section section{queries.scene,
                          {filter_without_debris(def.body->layer, def.body->collides_with),
                           std::span(&passed, passed != physics::no_body ? 1 : 0), true},
                          place.position + Vec3{0, eye.y, 0},
                          driver::left_of(place.direction) * std::copysign(1.0f, offset)};
    const float reach = section.road_within(std::abs(offset) + flank, speed);
    return reach == std::abs(offset) + flank ? std::abs(offset) : std::max(reach - flank, 0.0f);
}

std::optional<physics::Material> Lookout::road_at(Vec3 place, float away, Index car) const {
    const physics::Search fixed{.filter = filter_of(*queries.entities.def(car).body), .is_fixed_only = true};
    const float doubt = 2 * unseen_slope * away;
    place.y = queries.motions.pose(car).position.y + 2;
    // It looks below the height of a bridge first.
    std::optional<physics::Hit> hit = queries.scene.cast_ray({place, {0, -1, 0}, 4 + doubt}, fixed);
    hit = hit ? hit : queries.scene.cast_ray({place + Vec3{0, doubt, 0}, {0, -1, 0}, doubt}, fixed);
    return hit ? std::optional(hit->material) : std::nullopt;
}

Scenery::Viewer Lookout::viewer(Index car, Entity quarry, float speed) const {
    const EntityDef& def = queries.entities.def(car);
    const Vec3 middle = def.body->mass.center;
    return {def.car, queries.motions.pose(car) * Vec3{middle.x, def.car.floor, middle.z},
            filter_without_debris(def.body->layer, def.body->collides_with), quarry ? quarry.index : physics::no_body,
            speed};
}

} // namespace crumple::world

#include "models/arcade/moving_bodies.hpp"

namespace crumple::arcade {
namespace {

constexpr float fastest_body = 100;     // m/s. One that comes faster is met a step late.
constexpr float body_margin = 0.02f;    // m, within which the corners of a load count
constexpr float body_slop = 0.005f;     // m of overlap that is left alone
constexpr float max_parting_speed = 2;  // m/s, with which an overlap is taken out
constexpr float min_bouncing_speed = 1; // m/s
constexpr float body_friction = 0.5f;
constexpr float max_standing_gap = 0.05f; // m
constexpr int impulse_sweeps = 8;

/// A rigid body as impulses see it. Places are measured from the car.
struct Partner {
    Partner(const physics::Scene& scene, physics::BodyId id, Vec3 origin) {
        const physics::Rigid& rigid = scene.compiled(id).rigid;
        const physics::Motion motion = scene.motion(id, origin);
        center = motion.pose * rigid.center;
        linear = motion.linear_velocity;
        angular = motion.angular_velocity;
        if (rigid.kind == BodyKind::dynamic) {
            const Mat3 axes = to_matrix(motion.pose.rotation * rigid.principal);
            inverse_mass = rigid.inverse_mass;
            inverse_inertia =
                axes * diagonal({1 / rigid.moments.x, 1 / rigid.moments.y, 1 / rigid.moments.z}) * transposed(axes);
        }
    }

    Vec3 velocity_at(Vec3 point) const { return linear + crumple::cross(angular, point - center); }
    bool is_deck_for(const Chassis& chassis) const { return inverse_mass <= chassis.collider.rigid.inverse_mass; }

    Vec3 center, linear, angular;
    float inverse_mass = 0;
    Mat3 inverse_inertia = diagonal({});
};

/// The car gives way only across the level, and does not turn.
struct CarAndBody {
    Vec3 car_velocity;
    float car_inverse_mass = 0;
    Partner body;

    Vec3 parting_velocity(Vec3 point) const { return body.velocity_at(point) - car_velocity; }

    float mass_along(Vec3 direction, Vec3 point) const {
        const Vec3 lever = crumple::cross(point - body.center, direction);
        const float compliance = body.inverse_mass + crumple::dot(lever, body.inverse_inertia * lever) +
                                 car_inverse_mass * dot(xz(direction), xz(direction));
        return compliance > 0 ? 1 / compliance : 0;
    }

    void push_body(Vec3 impulse, Vec3 point) {
        body.linear += impulse * body.inverse_mass;
        body.angular += body.inverse_inertia * crumple::cross(point - body.center, impulse);
        car_velocity -= with_y(xz(impulse) * car_inverse_mass);
    }
};

/// Sequential impulses, until each point parts at its `least_speeds` or more, and then friction at the centre of
/// pressure. The points start with equal shares, since the sweeps are slow to move a load from one to another.
void exchange(CarAndBody& pair, const collision::Manifold& manifold, const std::array<float, 4>& least_speeds) {
    const Vec3 normal = manifold.normal;
    const auto lack_at = [&](std::uint32_t i) {
        return least_speeds[i] - crumple::dot(pair.parting_velocity(manifold.points[i].position), normal);
    };
    const auto count = static_cast<float>(manifold.count);
    Vec3 middle;
    float mean_lack = 0;
    for (std::uint32_t i = 0; i < manifold.count; ++i) {
        middle += manifold.points[i].position / count;
        mean_lack += lack_at(i) / count;
    }
    float total = std::max(mean_lack, 0.0f) * pair.mass_along(normal, middle);
    pair.push_body(normal * total, middle);
    std::array<float, 4> impulses;
    impulses.fill(total / count);

    Vec3 moment = middle * total;
    for (int sweep = 0; sweep < impulse_sweeps; ++sweep) {
        for (std::uint32_t i = 0; i < manifold.count; ++i) {
            const Vec3 point = manifold.points[i].position;
            const float change = std::max(lack_at(i) * pair.mass_along(normal, point), -impulses[i]);
            pair.push_body(normal * change, point);
            impulses[i] += change;
            total += change;
            moment += point * change;
        }
    }
    if (total > 1e-6f) {
        const Vec3 point = moment / total;
        const Vec3 velocity = pair.parting_velocity(point);
        const Vec3 sliding = velocity - normal * crumple::dot(velocity, normal);
        const Vec3 way = crumple::normalized(sliding);
        pair.push_body(way * -std::min(crumple::length(sliding) * pair.mass_along(way, point), body_friction * total),
                       point);
    }
}

/// Whether it is ground to the car: under its wheels, or a deck's edge that it mounts.
bool is_underfoot(const Chassis& chassis, const Partner& body, Vec3 moved, const collision::Manifold& manifold) {
    return slope_of(-manifold.normal) ||
           (body.is_deck_for(chassis) && chassis.height_of(top_of(manifold) - moved) <= chassis.step_height());
}

/// The first contact as the car moves by `way` past a body that stands still, with the separations that it has now.
std::optional<collision::Manifold> first_contact(const physics::Scene& scene, const Chassis& chassis,
                                                 physics::BodyId id, const Partner& body, Vec3 way) {
    thread_local std::vector<collision::Manifold> manifolds;
    const int strides = chassis.strides_in(crumple::length(way));
    for (int i = 1; i <= strides; ++i) {
        const Vec3 moved = way * (static_cast<float>(i) / static_cast<float>(strides));
        scene.find_manifolds(chassis.collider, chassis.place(moved), id, chassis.origin, body_margin, {}, manifolds);
        std::erase_if(manifolds, [&](const collision::Manifold& manifold) {
            return manifold.separation > 0 || is_underfoot(chassis, body, moved, manifold);
        });
        if (!manifolds.empty()) {
            collision::Manifold deepest = std::ranges::min(manifolds, {}, &collision::Manifold::separation);
            for (collision::ManifoldPoint& point : std::span(deepest.points).first(deepest.count)) {
                point.position += deepest.normal * point.separation;
                point.separation += crumple::dot(moved, deepest.normal);
            }
            return deepest;
        }
    }
    return {};
}

std::optional<Bump> hit_body(physics::Scene& scene, const Chassis& chassis, physics::BodyId id, float gravity, float dt,
                             Response& response) {
    const Vec3 velocity = with_y(chassis.car.velocity + response.velocity, chassis.car.vertical_speed);
    CarAndBody pair{velocity, chassis.contact.inverse_mass > 0 ? chassis.collider.rigid.inverse_mass : 0,
                    Partner(scene, id, chassis.origin)};
    // A body that is above the car may have nothing else to stand on, and then falls in this step.
    if (pair.body.inverse_mass > 0 && chassis.height_of(pair.body.center) > chassis.handling.roof_height) {
        pair.body.linear.y += gravity * dt;
    }
    const Partner before = pair.body;
    const std::optional<collision::Manifold> manifold =
        first_contact(scene, chassis, id, before, (velocity - before.linear) * dt);
    if (!manifold || pair.car_inverse_mass + before.inverse_mass == 0) {
        return {};
    }

    // The car is moved out of its share of an overlap, and the rest is taken out by speed.
    const auto points = std::span(manifold->points).first(manifold->count);
    const float overlap = -std::ranges::min(points, {}, &collision::ManifoldPoint::separation).separation - body_slop;
    const float share = pair.car_inverse_mass / (pair.car_inverse_mass + before.inverse_mass);
    const VecXZ shift = xz(manifold->normal) * (-share * std::clamp(overlap, 0.0f, max_parting_speed * dt));
    response.shift += shift;

    std::array<float, 4> least_speeds{};
    float fastest = 0;
    for (std::uint32_t i = 0; i < manifold->count; ++i) {
        const float gap = points[i].separation + body_slop - dot(shift, xz(manifold->normal));
        const float closing = -crumple::dot(pair.parting_velocity(points[i].position), manifold->normal);
        least_speeds[i] = gap > 0 ? -gap / dt : std::min(-gap * chassis.contact.separation / dt, max_parting_speed);
        if (closing > min_bouncing_speed && closing * dt > gap) {
            least_speeds[i] = std::max(least_speeds[i], closing * chassis.contact.restitution);
        }
        fastest = std::max(fastest, closing);
    }
    exchange(pair, *manifold, least_speeds);

    const VecXZ change = xz(pair.car_velocity - velocity);
    response.velocity += change;
    if (pair.body.linear != before.linear) {
        scene.wake(id);
        scene.add_velocity(id, pair.body.linear - before.linear, pair.body.angular - before.angular);
    }
    return bump_of(chassis, id, *manifold, fastest, {change, xz(pair.body.linear - before.linear)});
}

std::optional<Deck> deck_under(const physics::Scene& scene, const Chassis& chassis, physics::BodyId id, float dt) {
    const Partner body(scene, id, chassis.origin);
    const float ceiling = highest_ground(chassis.car, chassis.handling, dt) - chassis.origin.y;
    const float depth = chassis.handling.ride_height + max_droop + std::abs(chassis.car.vertical_speed) * dt;
    const std::optional<physics::Hit> hit =
        body.is_deck_for(chassis)
            ? scene.cast_ray_at(id, {{0, ceiling, 0}, {0, -1, 0}, ceiling + depth}, chassis.origin)
            : std::nullopt;
    const std::optional<VecXZ> slope = hit ? slope_of(hit->normal) : std::nullopt;
    if (!slope) {
        return {};
    }
    const Vec3 velocity = body.velocity_at(hit->point);
    const float height = chassis.origin.y + hit->point.y;
    const float lift = velocity.y - dot(*slope, xz(velocity));
    Deck deck{.ground{height + (dot(*slope, chassis.car.velocity) + lift) * dt, *slope, lift}};
    if (chassis.car.ground_state != GroundState::airborne && height > chassis.car.ground - max_standing_gap) {
        deck.velocity = xz(velocity);
        deck.yaw_rate = body.angular.y;
    }
    return deck;
}

} // namespace

void MovingBodies::index_bodies(const physics::Scene& scene, float dt) {
    circles_.clear();
    for (const physics::BodyId id : scene.moving_bodies()) {
        const Bounds box = grown(scene.bounds(id), fastest_body * dt);
        circles_.push_back({xz(center(box)), length(xz(half_extents(box))), id});
    }
    grid_.build(circles_);
}

void MovingBodies::meet(const Traffic& traffic, physics::Scene& scene, float gravity, float dt,
                        std::span<Response> responses, std::vector<Bump>& bumps) {
    decks_.clear();
    if (scene.moving_bodies().empty()) {
        return;
    }
    // A grid of the bodies dismisses a car sooner than the scene does, which pays where there are more cars.
    const bool is_indexed = traffic.cars().size() > scene.moving_bodies().size();
    if (is_indexed) {
        index_bodies(scene, dt);
    }
    for (std::uint32_t slot = 0; slot < traffic.cars().size(); ++slot) {
        const Car& car = traffic.cars()[slot];
        const Handling& handling = traffic.arrays().handlings[slot];
        const float travel = length(car.velocity + responses[slot].velocity) * dt;
        near_.clear();
        if (is_indexed) {
            grid_.find_near({car.position, 1.5f * (handling.reach + travel)}, near_); // It holds the box below.
        }
        if ((is_indexed && near_.empty()) || car.ground_state == GroundState::stopped) {
            continue;
        }
        const Chassis chassis(traffic, slot);
        const float reach = handling.reach + travel;
        const float drop = handling.ride_height + std::abs(car.vertical_speed) * dt;
        near_.clear();
        scene.find_moving(grown(box_around(chassis.origin, {reach, reach + drop, reach}), fastest_body * dt),
                          {chassis.filter()}, near_);
        std::ranges::sort(near_);

        std::optional<Deck> highest;
        for (const physics::BodyId id : near_) {
            if (const std::optional<Deck> deck = deck_under(scene, chassis, id, dt);
                deck && (!highest || deck->ground.height > highest->ground.height)) {
                highest = deck;
            }
            if (chassis.contact.role == Role::none || std::ranges::binary_search(traffic.obstacles(), id)) {
                continue;
            }
            if (const std::optional<Bump> bump = hit_body(scene, chassis, id, gravity, dt, responses[slot])) {
                bumps.push_back(*bump);
            }
        }
        if (highest) {
            decks_.emplace_back(*highest).slot = slot;
        }
    }
}

} // namespace crumple::arcade

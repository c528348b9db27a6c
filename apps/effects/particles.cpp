#include "particles.hpp"

#include "core/hash.hpp"
#include "core/vector.hpp"
#include "scenery.hpp"

namespace crumple::effects {
namespace {

constexpr Vec3 upwards{0, 1, 0};

bool strikes_sparks(Surface moving, Surface other) {
    return moving == Surface::metal && (other == Surface::asphalt || other == Surface::concrete ||
                                        other == Surface::gravel || other == Surface::metal);
}

EntityState state_of(const World& world, Entity entity) {
    const Result<EntityState> state = world.state(entity);
    return state ? *state : EntityState{};
}

/// m. About the size of a pixel at a place, in a picture of 720 rows.
float pixel_at(Vec3 place, const Camera& camera) { return length(place - camera.position) * camera.fov / 720; }

Color lit(Color color, float light, float added, float alpha) {
    return {color.r * light + added, color.g * light + added, color.b * light + added, color.a * alpha};
}

} // namespace

float Particles::chance() { return (noise(draws_++) + 1) / 2; }
int Particles::count_of(float mean) { return static_cast<int>(mean + chance()); }

Vec3 Particles::in_ball() {
    const Vec3 direction{2 * chance() - 1, 2 * chance() - 1, 2 * chance() - 1};
    return normalized(direction) * std::sqrt(chance());
}

float Particles::Flight::fall_time() const {
    const float height = std::max(position.y - room.ground, 0.0f);
    return (velocity.y + std::sqrt(square(velocity.y) + 2 * standard_gravity * height)) / standard_gravity;
}

// It falls, and then hops three times. Each hop has the same share of the speed and the time of the one before.
Vec3 Particles::Flight::at(float age) const {
    constexpr float bounce = 0.32f, kept_by_hop = 0.55f, kept_by_wall = 0.3f;
    float span = fall_time();
    float rise = velocity.y;
    float pace = 1;
    float travel = 0; // s at the first speed
    Vec3 place{0, std::max(position.y, room.ground), 0};
    float left = age;
    for (int hop = 0; hop < 4 && left > 0; ++hop) {
        const float time = std::min(left, span);
        travel += pace * time;
        place.y = std::max(place.y + (rise - standard_gravity * time / 2) * time, room.ground);
        left -= span;
        rise = bounce * (standard_gravity * span - rise);
        span = 2 * rise / standard_gravity;
        pace *= kept_by_hop;
    }
    place += Vec3{position.x, 0, position.z} + Vec3{velocity.x, 0, velocity.z} * (travel / (1 + drag * travel));
    const float inside = std::min(dot(place - room.wall_point, room.wall_normal), 0.0f);
    return place - room.wall_normal * (inside * (1 + kept_by_wall));
}

Particles::Room Particles::room_of(const World& world, Vec3 point, Vec3 way) {
    constexpr float clearance = 0.3f, reach = 6; // m
    const Vec3 level = normalized({way.x, 0, way.z}, {0, 0, 1});
    const Vec3 start = point + (upwards - level) * clearance;
    Room room;
    // A ray that starts inside a pole finds no ground.
    for (const Vec3 from : {start, start + level, start - level}) {
        if (const std::optional<RayHit> ground = first_fixed(world, {from, -upwards, 30});
            ground && ground->distance > clearance / 2) {
            room.ground = ground->point.y;
            break;
        }
    }
    if (const std::optional<RayHit> wall = first_fixed(world, {start, level, reach});
        wall && std::abs(wall->normal.y) < 0.5f) {
        room.wall_point = wall->point;
        room.wall_normal = normalized(Vec3{wall->normal.x, 0, wall->normal.z});
    }
    return room;
}

Particles::Flight Particles::launch(const Burst& burst, const Room& room) {
    Vec3 away = in_ball();
    away -= burst.normal * dot(away, burst.normal);
    const float share = chance();
    const Vec3 place = burst.point + away * burst.radius;
    const Vec3 thrown = (away + in_ball() * 0.7f + upwards * 0.35f) * burst.scatter;
    return {burst.from + (burst.to - burst.from) * share, place, burst.velocity * mix(0.25f, 1, chance()) + thrown,
            room};
}

void Particles::add_crumb(const Burst& burst, const Room& room, Color color, float size, float shine) {
    if (crumbs_.size() == max_crumbs) {
        crumbs_.pop_front();
    }
    // Most are small.
    const float share = square(square(chance()));
    crumbs_.push_back(
        {launch(burst, room), color, size * mix(0.35f, 1.6f, share), shine, static_cast<std::uint32_t>(draws_)});
}

void Particles::add_sparks(const World& world, double time, const Contact& contact) {
    constexpr float least_speed = 3;      // m/s
    constexpr float work_per_spark = 4;   // J
    constexpr float greatest_rate = 6000; // 1/s
    const float speed = length(contact.sliding_velocity);
    const bool from_a = strikes_sparks(contact.surface_a, contact.surface_b);
    if (speed < least_speed || (!from_a && !strikes_sparks(contact.surface_b, contact.surface_a))) {
        return;
    }
    const float dt = 1 / world.config().tick_rate;
    const int count = count_of(std::min(contact.power / work_per_spark, greatest_rate) * dt);
    if (count == 0) {
        return;
    }
    const Vec3 velocity = state_of(world, from_a ? contact.a : contact.b).linear_velocity;
    const Vec3 inwards = from_a ? contact.normal : -contact.normal;
    const Room room = room_of(world, contact.point, inwards);
    const Burst burst{time - dt,       time, contact.point - inwards * 0.02f, velocity * 0.85f, inwards, 0.25f,
                      2 + 0.1f * speed};
    for (int i = 0; i < count; ++i) {
        if (sparks_.size() == max_sparks) {
            sparks_.pop_front();
        }
        Spark& spark = sparks_.emplace_back(Spark{launch(burst, room), mix(0.08f, 0.6f, square(chance()))});
        spark.flight.position += velocity * static_cast<float>(spark.flight.born - burst.from);
    }
}

void Particles::add_flakes(const World& world, double time, const Contact& contact) {
    constexpr float least_force = 30e3f;   // N
    constexpr float crushing = 8;          // g
    constexpr float flakes_per_speed = 40; // For each m/s that the hit takes.
    constexpr Color primer{0.3f, 0.3f, 0.31f, 1}, trim{0.012f, 0.012f, 0.014f, 1};
    const float dt = 1 / world.config().tick_rate;
    const bool from_a = contact.surface_a == Surface::metal;
    if (contact.impulse < least_force * dt || (!from_a && contact.surface_b != Surface::metal)) {
        return;
    }
    const Entity body = from_a ? contact.a : contact.b;
    const EntityState state = state_of(world, body);
    const float mass = std::max(state.mass, state_of(world, from_a ? contact.b : contact.a).mass);
    if (mass == 0 || contact.impulse < crushing * standard_gravity * mass * dt) {
        return;
    }
    const Result<Components> has = world.components(body);
    const Color paint = has && has->mesh_renderer ? has->mesh_renderer->base_color.value_or(primer) : primer;
    const Vec3 inwards = from_a ? contact.normal : -contact.normal;
    const Room room = room_of(world, contact.point, inwards);
    const Burst burst{time - dt, time, contact.point, state.linear_velocity * 0.1f - inwards * 6, inwards, 0.8f, 3};
    for (int left = count_of(flakes_per_speed * std::min(contact.impulse / mass, 30.0f)); left > 0; --left) {
        const bool is_paint = chance() < 0.5f;
        add_crumb(burst, room, is_paint ? paint : trim, is_paint ? 0.018f : 0.03f, 0.15f);
    }
}

void Particles::add_glass(const World& world, double time, const Event& event) {
    constexpr Color glass{0.55f, 0.72f, 0.7f, 0.85f}, clear{0.75f, 0.78f, 0.8f, 0.9f};
    constexpr Color amber{0.9f, 0.3f, 0.02f, 1}, ruby{0.5f, 0.01f, 0.01f, 1};
    const bool is_lamp = event.kind == EventKind::lamp_broken;
    const EntityState state = state_of(world, event.entity);
    const Vec3 outwards = normalized(event.point - state.center_of_mass);
    const Color lens = dot(outwards, state.rotation * Vec3{0, 0, 1}) < 0 ? ruby : clear;
    const Room room = room_of(world, event.point, state.linear_velocity + outwards);
    const Burst burst{time - 1 / world.config().tick_rate,
                      time,
                      event.point,
                      state.linear_velocity * 0.7f + outwards * 1.2f,
                      {},
                      is_lamp ? 0.12f : 0.3f,
                      is_lamp ? 3 : 1.6f};
    for (int i = 0; i < (is_lamp ? 160 : 700); ++i) {
        const Color of_lamp = i % 6 == 0 ? amber : lens;
        add_crumb(burst, room, is_lamp ? of_lamp : glass, is_lamp ? 0.016f : 0.01f, 1);
    }
}

void Particles::add_step(const World& world, double time, std::span<const Event> events,
                         std::span<const Contact> contacts) {
    for (const Event& event : events) {
        if (event.kind == EventKind::glass_broken || event.kind == EventKind::lamp_broken) {
            add_glass(world, time, event);
        }
    }
    for (const Contact& contact : contacts) {
        add_sparks(world, time, contact);
        add_flakes(world, time, contact);
    }
}

void Particles::cut(double time) {
    std::erase_if(sparks_, [&](const Spark& spark) { return spark.flight.born > time; });
    std::erase_if(crumbs_, [&](const Crumb& crumb) { return crumb.flight.born > time; });
}

// A streak, as long as its way while a shutter is open. It cools from white through yellow to red.
void Particles::draw_spark(const Spark& spark, double time, const Camera& camera, std::vector<MarkVertex>& triangles) {
    constexpr float exposure = 0.012f; // s
    const auto age = static_cast<float>(time - spark.flight.born);
    if (age <= 0 || age >= spark.life) {
        return;
    }
    const Vec3 head = spark.flight.at(age);
    const Vec3 tail = spark.flight.at(std::max(age - exposure, 0.0f));
    const float width = std::max(0.003f, 1.5f * pixel_at(head, camera));
    const Vec3 side = normalized(cross(head - tail, head - camera.position)) * width;
    const float heat = 1 - age / spark.life;
    const Color color{1 + 3 * heat, 0.15f + 1.6f * square(heat), 0.01f + 0.5f * square(square(heat)),
                      std::min(3 * heat, 1.0f)};
    const MarkVertex end{tail, {0, 0.7f}, color};
    const MarkVertex left{head - side, {-1, 0}, color};
    const MarkVertex right{head + side, {1, 0}, color};
    triangles.insert(triangles.end(), {end, left, right, left, {head + (head - tail) * 0.2f, {0, 0.7f}, color}, right});
}

// A triangle that tumbles until it lands, and flashes when it mirrors the sun or the bright sky.
void Particles::draw_crumb(const Crumb& crumb, double time, const Camera& camera, std::vector<MarkVertex>& triangles) {
    constexpr float turn_rate = 25; // rad/s
    const Flight& flight = crumb.flight;
    const auto age = static_cast<float>(time - flight.born);
    if (age <= 0) {
        return;
    }
    const Vec3 place = flight.at(age) + upwards * (0.3f * crumb.size);
    const float pixel = pixel_at(place, camera);
    if (pixel > 8 * crumb.size) {
        return;
    }
    const auto own = [&](std::uint64_t which) { return noise(std::uint64_t{crumb.seed} << 8U | which); };
    const float to_landing = std::max(flight.fall_time() - age, 0.0f);
    const Quat turn = rotation_about(normalized(Vec3{own(0), own(1), own(2)}),
                                     std::min(turn_rate * to_landing, 1e4f) + 0.6f * own(3)) *
                      rotation_about(upwards, pi * own(4));
    const Vec3 to_eye = normalized(camera.position - place);
    const Vec3 sun = normalized(RendererOptions{}.sun);
    const Vec3 normal = turn * upwards;
    const float glint = std::max(std::abs(dot(normal, normalized(sun + to_eye))) - 0.9f, 0.0f) * 10;
    // One that is smaller than a pixel is drawn larger and fainter, or it would flicker.
    const float size = std::max(crumb.size, pixel);
    const Color color = lit(crumb.color, 0.25f + 0.65f * std::abs(dot(normal, sun)), crumb.shine * square(glint) * 1.5f,
                            crumb.size / size);
    const std::array corners{turn * Vec3{size, 0, 0},
                             turn * Vec3{-0.5f + 0.4f * own(5), 0, 0.7f + 0.3f * own(6)} * size,
                             turn * Vec3{-0.5f + 0.4f * own(7), 0, -0.6f + 0.4f * own(8)} * size};
    if (const float height = place.y - flight.room.ground; height < crumb.size) {
        for (const Vec3 corner : corners) {
            const Vec3 shade = place + corner - sun * (0.6f * size);
            triangles.push_back(
                {{shade.x, flight.room.ground + 0.002f, shade.z}, {}, {0, 0, 0, 0.5f * square(color.a)}});
        }
    }
    for (const Vec3 corner : corners) {
        triangles.push_back({place + corner, {}, color});
    }
}

void Particles::draw(double time, const Camera& camera, std::vector<MarkVertex>& triangles) const {
    for (const Crumb& crumb : crumbs_) {
        draw_crumb(crumb, time, camera, triangles);
    }
    for (const Spark& spark : sparks_) {
        draw_spark(spark, time, camera, triangles);
    }
}

} // namespace crumple::effects

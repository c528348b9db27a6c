#include "trails.hpp"

#include "core/hash.hpp"
#include "core/vector.hpp"

namespace crumple::play {
namespace {

/// The marks and dust that a tyre makes on a surface.
struct Ground {
    Color mark, dust;
    float softness = 0; ///< How much of both a tyre leaves by merely rolling.
};

Ground ground_of(Surface surface) {
    switch (surface) {
    case Surface::grass: return {{0.035f, 0.035f, 0.012f, 0.7f}, {0.16f, 0.17f, 0.07f, 0.25f}, 0.3f};
    case Surface::dirt: return {{0.05f, 0.028f, 0.014f, 0.7f}, {0.33f, 0.22f, 0.13f, 0.4f}, 0.45f};
    case Surface::sand: return {{0.24f, 0.16f, 0.07f, 0.7f}, {0.68f, 0.54f, 0.33f, 0.45f}, 0.6f};
    case Surface::gravel: return {{0.07f, 0.065f, 0.06f, 0.6f}, {0.45f, 0.42f, 0.38f, 0.4f}, 0.45f};
    case Surface::snow: return {{0.36f, 0.42f, 0.52f, 0.7f}, {0.9f, 0.93f, 1, 0.45f}, 0.6f};
    case Surface::ice: return {{0.85f, 0.92f, 1, 0.4f}, {1, 1, 1, 0}, 0};
    case Surface::wet: return {{0.1f, 0.11f, 0.13f, 0.4f}, {0.7f, 0.75f, 0.8f, 0.22f}, 0.5f};
    case Surface::asphalt:
    case Surface::metal:
    case Surface::rubber:
    case Surface::concrete: break;
    }
    return {{0.006f, 0.006f, 0.007f, 0.85f}, {0.78f, 0.78f, 0.8f, 0.1f}, 0};
}

Color faded(Color color, float share) { return {color.r, color.g, color.b, color.a * share}; }

void add_quad(std::vector<MarkVertex>& triangles, const std::array<MarkVertex, 4>& corners) {
    triangles.insert(triangles.end(), {corners[0], corners[1], corners[2], corners[0], corners[2], corners[3]});
}

} // namespace

bool Trails::happens(float rate, float dt) { return (noise(draws_++) + 1) / 2 < rate * dt; }

Vec3 Trails::scatter() {
    draws_ += 3;
    return {noise(draws_ - 3), noise(draws_ - 2), noise(draws_ - 1)};
}

void Trails::add_puff(const Puff& puff) {
    if (puffs_.size() == max_puffs) {
        puffs_.pop_front();
    }
    puffs_.push_back(puff);
}

void Trails::add_skid(double time, std::pair<Entity, std::size_t> key, const WheelTelemetry& wheel, Color color) {
    constexpr float above_paint = 0.015f; // m
    constexpr float shortest = 0.3f;      // m
    constexpr float longest_stride = 4;   // m. Any further in one step is a jump.
    const Vec3 middle = wheel.contact_point + wheel.contact_normal * above_paint;
    Edge& last = drawing_.try_emplace(key, Edge{middle, {}, faded(color, 0)}).first->second;
    const float travel = length(middle - last.middle);
    if (travel < shortest) {
        return;
    }
    // A tyre that slides sideways leaves as wide a mark as one that rolls. One in the middle is a motorcycle's.
    const float half_width = (std::abs(wheel.local_center.x) < wheel.radius ? 0.2f : 0.42f) * wheel.radius;
    const Vec3 across = normalized(cross(wheel.contact_normal, middle - last.middle)) * half_width;
    const Edge next{middle, across, color};
    if (travel < longest_stride) {
        last.half = last.color.a > 0 ? last.half : across;
        if (skids_.size() == max_skids) {
            skids_.pop_front();
        }
        skids_.push_back({time, last, next});
    }
    last = next;
}

void Trails::add_tires(double time, float dt, Entity car, const Telemetry& telemetry, bool on_fixed_ground) {
    // Sixteen wheels in two ruts raise no more dust than four.
    const float puff_rate = 112 / std::max(static_cast<float>(telemetry.wheels.size()), 4.0f); // 1/s
    for (std::size_t i = 0; i < telemetry.wheels.size(); ++i) {
        const WheelTelemetry& wheel = telemetry.wheels[i];
        const Ground ground = ground_of(wheel.surface);
        const float sliding = wheel.in_contact ? std::min(2 * wheel.skid, 1.0f) : 0;
        const float rolling = wheel.in_contact ? ground.softness : 0;
        if (const float depth = std::max(sliding, rolling); depth > 0.05f && on_fixed_ground) {
            add_skid(time, {car, i}, wheel, faded(ground.mark, depth));
        } else {
            drawing_.erase({car, i});
        }
        const float thrown = std::max(sliding, rolling * std::min(telemetry.speed / 15, 1.0f));
        if (ground.dust.a > 0 && thrown > 0.15f && happens(puff_rate * thrown, dt)) {
            const Vec3 at = wheel.contact_point + wheel.contact_normal * (0.7f * wheel.radius);
            add_puff({time, 1.5f, at, scatter() * 1.1f + Vec3{0, 0.7f, 0}, 0.6f, wheel.radius, 4.5f * wheel.radius,
                      faded(ground.dust, thrown), Orientation::on_the_ground});
        }
    }
}

void Trails::add_wake(double time, float dt, const EntityState& vessel, const Bounds& hull, float water_height) {
    const Vec3 half = half_extents(hull);
    const float speed = length(vessel.linear_velocity);
    if (speed > 1 && happens(std::min(14 * speed / half.x, 50.0f), dt)) {
        const Vec3 spread = scatter();
        Vec3 at =
            Pose{vessel.position, vessel.rotation} * Vec3{center(hull).x + 0.7f * half.x * spread.x, 0, hull.min.z};
        at.y = water_height + 0.1f * half.x;
        const Vec3 outwards = vessel.rotation * Vec3{spread.x * speed / 2, 0, 0};
        const Color foam{0.85f, 0.92f, 0.95f, 0.2f};
        add_puff({time,
                  5,
                  at,
                  {outwards.x, 0, outwards.z},
                  0,
                  0.5f * half.x,
                  1.4f * half.x,
                  foam,
                  Orientation::on_the_water});
    }
}

void Trails::add_steam(double time, float dt, Vec3 place, float engine_health) {
    if (happens(20 * (0.7f - engine_health), dt)) {
        const float shade = 0.15f + engine_health;
        add_puff(
            {time, 2, place, scatter() * 0.3f + Vec3{0, 0.9f, 0}, 0.7f, 0.15f, 0.7f, {shade, shade, shade, 0.35f}});
    }
}

void Trails::add_dust(double time, const ImpactCue& impact) {
    for (int i = 0; i < std::min(static_cast<int>(0.4f * impact.speed), 6); ++i) {
        const Vec3 velocity = (scatter() + Vec3{0, 0.7f, 0}) * (0.75f + impact.speed / 8);
        add_puff({time, 1.4f, impact.point, velocity, 0.3f, 0.3f, 1.1f, {0.55f, 0.53f, 0.5f, 0.3f}});
    }
}

void Trails::cut(double time) {
    std::erase_if(skids_, [&](const Skid& skid) { return skid.born > time; });
    std::erase_if(puffs_, [&](const Puff& puff) { return puff.born > time; });
    particles_.cut(time);
    drawing_.clear();
}

std::span<const MarkVertex> Trails::triangles(double time, const Camera& camera) {
    triangles_.clear();
    constexpr float edge = 0.62f; // How far towards nothing a mark has faded at its sides.
    for (const auto& [born, from, to] : skids_) {
        if (born <= time) {
            add_quad(triangles_, {{{from.middle - from.half, {-edge, 0}, from.color},
                                   {from.middle + from.half, {edge, 0}, from.color},
                                   {to.middle + to.half, {edge, 0}, to.color},
                                   {to.middle - to.half, {-edge, 0}, to.color}}});
        }
    }

    particles_.draw(time, camera, triangles_);

    struct Disc {
        Vec3 place;
        float radius, distance;
        Color color;
        bool is_flat;
    };
    std::vector<Disc> discs;
    for (const Puff& puff : puffs_) {
        if (const auto age = static_cast<float>(time - puff.born); age >= 0 && age < puff.life) {
            const float radius = mix(puff.from, puff.to, std::sqrt(age / puff.life));
            // It grows upwards, since the ground would cut a hard edge into it.
            const float swell = puff.orientation == Orientation::on_the_ground ? 0.6f * (radius - puff.from) : 0;
            // The air stops it within about half a second.
            const Vec3 place = puff.position + puff.velocity * (1 - std::exp(-2 * age)) / 2 +
                               Vec3{0, swell + puff.lift * age * age / 2, 0};
            const float distance = length(place - camera.position);
            // One that is about to fill the picture is left out.
            if (const float share = (1 - age / puff.life) * std::min(distance / radius / 2 - 1, 1.0f); share > 0) {
                discs.push_back(
                    {place, radius, distance, faded(puff.color, share), puff.orientation == Orientation::on_the_water});
            }
        }
    }
    std::ranges::sort(discs, std::greater{}, &Disc::distance);
    const Vec3 right = normalized(cross(camera.target - camera.position, camera.up));
    const Vec3 up = normalized(cross(right, camera.target - camera.position));
    for (const Disc& disc : discs) {
        const auto corner = [&](float x, float y) {
            const Vec3 outwards = disc.is_flat ? Vec3{x, 0, y} : right * x + up * y;
            return MarkVertex{disc.place + outwards * disc.radius, {x, y}, disc.color};
        };
        add_quad(triangles_, {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)});
    }
    return triangles_;
}

} // namespace crumple::play

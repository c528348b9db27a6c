#include "models/driver/dodging.hpp"

namespace crumple::driver {

/// For the car's corners in a turn, and for its errors.
float Dodging::margin() const { return 0.3f + 0.12f * car.half_length + 0.01f * speed(); }

// The line leaves the car on its present course and settles on the offset, a little more slowly than the car does.
float Dodging::run_along(const Corridor& corridor, float offset, float margin) const {
    constexpr float longest_stride = 6;     // m
    constexpr float shortest_stride = 1.5f; // m
    constexpr float steepest = 0.5f;        // m across for each m along
    const RoadPlace own = corridor.from_start(motion.position);
    const float settling = std::max(1.5f * speed(), 5.0f); // m
    const Vec3 course =
        normalized(motion.forward * std::max(speed(), 1.0f) + left_of(motion.forward) * motion.side_speed);
    const float slant = std::clamp(dot(course, left_of(own.direction)), -steepest, steepest);
    const float slope = std::clamp(0.7f * changing_speed / std::max(speed(), 1.0f), std::abs(slant), steepest);
    std::array<Vec3, 64> line{motion.position};
    std::size_t count = 1;
    Vec3 direction = own.direction;
    for (float along = 0; along < corridor.length() && count < line.size();) {
        float stride = std::min({longest_stride, 3 + along / 2, corridor.length() - along + 0.01f});
        RoutePoint place = corridor.place(own.along + along + stride);
        // A chord must not cut into the barrier on the inside of a bend.
        while (stride > shortest_stride && stride * length(place.direction - direction) > 0.6f) {
            stride /= 2;
            place = corridor.place(own.along + along + stride);
        }
        along += stride;
        direction = place.direction;
        const float left = square(1 / (1 + square(along / settling)));
        const float shift = (offset - own.across) * (1 - left) + slant * along * left;
        line[count++] =
            place.position + left_of(direction) * (own.across + std::clamp(shift, -slope * along, slope * along));
    }
    return run_over(std::span(line).first(count), margin);
}

float Dodging::run_towards(Vec3 direction, float reach, float margin) const {
    constexpr float stride = 6; // m
    std::array<Vec3, 64> line{motion.position};
    std::size_t count = 1;
    for (float along = 0; along < reach && count < line.size();) {
        along = std::min(along + stride, reach);
        line[count++] = motion.position + direction * along;
    }
    return run_over(std::span(line).first(count), margin);
}

float Dodging::run_over(std::span<const Vec3> line, float margin) const {
    const float radius = car.half_width + margin;
    const float run = sweep(line, radius);
    return run < no_limit ? run + radius - car.half_length : no_limit;
}

Dodging::Line Dodging::choose_line(const Corridor& corridor, Room room, float wanted, const Lane& before,
                                   const std::function<bool(float, float)>& has_road) const {
    constexpr float spacing = 0.75f; // m between the lines that it tries
    const Line direct{wanted, run_along(corridor, wanted, before.is_dodging ? margin() : margin() / 2)};
    if (direct.run == no_limit) {
        return direct;
    }
    const float first = before.is_dodging ? before.offset : wanted;
    const float passed = direct.run + 2 * car.half_length;
    Line best{wanted, passed};
    const int lines = 2 * static_cast<int>((room.left - room.right) / spacing) + 3;
    for (int i = 0; i < lines && best.run < no_limit; ++i) {
        const float tried = first + spacing * static_cast<float>(i % 2 == 0 ? -i / 2 : (i + 1) / 2);
        if (tried <= room.right - spacing || tried >= room.left + spacing) {
            continue;
        }
        const float offset = std::clamp(tried, room.right, room.left);
        const float run = run_along(corridor, offset, margin());
        best = run > best.run + 1 && has_road(offset, direct.run + car.half_length) ? Line{offset, run} : best;
    }
    if (best.run > passed) {
        return best;
    }
    // No line has a margin. It may still squeeze through, on the line that it wants or on the one that it has.
    const float across = std::clamp(corridor.from_start(motion.position).across, room.right, room.left);
    const Line tight{wanted, run_along(corridor, wanted, 0), direct.run};
    const Line held{across, run_along(corridor, across, 0), direct.run};
    return held.run > tight.run + car.half_length ? held : tight;
}

float Dodging::choose_bearing(Vec3 way, float before) const {
    constexpr float spacing = 0.2f; // rad
    constexpr int fan = 11;         // bearings on each side
    constexpr float beyond = 10;    // m further than the direct way, for a bearing to count as free
    const Vec3 direct = normalized(way, motion.forward);
    const float spare = margin() + 0.5f;
    const float reach = std::min(sight(braking, speed()), length(way) - car.half_width - spare);
    const float run = run_towards(direct, reach, before != 0 ? spare : margin() / 2);
    if (run == no_limit) {
        return 0;
    }
    const float side = (before != 0 ? before : dot(motion.forward, left_of(direct))) < 0 ? -1 : 1;
    for (int i = 0; i < 2 * fan; ++i) {
        const bool is_other_side = before != 0 ? i >= fan : i % 2 == 1;
        const float angle =
            (is_other_side ? -side : side) * spacing * static_cast<float>(1 + (before != 0 ? i % fan : i / 2));
        if (run_towards(turned(direct, angle), run + car.half_length + beyond, spare) == no_limit) {
            return angle;
        }
    }
    return 0;
}

float Dodging::run_ahead() const { return run_towards(motion.forward, sight(braking, speed()), 0); }

void Dodging::stop_within(float run, float standoff, Lane& lane) const {
    constexpr float reaction = 0.5f; // s, to its next look and on to the brakes
    const float limit = std::sqrt(2 * braking * std::max(run - standoff - reaction * speed(), 0.0f));
    if (run < no_limit && limit <= lane.speed_limit) {
        lane.speed_limit = limit;
        lane.wall = run;
        lane.is_in_queue = false;
    }
}

void Dodging::slow_for(const Line& line, float standoff, Lane& lane) const {
    constexpr float squeezing = 5; // m/s
    if (line.gap < no_limit) {
        lane.speed_limit =
            std::min(lane.speed_limit, std::sqrt(square(squeezing) + 2 * braking * std::max(line.gap - speed(), 0.0f)));
    }
    stop_within(line.run, standoff, lane);
}

} // namespace crumple::driver

#include "models/driver/lanes.hpp"

#include <ranges>

namespace crumple::driver {
namespace {

constexpr float headway = 0.4f;         // s behind a car that it follows
constexpr float horizon = 4;            // s. It pulls out for what it would catch up with in this time.
constexpr float drift_time = 0.7f;      // s for which another is taken to keep moving sideways
constexpr float steepest_change = 0.4f; // m across the road for each m along it
constexpr float braking_share = 0.7f;   // that it counts on in traffic. It may have to steer at the same time.
// It squeezes past something at this relative speed, in m/s, and faster by so much for each metre between them.
constexpr float squeezing_speed = 2;
constexpr float speed_per_clearance = 25;
// m/s that it gives up to be a metre nearer to the line that it wishes for, and to the one that it has chosen.
constexpr float cost_of_offset = 0.6f;
constexpr float cost_of_change = 0.45f;
constexpr float cost_of_oncoming = 1.5f; // The same, to be further from traffic that comes the other way.

/// A body ahead, as the band of offsets at which the car would hit it.
struct Blocker {
    float right = 0, left = 0;
    float gap = 0;   ///< m between the two.
    float speed = 0; ///< m/s along the road.
    bool is_waiting = false;
    float rightmost = 0, leftmost = 0; ///< The offsets that the car can have reached when it comes level with it.
    float free_run = 0;                ///< m that the car can go straight on before it touches.

    float reached(float offset) const { return std::clamp(offset, rightmost, leftmost); }
    /// It will not draw away: it stands, or comes the other way.
    bool stands() const { return speed < 1 && !is_waiting; }
    /// How much faster than this body the car may be when it comes level with it at an offset.
    float passing_speed(float offset) const {
        const float clearance = std::max(right - offset, offset - left);
        return clearance > 0 ? squeezing_speed + speed_per_clearance * clearance * (speed < -1 ? 0.6f : 1) : 0;
    }
    /// The mean speed that it leaves the car, over the horizon.
    float pace(float offset) const { return speed + passing_speed(offset) + std::max(gap, 0.0f) / horizon; }
};

/// Sorts what is around a car into what is ahead, beside and behind.
struct Surroundings {
    const Car& car;
    const Motion& motion;
    float braking;
    float across, nose; ///< The offsets of the car's centre and of its front.
    float slant, speed; ///< The sine of its heading against the road, and its speed.
    Room room;
    std::vector<Blocker>& ahead;
    bool is_single_file = room.left == 0 || room.right == 0;
    bool is_boxed_in = false;
    float merging_speed = no_limit;
    float oncoming_side = 0; ///< 1 if cars come the other way on its left, and -1 on its right.

    // The two boxes part along one of their four axes.
    float free_run(const Obstacle& obstacle) const {
        const Vec3 way = level(obstacle.center) - motion.position;
        const Vec3 nose_axis = normalized(level(obstacle.half_axes.z), motion.forward);
        float run = 0;
        float end = no_limit;
        for (const Vec3 axis : {motion.forward, left_of(motion.forward), nose_axis, left_of(nose_axis)}) {
            const float rate = dot(motion.forward, axis);
            const float size = dot(abs(transposed(obstacle.half_axes) * axis), splat(1)) +
                               car.half_length * std::abs(rate) +
                               car.half_width * std::abs(dot(left_of(motion.forward), axis)) - 0.15f;
            const float middle = std::copysign(1.0f, rate) * dot(way, axis);
            run = std::max(run, (middle - size) / std::max(std::abs(rate), 1e-3f));
            end = std::min(end, (middle + size) / std::max(std::abs(rate), 1e-3f));
        }
        return run < end ? run : no_limit;
    }

    void add(const Obstacle& obstacle, const RoadPlace& place) {
        const auto half_size = [&](Vec3 axis) { return dot(abs(transposed(obstacle.half_axes) * axis), splat(1)); };
        const Vec3 left = left_of(place.direction);
        const float touching = car.half_width + half_size(left);
        const float gap = std::abs(place.along) - car.half_length - half_size(place.direction);
        const float own_speed = dot(obstacle.velocity, place.direction);
        const bool is_oncoming = dot(obstacle.half_axes.z, place.direction) < 0;
        // It lets one that signals pull out, if it can slow down in time.
        const bool lets_it_out = obstacle.signal != 0 && place.along > 0 && !is_oncoming &&
                                 2 * braking * (gap - 0.5f) > square(speed) - square(std::max(own_speed, 0.0f));
        const float drift =
            lets_it_out ? obstacle.signal : std::clamp(dot(obstacle.velocity, left) * drift_time, -1.5f, 1.5f);
        const Blocker band{place.across - touching + std::min(drift, 0.0f),
                           place.across + touching + std::max(drift, 0.0f), gap, own_speed,
                           obstacle.is_waiting && !is_oncoming};
        const bool is_in_line = std::abs(place.across - across) < touching - 0.3f;
        if (place.along > (is_in_line ? 0 : 1.5f)) {
            find_reach(ahead.emplace_back(band), obstacle);
            oncoming_side = is_oncoming && (own_speed < -1 || obstacle.is_waiting) ? std::copysign(1.0f, place.across)
                                                                                   : oncoming_side;
        }
        if (is_in_line) {
            is_boxed_in |= place.along <= 0 && gap < 0.7f;
        } else if (gap < (place.along > 0 ? 0 : 0.3f + 1.5f * std::max(band.speed - speed - 0.5f, 0.0f))) {
            // Of two that are level, the one further from the path gives way. They must not both.
            keep_off(band, place.across > across,
                     place.along > (std::abs(across) > std::abs(place.across) ? -2.5f : 3.5f));
        }
    }

    // It gives way to one beside it, as far as there is room. It never steers into it, but drops back to merge.
    void keep_off(const Blocker& band, bool is_on_the_left, bool gives_way) {
        const float margin = 0.35f + 0.015f * speed;
        const float side = is_on_the_left ? 1 : -1;
        float& near = is_on_the_left ? room.left : room.right;
        float& far = is_on_the_left ? room.right : room.left;
        const float edge = side * (is_on_the_left ? band.right : band.left) - margin;
        if (edge < side * far && side * across < side * far) {
            near = far = side * std::max(edge, std::min(side * across + 0.3f, side * far));
            merging_speed = gives_way ? std::min(merging_speed, std::max(band.speed - 2, 0.0f)) : merging_speed;
        } else {
            near = side * std::clamp(edge, side * far, side * near);
        }
    }

    void find_reach(Blocker& blocker, const Obstacle& obstacle) const {
        const float time = std::max(blocker.gap, 0.0f) / std::max(speed - blocker.speed, 0.5f);
        const auto reach = [&](float slope) {
            return time * std::clamp(slope * std::max(speed, 0.5f), 0.0f, changing_speed);
        };
        blocker.rightmost = nose - reach(steepest_change - slant);
        blocker.leftmost = nose + reach(steepest_change + slant);
        blocker.free_run = speed < 2 * queueing_speed && blocker.gap < 8 ? free_run(obstacle) : 0;
    }
};

float best_offset(const Surroundings& around, Room room, const Wish& wish, float chosen) {
    // It keeps its place in a queue and through a hairpin, and merges only once it is under way.
    const auto matters = [&](const Blocker& blocker) {
        return blocker.stands() || (!around.is_single_file && !blocker.is_waiting);
    };
    const float pull =
        cost_of_offset * std::clamp(around.speed / 8, wish.offset == 0 && !around.is_single_file ? 0.0f : 1.0f, 1.0f);
    float best = 0;
    float best_score = -no_limit;
    const auto offer = [&](float wanted) {
        const float offset = std::clamp(wanted, room.right, room.left);
        if (offset == best && best_score > -no_limit) {
            return;
        }
        // What stands is in the way for good, and counts most. Traffic and a late start only delay it.
        float lasting = wish.speed;
        float pace = wish.speed;
        float first_pace = wish.speed;
        for (const Blocker& blocker : around.ahead | std::views::filter(matters)) {
            lasting = blocker.stands() ? std::min(lasting, blocker.pace(offset)) : lasting;
            pace = std::min(pace, blocker.pace(offset));
            first_pace = std::min({first_pace, pace, blocker.pace(blocker.reached(offset))});
        }
        const float score = lasting + (pace + first_pace) / 2 - pull * std::abs(offset - wish.offset) -
                            cost_of_change * std::abs(offset - chosen) -
                            cost_of_oncoming * std::max(offset * around.oncoming_side, 0.0f);
        best = score > best_score ? offset : best;
        best_score = std::max(score, best_score);
    };
    offer(wish.offset);
    offer(chosen);
    // The nearest few are enough to find a gap by.
    for (int moving = 0; const Blocker& blocker : around.ahead) {
        if (matters(blocker) && blocker.speed + blocker.gap / horizon < wish.speed &&
            (blocker.stands() || ++moving <= 2)) {
            const float clearance = std::clamp((wish.speed - blocker.speed) / speed_per_clearance, 0.5f, 1.2f);
            offer(blocker.left + clearance);
            offer(blocker.right - clearance);
        }
    }
    return best;
}

/// From which it can slow in time to pass a body or to stay behind it, even if that brakes as hard as it does itself.
float safe_speed(const Blocker& blocker, const PathDriver& path, const Surroundings& around, float offset) {
    const float reached = blocker.reached(offset);
    float passing = std::min(blocker.passing_speed(offset), blocker.passing_speed(reached));
    // Bands are too coarse for cars that stand askew. On its way round one, it creeps on while its nose has room.
    if (passing == 0 && blocker.speed > -1 && blocker.free_run > 1 &&
        (blocker.passing_speed(offset) > 0 || blocker.gap < 0)) {
        passing = std::min(blocker.free_run, queueing_speed);
    }
    // It leaves itself space to steer round one that stands, and moves off with it even from nearer than that.
    const float behind = blocker.speed < 2 && path.passing_room > 0
                             ? std::clamp(blocker.gap, 2.0f, blocker.is_waiting ? 3.0f : 6.0f)
                             : 2;
    const float standing_off = (blocker.passing_speed(offset) > 0 ? 0.5f : behind) + headway * around.speed;
    const float gap = blocker.gap * (blocker.speed < -1 ? 0.5f : 1) - standing_off;
    const float level = std::max(blocker.speed, 0.0f) + passing;
    return std::sqrt(std::max(square(level) + 2 * around.braking * (passing > 0 ? std::max(gap, 0.0f) : gap), 0.0f));
}

} // namespace

Room room_in_bends(const PathDriver& path, const Route& route, double progress, Bookmark near, float speed,
                   float tightest) {
    Room room{-path.passing_room, path.passing_room};
    const float stretch = std::max(5 + speed, 12.0f);
    for (const float share : {0.3f, 1.2f, 2.1f}) {
        const float bend = route.curvature(progress + share * stretch, std::min(stretch, 3 * tightest), near);
        const float inside = std::max(1 / std::max(std::abs(bend), 1e-6f) - 2 * tightest, 0.0f);
        room =
            bend > 0 ? Room{room.right, std::min(room.left, inside)} : Room{std::max(room.right, -inside), room.left};
    }
    return room;
}

float sight(float braking, float speed) {
    return std::min(20 + 2 * headway * speed + square(speed) / (2 * braking), 250.0f);
}

Lane choose_lane(const Lane& before, const Wish& wish, const PathDriver& path, const Car& car, const Motion& motion,
                 const Corridor& corridor, Room room, std::span<const Obstacle> obstacles) {
    thread_local std::vector<Blocker> ahead;
    ahead.clear();
    const RoadPlace own = corridor.from_start(motion.position);
    const float speed = std::max(motion.speed, 0.0f);
    const float slant = dot(motion.forward, left_of(own.direction));
    const float nose = own.across + car.half_length * slant * std::max(1 - speed / 8, 0.0f);
    Surroundings around{car, motion, braking_share * wish.braking, own.across, nose, slant, speed, room, ahead};
    const float width = std::max(path.passing_room, std::abs(own.across)) + car.half_width + 1;
    for (const Obstacle& obstacle : obstacles) {
        const float radius = length(obstacle.half_axes.x + obstacle.half_axes.y + obstacle.half_axes.z);
        if (std::optional<RoadPlace> place = corridor.locate(obstacle.center, width + radius)) {
            place->along -= own.along;
            around.add(obstacle, *place);
        }
    }
    // What would not slow it at any offset within its room is of no interest.
    std::erase_if(ahead, [&](const Blocker& each) {
        const float nearest =
            std::clamp((each.left + each.right) / 2, std::min(room.right, nose), std::max(room.left, nose));
        return each.speed + each.passing_speed(nearest) > path.speed;
    });
    std::ranges::sort(ahead, {},
                      [](const Blocker& each) { return std::tie(each.gap, each.left, each.right, each.speed); });
    Lane lane{.offset = best_offset(around, around.room, wish, before.offset),
              .speed_limit = around.merging_speed,
              .is_boxed_in = around.is_boxed_in,
              .is_in_queue = around.merging_speed < no_limit};
    for (const Blocker& blocker : ahead) {
        if (const float limit = safe_speed(blocker, path, around, lane.offset); limit < lane.speed_limit) {
            lane.speed_limit = limit;
            lane.is_in_queue = blocker.is_waiting;
        }
    }
    if (lane.speed_limit < 2 * queueing_speed && !lane.is_in_queue) {
        std::erase_if(ahead, [](const Blocker& blocker) { return !blocker.stands(); });
        lane.signal = ahead.empty() ? 0 : best_offset(around, room, wish, own.across + before.signal) - own.across;
    }
    return lane;
}

Type Room::table() { return record<Room>("", row<&Room::right>("right"), row<&Room::left>("left")); }

Type Lane::table() {
    using T = Lane;
    return record<T>("", row<&T::offset>("offset"), row<&T::speed_limit>("speed_limit"),
                     row<&T::is_boxed_in>("is_boxed_in"), row<&T::is_in_queue>("is_in_queue"),
                     row<&T::signal>("signal"), row<&T::wall>("wall"), row<&T::is_dodging>("is_dodging"));
}

} // namespace crumple::driver

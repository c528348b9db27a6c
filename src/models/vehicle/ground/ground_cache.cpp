#include "models/vehicle/ground/ground_cache.hpp"

#include <limits>

namespace crumple::vehicle {
namespace {

constexpr float shortest_look = 1.0f / 32; // s
constexpr float longest_look = 0.4f;       // s
constexpr float cache_margin = 0.2f;       // m
/// A cache looks less far ahead once it has more than this, since each costs a little in every step.
constexpr std::size_t many_triangles = 48;
constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();

Scenery& empty_scenery(const Bounds& box) {
    thread_local Scenery scenery;
    scenery.box = box;
    scenery.triangles.clear();
    scenery.curved.clear();
    return scenery;
}

bool collect(const Viewpoint& from, const Bounds& box, std::size_t most, Scenery& scenery,
             const collision::HalfSpace& space = {}) {
    return from.scene.collect_fixed(box, from.filter, most, scenery.triangles, scenery.curved, from.origin, space);
}

Region lowered(Region region) {
    constexpr float dip = 0.03f; // m that the chassis may sink before the next fill
    region.low -= dip;
    return region;
}

Bounds looking_ahead(const Bounds& box, Vec3 velocity, float time, float margin) {
    constexpr float farthest = 12; // m
    return grown(swept(box, clamp(velocity * time, splat(-farthest), splat(farthest))), margin);
}

float next_look(float look, bool was_too_far) {
    return std::clamp(look * (was_too_far ? 0.5f : 1.25f), shortest_look, longest_look);
}

} // namespace

bool Region::may_meet(const physics::Triangle& triangle) const {
    const float a = dot(triangle.a, normal);
    const float b = dot(triangle.b, normal);
    const float c = dot(triangle.c, normal);
    // The list forms of these would branch.
    const float least = std::min(a, b);
    const float most = std::max(a, b);
    return std::min(std::max(most, c) - low, high - std::min(least, c)) >= 0;
}

const Scenery* GroundCache::gather(const Viewpoint& from, const Bounds& vehicle) {
    constexpr std::size_t most_triangles = 256;
    constexpr std::uint32_t retry_steps = 300;
    Scenery& scenery = empty_scenery(looking_ahead(vehicle, from.velocity, look_ahead_, 1.5f * cache_margin));
    if (!collect(from, scenery.box, most_triangles, scenery)) {
        steps_until_retry_ = look_ahead_ == shortest_look ? retry_steps : 0;
        look_ahead_ = next_look(look_ahead_ / 4, true);
        return nullptr;
    }
    look_ahead_ = next_look(look_ahead_, scenery.triangles.size() > most_triangles * 3 / 4);
    return &scenery;
}

Region GroundCache::cover_all(const Viewpoint& from, const Scenery& scenery, const Frame& frame, const Bounds& wheels) {
    constexpr float swerve = 0.5f; // m to either side
    const Bounds box = looking_ahead(in_world(frame, wheels), from.velocity, longest_look, cache_margin);
    const Vec3 side = normalized(cross(frame.axes.y, from.velocity + frame.axes.z), frame.axes.x);
    const auto [middle, half] = extent_along(side, frame, wheels);
    const Region track{{max(box.min, scenery.box.min), min(box.max, scenery.box.max)},
                       side,
                       middle - half - swerve,
                       middle + half + swerve};
    forget();
    curved_ = scenery.curved;
    thread_local std::vector<const physics::Triangle*> kept;
    kept.resize(scenery.triangles.size());
    std::size_t count = 0;
    for (const physics::Triangle& triangle : scenery.triangles) {
        kept[count] = &triangle;
        count += track.may_meet(triangle) ? 1 : 0;
    }
    resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        set(i, *kept[i]);
    }
    check_smoothness();
    return track;
}

bool GroundCache::asks_if_smooth(const Viewpoint& from, const Bounds& wheels) {
    constexpr float look = 0.25f; // s
    constexpr std::uint32_t retry_steps = 15;
    if (!contains(smooth_box_, wheels) &&
        std::exchange(steps_until_asking_, std::max(steps_until_asking_, 1U) - 1) == 0) {
        const Bounds box = looking_ahead(wheels, from.velocity, look, cache_margin);
        const bool is_smooth =
            from.scene.normal_spread(grown(box, cache_slack), from.filter, from.origin) < smooth_spread;
        smooth_box_ = is_smooth ? box : Bounds{};
        steps_until_asking_ = is_smooth ? 0 : retry_steps;
    }
    is_narrow_ = contains(smooth_box_, wheels);
    return is_narrow_;
}

void GroundCache::check_smoothness() {
    Bounds normals;
    for (const TriangleInfo& info : triangle_infos_) {
        normals = merged(normals, info.normal * std::copysign(1.0f, dot(info.normal, triangle_infos_[0].normal)));
    }
    is_smooth_ = triangle_infos_.empty() || length_squared(normals.max - normals.min) < square(smooth_spread);
}

bool GroundCache::covers_each(physics::BoxSearch& search, Vec3 velocity) {
    // A faster wheel would leave its margin before the extra triangles had paid for themselves.
    constexpr float slow = 1.5f;    // m/s
    constexpr float margin = 0.06f; // m
    if (length_squared(velocity) > square(slow)) {
        wheel_boxes_.clear();
        return false;
    }
    const Affine moved = to_wheel_boxes_ * search.frame;
    if (std::ranges::equal(wheel_boxes_, search.boxes,
                           [&](const Bounds& kept, const Bounds& box) { return contains(kept, moved * box); })) {
        return true;
    }
    for (Bounds& box : search.boxes) {
        box = grown(box, margin);
    }
    wheel_boxes_ = search.boxes;
    to_wheel_boxes_ = inverse(search.frame);
    return false;
}

void GroundCache::cover_each(const physics::BoxSearch& search) {
    curved_ = search.curved;
    resize(search.triangles.size());
    for (std::size_t i = 0; const physics::Triangle& triangle : search.triangles) {
        set(i++, triangle);
    }
    is_smooth_ = false;
    if (!is_narrow_) {
        check_smoothness();
    }
}

void GroundCache::resize(std::size_t count) {
    blocks_.resize((count + lane_count - 1) / lane_count);
    triangle_infos_.resize(count);
}

inline void GroundCache::set(std::size_t index, const physics::Triangle& triangle) {
    TriangleBlock& block = blocks_[index / lane_count];
    block.a.set(index % lane_count, triangle.a);
    block.b.set(index % lane_count, triangle.b);
    block.c.set(index % lane_count, triangle.c);
    TriangleInfo& info = triangle_infos_[index];
    info.corner = triangle.a;
    // Adding zero gives -0 and +0, which rank alike, the same bits.
    info.normal = normalized(cross(triangle.b - triangle.a, triangle.c - triangle.a), {}) + Vec3{};
    info.body = static_cast<float>(triangle.body);
    info.friction = triangle.material.friction;
    info.surface = static_cast<float>(triangle.material.surface);
}

Region ObstacleCache::cover(const Scenery& scenery, const Region& needed) {
    Region space = lowered(needed);
    box_ = space.box = scenery.box;
    curved_ = scenery.curved;
    triangles_.clear();
    for (const physics::Triangle& triangle : scenery.triangles) {
        if (space.may_meet(triangle)) {
            triangles_.push_back({triangle.a, triangle.b, triangle.c});
        }
    }
    return space;
}

Region ObstacleCache::cover(const Viewpoint& from, const Region& needed) {
    // A chassis that is still in the last box has gone through its floor, so the ground is not flat for that far.
    look_ahead_ = next_look(look_ahead_, contains(box_, needed.box) || triangles_.size() > many_triangles);
    Scenery& scenery = empty_scenery(looking_ahead(needed.box, from.velocity, look_ahead_, cache_margin));
    collect(from, scenery.box, any_number, scenery, {needed.normal, lowered(needed).low});
    return cover(scenery, needed);
}

bool ObstacleCache::is_clear(const Viewpoint& from, const Frame& frame, const Bounds& hull) const {
    const Bounds around = in_world(frame, hull);
    const auto triangle_hits = [&](const Corners& corners) {
        const auto& [a, b, c] = corners;
        return overlap({min(min(a, b), c), max(max(a, b), c)}, around) && intersects(frame, hull, corners);
    };
    const auto body_hits = [&](physics::BodyId body) {
        return overlap(from.scene.bounds(body), {around.min + from.origin, around.max + from.origin});
    };
    return std::ranges::none_of(triangles_, triangle_hits) && std::ranges::none_of(curved_, body_hits);
}

} // namespace crumple::vehicle

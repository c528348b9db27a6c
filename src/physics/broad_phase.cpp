#include "physics/broad_phase.hpp"

#include "platform/processor.hpp"

namespace crumple::physics {
namespace {

/// m. Neighbours are found before the step's forces, which bend each path a little.
constexpr float neighbour_margin = 0.04f;
/// A fattened box has this share of its body's radius on every side, and covers this much of its travel.
constexpr float fat_share = 0.1f;
constexpr float most_fat = 0.5f;  // m
constexpr float fat_time = 0.25f; // s
constexpr float longest_fat = 12; // m

constexpr std::size_t searches_per_task = 32;

float girth(const Bounds& box) { return dot(box.max - box.min, splat(1)); }

// With no branch, since none could be predicted.
std::size_t count_overlap(const Bounds& a, const Bounds& b, float margin) {
    const Vec3 gap = max(a.min - b.max, b.min - a.max);
    return std::max({gap.x, gap.y, gap.z}) <= margin ? 1 : 0;
}

} // namespace

void BroadPhase::set_path(BodyId id, const Path& path) {
    paths_[id] = path;
    reaches_[id].box = path.box;
}

void BroadPhase::mark(BodyId id, std::uint8_t flag, std::vector<BodyId>& list) {
    if ((flags_[id] & flag) == 0) {
        flags_[id] |= flag;
        list.push_back(id);
    }
}

Bounds BroadPhase::needed_box(BodyId id, const Bounds& box) const {
    // A little more, for a test of neighbours that rounds another way.
    return grown(box, reaches_[id].overhang + neighbour_margin + 1e-3f + 2.5e-7f * dot(abs(box.min), splat(1)));
}

// A box that was made for a body that has since slowed down would keep pairs for nothing.
bool BroadPhase::is_too_large(BodyId id, const Bounds& box) const {
    const float travel = dot(abs(bodies_[id].linear_velocity), splat(fat_time));
    return girth(moving_.box(id)) > 1.4f * girth(needed_box(id, box)) + 2 * travel;
}

bool BroadPhase::fits(BodyId id, const Bounds& box) const {
    constexpr std::uint32_t updates_between_checks = 7;
    return contains(moving_.box(id), needed_box(id, box)) &&
           ((updates_ + id / block_size) % updates_between_checks != 0 || !is_too_large(id, box));
}

void BroadPhase::fit(BodyId id, const Bounds& box) {
    if (!moving_.has(id) || !fits(id, box)) {
        const Vec3 velocity = bodies_[id].linear_velocity;
        const Vec3 ahead =
            is_finite(velocity) ? clamp(velocity * fat_time, splat(-longest_fat), splat(longest_fat)) : Vec3{};
        moving_.set(id,
                    swept(grown(needed_box(id, box), std::min(fat_share * bodies_.rigid(id).radius, most_fat)), ahead));
        mark(id, unpaired, unpaired_);
    }
}

void BroadPhase::unpair_around(const Bounds& box) {
    moving_.for_each_near(box, [&](BodyId other) { mark(other, unpaired, unpaired_); });
}

void BroadPhase::refit(BodyId id) {
    if (id >= paths_.size()) {
        paths_.resize(id + 1);
        pairs_.resize(id + 1);
        reaches_.resize(id + 1);
        flags_.resize(id + 1);
    }
    const Rigid& rigid = bodies_.rigid(id);
    const bool is_scenery = rigid.kind == BodyKind::fixed && !rigid.sensor;
    reaches_[id].is_dynamic = rigid.kind == BodyKind::dynamic && !rigid.sensor;
    reaches_[id].is_sensor = rigid.sensor;
    if (is_scenery || fixed_.has(id)) {
        remove(id);
    }
    if (is_scenery) {
        set_path(id, Path(bodies_, id, {}, 0));
        fixed_.set(id, paths_[id].box);
        unpair_around(paths_[id].box);
    } else {
        fit(id, bodies_.bounds(id));
        mark(id, stale, stale_);
    }
}

void BroadPhase::remove(BodyId id) {
    if (fixed_.has(id)) {
        unpair_around(fixed_.box(id));
        fixed_.remove(id);
    } else if (moving_.has(id)) {
        for (const BodyId other : pairs_[id].moving) {
            set_member(pairs_[other].moving, id, false);
        }
        pairs_[id].fixed.clear();
        pairs_[id].moving.clear();
        moving_.remove(id);
    }
}

void BroadPhase::note_moved(bool all) {
    all_are_stale_ |= all;
    has_boxes_ = false;
    boxes_lag_ = true;
}

void BroadPhase::list_all_as_stale() {
    if (std::exchange(all_are_stale_, false)) {
        for (const std::span<const BodyId> ids : {bodies_.movers(), bodies_.sensors()}) {
            std::ranges::for_each(ids, [&](BodyId id) { mark(id, stale, stale_); });
        }
    }
}

void BroadPhase::set_overhangs(std::span<const float> overhangs) {
    for (BodyId id = 0; id < reaches_.size(); ++id) {
        if (const float overhang = id < overhangs.size() ? overhangs[id] : 0; overhang != reaches_[id].overhang) {
            reaches_[id].overhang = overhang;
            mark(id, stale, stale_);
        }
    }
}

const collision::BoxForest& BroadPhase::moving() {
    if (boxes_lag_) {
        const std::scoped_lock lock(mutex_);
        if (boxes_lag_) {
            list_all_as_stale();
            const auto catch_up = [&](BodyId id) {
                if (moving_.has(id)) {
                    fit(id, bodies_.bounds(id));
                }
            };
            for (std::size_t block = 0; block < bodies_.awake().size(); ++block) {
                for_each_in_block(block, bodies_.awake()[block], catch_up);
            }
            std::ranges::for_each(stale_, catch_up);
            moving_.tidy();
            boxes_lag_ = false;
        }
    }
    return moving_;
}

void BroadPhase::update_path(BodyId id, float slack) {
    Path path(bodies_, id, settings_.gravity, dt_);
    path.slack = slack;
    path.box = grown(path.box, slack);
    set_path(id, path);
    fit(id, path.box);
}

// `trace(id)` brings an awake body's box up to date, and returns false if it has left it alone.
template <class Trace> void BroadPhase::update(float dt, const Trace& trace) {
    dt_ = dt;
    ++updates_;
    list_all_as_stale();
    for (const BodyId id : stale_) {
        flags_[id] &= ~stale;
        if (moving_.has(id) && (has_boxes_ || !bodies_.is_awake(id))) {
            update_path(id);
        }
    }
    stale_.clear();

    const std::span<const BlockBits> awake = bodies_.awake();
    awake_blocks_.clear();
    for (std::uint32_t block = 0; block < awake.size(); ++block) {
        if (awake[block] != 0) {
            awake_blocks_.push_back(block);
        }
    }
    blocks_.resize(awake_blocks_.size());
    jobs_.for_each(awake_blocks_.size(), [&](std::size_t i) {
        BlockBits traced = 0;
        BlockBits escaped = 0;
        for_each_in_block(awake_blocks_[i], awake[awake_blocks_[i]],
                          [&](BodyId id) { traced |= trace(id) ? BlockBits{1} << (id % block_size) : 0; });
        for_each_in_block(awake_blocks_[i], traced, [&](BodyId id) {
            escaped |= fits(id, reaches_[id].box) ? 0 : BlockBits{1} << (id % block_size);
        });
        blocks_[i].escaped = escaped;
    });
    for (std::size_t i = 0; i < awake_blocks_.size(); ++i) {
        for_each_in_block(awake_blocks_[i], blocks_[i].escaped, [&](BodyId id) { fit(id, reaches_[id].box); });
    }
    has_boxes_ = true;
    boxes_lag_ = false;
    pair_up();
}

void BroadPhase::look_ahead(float dt) {
    update(dt, [&](BodyId id) {
        const BodyState& body = bodies_[id];
        const Rigid& rigid = bodies_.rigid(id);
        const bool is_sound = has_sound_motion(body);
        const float swing = std::min(dot(abs(body.angular_velocity), splat(dt)), 2.0f) * rigid.swing_radius;
        reaches_[id].box = swept_box(rigid, body.pose.position, to_matrix(body.pose.rotation),
                                     is_sound ? body.linear_velocity * dt : Vec3{}, is_sound ? swing : 0);
        return true;
    });
}

void BroadPhase::update(float dt) {
    update(dt, [&](BodyId id) {
        if (has_boxes_ && bodies_.load(id).promise == clear::of_all) {
            return false;
        }
        set_path(id, Path(bodies_, id, settings_.gravity, dt));
        return true;
    });
}

void BroadPhase::find_pairs(BodyId id, std::vector<BodyId>& moving) {
    std::vector<BodyId>& fixed = pairs_[id].fixed;
    fixed.clear();
    moving.clear();
    fixed_.for_each_near(moving_.box(id), [&](BodyId other) { fixed.push_back(other); });
    moving_.for_each_near(moving_.box(id), [&](BodyId other) {
        if (other != id) {
            moving.push_back(other);
        }
    });
    std::ranges::sort(fixed);
    std::ranges::sort(moving);
}

void BroadPhase::pair_up() {
    std::erase_if(unpaired_, [&](BodyId id) {
        flags_[id] &= moving_.has(id) ? 0xff : ~unpaired;
        return !moving_.has(id);
    });
    fixed_.tidy();
    moving_.tidy();
    found_.resize(std::max(found_.size(), unpaired_.size()));
    jobs_.for_each_run(unpaired_.size(), searches_per_task, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            find_pairs(unpaired_[i], found_[i]);
        }
    });
    // The others' lists change by the difference.
    for (std::size_t i = 0; i < unpaired_.size(); ++i) {
        const BodyId id = unpaired_[i];
        const std::vector<BodyId>& before = pairs_[id].moving;
        const std::vector<BodyId>& now = found_[i];
        for (std::size_t b = 0, n = 0; b < before.size() || n < now.size();) {
            const BodyId had = b < before.size() ? before[b] : no_body;
            const BodyId has = n < now.size() ? now[n] : no_body;
            if (const BodyId other = std::min(had, has); had != has && (flags_[other] & unpaired) == 0) {
                set_member(pairs_[other].moving, id, has == other);
            }
            b += had <= has ? 1 : 0;
            n += has <= had ? 1 : 0;
        }
        pairs_[id].moving = now;
    }
    for (const BodyId id : unpaired_) {
        flags_[id] &= ~unpaired;
    }
    unpaired_.clear();
}

void BroadPhase::prefetch_pairs(BodyId id) const {
    prefetch(std::as_bytes(std::span(pairs_[id].fixed)));
    prefetch(std::as_bytes(std::span(pairs_[id].moving)));
}

std::span<const BodyId> BroadPhase::partners(BodyId id, std::vector<BodyId>& room) const {
    const std::vector<BodyId>& others = pairs_[id].moving;
    room.resize(std::max(room.size(), others.size()));
    const Bounds box = reaches_[id].box;
    std::size_t count = 0;
    for (const BodyId other : others) {
        if (other > id || !reaches_[other].is_dynamic) {
            room[count] = other;
            count += count_overlap(box, reaches_[other].box, 0);
        }
    }
    return std::span(room).first(count);
}

void BroadPhase::neighbours(BodyId id, std::vector<BodyId>& found) const {
    const std::vector<BodyId>& others = pairs_[id].moving;
    found.resize(others.size());
    const Reach own = reaches_[id];
    std::size_t count = 0;
    for (const BodyId other : others) {
        const Reach& theirs = reaches_[other];
        found[count] = other;
        count += theirs.is_sensor
                     ? 0
                     : count_overlap(own.box, theirs.box, own.overhang + theirs.overhang + 2 * neighbour_margin);
    }
    found.resize(count);
}

} // namespace crumple::physics

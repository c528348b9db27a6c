#include "physics/islands.hpp"

#include "physics/free_motion.hpp"

namespace crumple::physics {
namespace {

using dynamics::Index;

constexpr std::size_t members_per_task = 128;
/// m/s². No contact starts a step with more force than would give its whole island this.
constexpr float greatest_carried_acceleration = 200;
/// rad. A smaller turn changes a body's inertia too little to matter.
constexpr float least_carrying_turn = 0.002f;

dynamics::Mobility mobility_of(float inverse_mass, Quat principal, Vec3 moments) {
    const Mat3 axes = to_matrix(principal);
    const Mat3 over{axes.x / moments.x, axes.y / moments.y, axes.z / moments.z};
    const Mat3 inverse = over * transposed(axes);
    return {inverse_mass, {inverse.x.x, inverse.y.y, inverse.z.z}, {inverse.y.z, inverse.z.x, inverse.x.y}};
}

/// What has died away is snapped to zero before it reaches the slow range of a float.
Vec3 snapped(Vec3 v) {
    const auto snap = [](float x) { return std::abs(x) < 1e-9f ? 0 : x; };
    return {snap(v.x), snap(v.y), snap(v.z)};
}

} // namespace

void Islands::clear() {
    for (const BodyId id : ids_) {
        if (id != no_body) {
            indices_[id] = dynamics::none;
        }
    }
    ids_.clear();
    nodes_.clear();
    cached_.clear();
    was_touching_.clear();
    sensed_.clear();
    yielders_.clear();
    yielding_.clear();
    treads_.clear();
    joint_indices_.clear();
    solver_.clear();
}

void Islands::shift_origin(Vec3 offset) {
    for (Member& member : members_) {
        member.pose.position -= offset;
    }
}

// A light link under a heavy load would swing faster than the substeps can follow. It is given the inertia that an
// implicit step would find in it, from the stiffness that the tension adds.
Vec3 Islands::moments_under_tension(BodyId id) const {
    float stiffness = 0; // N m/rad
    for (const Slot::Joint& joint : bodies_.slot(id).joints) {
        const std::size_t index = bodies_.joint_index(joint.id);
        const JointDef& def = bodies_.joint(index);
        const Vec3 arm = (def.a == id ? def.frame_a : def.frame_b).position - bodies_.rigid(id).center;
        stiffness += bodies_.joint_state(index).progress.force * length(arm);
    }
    return max(bodies_.rigid(id).moments, splat(stiffness * square(substep_)));
}

Index Islands::add_member(BodyId id) {
    const auto index = static_cast<Index>(ids_.size());
    ids_.push_back(id);
    Node& node = nodes_.emplace_back(Node{index});
    if (id == no_body) {
        return index;
    }
    indices_[id] = index;
    // The broad phase knows it of most, and is in the cache.
    if (broad_phase_.is_dynamic(id) || bodies_.is_dynamic(id)) {
        node.is_dynamic = bodies_.is_awake(id);
    } else {
        node.is_restless = bodies_[id].linear_velocity != Vec3{} || bodies_[id].angular_velocity != Vec3{};
    }
    return index;
}

void Islands::hand_over(Index index) {
    const BodyId id = ids_[index];
    solver_.bodies().islands[index] = nodes_[index].parent;
    if (id == no_body) {
        members_[index] = {};
        solver_.set_body(index, {}, {}, {}, {});
        return;
    }
    const BodyState& body = bodies_[id];
    const Rigid& rigid = bodies_.rigid(id);
    const Load& load = bodies_.load(id);
    members_[index] = {id, body.pose, rigid.center, body.linear_velocity - load.linear,
                       body.angular_velocity - load.angular};
    if (!nodes_[index].is_dynamic) {
        solver_.set_body(index, {body.linear_velocity, body.angular_velocity}, {}, {}, body.pose.rotation);
        return;
    }
    const Quat principal = body.pose.rotation * rigid.principal;
    Vec3 spin = precessed(rigid, body, dt_) - load.angular;
    const Vec3 moments = bodies_.slot(id).joints.empty() ? rigid.moments : moments_under_tension(id);
    if (moments != rigid.moments) {
        const Vec3 momentum = scaled(inverse(principal) * spin, rigid.moments);
        spin = principal * Vec3{momentum.x / moments.x, momentum.y / moments.y, momentum.z / moments.z};
    }
    solver_.set_body(index, {body.linear_velocity - load.linear, spin},
                     Twist{load.linear + settings_.gravity * dt_, load.angular} * (substep_ / dt_),
                     mobility_of(rigid.inverse_mass, principal, moments), body.pose.rotation);
}

Index Islands::root_of(Index member) {
    while (nodes_[member].parent != member) {
        member = nodes_[member].parent = nodes_[nodes_[member].parent].parent;
    }
    return member;
}

// What is not dynamic joins no island, but keeps one awake while it moves.
void Islands::connect(Index a, Index b) {
    if (!nodes_[a].is_dynamic || !nodes_[b].is_dynamic) {
        const auto [dynamic, other] = nodes_[a].is_dynamic ? std::pair(a, b) : std::pair(b, a);
        nodes_[dynamic].is_restless |= nodes_[other].is_restless;
    } else if (a = root_of(a), b = root_of(b); a != b) {
        nodes_[std::max(a, b)].parent = std::min(a, b);
    }
}

void Islands::add_joints() {
    Index world = dynamics::none;
    for (std::size_t i = 0; i < bodies_.state().joints.size(); ++i) {
        const JointDef& def = bodies_.joint(i);
        const auto sleeps = [&](BodyId id) { return bodies_.is_dynamic(id) && !bodies_.is_awake(id); };
        if (bodies_.joint_state(i).is_broken || sleeps(def.a) || sleeps(def.b) ||
            (!bodies_.is_dynamic(def.a) && !bodies_.is_dynamic(def.b))) {
            continue;
        }
        dynamics::JointLink link{&def, &bodies_.joint_state(i).progress, index_of(def.a)};
        link.on_a = {def.frame_a.position - bodies_.rigid(def.a).center, def.frame_a.rotation};
        link.on_b.rotation = def.frame_b.rotation;
        if (def.b == no_body) {
            link.b = world = world == dynamics::none ? add_member(no_body) : world;
            link.offset = -bodies_[def.a].position_from(def.frame_b.position);
        } else {
            link.b = index_of(def.b);
            link.on_b.position = def.frame_b.position - bodies_.rigid(def.b).center;
            link.offset = bodies_[def.a].offset_to(bodies_[def.b]);
            link.is_hitch = bodies_.rigid(def.a).is_sprung && bodies_.rigid(def.b).is_sprung;
        }
        connect(link.a, link.b);
        if (std::ranges::count(skipped_joints_, i) == 0) {
            solver_.add_joint(link);
            joint_indices_.push_back(i);
        }
    }
    skipped_joints_.clear();
}

void Islands::limit_carried_forces() {
    std::vector<dynamics::Mobility>& mobilities = solver_.bodies().mobilities;
    for (Index i = 0; i < nodes_.size(); ++i) {
        if (nodes_[i].is_dynamic) {
            mobilities[nodes_[i].parent].most_force += greatest_carried_acceleration / mobilities[i].inverse_mass;
        }
    }
    for (Index i = 0; i < nodes_.size(); ++i) {
        mobilities[i].most_force = mobilities[nodes_[i].parent].most_force;
    }
}

void Islands::list_yielding(std::span<const YieldingContact> yielding) {
    for (std::uint32_t i = 0; i < yielding.size(); ++i) {
        const auto& [a, b, patch, strength, count, was_touching, closing_speed] = yielding[i];
        yielders_.insert(yielders_.end(), {{a, b, i}, {b, a, i}});
        yielding_.push_back({.pair = {a, partner_key(b, bodies_.is_dynamic(b))},
                             .flags = was_touching ? CachedContact::was_touching : std::uint16_t{0},
                             .count = count,
                             .patch = patch});
    }
    std::ranges::sort(yielders_);
}

// One piece of scenery can be both a wall that is hit and the ground before it.
bool Islands::is_replaced(const LiveContact& live) {
    constexpr float other_side = 0.5f; // The cosine of 60°.
    constexpr float shallow = 0.05f;   // m
    const auto found = std::ranges::lower_bound(yielders_, Yielder{live.a, live.b, 0});
    if (found == yielders_.end() || found->id != live.a || found->other != live.b) {
        return false;
    }
    CachedContact& replacement = yielding_[found->contact];
    dynamics::Patch& patch = live.cached->patch;
    if (!bodies_.is_dynamic(live.b) && dot(patch.normal, replacement.patch.normal) < other_side &&
        patch.least_separation() > -shallow) {
        return false;
    }
    replacement.flags |= live.cached->flags & CachedContact::was_touching;
    patch.let_go();
    return true;
}

void Islands::add_yielding(std::span<YieldingContact> yielding) {
    for (std::size_t i = 0; i < yielding.size(); ++i) {
        if (yielding[i].count > 0) {
            const Index a = index_of(yielding[i].a);
            const Index b = index_of(yielding[i].b);
            solver_.add_contact({&yielding_[i].patch, a, b}, yielding[i].strength);
            cached_.push_back(&yielding_[i]);
            was_touching_.push_back(false);
            connect(a, b);
        }
    }
}

void Islands::report_yielding(std::span<YieldingContact> yielding) const {
    for (std::size_t i = 0; i < yielding.size(); ++i) {
        if (YieldingContact& contact = yielding[i]; contact.count > 0) {
            const std::vector<Twist>& velocities = solver_.bodies().velocities;
            contact.patch = yielding_[i].patch;
            contact.closing_speed = -std::ranges::min(
                contact.patch.parting(velocities[indices_[contact.a]], velocities[indices_[contact.b]]));
        }
    }
}

void Islands::solve(const NarrowPhase& narrow_phase, std::span<YieldingContact> yielding, float dt,
                    std::vector<std::size_t>& broken_joints) {
    auto treads = std::move(treads_);
    clear();
    dt_ = dt;
    substep_ = dt / static_cast<float>(dynamics::substeps_in(dt));
    indices_.resize(bodies_.size(), dynamics::none);

    list_yielding(yielding);
    narrow_phase.for_each_live([&](const LiveContact& live) {
        if (!yielding.empty() && is_replaced(live)) {
            return;
        }
        const Index a = index_of(live.a);
        const Index b = index_of(live.b);
        if (live.is_sensed) {
            sensed_.push_back({live.cached, a, b});
            return;
        }
        solver_.add_contact({&live.cached->patch, a, b, live.is_fast});
        cached_.push_back(live.cached);
        was_touching_.push_back(live.is_touching);
        connect(a, b);
    });
    add_yielding(yielding);
    for (const auto& [load, support, impulse, point] : treads) {
        if (bodies_.has(load) && bodies_.has(support)) {
            const Index first = index_of(load);
            connect(first, index_of(support));
        }
    }
    treads.clear();
    treads_ = std::move(treads);
    add_joints();

    // A root comes before its members, so one pass finds it for each.
    for (Node& node : nodes_) {
        node.parent = nodes_[node.parent].parent;
    }
    solver_.set_body_count(static_cast<Index>(ids_.size()));
    members_.resize(std::max(members_.size(), ids_.size()));
    jobs_.for_each_run(ids_.size(), members_per_task, [&](std::size_t first, std::size_t end) {
        for (auto index = static_cast<Index>(first); index < end; ++index) {
            hand_over(index);
        }
    });
    limit_carried_forces();
    solver_.solve(dt);
    report_yielding(yielding);

    for (std::size_t i = 0; i < cached_.size(); ++i) {
        if (!was_touching_[i] && solver_.impulses()[i].normal != std::array<float, 4>{}) {
            cached_[i]->flags |= CachedContact::is_touching;
        }
    }
    for (std::size_t i = 0; i < joint_indices_.size(); ++i) {
        if (solver_.joints()[i].is_broken) {
            broken_joints.push_back(joint_indices_[i]);
        }
    }
}

bool Islands::take_back(BodyId id) {
    const Index index = indices_[id];
    const dynamics::Bodies& solved = solver_.bodies();
    if (!solved.statuses[index].is_constrained || !solved.is_dynamic(index)) {
        return false;
    }
    BodyState& body = bodies_[id];
    const Twist& shift = solved.shifts[index];
    if (!is_finite(shift.linear + shift.angular)) {
        // It stays where it was, and the end of the step finds it by its velocity.
        body.linear_velocity = splat(std::numeric_limits<float>::quiet_NaN());
        return true;
    }
    body.linear_velocity = snapped(solved.velocities[index].linear);
    body.angular_velocity = snapped(solved.velocities[index].angular);
    body.last_shift = snapped(shift.linear);
    body.last_turn = snapped(shift.angular);
    body.shift(body.last_shift);
    const Quat before = body.pose.rotation;
    body.pose.rotation =
        solved.statuses[index].is_jointed ? solved.rotations[index] : dynamics::turned(before, body.last_turn);
    // The solver knew the inertia as it was turned at the start. A rod's fast spin about its length must stay about
    // that.
    if (bodies_.rigid(id).coupling != Vec3{} && length_squared(body.last_turn) > square(least_carrying_turn)) {
        body.angular_velocity = body.pose.rotation * (inverse(before) * body.angular_velocity);
    }
    return true;
}

void Islands::find_sleepy(std::vector<BodyId>& sleepy) {
    for (const Node& node : nodes_) {
        nodes_[node.parent].is_restless |= node.is_restless;
    }
    for (Index i = 0; i < nodes_.size(); ++i) {
        if (const BodyId id = ids_[i]; !nodes_[nodes_[i].parent].is_restless && id != no_body && bodies_.is_awake(id)) {
            sleepy.push_back(id);
        }
    }
}

} // namespace crumple::physics

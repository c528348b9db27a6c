#include "physics/contact_report.hpp"

#include "physics/body_pair.hpp"

namespace crumple::physics {
namespace {

/// Contacts of the same two colliders are reported as one when their normals are within about 15°.
constexpr float least_cosine_to_merge = 0.966f;

Twist velocity_of(const Islands::Member& member) { return {member.linear_velocity, member.angular_velocity}; }

/// Of `b` relative to `a` at the end of the first body's `arm`: the mean of before and after the step.
Vec3 mean_slip(const Islands& islands, dynamics::Index a, dynamics::Index b, const dynamics::Patch& patch, Vec3 arm) {
    const auto twice_at = [&](dynamics::Index body, Vec3 lever) {
        const Islands::Member& before = islands.members()[body];
        const Twist& after = islands.solver().bodies().velocities[body];
        return before.linear_velocity + after.linear + cross(before.angular_velocity + after.angular, lever);
    };
    return (twice_at(b, arm - patch.offset) - twice_at(a, arm)) / 2;
}

/// One cached contact, with what the step did to it.
struct Outcome {
    const CachedContact& cached;
    dynamics::Index a, b;
    dynamics::ContactImpulses impulses;

    Outcome(const Islands& islands, std::uint32_t index)
        : cached(index < islands.cached().size() ? *islands.cached()[index]
                                                 : *islands.sensed()[index - islands.cached().size()].cached) {
        if (index < islands.cached().size()) {
            a = islands.solver().contacts()[index].a;
            b = islands.solver().contacts()[index].b;
            impulses = islands.solver().impulses()[index];
        } else {
            a = islands.sensed()[index - islands.cached().size()].a;
            b = islands.sensed()[index - islands.cached().size()].b;
        }
    }

    /// From the lower id to the higher.
    Vec3 normal() const { return cached.pair.a < cached.pair.b() ? cached.patch.normal : -cached.patch.normal; }
};

/// Sums over the points of one reported contact.
class Pressure {
public:
    Pressure(const Islands& islands, float dt) : islands_(islands), dt_(dt) {}

    void add(const Outcome& outcome) {
        const dynamics::Patch& patch = outcome.cached.patch;
        const dynamics::Bodies& solved = islands_.solver().bodies();
        const Islands::Member& a = islands_.members()[outcome.a];
        const Islands::Member& b = islands_.members()[outcome.b];
        const bool is_swept = outcome.cached.has(CachedContact::is_swept);
        const float time = outcome.cached.time * dt_;
        const Mat3 to_a = to_matrix(inverse(dynamics::turned(a.pose.rotation, a.angular_velocity * time)));
        const Mat3 to_b = to_matrix(inverse(dynamics::turned(b.pose.rotation, b.angular_velocity * time)));
        const std::array before = patch.parting(velocity_of(a), velocity_of(b));
        const std::array after = patch.parting(solved.velocities[outcome.a], solved.velocities[outcome.b]);
        const std::array parted = patch.parting(solved.shifts[outcome.a], solved.shifts[outcome.b]);
        const float gap = std::max(patch.least_separation(), 0.0f);
        const bool is_in_order = outcome.cached.pair.a < outcome.cached.pair.b();
        Side& first = sides_[is_in_order ? 0 : 1];
        Side& second = sides_[is_in_order ? 1 : 0];

        friction_ += is_in_order ? outcome.impulses.friction : -outcome.impulses.friction;
        for (std::size_t i = 0; i < outcome.cached.count; ++i) {
            const auto& [arm, separation] = patch.points[i];
            const float impulse = outcome.impulses.normal[i];
            if (impulse == 0 && separation + std::min(parted[i], 0.0f) >= touching_distance) {
                continue;
            }
            // Where nothing presses, the points count equally.
            const float weight = std::max(impulse, 1e-12f);
            const Vec3 across = is_swept ? Vec3{} : patch.normal * (separation - gap);
            const Vec3 on_a = to_a * arm + a.center;
            const Vec3 on_b = to_b * (arm + across - patch.offset) + b.center;
            // The second body's place at the touch is known better, since it is often scenery.
            const float arrival = is_swept || before[i] >= 0 ? time : std::min(gap / -before[i], dt_);
            weight_ += weight;
            impulse_ += outcome.normal() * impulse;
            normal_ += outcome.normal() * weight;
            point_ = mix(point_, b.pose.position + (arm + across / 2 - patch.offset + b.linear_velocity * arrival),
                         weight / weight_);
            approach_speed_ -= before[i] * weight;
            closing_speed_ -= after[i] * weight;
            slip_ += mean_slip(islands_, outcome.a, outcome.b, patch, arm) * (is_in_order ? weight : -weight);
            first.add(on_a, on_a + to_a * across / 2, to_a * outcome.normal(), weight);
            second.add(on_b, on_b - to_b * across / 2, to_b * outcome.normal(), weight);
        }
    }

    bool is_empty() const { return weight_ == 0; }

    SolvedContact contact(const Outcome& lead) const {
        const CachedContact& cached = lead.cached;
        const bool is_in_order = cached.pair.a < cached.pair.b();
        const auto change_of = [&](dynamics::Index member) {
            return islands_.solver().bodies().velocities[member].linear - islands_.members()[member].linear_velocity;
        };
        SolvedContact sum{.a = std::min(cached.pair.a, cached.pair.b()),
                          .b = std::max(cached.pair.a, cached.pair.b()),
                          .tag_a = is_in_order ? cached.tag_a : cached.tag_b,
                          .tag_b = is_in_order ? cached.tag_b : cached.tag_a,
                          .point = point_,
                          .normal = normalized(normal_ / weight_),
                          .impulse = length(impulse_),
                          .friction_impulse = friction_,
                          .patch_a = sides_[0].patch,
                          .patch_b = sides_[1].patch,
                          .point_a = sides_[0].point / weight_,
                          .point_b = sides_[1].point / weight_,
                          .approach_speed = approach_speed_ / weight_,
                          .closing_speed = closing_speed_ / weight_,
                          .began = !cached.has(CachedContact::was_touching),
                          .normal_a = normalized(sides_[0].normal / weight_),
                          .normal_b = normalized(sides_[1].normal / weight_),
                          .velocity_change_a = change_of(is_in_order ? lead.a : lead.b),
                          .velocity_change_b = change_of(is_in_order ? lead.b : lead.a)};
        set_sliding(sum, slip_ / weight_);
        return sum;
    }

private:
    /// In one body's frame.
    struct Side {
        Bounds patch;
        Vec3 point, normal;

        void add(Vec3 on_surface, Vec3 between, Vec3 direction, float weight) {
            patch = merged(patch, on_surface);
            point += between * weight;
            normal += direction * weight;
        }
    };

    const Islands& islands_;
    float dt_;
    float weight_ = 0;
    Vec3 impulse_, friction_, normal_, point_, slip_;
    float approach_speed_ = 0, closing_speed_ = 0;
    std::array<Side, 2> sides_;
};

} // namespace

void ContactReport::reset(float dt) {
    dt_ = dt;
    has_contacts_ = false;
}

void ContactReport::choose(std::uint32_t index, const CachedContact& contact) {
    const auto both = [](std::uint32_t high, std::uint32_t low) { return std::uint64_t{high} << 32 | low; };
    if (contact.has(CachedContact::is_touching)) {
        chosen_.push_back({contact.pair.a < contact.pair.b()
                               ? std::pair(both(contact.pair.a, contact.pair.b()), both(contact.tag_a, contact.tag_b))
                               : std::pair(both(contact.pair.b(), contact.pair.a), both(contact.tag_b, contact.tag_a)),
                           index});
    }
}

void ContactReport::sum_up(std::vector<SolvedContact>& contacts) {
    contacts.clear();
    std::ranges::sort(chosen_);
    for (auto first = chosen_.begin(); first != chosen_.end(); ++first) {
        if (first->index == dynamics::none) {
            continue;
        }
        const Outcome lead(islands_, first->index);
        Pressure pressure(islands_, dt_);
        pressure.add(lead);
        for (auto other = first + 1; other != chosen_.end() && other->colliders == first->colliders; ++other) {
            if (other->index == dynamics::none) {
                continue;
            }
            if (const Outcome outcome(islands_, other->index);
                dot(outcome.normal(), lead.normal()) >= least_cosine_to_merge) {
                pressure.add(outcome);
                other->index = dynamics::none;
            }
        }
        if (!pressure.is_empty()) {
            contacts.push_back(pressure.contact(lead));
        }
    }
    chosen_.clear();
}

std::span<const SolvedContact> ContactReport::contacts() {
    if (!std::exchange(has_contacts_, true)) {
        std::uint32_t index = 0;
        for (const CachedContact* contact : islands_.cached()) {
            choose(index++, *contact);
        }
        for (const LiveContact& contact : islands_.sensed()) {
            choose(index++, *contact.cached);
        }
        sum_up(contacts_);
    }
    return contacts_;
}

std::span<const SolvedContact> ContactReport::impacts(float speed, const std::function<bool(BodyId)>& matters) {
    const std::span<const Islands::Member> members = islands_.members();
    const dynamics::Bodies& solved = islands_.solver().bodies();
    const std::span<const dynamics::Contact> contacts = islands_.solver().contacts();
    const auto has_jumped = [&](dynamics::Index body) {
        return length_squared(solved.velocities[body].linear - members[body].linear_velocity) >= square(speed);
    };
    const auto closes = [&](const dynamics::Contact& contact, const Twist& a, const Twist& b) {
        const std::array parting = contact.patch->parting(a, b);
        return -std::ranges::min(parting) >= speed;
    };
    interests_.resize(members.size());
    for (dynamics::Index i = 0; i < members.size(); ++i) {
        interests_[i] =
            solved.is_dynamic(i) && (!matters || matters(members[i].id)) ? Interest::watched : Interest::none;
    }
    if (std::ranges::count(interests_, Interest::watched) == 0) {
        return {};
    }
    // A body that is rammed against a wall stays still, so its other contacts count along with the hard one.
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const dynamics::Contact& c = contacts[i];
        if ((interests_[c.a] == Interest::watched || interests_[c.b] == Interest::watched) &&
            islands_.cached()[i]->has(CachedContact::is_touching) &&
            (has_jumped(c.a) || has_jumped(c.b) || closes(c, velocity_of(members[c.a]), velocity_of(members[c.b])) ||
             closes(c, solved.velocities[c.a], solved.velocities[c.b]))) {
            for (const dynamics::Index body : {c.a, c.b}) {
                interests_[body] = interests_[body] == Interest::none ? Interest::none : Interest::struck;
            }
        }
    }
    for (std::uint32_t i = 0; i < contacts.size(); ++i) {
        if (interests_[contacts[i].a] == Interest::struck || interests_[contacts[i].b] == Interest::struck) {
            choose(i, *islands_.cached()[i]);
        }
    }
    sum_up(impacts_);
    return impacts_;
}

std::span<const SolvedContact> ContactReport::slides(float work, const std::function<bool(BodyId)>& matters) {
    const std::span<const dynamics::Contact> contacts = islands_.solver().contacts();
    for (std::uint32_t i = 0; i < contacts.size(); ++i) {
        const dynamics::Contact& c = contacts[i];
        if (const Vec3 friction = islands_.solver().impulses()[i].friction;
            friction != Vec3{} &&
            -dot(friction, mean_slip(islands_, c.a, c.b, *c.patch, c.patch->points[0].arm)) > work &&
            (matters(islands_.members()[c.a].id) || matters(islands_.members()[c.b].id))) {
            choose(i, *islands_.cached()[i]);
        }
    }
    sum_up(slides_);
    return slides_;
}

} // namespace crumple::physics

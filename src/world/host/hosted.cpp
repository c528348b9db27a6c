#include "world/host/hosted.hpp"

#include "core/error.hpp"
#include "core/fields.hpp"

#include <fmt/format.h>

namespace crumple::world {
namespace {

/// m/s². Tyres and weight cannot press a body against something harder than this.
constexpr float max_resting_acceleration = 30;
constexpr float fastest = 1e4f;  // m/s or rad/s
constexpr float hardest = 1e15f; // N s

Status check_size(std::string_view path, Vec3 value, float limit) {
    if (const Vec3 size = abs(value); !is_finite(size) || std::max({size.x, size.y, size.z}) > limit) {
        return fail(ErrorCode::range, path, "must be within ±{} on each axis, not [{}, {}, {}]", limit, value.x,
                    value.y, value.z);
    }
    return {};
}

Status check_unit(std::string_view path, float size) {
    if (std::isnan(size) || size < 0.5f || size > 2) {
        return fail(ErrorCode::range, path, "must have length 1, not {}", size);
    }
    return {};
}

Result<Index> resolve_hosted(const Simulation& sim, Entity entity) {
    CRUMPLE_TRY_ASSIGN(const Index index, sim.entities.resolve(entity));
    CRUMPLE_TRY(sim.entities.check_owned(index));
    if (!sim.scene->has_body(index) || sim.scene->def(index).kind != BodyKind::dynamic) {
        return fail(ErrorCode::component, "", "'{}' has no dynamic body of its own for the host to move",
                    sim.entities.def(index).name);
    }
    return index;
}

Status check_contact(const Simulation& sim, const HostContact& contact, std::span<const Entity> sorted_hosted) {
    if (!std::ranges::binary_search(sorted_hosted, contact.entity)) {
        return fail(ErrorCode::unknown_entity, "entity", "is not among the hosted ones");
    }
    if (contact.other) {
        CRUMPLE_TRY(within("other", sim.entities.resolve(contact.other)));
    }
    CRUMPLE_TRY(check_size("point", contact.point, coordinate.max));
    CRUMPLE_TRY(check_unit("normal", length(contact.normal)));
    if (std::isnan(contact.impulse) || contact.impulse < 0 || contact.impulse > hardest) {
        return fail(ErrorCode::range, "impulse", "must be from 0 to {}, not {}", hardest, contact.impulse);
    }
    if (!(std::abs(contact.approach_speed) <= fastest)) {
        return fail(ErrorCode::range, "approach_speed", "must be within ±{}, not {}", fastest, contact.approach_speed);
    }
    return {};
}

template <class Item, class Check> Status check_each(std::string_view path, std::span<const Item> items, Check check) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (const auto valid = check(items[i]); !valid) {
            return within(fmt::format("{}[{}]", path, i), valid.error());
        }
    }
    return {};
}

/// Where a body was before the step that ended with `motion`.
Pose pose_before(const physics::Motion& motion, Vec3 center, float dt) {
    const Vec3 back = motion.angular_velocity * -dt;
    const Quat rotation = normalized(rotation_about(normalized(back), length(back)) * motion.pose.rotation);
    return {motion.pose * center - motion.linear_velocity * dt - rotation * center, rotation};
}

/// The points at which one body pressed on another from one side. Those that bore no load still widen the dent.
struct ContactPatch {
    Entity other;
    Vec3 normal;
    Vec3 push_sum, point_sum; ///< Weighted by impulse.
    float impulse = 0, approach_speed = 0;
    Bounds patch;
};

/// `velocity_change` is what the host's contacts did to the body in all.
void note_contacts(Simulation& sim, Index index, std::span<const HostContact> contacts, Vec3 velocity_change) {
    constexpr float same_side = 0.966f; // The cosine of 15°.
    const Pose to_body =
        inverse(pose_before(sim.scene->motion(index), sim.scene->def(index).mass.center, sim.globals.dt()));
    std::vector<ContactPatch> pressures;
    for (const HostContact& contact : contacts) {
        const Vec3 normal = normalized(contact.normal);
        const auto found = std::ranges::find_if(pressures, [&](const ContactPatch& each) {
            return each.other == contact.other && dot(each.normal, normal) >= same_side;
        });
        ContactPatch& pressure =
            found != pressures.end() ? *found : pressures.emplace_back(ContactPatch{contact.other, normal});
        pressure.push_sum += normal * contact.impulse;
        pressure.point_sum += to_body * contact.point * contact.impulse;
        pressure.impulse += contact.impulse;
        pressure.approach_speed = std::max(pressure.approach_speed, contact.approach_speed);
        pressure.patch = merged(pressure.patch, to_body * contact.point);
    }
    for (const ContactPatch& pressure : pressures) {
        const Vec3 inwards = normalized(pressure.push_sum);
        const float impact_speed = std::max(pressure.approach_speed, dot(velocity_change, inwards));
        if (pressure.impulse > 0) {
            // The host does not say when a collision is over, so a hit stays open until a step with only resting
            // forces.
            sim.hits.note({.impulse = pressure.impulse, .approach_speed = pressure.approach_speed},
                          {.body = index,
                           .other = pressure.other,
                           .point = pressure.point_sum / pressure.impulse,
                           .direction = to_body.rotation * inwards,
                           .patch = pressure.patch,
                           .closing = impact_speed > max_resting_acceleration * sim.globals.dt()},
                          inwards, velocity_change);
        }
    }
}

/// Swinging parts stay on their hinges, and keep their speed so that the hinges feel the blow.
void correct_motion(Simulation& sim, Index index, const physics::Motion& motion) {
    const Pose correction = motion.pose * inverse(sim.scene->motion(index).pose);
    sim.scene->set_motion(index, motion);
    for (const Index part : sim.state.parts.carried[index]) {
        if (sim.state.parts.mounts[part]->phase == PartPhase::swinging) {
            physics::Motion swing = sim.scene->motion(part);
            swing.pose = {correction * swing.pose.position, normalized(correction.rotation * swing.pose.rotation)};
            sim.scene->set_motion(part, swing);
        }
    }
}

} // namespace

Status check_motion(const BodyMotion& motion) {
    const Quat q = motion.pose.rotation;
    CRUMPLE_TRY(check_size("pose.position", motion.pose.position, coordinate.max));
    CRUMPLE_TRY(check_unit("pose.rotation", std::sqrt(length_squared({q.x, q.y, q.z}) + square(q.w))));
    CRUMPLE_TRY(check_size("linear_velocity", motion.linear_velocity, fastest));
    return check_size("angular_velocity", motion.angular_velocity, fastest);
}

physics::Motion to_motion(const BodyMotion& motion) {
    return {{motion.pose.position, normalized(motion.pose.rotation)}, motion.linear_velocity, motion.angular_velocity};
}

Status check_hosted(const Simulation& sim, std::span<const Entity> hosted) {
    std::vector<bool> seen(hosted.empty() ? 0 : sim.entities.size());
    return check_each("hosted", hosted, [&](Entity entity) -> Status {
        CRUMPLE_TRY_ASSIGN(const Index index, resolve_hosted(sim, entity));
        if (seen[index]) {
            return fail(ErrorCode::duplicate_name, "", "'{}' is listed twice", sim.entities.def(index).name);
        }
        seen[index] = true;
        return {};
    });
}

Result<BodyBuild> build_of(const Simulation& sim, Entity entity) {
    CRUMPLE_TRY_ASSIGN(const Index index, resolve_hosted(sim, entity));
    const physics::BodyDef& def = sim.scene->def(index);
    const auto& [mass, center, inertia] = def.mass;
    BodyBuild build{mass, center, {inertia.x.x, inertia.y.y, inertia.z.z}, {inertia.x.y, inertia.x.z, inertia.y.z}};
    for (const physics::Collider& collider : def.colliders) {
        for (Vec3& vertex : build.colliders.emplace_back(physics::triangles(*collider.solid)).vertices) {
            vertex = collider.pose * vertex;
        }
    }
    return build;
}

Status follow_host(Simulation& sim, std::span<const Entity> hosted, std::span<const BodyMotion> motions,
                   std::span<const HostContact> contacts) {
    if (hosted.size() != motions.size()) {
        return fail(ErrorCode::range, "motions", "has {} entries for {} entities", motions.size(), hosted.size());
    }
    CRUMPLE_TRY(check_hosted(sim, hosted));
    CRUMPLE_TRY(check_each("motions", motions, check_motion));
    std::vector<Entity> sorted(hosted.begin(), contacts.empty() ? hosted.begin() : hosted.end());
    std::ranges::sort(sorted);
    CRUMPLE_TRY(check_each("contacts", contacts,
                           [&](const HostContact& contact) { return check_contact(sim, contact, sorted); }));

    std::vector<HostContact> by_entity(contacts.begin(), contacts.end());
    std::ranges::stable_sort(by_entity, {}, &HostContact::entity);
    for (std::size_t i = 0; i < hosted.size(); ++i) {
        const Index index = hosted[i].index;
        const Vec3 velocity_change = motions[i].linear_velocity - sim.scene->motion(index).linear_velocity;
        correct_motion(sim, index, to_motion(motions[i]));
        if (const auto own = std::ranges::equal_range(by_entity, hosted[i], {}, &HostContact::entity); !own.empty()) {
            note_contacts(sim, index, {own.begin(), own.end()}, velocity_change);
        }
    }
    sim.hits.add_pushes();
    return {};
}

void HostedImpulses::begin_step(Simulation& sim, std::span<const Entity> hosted) {
    entries_.clear();
    impulses_.clear();
    for (const Entity entity : hosted) {
        const physics::BodyDef& def = sim.scene->def(entity.index);
        entries_.push_back({momentum_of(*sim.scene, entity.index), def.mass, def.colliders[0].solid});
        impulses_.push_back({entity});
        sim.scene->wake(entity.index);
    }
}

void HostedImpulses::disable_contacts(Simulation& sim) const {
    for (const HostedImpulse& each : impulses_) {
        sim.scene->promise_clear(each.entity.index, true, true);
    }
}

void HostedImpulses::end_step(const Simulation& sim) {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        const Momentum gain = gained(sim, impulses_[i].entity.index, entries_[i].before);
        impulses_[i].linear = gain.linear;
        impulses_[i].angular = gain.angular;
    }
}

std::span<const HostedImpulse> HostedImpulses::impulses(const Simulation& sim) {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        // Debris may have expired.
        if (const Entity entity = impulses_[i].entity;
            sim.entities.exists(entity) && sim.scene->has_body(entity.index)) {
            const physics::BodyDef& def = sim.scene->def(entity.index);
            impulses_[i].rebuilt = def.mass != entries_[i].mass || def.colliders[0].solid != entries_[i].solid;
        }
    }
    return impulses_;
}

} // namespace crumple::world

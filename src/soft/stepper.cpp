#include "soft/stepper.hpp"

#include <algorithm>

namespace crumple::soft {
namespace {

/// m/s². Contacts that push harder than this are a crash, and not the body's weight.
constexpr float violent = 30;
/// m/s. A structure whose nodes move about each other no faster than this is quiet.
constexpr float quiet_speed = 0.1f;
/// W/kg. So is one that yields no faster than this.
constexpr float quiet_power = 1;
/// Per second, at full damping. The beams' dampers hardly touch the slowest vibrations, which real joints and trim do.
constexpr float ring_down = 40;

/// The index of `id` in `awake`, or its size.
std::size_t index_of(std::span<const Awake> awake, physics::BodyId id) {
    const auto found = std::ranges::lower_bound(awake, id, {}, &Awake::id);
    return found != awake.end() && found->id == id ? static_cast<std::size_t>(found - awake.begin()) : awake.size();
}

physics::Motion end_of(const Rigid& rigid, Vec3 origin) {
    const Vec3 position = origin + (rigid.center + rigid.turn * (rigid.start.position - rigid.start_center));
    return {{position, normalized(rigid.turn * rigid.start.rotation)}, rigid.velocity, rigid.spin};
}

} // namespace

void Stepper::begin(Awake& structure, Progress& progress, const physics::Scene& scene) const {
    Body& body = structure.body;
    const Vec3 change = catch_up(structure, scene);
    // Wheels have given their push for the whole step at once. The weight that they carry has to come at once too, or
    // the body would hop.
    const float carried =
        std::clamp(-dot(change, gravity_) / std::max(length_squared(gravity_) * dt_, 1e-9f), 0.0f, 1.0f);
    progress = {gravity_ * (1 - carried), change + gravity_ * (carried * dt_), body.plastic};

    Bounds places;
    Bounds velocities;
    for (const std::uint32_t node : body.layout().nodes) {
        body.velocity.add(node, gravity_ * (carried * dt_));
        places = merged(places, body.position[node]);
        velocities = merged(velocities, body.velocity[node]);
    }
    // A crash can turn it aside, at some share of its speed.
    const float margin = body.layout().grain() / 2 + length(center(velocities)) * dt_ / 4;
    progress.reach = grown({body.origin + places.min + min(velocities.min * dt_, {}),
                            body.origin + places.max + max(velocities.max * dt_, {})},
                           margin);
}

void Stepper::finish(Awake& structure, Progress& progress) const {
    Body& body = structure.body;
    fit_frame(body);
    progress.bulk = bulk_of(body);
    // The push that came at once stands for a force that lasts the step, and an accelerometer would show it so.
    const auto count = static_cast<float>(structure.pulse.size());
    for (std::size_t i = 0; i < structure.pulse.size(); ++i) {
        structure.pulse[i].velocity -= progress.kick * (1 - static_cast<float>(i + 1) / count);
    }

    const float mass = body.truss->whole.mass;
    const auto is_violent = [&](const PulseSample& sample) {
        return length_squared(sample.force) > square((violent + length(gravity_)) * mass);
    };
    const bool crashing = body.plastic - progress.plastic_before > quiet_power * mass * dt_ ||
                          std::ranges::any_of(structure.pulse, is_violent);
    const bool shaking = progress.bulk.unrest > mass * square(quiet_speed) / 2;
    structure.quiet_for = crashing || shaking ? 0 : structure.quiet_for + dt_;
    if (!crashing) {
        // One that is to become rigid again has to come to rest, whatever its damping.
        const Recipe& recipe = *body.truss->recipe;
        const float damping = recipe.mode == SoftMode::on_impact ? std::max(recipe.damping, 0.5f) : recipe.damping;
        const float decay = ring_down * square(damping) * dt_;
        calm(body, progress.bulk, decay / (1 + decay));
    }
}

void Stepper::find_neighbours(std::span<const Awake> awake, const physics::Scene& scene) {
    boxes_.clear();
    for (const physics::BodyId id : scene.moving_bodies()) {
        if (const std::size_t i = index_of(awake, id); i < awake.size()) {
            boxes_.push_back(progress_[i].reach);
        } else {
            boxes_.push_back(scene.reach(id, 0, dt_));
        }
    }
    proximity_.find(scene.moving_bodies(), boxes_);
}

/// Structures belong together if they are near each other, or near the same dynamic body.
void Stepper::form_island(Island& island, std::size_t first, std::span<Awake> awake, const physics::Scene& scene,
                          const SkinOf& skin_of) {
    std::vector<std::size_t> group;
    std::vector<physics::BodyId> rigids;
    const auto join = [&](physics::BodyId id) {
        const std::size_t i = index_of(awake, id);
        if (i < awake.size() && !std::exchange(progress_[i].is_grouped, true)) {
            group.push_back(i);
        }
        return i < awake.size();
    };
    join(awake[first].id);
    // NOLINTNEXTLINE(modernize-loop-convert): the group grows meanwhile
    for (std::size_t next = 0; next < group.size(); ++next) {
        const physics::BodyId id = awake[group[next]].id;
        for (const physics::BodyId other : proximity_.near(id)) {
            if (scene.may_touch(id, other) && !join(other) && std::ranges::find(rigids, other) == rigids.end()) {
                rigids.push_back(other);
                if (scene.def(other).kind == BodyKind::dynamic) {
                    std::ranges::for_each(proximity_.near(other), join);
                }
            }
        }
    }

    island.origin = awake[first].body.origin;
    island.parties.resize(group.size());
    island.members.resize(group.size());
    for (std::size_t i = 0; i < group.size(); ++i) {
        Awake& structure = awake[group[i]];
        Party& party = island.parties[i];
        party.id = structure.id;
        party.friction = scene.def(structure.id).colliders[0].material.friction;
        party.body = &structure.body;
        party.offset = structure.body.origin - island.origin;
        party.rigid = {.kind = BodyKind::dynamic};
        party.corners.clear();
        island.members[i].gravity = progress_[group[i]].gravity;
        island.members[i].pulse = &structure.pulse;
        party.reach = progress_[group[i]].reach;
    }
    surroundings_.add_to(island, rigids, {scene, skin_of, dt_});
}

void Stepper::report(const Link& link, Vec3 origin, std::span<const Awake> awake, const physics::Scene& scene) {
    struct Course {
        Vec3 before, after; ///< At the contact.
        Vec3 change;        ///< Of the centre of mass.
        Quat to_own_frame;
    };
    const auto course_of = [&](const Party& party, Vec3 point) {
        const physics::Motion start = scene.motion(party.id);
        const Vec3 arm = point - start.pose * scene.def(party.id).mass.center;
        const Bulk end = party.body != nullptr ? progress_[index_of(awake, party.id)].bulk
                                               : Bulk{.velocity = party.rigid.velocity, .spin = party.rigid.spin};
        return Course{start.linear_velocity + cross(start.angular_velocity, arm), end.velocity + cross(end.spin, arm),
                      end.velocity - start.linear_velocity, inverse(start.pose.rotation)};
    };
    for (const Exchange& exchange : link.exchanges) {
        // A rigid body that no structure touched stays the scene's own.
        if ((exchange.a->is_dynamic() && !exchange.a->touched) || (exchange.b->is_dynamic() && !exchange.b->touched)) {
            continue;
        }
        const Vec3 point = origin + exchange.point_sum / exchange.impulse;
        const Vec3 normal = normalized(exchange.normal_sum);
        const Course a = course_of(*exchange.a, point);
        const Course b = course_of(*exchange.b, point);
        contacts_.push_back({.a = exchange.a->id,
                             .b = exchange.b->id,
                             .point = point,
                             .normal = normal,
                             .impulse = length(exchange.normal_sum),
                             .friction_impulse = exchange.friction,
                             .patch_a = exchange.patch_a,
                             .patch_b = exchange.patch_b,
                             .point_a = exchange.on_a_sum / exchange.impulse,
                             .point_b = exchange.on_b_sum / exchange.impulse,
                             .approach_speed = dot(a.before - b.before, normal),
                             .closing_speed = dot(a.after - b.after, normal),
                             .normal_a = a.to_own_frame * normal,
                             .normal_b = b.to_own_frame * normal,
                             .velocity_change_a = a.change,
                             .velocity_change_b = b.change});
    }
}

void Stepper::note_touching(std::span<Awake> awake) {
    for (physics::Contact& contact : contacts_) {
        const auto is_new_to = [&](physics::BodyId id, physics::BodyId other) {
            const std::size_t i = index_of(awake, id);
            return i < awake.size() && std::ranges::count(awake[i].touching, other) == 0;
        };
        contact.began = is_new_to(contact.a, contact.b) || is_new_to(contact.b, contact.a);
    }
    for (Awake& structure : awake) {
        structure.touching.clear();
    }
    for (const physics::Contact& contact : contacts_) {
        for (const auto& [id, other] : {std::pair(contact.a, contact.b), std::pair(contact.b, contact.a)}) {
            if (const std::size_t i = index_of(awake, id); i < awake.size()) {
                awake[i].touching.push_back(other);
            }
        }
    }
}

/// Sets a body up so that the scene's step, if nothing else acts on it, ends at `end`.
void Stepper::aim(physics::Scene& scene, physics::BodyId id, const physics::Motion& end) const {
    if (!is_finite(end.pose * end.linear_velocity + end.angular_velocity)) {
        // It keeps its pose, and the scene stops it.
        scene.add_velocity(id, splat(std::numeric_limits<float>::quiet_NaN()), {});
        return;
    }
    const Vec3 center = scene.def(id).mass.center;
    const Vec3 back = end.angular_velocity * -dt_;
    const Quat rotation = normalized(rotation_about(normalized(back), length(back)) * end.pose.rotation);
    const Vec3 position = end.pose * center - end.linear_velocity * dt_ - rotation * center;
    scene.set_motion(id, {{position, rotation}, end.linear_velocity - gravity_ * dt_, end.angular_velocity});
    scene.promise_clear(id, false, false);
}

void Stepper::step(std::span<Awake> awake, physics::Scene& scene, const SkinOf& skin_of, float dt, Vec3 gravity,
                   Jobs& jobs) {
    contacts_.clear();
    if (awake.empty()) {
        return;
    }
    dt_ = dt;
    gravity_ = gravity;
    progress_.resize(awake.size());
    jobs.for_each(awake.size(), [&](std::size_t i) { begin(awake[i], progress_[i], scene); });

    find_neighbours(awake, scene);
    std::size_t count = 0;
    for (std::size_t i = 0; i < awake.size(); ++i) {
        if (!progress_[i].is_grouped) {
            islands_.resize(std::max(islands_.size(), count + 1));
            form_island(islands_[count++], i, awake, scene, skin_of);
        }
    }
    surroundings_.trim();
    jobs.for_each(count, [&](std::size_t i) { islands_[i].run(kernels_, dt, gravity); });
    jobs.for_each(awake.size(), [&](std::size_t i) { finish(awake[i], progress_[i]); });

    for (const Island& island : std::span(islands_).first(count)) {
        for (const Link& link : island.links) {
            report(link, island.origin, awake, scene);
        }
        for (const Party& party : std::span(island.parties).subspan(island.members.size())) {
            if (party.touched && party.is_dynamic()) {
                aim(scene, party.id, end_of(party.rigid, island.origin));
            }
        }
    }
    std::ranges::stable_sort(contacts_, {}, [](const physics::Contact& c) { return std::pair(c.a, c.b); });
    note_touching(awake);
    for (std::size_t i = 0; i < awake.size(); ++i) {
        aim(scene, awake[i].id, {awake[i].body.frame, progress_[i].bulk.velocity, progress_[i].bulk.spin});
    }
}

void Stepper::place_ghosts(std::span<Awake> awake, physics::Scene& scene) const {
    for (std::size_t i = 0; i < awake.size(); ++i) {
        Awake& structure = awake[i];
        if (!scene.is_awake(structure.id)) {
            continue; // The scene has stopped it.
        }
        if (scene.is_jointed(structure.id)) {
            catch_up(structure, scene);
        } else {
            scene.set_motion(structure.id, {structure.body.frame, progress_[i].bulk.velocity, progress_[i].bulk.spin});
            structure.shown = scene.motion(structure.id).pose;
        }
    }
}

} // namespace crumple::soft

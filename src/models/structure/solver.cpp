#include "models/structure/solver.hpp"

#include <algorithm>
#include <ranges>

namespace crumple::structure {
namespace {

/// m/s². A contact acceleration above this is a crash, and not the body's weight.
constexpr float crash_acceleration = 30;
/// m/s. A structure is quiet while its nodes vibrate more slowly than this.
constexpr float quiet_speed = 0.1f;
/// W/kg. It must also absorb less plastic power than this.
constexpr float quiet_power = 1;
/// 1/s, at full damping. The beams' dampers barely affect the slowest modes, which real joints and trim do damp.
constexpr float vibration_decay_rate = 40;

/// The index of `id` in `awake`, or its size.
std::size_t index_of(std::span<const AwakeStructure> awake, physics::BodyId id) {
    const auto found = std::ranges::lower_bound(awake, id, {}, &AwakeStructure::id);
    return found != awake.end() && found->id == id ? static_cast<std::size_t>(found - awake.begin()) : awake.size();
}

physics::Motion end_of(const RigidProxy& rigid, Vec3 origin) {
    const Vec3 position = origin + (rigid.center + rigid.turn * (rigid.start.position - rigid.start_center));
    return {{position, normalized(rigid.turn * rigid.start.rotation)}, rigid.velocity.linear, rigid.velocity.angular};
}

} // namespace

void StructureSolver::begin(AwakeStructure& structure, StepData& data, const physics::Scene& scene) const {
    NodeBody& body = structure.body;
    const Vec3 change = sync_from_ghost(structure, scene);
    // Wheels apply a whole step's impulse at once. The gravity that they cancel must be applied at once too, or the
    // body would hop.
    const float carried =
        std::clamp(-dot(change, gravity_) / std::max(length_squared(gravity_) * dt_, 1e-9f), 0.0f, 1.0f);
    data = {gravity_ * (1 - carried), change + gravity_ * (carried * dt_), body.plastic};

    Bounds places;
    Bounds velocities;
    for (const std::uint32_t node : body.layout().nodes) {
        body.velocity.add(node, gravity_ * (carried * dt_));
        places = merged(places, body.position[node]);
        velocities = merged(velocities, body.velocity[node]);
    }
    // A crash can deflect it by a fraction of its speed.
    const float margin = body.layout().cell_scale() / 2 + length(center(velocities)) * dt_ / 4;
    data.reach = grown({body.origin + places.min + min(velocities.min * dt_, {}),
                        body.origin + places.max + max(velocities.max * dt_, {})},
                       margin);
}

void StructureSolver::finish(AwakeStructure& structure, StepData& data) const {
    NodeBody& body = structure.body;
    fit_frame(body);
    data.bulk = bulk_motion(body);
    // Spreads the impulse from the start of the step over the whole step, as an accelerometer would record it.
    const auto count = static_cast<float>(structure.pulse.size());
    for (std::size_t i = 0; i < structure.pulse.size(); ++i) {
        structure.pulse[i].velocity -= data.external_change * (1 - static_cast<float>(i + 1) / count);
    }

    const float mass = body.truss->mass_properties.mass;
    const auto is_crash = [&](const PulseSample& sample) {
        return length_squared(sample.force) > square((crash_acceleration + length(gravity_)) * mass);
    };
    const bool crashing =
        body.plastic - data.plastic_before > quiet_power * mass * dt_ || std::ranges::any_of(structure.pulse, is_crash);
    const bool shaking = data.bulk.vibration_energy > mass * square(quiet_speed) / 2;
    structure.quiet_time = crashing || shaking ? 0 : structure.quiet_time + dt_;
    if (!crashing) {
        // One that is to become rigid again has to come to rest, whatever its damping.
        const StructureParams& params = *body.truss->params;
        const float damping = params.mode == SoftMode::on_impact ? std::max(params.damping, 0.5f) : params.damping;
        const float decay = vibration_decay_rate * square(damping) * dt_;
        damp_vibration(body, data.bulk, decay / (1 + decay));
    }
}

void StructureSolver::find_neighbours(std::span<const AwakeStructure> awake, physics::Scene& scene) {
    scene.update_neighbours(dt_);
    neighbours_.clear();
    for (std::size_t i = 0; i < awake.size(); ++i) {
        const physics::BodyId id = awake[i].id;
        const Bounds& reach = step_data_[i].reach;
        // The scene knows only the ghosts. Of two structures, the one that reaches further past its own finds the
        // other.
        const Bounds ghost = scene.bounds(id);
        const Vec3 past = max(ghost.min - reach.min, reach.max - ghost.max);
        scene.neighbours(grown(reach, std::max({past.x, past.y, past.z, 0.0f})), found_);
        for (const physics::BodyId other : found_) {
            const std::size_t k = index_of(awake, other);
            if (other != id && overlap(reach, k < awake.size() ? step_data_[k].reach : scene.reach(other, 0, dt_))) {
                neighbours_.insert(neighbours_.end(), {{id, other}, {other, id}});
            }
        }
    }
    std::ranges::sort(neighbours_);
    neighbours_.erase(std::ranges::unique(neighbours_).begin(), neighbours_.end());
}

/// Structures share an island if they are near each other, or near the same dynamic body.
void StructureSolver::form_island(Island& island, std::size_t first, std::span<AwakeStructure> awake,
                                  const physics::Scene& scene, const SkinOf& skin_of) {
    std::vector<std::size_t> group;
    std::vector<physics::BodyId> rigids;
    const auto join = [&](physics::BodyId id) {
        const std::size_t i = index_of(awake, id);
        if (i < awake.size() && !std::exchange(step_data_[i].is_grouped, true)) {
            group.push_back(i);
        }
        return i < awake.size();
    };
    const auto near_to = [&](physics::BodyId id) {
        return std::ranges::equal_range(neighbours_, id, {}, [](const auto& pair) { return pair.first; }) |
               std::views::values;
    };
    join(awake[first].id);
    // NOLINTNEXTLINE(modernize-loop-convert): the group grows meanwhile
    for (std::size_t next = 0; next < group.size(); ++next) {
        const physics::BodyId id = awake[group[next]].id;
        for (const physics::BodyId other : near_to(id)) {
            if (scene.may_touch(id, other) && !join(other) && std::ranges::find(rigids, other) == rigids.end()) {
                rigids.push_back(other);
                if (scene.def(other).kind == BodyKind::dynamic) {
                    std::ranges::for_each(near_to(other), join);
                }
            }
        }
    }

    island.origin = awake[first].body.origin;
    island.colliders.resize(group.size());
    island.structures.resize(group.size());
    for (std::size_t i = 0; i < group.size(); ++i) {
        AwakeStructure& structure = awake[group[i]];
        IslandCollider& collider = island.colliders[i];
        collider.id = structure.id;
        collider.friction = scene.def(structure.id).colliders[0].material.friction;
        collider.body = &structure.body;
        collider.offset = structure.body.origin - island.origin;
        collider.rigid = {.kind = BodyKind::dynamic};
        island.structures[i].gravity = step_data_[group[i]].gravity;
        island.structures[i].pulse = &structure.pulse;
        collider.reach = step_data_[group[i]].reach;
    }
    collider_builder_.add_to(island, rigids, {scene, skin_of, dt_});
}

void StructureSolver::report(const ColliderPair& pair, Vec3 origin, std::span<const AwakeStructure> awake,
                             const physics::Scene& scene) {
    struct Velocities {
        Vec3 before, after; ///< At the contact.
        Vec3 change;        ///< Of the centre of mass.
        Quat to_own_frame;
    };
    const auto velocities_of = [&](const IslandCollider& collider, Vec3 point) {
        const physics::Motion start = scene.motion(collider.id);
        const Vec3 arm = point - start.pose * scene.def(collider.id).mass.center;
        const BulkMotion end = collider.body != nullptr
                                   ? step_data_[index_of(awake, collider.id)].bulk
                                   : BulkMotion{.velocity = collider.rigid.velocity.linear,
                                                .angular_velocity = collider.rigid.velocity.angular};
        return Velocities{start.linear_velocity + cross(start.angular_velocity, arm),
                          end.velocity + cross(end.angular_velocity, arm), end.velocity - start.linear_velocity,
                          inverse(start.pose.rotation)};
    };
    for (const ContactSummary& summary : pair.summaries) {
        // The scene's own solver handles a rigid body that no structure touched.
        if ((summary.a->is_dynamic() && !summary.a->touched) || (summary.b->is_dynamic() && !summary.b->touched)) {
            continue;
        }
        const Vec3 point = origin + summary.point_sum / summary.impulse;
        const Vec3 normal = normalized(summary.normal_sum);
        const Velocities a = velocities_of(*summary.a, point);
        const Velocities b = velocities_of(*summary.b, point);
        contacts_.push_back({.a = summary.a->id,
                             .b = summary.b->id,
                             .tag_a = summary.a->body != nullptr ? physics::skin_tag : 0,
                             .tag_b = summary.b->body != nullptr ? physics::skin_tag : 0,
                             .point = point,
                             .normal = normal,
                             .impulse = length(summary.normal_sum),
                             .friction_impulse = summary.friction,
                             .patch_a = summary.patch_a,
                             .patch_b = summary.patch_b,
                             .point_a = summary.on_a_sum / summary.impulse,
                             .point_b = summary.on_b_sum / summary.impulse,
                             .approach_speed = dot(a.before - b.before, normal),
                             .closing_speed = dot(a.after - b.after, normal),
                             .normal_a = a.to_own_frame * normal,
                             .normal_b = b.to_own_frame * normal,
                             .velocity_change_a = a.change,
                             .velocity_change_b = b.change});
        set_sliding(contacts_.back(), (b.before + b.after - a.before - a.after) / 2);
    }
}

void StructureSolver::update_touching(std::span<AwakeStructure> awake) {
    for (physics::SolvedContact& contact : contacts_) {
        const auto is_new_to = [&](physics::BodyId id, physics::BodyId other) {
            const std::size_t i = index_of(awake, id);
            return i < awake.size() && std::ranges::count(awake[i].touching, other) == 0;
        };
        contact.began = is_new_to(contact.a, contact.b) || is_new_to(contact.b, contact.a);
    }
    for (AwakeStructure& structure : awake) {
        structure.touching.clear();
    }
    for (const physics::SolvedContact& contact : contacts_) {
        for (const auto& [id, other] : {std::pair(contact.a, contact.b), std::pair(contact.b, contact.a)}) {
            if (const std::size_t i = index_of(awake, id); i < awake.size()) {
                awake[i].touching.push_back(other);
            }
        }
    }
}

/// Sets a body up so that the scene's step, if nothing else acts on it, ends at `end`.
void StructureSolver::set_start_motion(physics::Scene& scene, physics::BodyId id, const physics::Motion& end) const {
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

void StructureSolver::hand_back(physics::Scene& scene, const IslandCollider& collider, Vec3 origin) const {
    /// rad in a step. The scene applies a load in fixed axes, so on a body that swings further it would miss the joint.
    constexpr float max_loaded_turn = 0.02f;
    const RigidProxy& rigid = collider.rigid;
    if (collider.touched && rigid.gives()) {
        set_start_motion(scene, collider.id, end_of(rigid, origin));
        for (const Spring& spring : rigid.springs) {
            pass_to_scene(scene, collider.id, spring);
        }
    }
    if (collider.touched && rigid.hold &&
        (rigid.is_free || rigid.hold->is_fixed() || length(rigid.velocity.angular) * dt_ < max_loaded_turn)) {
        pass_to_joints(scene, collider.id, *rigid.hold);
    }
}

/// An island that is more than one thread's share of the work spreads its own substeps over all of them.
void StructureSolver::run_islands(std::span<Island> islands, std::size_t structures, Jobs& jobs) const {
    const auto is_large = [&](const Island& island) {
        return island.structures.size() > std::max<std::size_t>(1, structures / jobs.concurrency());
    };
    jobs.for_each(islands.size(), [&](std::size_t i) {
        if (!is_large(islands[i])) {
            islands[i].run(kernels_, dt_, gravity_, nullptr);
        }
    });
    for (Island& island : islands) {
        if (is_large(island)) {
            island.run(kernels_, dt_, gravity_, &jobs);
        }
    }
}

void StructureSolver::step(std::span<AwakeStructure> awake, physics::Scene& scene, const SkinOf& skin_of, float dt,
                           Vec3 gravity, Jobs& jobs) {
    contacts_.clear();
    if (awake.empty()) {
        return;
    }
    dt_ = dt;
    gravity_ = gravity;
    step_data_.resize(awake.size());
    jobs.for_each(awake.size(), [&](std::size_t i) { begin(awake[i], step_data_[i], scene); });

    find_neighbours(awake, scene);
    std::size_t count = 0;
    for (std::size_t i = 0; i < awake.size(); ++i) {
        if (!step_data_[i].is_grouped) {
            islands_.resize(std::max(islands_.size(), count + 1));
            form_island(islands_[count++], i, awake, scene, skin_of);
        }
    }
    collider_builder_.trim();
    run_islands(std::span(islands_).first(count), awake.size(), jobs);
    jobs.for_each(awake.size(), [&](std::size_t i) { finish(awake[i], step_data_[i]); });

    for (const Island& island : std::span(islands_).first(count)) {
        for (const ColliderPair& pair : island.pairs) {
            report(pair, island.origin, awake, scene);
        }
        for (const IslandCollider& collider : std::span(island.colliders).subspan(island.structures.size())) {
            hand_back(scene, collider, island.origin);
        }
    }
    std::ranges::stable_sort(contacts_, {}, [](const physics::SolvedContact& c) { return std::pair(c.a, c.b); });
    update_touching(awake);
    for (std::size_t i = 0; i < awake.size(); ++i) {
        set_start_motion(scene, awake[i].id,
                         {awake[i].body.frame, step_data_[i].bulk.velocity, step_data_[i].bulk.angular_velocity});
    }
}

void StructureSolver::place_ghosts(std::span<AwakeStructure> awake, physics::Scene& scene) const {
    for (std::size_t i = 0; i < awake.size(); ++i) {
        AwakeStructure& structure = awake[i];
        if (!scene.is_awake(structure.id)) {
            continue; // The scene has stopped it.
        }
        if (scene.is_jointed(structure.id)) {
            sync_from_ghost(structure, scene);
        } else {
            scene.set_motion(structure.id,
                             {structure.body.frame, step_data_[i].bulk.velocity, step_data_[i].bulk.angular_velocity});
            structure.ghost_pose = scene.motion(structure.id).pose;
        }
    }
}

} // namespace crumple::structure

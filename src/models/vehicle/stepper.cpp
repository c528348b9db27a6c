#include "models/vehicle/stepper.hpp"

#include "models/vehicle/compile.hpp"
#include "models/vehicle/ground/host_ground.hpp"
#include "models/vehicle/ground/wheel_ground.hpp"
#include "models/vehicle/rest.hpp"
#include "models/vehicle/surfaces.hpp"
#include "platform/processor.hpp"

#include <utility>

namespace crumple::vehicle {
namespace {

/// A wheel that stands on a dynamic body.
struct Reaction {
    std::size_t lane, wheel;
    physics::BodyId body;
    float share; ///< Of the wheel's impulse, which is less than all for a very light body.
};

} // namespace

struct Workspace {
    explicit Workspace(Simd simd) : search(simd) {}

    // A vehicle that a step skips keeps its part of these.
    ChassisExchange chassis;
    GroundSearch search;
    std::array<std::vector<physics::BodyId>, lane_count> neighbours; ///< Those that may carry a wheel come first.
    std::array<std::size_t, lane_count> carriers{};                  ///< How many do.
    std::vector<Reaction> reactions;
    LaneSet awake = 0, asleep = 0;
    LaneSet alone = 0; ///< With no neighbour.
    LaneSet clear = 0; ///< Of fixed bodies.
    LaneSet to_wake = 0;
    LaneSet stirred = 0; ///< Asleep, with a neighbour that is not.
};

namespace {

struct StepContext {
    physics::Scene& scene;
    Kernel* kernel;
    const StepSettings& settings;
    HostGround* host;
};

void set_ground(Ground& ground, std::size_t lane, const WheelHit& wheel_hit, bool present,
                const SurfaceTable& surfaces) {
    const SurfaceGrip grip = surfaces[wheel_hit.surface];
    ground.found[lane] = flag(present && wheel_hit.body != physics::no_body);
    ground.length[lane] = wheel_hit.probe_hit.length;
    // Adding zero gives -0 and +0, which rank alike, the same bits.
    ground.normal.set(lane, wheel_hit.probe_hit.normal + Vec3{});
    ground.velocity.set(lane, {});
    ground.mobility[lane] = 0;
    ground.friction[lane] = wheel_hit.friction * grip.friction;
    ground.rolling_resistance[lane] = grip.rolling_resistance;
    ground.surface[lane] = static_cast<float>(wheel_hit.surface);
    ground.is_edge[lane] = flag(wheel_hit.probe_hit.is_edge);
    ground.side[lane] = wheel_hit.probe_hit.side;
    ground.body[lane] = present && wheel_hit.body < physics::max_bodies ? static_cast<float>(wheel_hit.body + 1) : 0;
}

/// A kinematic body's velocity is set between steps. `before` is the ground's velocity under this wheel in the last
/// one.
void set_kinematic_ground(WheelState& wheel, std::size_t lane, const physics::Motion& deck, Vec3 axis,
                          const Pose& chassis_center, Vec3 point, Vec3 before, float dt) {
    const auto inwards = [&](Vec3 arm) { return cross(deck.angular_velocity, cross(deck.angular_velocity, arm)) * dt; };
    // On a turntable the chassis has to follow the chord of each step, and not the tangent.
    const Vec3 velocity =
        deck.linear_velocity + cross(deck.angular_velocity, point - axis) + inwards(chassis_center.position - axis) / 2;
    wheel.ground.velocity.set(lane, velocity);
    add_expected_slip(wheel, lane, chassis_center.rotation,
                      velocity - before - inwards(point - chassis_center.position));
}

void stand_on_dynamic(Batch& batch, Reaction reaction, std::span<const WheelHit> wheel_hits,
                      const physics::Scene& scene, Vec3 point, Workspace& work) {
    const std::size_t lane = reaction.lane;
    const MassProperties& mass = scene.def(reaction.body).mass;
    const physics::Motion motion = scene.motion(reaction.body, work.search.origin(lane));
    const Vec3 arm = point - motion.pose * mass.center;
    Ground& ground = batch.wheels[reaction.wheel].ground;
    ground.velocity.set(lane, motion.linear_velocity + cross(motion.angular_velocity, arm));
    // This step's forces are in that velocity, and have not moved the body yet.
    const physics::Motion unforced = scene.motion_before_forces(reaction.body);
    add_expected_slip(batch.wheels[reaction.wheel], lane, work.search.pose(lane).rotation,
                      ground.velocity[lane] - (unforced.linear_velocity + cross(unforced.angular_velocity, arm)));

    const Vec3 moment = inverse(motion.pose.rotation) * cross(arm, ground.normal[lane]);
    const float alone = (1 + dot(moment, inverse(mass.inertia * (1 / mass.mass)) * moment)) / mass.mass;
    const float mobility = alone * static_cast<float>(std::ranges::count(wheel_hits, reaction.body, &WheelHit::body));
    reaction.share = set_ground_mobility(batch, lane, reaction.wheel, mobility);
    work.reactions.push_back(reaction);
}

void stand_on_moving(Batch& batch, std::size_t lane, std::size_t i, std::span<const WheelHit> wheel_hits, Vec3 before,
                     Workspace& work, const StepContext& context) {
    const physics::Scene& scene = context.scene;
    const physics::BodyId body = wheel_hits[i].body;
    const Pose pose = work.search.pose(lane);
    Probe probe{};
    set_probe(probe, batch, lane, i);
    const Vec3 point = pose * contact_point(probe, wheel_hits[i].probe_hit.length,
                                            inverse(pose.rotation) * wheel_hits[i].probe_hit.normal);
    if (body == HostGround::body) {
        context.host->set_ground_motion(batch, lane, i, pose.rotation, before);
    } else if (scene.def(body).kind == BodyKind::dynamic) {
        stand_on_dynamic(batch, {lane, i, body, 1}, wheel_hits, scene, point, work);
    } else {
        const physics::Motion deck = scene.motion(body, work.search.origin(lane));
        const Pose center{pose * batch.setup->constants.car.mass.center[lane], pose.rotation};
        set_kinematic_ground(batch.wheels[i], lane, deck, deck.pose * scene.def(body).mass.center, center, point,
                             before, context.settings.dt);
    }
}

void find_wheel_ground(Batch& batch, std::size_t lane, Workspace& work, const StepContext& context) {
    const std::span wheel_hits = work.search.find_hits(lane, context.scene, batch, work.chassis,
                                                       std::span(work.neighbours[lane]).first(work.carriers[lane]));
    if (context.host != nullptr) {
        context.host->merge_hits(batch.setup->lane_bodies[lane].body, work.chassis.axes[1][lane], wheel_hits);
    }
    for (std::size_t i = 0; i < wheel_hits.size(); ++i) {
        WheelState& wheel = batch.wheels[i];
        const bool present = wheel.present[lane] > 0;
        const Vec3 before = wheel.ground.velocity[lane];
        set_ground(wheel.ground, lane, wheel_hits[i], present, context.settings.surfaces);
        if (wheel_hits[i].moves && present) {
            stand_on_moving(batch, lane, i, wheel_hits, before, work, context);
        }
    }
}

void push_chassis(const Batch& batch, const Workspace& work, LaneSet lanes, physics::Scene& scene) {
    // A vector that is put together just before a call would stall it.
    std::array<Vec3, lane_count> linear;
    std::array<Vec3, lane_count> angular;
    for_each_lane(lanes, [&](std::size_t lane) {
        linear[lane] = work.chassis.linear_change[lane];
        angular[lane] = work.chassis.angular_change[lane];
    });
    for_each_lane(lanes, [&](std::size_t lane) {
        const physics::BodyId body = batch.setup->lane_bodies[lane].body;
        scene.add_velocity(body, linear[lane], angular[lane]);
        scene.promise_clear(body, has_lane(work.clear, lane), has_lane(work.alone, lane));
    });
}

void push_with_supports(const Batch& batch, const Workspace& work, LaneSet lanes, physics::Scene& scene) {
    push_chassis(batch, work, lanes, scene);
    for (const auto& [lane, wheel, body, share] : work.reactions) {
        if (has_lane(lanes, lane)) {
            scene.stand_on(batch.setup->lane_bodies[lane].body, body, batch.wheels[wheel].ground_impulse[lane] * share,
                           batch.wheels[wheel].contact_point[lane]);
        }
    }
}

/// A vehicle that its driver, its load, its support or its hitch has woken needs its springs in this very step. Returns
/// whether there was one.
bool push_woken(const Batch& batch, Workspace& work, LaneSet sleepers, physics::Scene& scene) {
    for (const Reaction& reaction : work.reactions) {
        if (has_lane(sleepers, reaction.lane) && scene.is_awake(reaction.body)) {
            set_lane(work.to_wake, reaction.lane, true);
        }
    }
    LaneSet woken = 0;
    for_each_lane(work.to_wake | sleepers, [&](std::size_t lane) {
        const physics::BodyId body = batch.setup->lane_bodies[lane].body;
        if (has_lane(work.to_wake, lane)) {
            scene.wake(body);
        }
        set_lane(woken, lane, scene.is_awake(body));
    });
    work.to_wake = 0;
    work.asleep &= ~woken;
    if (woken != 0) {
        push_with_supports(batch, work, woken, scene);
    }
    return woken != 0;
}

/// A large fleet does not fit the CPU's caches, so each lane's ground search prefetches part of the kernel's input.
void prefetch_share(const Batch& batch, std::size_t lane) {
    const auto fetch = [&](const auto& block) {
        const std::span bytes = std::as_bytes(block);
        const std::size_t share = (bytes.size() / sizeof(Lanes) + lane_count - 1) / lane_count * sizeof(Lanes);
        const std::size_t first = std::min(bytes.size(), lane * share);
        prefetch(bytes.subspan(first, std::min(share, bytes.size() - first)));
    };
    fetch(std::span(batch.wheels));
    fetch(std::span(batch.setup->constants.axles));
    fetch(std::span(&batch.state, 1));
    fetch(std::span(&batch.setup->constants.car.mass, 1));
    fetch(std::span(&batch.setup->constants.car.controls, 1));
    fetch(std::span(&batch.setup->constants.car.engine, 1));
}

struct Roll {
    LaneSet to_step = 0;
    LaneSet quiet = 0; ///< Asleep, as are all their neighbours.
};

Roll call_roll(const Batch& batch, Workspace& work, const physics::Scene& scene) {
    Roll roll;
    work.awake = work.asleep = work.alone = work.to_wake = work.stirred = 0;
    for (std::size_t lane = 0; lane < batch.setup->count; ++lane) {
        const physics::BodyId body = batch.setup->lane_bodies[lane].body;
        if (body == physics::no_body) {
            continue;
        }
        // A neighbour that has been added, changed or moved is awake, so only the loss of one needs counting.
        std::vector<physics::BodyId>& neighbours = work.neighbours[lane];
        const std::size_t count_before = neighbours.size();
        scene.neighbours(body, neighbours);
        const bool awake = scene.is_awake(body);
        const bool quiet =
            !awake && std::ranges::none_of(neighbours, [&](auto other) { return scene.is_awake(other); });
        set_lane(work.awake, lane, awake);
        set_lane(work.asleep, lane, !awake);
        set_lane(work.alone, lane, neighbours.empty());
        set_lane(work.stirred, lane, !awake && !quiet);
        set_lane(roll.quiet, lane, quiet);
        set_lane(roll.to_step, lane,
                 !quiet || neighbours.size() != count_before || !has_lane(batch.resting.lanes, lane));
    }
    return roll;
}

/// Runs the kernel where some vehicles sleep. Returns those that it leaves as they were.
LaneSet drive_with_sleepers(Batch& batch, LaneSet to_step, LaneSet resting, Workspace& work,
                            const StepContext& context) {
    thread_local StateBackup backup;
    backup.take(batch);
    context.kernel(batch.setup->constants, batch.state, batch.wheels, work.chassis, to_step, context.settings);
    for_each_lane(to_step & ~work.awake, [&](std::size_t lane) {
        const bool wakes = work.chassis.needs_wake[lane] > 0;
        set_lane(work.to_wake, lane, wakes);
        set_lane(resting, lane, !wakes && backup.is_steady(batch, lane));
    });
    if (resting != 0) {
        backup.restore(batch, resting);
    }
    return resting;
}

void step_batch(Batch& batch, Workspace& work, const StepContext& context) {
    physics::Scene& scene = context.scene;
    const Roll roll = call_roll(batch, work, scene);
    const LaneSet skipped = roll.quiet & ~roll.to_step;
    std::erase_if(work.reactions, [&](const Reaction& reaction) { return !has_lane(skipped, reaction.lane); });
    if (roll.to_step == 0) {
        return;
    }
    LaneSet plain = 0;
    for_each_lane(roll.to_step, [&](std::size_t lane) {
        const physics::BodyId body = batch.setup->lane_bodies[lane].body;
        prefetch_share(batch, lane);
        work.search.locate(lane, scene, batch.setup->lane_bodies[lane], work.chassis);
        std::vector<physics::BodyId>& neighbours = work.neighbours[lane];
        work.carriers[lane] = neighbours.size() - std::ranges::partition(neighbours, [&](auto other) {
                                                      return scene.may_carry(other, body);
                                                  }).size();
        std::ranges::sort(std::span(neighbours).first(work.carriers[lane]));
        set_lane(plain, lane, work.carriers[lane] == 0 && context.host == nullptr);
    });
    for_each_lane(work.search.cast_rays(roll.to_step, plain, scene, context.settings, batch, work.chassis),
                  [&](std::size_t lane) { find_wheel_ground(batch, lane, work, context); });
    // The scene looks again around a body that a neighbour throws off its path.
    work.clear = work.search.find_clear(work.awake, scene, batch, work.chassis);

    if (roll.to_step == work.awake && roll.quiet == 0) {
        context.kernel(batch.setup->constants, batch.state, batch.wheels, work.chassis, roll.to_step, context.settings);
        batch.resting.lanes = 0;
    } else {
        batch.resting.lanes = roll.quiet & drive_with_sleepers(batch, roll.to_step, skipped, work, context);
    }
    push_chassis(batch, work, work.awake & work.alone, scene);
}

} // namespace

Stepper::Stepper(Simd simd) : simd_(simd) {}
Stepper::~Stepper() = default;

std::span<const float> Stepper::overhangs(const Fleet& fleet) {
    std::ranges::fill(overhangs_, 0);
    for (const Batch& batch : fleet.batches()) {
        for (const LaneBody& lane_body : batch.setup->lane_bodies) {
            if (lane_body.body != physics::no_body) {
                overhangs_.resize(std::max<std::size_t>(overhangs_.size(), lane_body.body + 1));
                overhangs_[lane_body.body] = lane_body.overhang;
            }
        }
    }
    return overhangs_;
}

void Stepper::step(Fleet& fleet, physics::Scene& scene, const StepSettings& settings, Jobs& jobs, HostGround* host) {
    const std::span<Batch> batches = fleet.batches();
    while (workspaces_.size() < batches.size()) {
        workspaces_.emplace_back(simd_);
    }
    const bool scenery_changed = std::exchange(fixed_revision_, scene.fixed_revision()) != scene.fixed_revision();
    const bool all_disturbed = std::exchange(settings_, settings) != settings || scenery_changed || host != nullptr;
    const StepContext context{scene, kernel_for(simd_), settings, host};
    if (scenery_changed) {
        for (Workspace& work : workspaces_) {
            work.search.forget_scenery();
        }
    }
    jobs.for_each(batches.size(), [&](std::size_t i) {
        LaneSet& resting = batches[i].resting.lanes;
        resting = all_disturbed ? 0 : resting;
        step_batch(batches[i], workspaces_[i], context);
        // The host's ground may be gone in the next step.
        resting = host != nullptr ? 0 : resting;
    });
    // One vehicle can stand on another, so those with neighbours are pushed only once all have been read.
    for (std::size_t i = 0; i < batches.size(); ++i) {
        if (const LaneSet lanes = workspaces_[i].awake & ~workspaces_[i].alone; lanes != 0) {
            push_with_supports(batches[i], workspaces_[i], lanes, scene);
        }
    }
    // Until one has woken, only those with a neighbour that is awake can.
    for (bool is_first = true, any_woke = true; any_woke; is_first = false) {
        any_woke = false;
        for (std::size_t i = 0; i < batches.size(); ++i) {
            Workspace& work = workspaces_[i];
            any_woke |= push_woken(batches[i], work, is_first ? work.stirred : work.asleep, scene);
        }
    }
}

} // namespace crumple::vehicle

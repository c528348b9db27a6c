#include "models/vehicle/stepper.hpp"

#include "core/prefetch.hpp"
#include "models/vehicle/compile.hpp"
#include "models/vehicle/host_ground.hpp"
#include "models/vehicle/surfaces.hpp"
#include "models/vehicle/wheel_ground.hpp"

#include <bit>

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
    ChassisExchange chassis;
    std::array<GroundCache, lane_count> caches;
    std::vector<Reaction> reactions;
    std::uint32_t clear = 0, to_wake = 0; ///< One bit for each lane.
};

namespace {

struct StepContext {
    const physics::Scene& scene;
    const Proximity& proximity;
    Sift* sift;
    float dt;
    HostGround* host;
};

/// m. Contacts are made this far ahead, and the step itself will change the velocity a little.
constexpr float contact_margin = 0.04f;

/// The box that the chassis stays in during a step, in its own frame.
Bounds swept_hull(const Bounds& hull, const Mat3& axes, const physics::Motion& motion, float dt) {
    const Vec3 turn = abs(transposed(axes) * motion.angular_velocity) * dt;
    const Vec3 arm = half_extents(hull);
    const Vec3 swing{turn.y * arm.z + turn.z * arm.y, turn.z * arm.x + turn.x * arm.z, turn.x * arm.y + turn.y * arm.x};
    return swept(grown({hull.min - swing, hull.max + swing}, contact_margin),
                 transposed(axes) * motion.linear_velocity * dt);
}

void set_ground(Ground& ground, std::size_t lane, const Support& support, bool present) {
    const SurfaceGrip grip = grip_of(support.surface);
    ground.found[lane] = flag(present && support.body != physics::no_body);
    ground.length[lane] = support.touch.length;
    // Adding zero gives -0 and +0, which rank alike, the same bits.
    ground.normal.set(lane, support.touch.normal + Vec3{});
    ground.velocity.set(lane, {});
    ground.mobility[lane] = 0;
    ground.friction[lane] = support.friction * grip.friction;
    ground.rolling_resistance[lane] = grip.rolling_resistance;
    ground.surface[lane] = static_cast<float>(support.surface);
}

/// A kinematic body gets its velocity between steps. `before` is what the ground had under this wheel in the last one.
void stand_on_kinematic(WheelState& wheel, std::size_t lane, const physics::Scene& scene, physics::BodyId body,
                        const Pose& chassis_center, Vec3 point, Vec3 before, float dt) {
    const physics::Motion deck = scene.motion(body);
    const Vec3 axis = deck.pose * scene.def(body).mass.center;
    const auto inwards = [&](Vec3 arm) { return cross(deck.angular_velocity, cross(deck.angular_velocity, arm)) * dt; };
    // On a turntable the chassis has to follow the chord of each step, and not the tangent.
    const Vec3 velocity =
        deck.linear_velocity + cross(deck.angular_velocity, point - axis) + inwards(chassis_center.position - axis) / 2;
    wheel.ground.velocity.set(lane, velocity);
    expect_slip(wheel, lane, chassis_center.rotation, velocity - before - inwards(point - chassis_center.position));
}

void stand_on_dynamic(Batch& batch, Reaction reaction, std::span<const Support> supports, const physics::Scene& scene,
                      Vec3 point, Workspace& work) {
    const std::size_t lane = reaction.lane;
    const MassProperties& mass = scene.def(reaction.body).mass;
    const physics::Motion motion = scene.motion(reaction.body);
    const Vec3 arm = point - motion.pose * mass.center;
    Ground& ground = batch.wheels[reaction.wheel].ground;
    ground.velocity.set(lane, motion.linear_velocity + cross(motion.angular_velocity, arm));

    const Vec3 moment = inverse(motion.pose.rotation) * cross(arm, ground.normal[lane]);
    const float alone = (1 + dot(moment, inverse(mass.inertia * (1 / mass.mass)) * moment)) / mass.mass;
    const float mobility = alone * static_cast<float>(std::ranges::count(supports, reaction.body, &Support::body));
    reaction.share = give_way(batch, lane, reaction.wheel, mobility);
    work.reactions.push_back(reaction);
}

void sense(Batch& batch, std::size_t lane, Workspace& work, const StepContext& around) {
    const auto& [scene, proximity, sift, dt, host] = around;
    const Occupant& occupant = batch.blueprint->occupants[lane];
    const physics::Motion motion = scene.motion(occupant.body);
    const Frame frame{motion.pose.position, to_matrix(motion.pose.rotation)};
    work.chassis.position.set(lane, frame.origin);
    work.chassis.axes[0].set(lane, frame.axes.x);
    work.chassis.axes[1].set(lane, frame.axes.y);
    work.chassis.axes[2].set(lane, frame.axes.z);
    work.chassis.linear_velocity.set(lane, motion.linear_velocity);
    work.chassis.angular_velocity.set(lane, motion.angular_velocity);

    // One set for each thread, since filling these with defaults would cost as much as using them.
    thread_local std::array<Probe, 2 * max_axles> all_probes;
    thread_local std::array<Support, 2 * max_axles> all_supports;
    const std::span probes = std::span(all_probes).first(batch.wheels.size());
    const std::span supports = std::span(all_supports).first(batch.wheels.size());
    for (std::size_t i = 0; i < probes.size(); ++i) {
        probes[i] = probe_of(batch, lane, i);
    }
    const GroundSearch search{scene,
                              sift,
                              frame,
                              motion.pose.rotation,
                              motion.linear_velocity,
                              swept_hull(occupant.hull, frame.axes, motion, dt),
                              grown(occupant.wheels, batch.state.greatest_shift[lane]),
                              probes,
                              proximity.near(occupant.body)};
    work.clear |= (find_ground(search, work.caches[lane], supports) ? 1U : 0U) << lane;
    if (host != nullptr) {
        host->offer(occupant.body, frame.axes.y, supports);
    }

    for (std::size_t i = 0; i < supports.size(); ++i) {
        const Support& support = supports[i];
        WheelState& wheel = batch.wheels[i];
        const bool present = wheel.present[lane] > 0;
        if (!support.moves || !present) {
            set_ground(wheel.ground, lane, support, present);
            continue;
        }
        const Vec3 before = wheel.ground.velocity[lane];
        const Vec3 point = motion.pose * (probes[i].anchor - Vec3{0, support.touch.length + probes[i].radius, 0});
        set_ground(wheel.ground, lane, support, present);
        if (host != nullptr && support.body == HostGround::body) {
            host->stand(batch, lane, i, motion.pose.rotation, before);
        } else if (scene.def(support.body).kind == BodyKind::dynamic) {
            stand_on_dynamic(batch, {lane, i, support.body, 1}, supports, scene, point, work);
        } else {
            const Pose center{motion.pose * batch.blueprint->constants.car.mass.center[lane], motion.pose.rotation};
            stand_on_kinematic(wheel, lane, scene, support.body, center, point, before, dt);
        }
    }
}

void push_chassis(const Batch& batch, Workspace& work, physics::Scene& scene, const Proximity& proximity) {
    work.to_wake = 0;
    for (std::size_t lane = 0; lane < batch.blueprint->count; ++lane) {
        const physics::BodyId body = batch.blueprint->occupants[lane].body;
        if (body == physics::no_body) {
            continue;
        }
        if (scene.is_awake(body)) {
            // A neighbour may knock it anywhere, so nothing is promised while it has one.
            const bool alone = proximity.near(body).empty();
            scene.add_velocity(body, work.chassis.linear_change[lane], work.chassis.angular_change[lane]);
            scene.promise_clear(body, alone && ((work.clear >> lane) & 1U) != 0, alone);
        } else if (work.chassis.restless[lane] > 0) {
            work.to_wake |= 1U << lane;
        }
    }
}

void push_back(const Batch& batch, const Workspace& work, physics::Scene& scene) {
    for (std::uint32_t left = work.to_wake; left != 0; left &= left - 1) {
        const auto lane = static_cast<std::size_t>(std::countr_zero(left));
        const physics::BodyId body = batch.blueprint->occupants[lane].body;
        scene.wake(body);
        scene.add_velocity(body, work.chassis.linear_change[lane], work.chassis.angular_change[lane]);
    }
    for (const auto& [lane, wheel, body, share] : work.reactions) {
        scene.apply_impulse(body, batch.wheels[wheel].ground_impulse[lane] * share,
                            batch.wheels[wheel].contact_point[lane]);
    }
}

/// A large fleet does not fit the processor's inner caches. While it looks for each lane's ground, a share of what the
/// kernel will read is on its way.
void prefetch_share(const Batch& batch, std::size_t lane) {
    const auto fetch = [&](const auto& block) {
        const std::span bytes = std::as_bytes(block);
        const std::size_t share = (bytes.size() / sizeof(Lanes) + lane_count - 1) / lane_count * sizeof(Lanes);
        const std::size_t first = std::min(bytes.size(), lane * share);
        prefetch(bytes.subspan(first, std::min(share, bytes.size() - first)));
    };
    fetch(std::span(batch.wheels));
    fetch(std::span(batch.blueprint->constants.axles));
    fetch(std::span(&batch.state, 1));
}

} // namespace

Stepper::Stepper(Simd simd) : simd_(simd) {}
Stepper::~Stepper() = default;

void Stepper::step(Fleet& fleet, physics::Scene& scene, const Proximity& proximity, const Tick& tick, Jobs& jobs,
                   HostGround* host) {
    const std::span<Batch> batches = fleet.batches();
    workspaces_.resize(batches.size());
    const StepContext around{scene, proximity, sift_for(simd_), tick.dt, host};
    Kernel* const kernel = kernel_for(simd_);
    jobs.for_each(batches.size(), [&](std::size_t i) {
        Batch& batch = batches[i];
        Workspace& work = workspaces_[i];
        work.clear = 0;
        work.reactions.clear();
        for (std::size_t lane = 0; lane < batch.blueprint->count; ++lane) {
            if (lane + 1 < batch.blueprint->count) {
                work.caches[lane + 1].prefetch();
            }
            prefetch_share(batch, lane);
            if (batch.blueprint->occupants[lane].body != physics::no_body) {
                sense(batch, lane, work, around);
            }
        }
        kernel(batch.blueprint->constants, batch.state, batch.wheels, work.chassis, batch.blueprint->count, tick);
    });
    // One vehicle can stand on another, so no velocity changes until all have been read.
    jobs.for_each(batches.size(), [&](std::size_t i) { push_chassis(batches[i], workspaces_[i], scene, proximity); });
    for (std::size_t i = 0; i < batches.size(); ++i) {
        push_back(batches[i], workspaces_[i], scene);
    }
}

} // namespace crumple::vehicle

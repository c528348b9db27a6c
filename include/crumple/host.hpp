// For a game with physics of its own. docs/host-physics.md shows both ways to use it: Crumple moves the cars among
// proxies of the host's bodies, or the host moves the cars too.
#pragma once

#include <crumple/export.hpp>
#include <crumple/world.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace crumple {

/// What the host calls one of its bodies.
using HostId = std::uint64_t;

/// A ray from a wheel's anchor down its suspension, in the world.
struct GroundQuery {
    Entity vehicle;          ///< The wheel's vehicle. Its own chassis must not count as ground.
    std::uint32_t wheel = 0; ///< Index in the telemetry's wheels.
    Ray ray;                 ///< It ends at the tread of the wheel at full droop.
    /// The wheel's size in m, for a host that sweeps a cylinder or a sphere. Such a host answers with the distance that
    /// it swept, plus `radius`.
    float radius = 0, half_width = 0;
    Vec3 axle; ///< Direction of the wheel's axle, in the world.
};

/// The host's answer to a GroundQuery.
struct GroundHit {
    bool hit = false;                   ///< Whether the ray met the ground.
    float distance = 0;                 ///< Distance along the ray, in m.
    Vec3 normal{0, 1, 0};               ///< The ground's unit normal, in the world.
    float friction = 1;                 ///< The ground's coefficient of friction.
    Surface surface = Surface::asphalt; ///< What the ground is like to drive on.
    Vec3 velocity;                      ///< The ground's velocity at that point, in m/s.
    float inverse_mass = 0;             ///< In 1/kg. Zero for ground that does not give way.
    HostId body = 0;                    ///< Given back with the wheel's impulse, when `inverse_mass` is not zero.
};

/// Answers the wheels of all vehicles at once. `hits` starts as a miss for each query.
using GroundFinder = std::function<void(std::span<const GroundQuery> queries, std::span<GroundHit> hits)>;

/// A rigid body's pose and velocity, in the world.
struct BodyMotion {
    Pose pose;             ///< Pose of the origin.
    Vec3 linear_velocity;  ///< Velocity of the centre of mass, in m/s.
    Vec3 angular_velocity; ///< In rad/s, in world axes.
};

/// A body of the host's that Crumple's can touch. It is the entity named `proxy:ID`.
struct Proxy {
    HostId id = 0;              ///< The host's id for it.
    const Body* body = nullptr; ///< Its shape, kind and mass. Read only if the id is new in the list.
    BodyMotion motion;          ///< Its present pose and velocity.
};

/// What the host needs to move an entity with a rigid body of its own. All of it is in the entity's frame.
struct BodyBuild {
    float mass = 0;                   ///< Mass in kg.
    Vec3 center_of_mass;              ///< Centre of mass, in m.
    Vec3 inertia;                     ///< Moments about the entity's axes through the centre of mass, in kg m².
    Vec3 inertia_products;            ///< The tensor's xy, xz and yz, in kg m².
    std::vector<MeshShape> colliders; ///< Its own, as deformed, and then those of its attached parts.
};

/// One point at which the host's solver pushed a hosted entity in its last step.
struct HostContact {
    Entity entity;            ///< The hosted entity.
    Entity other;             ///< What it touched, for events to name. None if that has no entity.
    Vec3 point;               ///< Position in the world, in m, as that step found it.
    Vec3 normal{0, 1, 0};     ///< Unit normal, pointing into the entity.
    float impulse = 0;        ///< Impulse along the normal, in N s.
    float approach_speed = 0; ///< In m/s before that step, if known. It lets a body be crushed between two others.
};

/// An impulse for the host to apply to a body of its own, before its next step. It leaves out gravity.
struct HostImpulse {
    HostId body = 0; ///< The body to push.
    Vec3 point;      ///< Position in the world, in m.
    Vec3 linear;     ///< Impulse at that point, in N s.
    Vec3 angular;    ///< Further angular impulse, in N m s.
};

/// An impulse for the host to apply to a hosted entity, before its next step. It leaves out gravity.
struct HostedImpulse {
    Entity entity;        ///< The entity to push.
    Vec3 linear;          ///< Impulse at the centre of mass, in N s.
    Vec3 angular;         ///< Angular impulse, in N m s.
    bool rebuilt = false; ///< Whether this step changed its mass or colliders.
};

/// The impulses of one step. They are valid until the bridge's next step.
struct StepImpulses {
    std::span<const HostImpulse> on_host;     ///< On the ground and the proxies. A body can be listed several times.
    std::span<const HostedImpulse> on_hosted; ///< In the order in which they were given.
};

/// Steps a world together with the host's physics. It has no state, so snapshots and saved worlds need nothing from it.
class CRUMPLE_API HostBridge {
public:
    /// The world must stay where it is for as long as the bridge lives.
    explicit HostBridge(World& world);
    HostBridge(HostBridge&& other) noexcept;
    HostBridge& operator=(HostBridge&& other) noexcept;
    ~HostBridge();

    /// One step, in place of `World::step`. Each wheel stands on the nearer of the host's ground and the world's own.
    /// `hosted` entities touch nothing in it, since the host sees to their contacts.
    Result<StepImpulses> step(const GroundFinder& find_ground, std::span<const Entity> hosted = {});

    // Crumple moves the cars

    /// A box for each moving body that is no proxy, around all that it can touch in the next step.
    std::span<const Bounds> reach();
    /// Makes these the world's proxies: it adds the new ones, moves the others and removes those that are left out.
    Status set_proxies(std::span<const Proxy> proxies);
    /// The host's id for a proxy. Nothing for any other entity.
    std::optional<HostId> host_id(Entity entity) const;

    // The host moves them

    /// The entity's present mass and colliders.
    Result<BodyBuild> build(Entity entity) const;
    /// After the host's step: where it left the hosted entities, and what they touched. Damage follows in later steps.
    Status follow(std::span<const Entity> hosted, std::span<const BodyMotion> motions,
                  std::span<const HostContact> contacts = {});

private:
    struct Workspace;
    std::unique_ptr<Workspace> work_;
};

} // namespace crumple

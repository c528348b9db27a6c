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
    Entity vehicle;          ///< Its own chassis is no ground.
    std::uint32_t wheel = 0; ///< Its place in the telemetry.
    Ray ray;                 ///< It ends at the tread of the wheel at full droop.
    /// For a host that sweeps a cylinder or a sphere. It then answers with the distance that it swept, plus `radius`.
    float radius = 0, half_width = 0;
    Vec3 axle;
};

struct GroundHit {
    bool hit = false;
    float distance = 0; ///< Along the ray.
    Vec3 normal{0, 1, 0};
    float friction = 1;
    Surface surface = Surface::asphalt;
    Vec3 velocity;          ///< Of the ground at that point.
    float inverse_mass = 0; ///< 1/kg. Zero for ground that does not give way.
    HostId body = 0;        ///< Given back with the wheel's impulse, when `inverse_mass` is not zero.
};

/// Answers the wheels of all vehicles at once. `hits` starts as a miss for each query.
using GroundFinder = std::function<void(std::span<const GroundQuery> queries, std::span<GroundHit> hits)>;

struct BodyMotion {
    Pose pose;            ///< Of the origin.
    Vec3 linear_velocity; ///< Of the centre of mass.
    Vec3 angular_velocity;
};

/// A body of the host's that Crumple's can touch. It is the entity named `proxy:ID`.
struct Proxy {
    HostId id = 0;
    const Body* body = nullptr; ///< Read only when the id was not in the list before.
    BodyMotion motion;
};

/// What the host needs to move an entity with a rigid body of its own. All of it is in the entity's frame.
struct BodyBuild {
    float mass = 0;
    Vec3 center_of_mass;
    Vec3 inertia;                     ///< About the entity's axes, through the centre of mass.
    Vec3 inertia_products;            ///< The tensor's xy, xz and yz.
    std::vector<MeshShape> colliders; ///< Its own, as bent as it is, and then those of the parts that are still on.
};

/// One point at which the host's solver pushed a hosted entity in its last step.
struct HostContact {
    Entity entity;
    Entity other;             ///< For the events to name. None for what has no entity.
    Vec3 point;               ///< In the world, where that step found it.
    Vec3 normal{0, 1, 0};     ///< Into the entity.
    float impulse = 0;        ///< N s along the normal.
    float approach_speed = 0; ///< Before that step, if known. It lets a body be crushed between two others.
};

/// For the host to apply to a body of its own, before its next step. It leaves out gravity.
struct HostImpulse {
    HostId body = 0;
    Vec3 point;   ///< In the world.
    Vec3 linear;  ///< N s, at that point.
    Vec3 angular; ///< N m s, besides.
};

/// The same for a hosted entity, at its centre of mass.
struct HostedImpulse {
    Entity entity;
    Vec3 linear, angular;
    bool rebuilt = false; ///< This step changed its BodyBuild.
};

/// Valid until the bridge's next step.
struct StepImpulses {
    std::span<const HostImpulse> on_host;     ///< On the ground and the proxies. A body can be listed several times.
    std::span<const HostedImpulse> on_hosted; ///< In the order in which they were given.
};

/// It holds working memory alone, so snapshots and saved worlds need nothing from it.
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
    /// Nothing for an entity that is no proxy.
    std::optional<HostId> host_id(Entity entity) const;

    // The host moves them

    Result<BodyBuild> build(Entity entity) const;
    /// After the host's step: where it left the hosted entities, and what they touched. Damage follows in later steps.
    Status follow(std::span<const Entity> hosted, std::span<const BodyMotion> motions,
                  std::span<const HostContact> contacts = {});

private:
    struct Workspace;
    std::unique_ptr<Workspace> work_;
};

} // namespace crumple

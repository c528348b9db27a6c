using System;

namespace Crumple;

// For a game with physics of its own. docs/host-physics.md explains both ways.
public sealed unsafe partial class World
{
    /// <summary>One step, in place of <see cref="Step"/>.</summary>
    /// <param name="findGround">Answers the wheels. If it throws, so does this, and no step is taken.</param>
    /// <param name="hosted">Those that the host moves. They touch nothing in the world.</param>
    public void StepWithHost(FindGround? findGround, ReadOnlySpan<Entity> hosted = default) =>
        HostGround.Step(handle, findGround, hosted);

    /// <summary>Lists that step's impulses on the host's ground and proxies.</summary>
    public Span<HostImpulse> GetHostImpulses(ref HostImpulse[] buffer) =>
        Native.crumple_get_host_impulses(handle, ref buffer);

    /// <summary>Lists that step's impulses on the hosted entities, in the order in which they were given.</summary>
    public Span<HostedImpulse> GetHostedImpulses(ref HostedImpulse[] buffer) =>
        Native.crumple_get_hosted_impulses(handle, ref buffer);

    /// <summary>A box for each moving body that is no proxy, around all that it can touch in the next step.</summary>
    public Span<Bounds> GetReach(ref Bounds[] buffer) => Native.crumple_get_reach(handle, ref buffer);

    /// <summary>Makes these the proxies: it adds the new ones, moves the others and removes those left out.</summary>
    public void SetProxies(ReadOnlySpan<Proxy> proxies)
    {
        fixed (Proxy* items = Records.ToRead(proxies))
        {
            handle.Check(Native.crumple_set_proxies(handle, items, proxies.Length));
        }
    }

    /// <summary>The host's id for a proxy. Any other entity is refused.</summary>
    public ulong GetHostId(Entity entity)
    {
        ulong id;
        handle.Check(Native.crumple_get_host_id(handle, entity, &id));
        return id;
    }

    /// <summary>An entity's present mass properties.</summary>
    public Build GetBuild(Entity entity)
    {
        var build = new Build { Size = sizeof(Build) };
        handle.Check(Native.crumple_get_build(handle, entity, &build));
        return build;
    }

    /// <summary>
    /// Lists an entity's colliders. Their spans are valid until the next call of this for this world.
    /// </summary>
    public Span<Collider> GetColliders(Entity entity, ref Collider[] buffer) =>
        Native.crumple_get_colliders(handle, entity, ref buffer);

    /// <summary>After the host's step: where it left the hosted entities, and what they touched.</summary>
    public void Follow(
        ReadOnlySpan<Entity> hosted, ReadOnlySpan<Motion> motions, ReadOnlySpan<HostContact> contacts = default)
    {
        Records.CheckLength(motions.Length, hosted.Length, nameof(motions));
        fixed (Entity* given = hosted)
        fixed (Motion* items = Records.ToRead(motions))
        fixed (HostContact* touches = Records.ToRead(contacts))
        {
            handle.Check(Native.crumple_follow(handle, given, hosted.Length, items, touches, contacts.Length));
        }
    }
}

using System;

namespace Crumple;

// Making, finding and acting on one entity.
public sealed unsafe partial class World
{
    /// <summary>
    /// Places a prefab on the ground, and gives the entity that took the name. Without one, it is made up.
    /// </summary>
    public Entity Instantiate(Prefab prefab, Pose place, string? name = null)
    {
        PrefabHandle source = prefab?.Handle ?? throw new ArgumentNullException(nameof(prefab));
        fixed (byte* text = Text.Encode(name, nameof(name)))
        {
            Entity entity;
            handle.Check(Native.crumple_instantiate(handle, source, text, &place, &entity));
            return entity;
        }
    }

    /// <summary>Removes an entity, its parts and the joints to it.</summary>
    public void Despawn(Entity entity) => handle.Check(Native.crumple_despawn(handle, entity));

    /// <summary>Frees the models, colliders and meshes that no entity, snapshot or prefab uses any more.</summary>
    public void UnloadUnused() => handle.Check(Native.crumple_unload_unused(handle));

    /// <summary>The entity with that name.</summary>
    public Entity FindEntity(string name)
    {
        fixed (byte* text = Text.Encode(name, nameof(name)))
        {
            Entity entity;
            handle.Check(Native.crumple_find_entity(handle, text, &entity));
            return entity;
        }
    }

    /// <summary>An entity's name.</summary>
    public string GetName(Entity entity)
    {
        byte* text;
        handle.Check(Native.crumple_get_name(handle, entity, &text));
        string name = Text.Read(text);
        GC.KeepAlive(handle);
        return name;
    }

    /// <summary>Lists every entity.</summary>
    public Span<Entity> GetEntities(ref Entity[] buffer) => Native.crumple_get_entities(handle, ref buffer);

    /// <summary>Lists every entity that has a tag.</summary>
    public Span<Entity> GetTagged(string tag, ref Entity[] buffer)
    {
        fixed (byte* text = Text.Encode(tag, nameof(tag)))
        {
            return Native.crumple_get_tagged(handle, text, ref buffer);
        }
    }

    /// <summary>Gives an entity a number of the host's own, within ±2⁵³. It is in the hash.</summary>
    public void SetUserData(Entity entity, long userData) =>
        handle.Check(Native.crumple_set_user_data(handle, entity, userData));

    /// <summary>Writes that number for each entity.</summary>
    public void GetUserData(ReadOnlySpan<Entity> entities, Span<long> userData)
    {
        Records.CheckRoom(userData.Length, entities.Length, nameof(userData));
        fixed (Entity* given = entities)
        fixed (long* items = userData)
        {
            handle.Check(Native.crumple_get_user_data(handle, given, entities.Length, items));
        }
    }

    /// <summary>That number for one entity.</summary>
    public long GetUserData(Entity entity)
    {
        long userData = 0;
        GetUserData(new(&entity, 1), new(&userData, 1));
        return userData;
    }

    /// <summary>Sets the velocities, in m/s and rad/s. A vehicle's wheels and gear are set to match.</summary>
    public void SetVelocity(Entity entity, Vec3 linear, Vec3 angular = default) =>
        handle.Check(Native.crumple_set_velocity(handle, entity, &linear, &angular));

    /// <summary>Applies an impulse in N s at a point in the world, or else at the centre of mass.</summary>
    public void ApplyImpulse(Entity entity, Vec3 impulse, Vec3? point = null)
    {
        Vec3 at = point.GetValueOrDefault();
        handle.Check(Native.crumple_apply_impulse(handle, entity, &impulse, point.HasValue ? &at : null));
    }

    /// <summary>
    /// Adds a force in N to the next step alone, at a point in the world, or else at the centre of mass.
    /// </summary>
    public void ApplyForce(Entity entity, Vec3 force, Vec3? point = null)
    {
        Vec3 at = point.GetValueOrDefault();
        handle.Check(Native.crumple_apply_force(handle, entity, &force, point.HasValue ? &at : null));
    }

    /// <summary>Adds a torque in N m, in world axes, to the next step alone.</summary>
    public void ApplyTorque(Entity entity, Vec3 torque) =>
        handle.Check(Native.crumple_apply_torque(handle, entity, &torque));

    /// <summary>Moves an arcade car by a shift in m, and adds a velocity in m/s to its own.</summary>
    public void Nudge(Entity car, Vec3 shift, Vec3 velocity = default) =>
        handle.Check(Native.crumple_nudge(handle, car, &shift, &velocity));

    /// <summary>Puts a vehicle at rest at a pose, or else upright where it is. Repaired, it is as new.</summary>
    public void ResetVehicle(Entity vehicle, Pose? pose = null, bool repair = false)
    {
        Pose at = pose.GetValueOrDefault();
        handle.Check(Native.crumple_reset_vehicle(handle, vehicle, pose.HasValue ? &at : null, repair ? 1 : 0));
    }

    /// <summary>Changes the layer and the mask of a Body or a Vehicle as it moves, and keeps its damage.</summary>
    public void SetLayers(Entity entity, int layer, uint collidesWith) =>
        handle.Check(Native.crumple_set_layers(handle, entity, layer, collidesWith));
}

using System;

namespace Crumple;

// What goes into many entities and comes out of them, each step.
public sealed unsafe partial class World
{
    /// <summary>Sets the controls of each vehicle.</summary>
    public void SetInputs(ReadOnlySpan<Entity> vehicles, ReadOnlySpan<Input> inputs)
    {
        Records.CheckLength(inputs.Length, vehicles.Length, nameof(inputs));
        fixed (Entity* given = vehicles)
        fixed (Input* items = Records.ToRead(inputs))
        {
            handle.Check(Native.crumple_set_inputs(handle, given, vehicles.Length, items));
        }
    }

    /// <summary>Sets the controls of one vehicle.</summary>
    public void SetInput(Entity vehicle, Input input)
    {
        input.Size = sizeof(Input);
        handle.Check(Native.crumple_set_inputs(handle, &vehicle, 1, &input));
    }

    /// <summary>Writes the pose of each entity.</summary>
    public void GetPoses(ReadOnlySpan<Entity> entities, Span<Pose> poses)
    {
        Records.CheckRoom(poses.Length, entities.Length, nameof(poses));
        fixed (Entity* given = entities)
        fixed (Pose* items = poses)
        {
            handle.Check(Native.crumple_get_poses(handle, given, entities.Length, items));
        }
    }

    /// <summary>
    /// Writes the pose of each entity, from <paramref name="lag"/> of the way back through the last step.
    /// </summary>
    public void GetPoses(ReadOnlySpan<Entity> entities, Span<Pose> poses, float lag)
    {
        Records.CheckRoom(poses.Length, entities.Length, nameof(poses));
        fixed (Entity* given = entities)
        fixed (Pose* items = poses)
        {
            handle.Check(Native.crumple_get_lagged_poses(handle, given, entities.Length, lag, items));
        }
    }

    /// <summary>The pose of one entity, from <paramref name="lag"/> of the way back through the last step.</summary>
    public Pose GetPose(Entity entity, float lag = 0)
    {
        Pose pose = default;
        GetPoses(new(&entity, 1), new(&pose, 1), lag);
        return pose;
    }

    /// <summary>Writes the pose and velocity of each entity.</summary>
    public void GetMotions(ReadOnlySpan<Entity> entities, Span<Motion> motions)
    {
        fixed (Entity* given = entities)
        fixed (Motion* items = Records.ToFill(motions, entities.Length, nameof(motions)))
        {
            handle.Check(Native.crumple_get_motions(handle, given, entities.Length, items));
        }
    }

    /// <summary>The pose and velocity of one entity.</summary>
    public Motion GetMotion(Entity entity)
    {
        Motion motion = default;
        GetMotions(new(&entity, 1), new(&motion, 1));
        return motion;
    }

    /// <summary>Writes the readings of each vehicle.</summary>
    public void GetTelemetry(ReadOnlySpan<Entity> vehicles, Span<Telemetry> telemetry)
    {
        fixed (Entity* given = vehicles)
        fixed (Telemetry* items = Records.ToFill(telemetry, vehicles.Length, nameof(telemetry)))
        {
            handle.Check(Native.crumple_get_telemetry(handle, given, vehicles.Length, items));
        }
    }

    /// <summary>The readings of one vehicle.</summary>
    public Telemetry GetTelemetry(Entity vehicle)
    {
        Telemetry telemetry = default;
        GetTelemetry(new(&vehicle, 1), new(&telemetry, 1));
        return telemetry;
    }

    /// <summary>Writes the damage of each entity.</summary>
    public void GetDamage(ReadOnlySpan<Entity> entities, Span<Damage> damage)
    {
        fixed (Entity* given = entities)
        fixed (Damage* items = Records.ToFill(damage, entities.Length, nameof(damage)))
        {
            handle.Check(Native.crumple_get_damage(handle, given, entities.Length, items));
        }
    }

    /// <summary>The damage of one entity.</summary>
    public Damage GetDamage(Entity entity)
    {
        Damage damage = default;
        GetDamage(new(&entity, 1), new(&damage, 1));
        return damage;
    }

    /// <summary>Lists the wheels, vehicle by vehicle and axle by axle, left before right.</summary>
    public Span<Wheel> GetWheels(ReadOnlySpan<Entity> vehicles, ref Wheel[] buffer)
    {
        fixed (Entity* given = vehicles)
        {
            return Native.crumple_get_wheels(handle, given, vehicles.Length, ref buffer);
        }
    }

    /// <summary>Lists the wheels of one vehicle.</summary>
    public Span<Wheel> GetWheels(Entity vehicle, ref Wheel[] buffer) =>
        Native.crumple_get_wheels(handle, &vehicle, 1, ref buffer);

    /// <summary>Lists the windows and lamps of a body and its parts.</summary>
    public Span<Pane> GetPanes(Entity entity, ref Pane[] buffer) =>
        Native.crumple_get_panes(handle, entity, ref buffer);

    /// <summary>Lists the events of the last <see cref="Step"/> or <see cref="StepWithHost"/>.</summary>
    public Span<Event> GetEvents(ref Event[] buffer) => Native.crumple_get_events(handle, ref buffer);

    /// <summary>
    /// Over the same time, lists those that were reported before a rollback and failed to happen again.
    /// </summary>
    public Span<Event> GetWithdrawnEvents(ref Event[] buffer) =>
        Native.crumple_get_withdrawn_events(handle, ref buffer);

    /// <summary>Lists the bodies that touched in the last step, sorted by entity.</summary>
    public Span<Contact> GetContacts(ref Contact[] buffer) => Native.crumple_get_contacts(handle, ref buffer);
}

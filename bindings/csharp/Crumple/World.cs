using System;

namespace Crumple;

/// <summary>
/// Entities, and the time in which they move. One thread uses it at a time, and not from inside its own callbacks.
/// </summary>
/// <remarks>
/// A method that takes <c>ref T[] buffer</c> gives the part of it that it filled, and first replaces a buffer that is
/// too short. Units are SI and radians. +Y is up, +Z is forward and +X is left.
/// </remarks>
public sealed unsafe partial class World : IDisposable
{
    private readonly WorldHandle handle;

    /// <summary>Makes an empty world.</summary>
    public World(WorldOptions? options = null)
    {
        options ??= new();
        CheckNotNegative(options.Threads, "options.Threads");
        fixed (byte* root = Text.Encode(options.Root, "options.Root"))
        {
            HostJobs? jobs = options.RunTasks is null ? null : new(options.RunTasks);
            var raw = new RawWorldOptions
            {
                Size = sizeof(RawWorldOptions),
                Threads = options.Threads,
                Simd = options.Simd,
                KeepLog = options.KeepLog,
                RunTasks = jobs is null ? IntPtr.Zero : HostJobs.EntryPoint,
                Context = jobs is null ? null : jobs.Context,
                Root = root,
            };
            Status status = Native.crumple_create_world(&raw, out handle);
            if (status != Status.Ok)
            {
                jobs?.Dispose();
                CrumpleException.ThrowIfFailed(status);
            }
            handle.Jobs = jobs;
        }
    }

    /// <summary>The version of the native library that is loaded, such as "1.2.0".</summary>
    public static string Version => Text.Read(Native.crumple_version());

    /// <summary>The number of steps so far.</summary>
    public ulong Frame
    {
        get
        {
            ulong frame;
            handle.Check(Native.crumple_get_frame(handle, &frame));
            return frame;
        }
    }

    /// <summary>The point of the world's fixed frame that all other positions are measured from, in m.</summary>
    public DVec3 Origin
    {
        get
        {
            DVec3 origin;
            handle.Check(Native.crumple_get_origin(handle, &origin));
            return origin;
        }
    }

    /// <summary>Frees the world and all that is in it, as soon as no call is using it.</summary>
    public void Dispose() => handle.Dispose();

    /// <summary>Runs a JSON command, or several that follow each other, and gives one line of JSON for each.</summary>
    /// <exception cref="CrumpleException">For the first that was refused. That does not stop the rest.</exception>
    public string Command(string commands)
    {
        fixed (byte* text = Text.Encode(commands, nameof(commands)))
        {
            byte* lines;
            Status status = Native.crumple_command(handle, text, &lines);
            string replies = Text.Read(lines);
            handle.Check(status, replies);
            GC.KeepAlive(handle);
            return replies;
        }
    }

    /// <summary>Advances by <paramref name="frames"/> steps.</summary>
    public void Step(int frames = 1)
    {
        CheckNotNegative(frames, nameof(frames));
        handle.Check(Native.crumple_step(handle, frames));
    }

    /// <summary>A hash of the whole state. It is the same on any platform, thread count and instruction set.</summary>
    public ulong GetHash()
    {
        ulong hash;
        handle.Check(Native.crumple_get_hash(handle, &hash));
        return hash;
    }

    /// <summary>Puts the origin somewhere else. Everything stays where it is in the fixed frame.</summary>
    public void MoveOrigin(DVec3 origin) => handle.Check(Native.crumple_move_origin(handle, &origin));

    /// <summary>Saves the world into a snapshot, and reuses its memory.</summary>
    public void Save(Snapshot snapshot) => handle.Check(Native.crumple_save(handle, HandleOf(snapshot)));

    /// <summary>Takes the world back to a snapshot.</summary>
    public void Restore(Snapshot snapshot) => handle.Check(Native.crumple_restore(handle, HandleOf(snapshot)));

    /// <summary>Lists the stages of the last step, in their order.</summary>
    public Span<Stage> GetProfile(ref Stage[] buffer) => Native.crumple_get_profile(handle, ref buffer);

    private static SnapshotHandle HandleOf(Snapshot snapshot) =>
        snapshot?.Handle ?? throw new ArgumentNullException(nameof(snapshot));

    private static void CheckNotNegative(int value, string argument)
    {
        if (value < 0)
        {
            throw new ArgumentOutOfRangeException(argument, value, "It must not be negative.");
        }
    }
}

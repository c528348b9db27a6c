namespace Crumple;

/// <summary>
/// How a world runs. None of it changes a result. The command <c>space3d.configure</c> sets the rest.
/// </summary>
public sealed class WorldOptions
{
    /// <summary>Counting the caller's. With <see cref="RunTasks"/>, how many tasks can run at once.</summary>
    public int Threads { get; set; } = 1;

    /// <summary>The instruction set for the kernels.</summary>
    public Simd Simd { get; set; }

    /// <summary>Whether to keep what <c>space3d.log</c> writes.</summary>
    public bool KeepLog { get; set; }

    /// <summary>
    /// The host's job system, in place of threads of the world's own. If it throws, the world finishes the call on the
    /// caller's thread, and then throws the same.
    /// </summary>
    public RunTasks? RunTasks { get; set; }

    /// <summary>Commands name files from this folder, and can reach none outside it.</summary>
    public string? Root { get; set; }
}

using System;

namespace Crumple;

/// <summary>A moment of a world, kept in memory. Any world can go back to it.</summary>
public sealed class Snapshot : IDisposable
{
    internal readonly SnapshotHandle Handle;

    /// <summary>Makes an empty one, for <see cref="World.Save"/> to fill.</summary>
    public Snapshot() => CrumpleException.ThrowIfFailed(Native.crumple_create_snapshot(out Handle));

    /// <summary>Frees its memory.</summary>
    public void Dispose() => Handle.Dispose();
}

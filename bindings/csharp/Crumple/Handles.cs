using System;
using System.Runtime.InteropServices;

namespace Crumple;

/// <summary>Frees what it stands for once it is disposed or collected, and no call is using it.</summary>
internal abstract class OwnedHandle : SafeHandle
{
    private protected OwnedHandle() : base(IntPtr.Zero, ownsHandle: true)
    {
        if (IntPtr.Size != sizeof(ulong))
        {
            throw new PlatformNotSupportedException("Crumple needs a 64-bit process.");
        }
    }

    public override bool IsInvalid => handle == IntPtr.Zero;

    protected override bool ReleaseHandle() => Destroy() == Status.Ok;

    private protected abstract Status Destroy();
}

internal sealed partial class WorldHandle
{
    /// <summary>C holds it weakly, so that a job system that refers to its world does not keep that alive.</summary>
    internal HostJobs? Jobs { get; set; }

    /// <summary>Follows each call that takes the world.</summary>
    internal void Check(Status status, string replies = "")
    {
        // A busy world's job system is at work for another call.
        if (status != Status.Busy)
        {
            Jobs?.Rethrow();
        }
        CrumpleException.ThrowIfFailed(status, replies);
    }

    protected override bool ReleaseHandle()
    {
        bool released = base.ReleaseHandle();
        Jobs?.Dispose();
        return released;
    }
}

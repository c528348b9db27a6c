using System;

namespace Crumple;

/// <summary>
/// Entities that are ready to be placed. Any thread may make one, and worlds on any threads can share it.
/// </summary>
public sealed unsafe class Prefab : IDisposable
{
    internal readonly PrefabHandle Handle;

    private Prefab(Status status, PrefabHandle handle)
    {
        CrumpleException.ThrowIfFailed(status);
        Handle = handle;
    }

    /// <summary>Loads a scene, or rigs a model.</summary>
    /// <param name="path">The file.</param>
    /// <param name="rig">JSON, as <c>space3d.instantiate</c> takes it under that name.</param>
    public static Prefab Load(string path, string? rig = null)
    {
        fixed (byte* file = Text.Encode(path, nameof(path)), json = Text.Encode(rig, nameof(rig)))
        {
            return new(Native.crumple_load_prefab(file, json, out PrefabHandle handle), handle);
        }
    }

    /// <summary>
    /// Rigs triangles that the host holds. Each has three indices, counter-clockwise seen from outside.
    /// </summary>
    public static Prefab RigTriangles(ReadOnlySpan<Vec3> positions, ReadOnlySpan<int> indices, string? rig = null)
    {
        fixed (Vec3* points = positions)
        fixed (int* corners = indices)
        fixed (byte* json = Text.Encode(rig, nameof(rig)))
        {
            return new(
                Native.crumple_rig_triangles(points, positions.Length, corners, indices.Length, json, out var handle),
                handle);
        }
    }

    /// <summary>Frees it. Its instances stay.</summary>
    public void Dispose() => Handle.Dispose();
}

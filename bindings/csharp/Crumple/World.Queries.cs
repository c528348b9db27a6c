using System;

namespace Crumple;

// Queries find bodies and arcade cars, and run on the world's threads.
public sealed unsafe partial class World
{
    /// <summary>Writes the first thing that each ray meets.</summary>
    /// <param name="rays">The rays.</param>
    /// <param name="hits">Room for one hit for each.</param>
    /// <param name="ignore">They pass through these and their parts.</param>
    /// <param name="skippedLayers">One bit for each layer to leave out.</param>
    public void Raycasts(
        ReadOnlySpan<Ray> rays, Span<Hit> hits, ReadOnlySpan<Entity> ignore = default, uint skippedLayers = 0)
    {
        fixed (Ray* given = Records.ToRead(rays))
        fixed (Hit* items = Records.ToFill(hits, rays.Length, nameof(hits)))
        fixed (Entity* ignored = ignore)
        {
            RawFilter filter = Filter(ignored, ignore.Length, skippedLayers);
            handle.Check(Native.crumple_raycasts(handle, given, rays.Length, &filter, items));
        }
    }

    /// <summary>The first thing that one ray meets, with the filter of <see cref="Raycasts"/>.</summary>
    public Hit Raycast(Ray ray, ReadOnlySpan<Entity> ignore = default, uint skippedLayers = 0)
    {
        Hit hit = default;
        Raycasts(new(&ray, 1), new(&hit, 1), ignore, skippedLayers);
        return hit;
    }

    /// <summary>
    /// Writes the first thing that each moving shape meets, with the filter of <see cref="Raycasts"/>.
    /// </summary>
    public void ShapeCasts(
        ReadOnlySpan<ShapeQuery> casts, Span<Hit> hits, ReadOnlySpan<Entity> ignore = default, uint skippedLayers = 0)
    {
        fixed (ShapeQuery* given = Records.ToRead(casts))
        fixed (Hit* items = Records.ToFill(hits, casts.Length, nameof(hits)))
        fixed (Entity* ignored = ignore)
        {
            RawFilter filter = Filter(ignored, ignore.Length, skippedLayers);
            handle.Check(Native.crumple_shape_casts(handle, given, casts.Length, &filter, items));
        }
    }

    /// <summary>Lists what the shapes overlap, shape by shape, with the filter of <see cref="Raycasts"/>.</summary>
    public Span<Overlap> Overlaps(ReadOnlySpan<ShapeQuery> shapes, ref Overlap[] buffer,
        ReadOnlySpan<Entity> ignore = default, uint skippedLayers = 0)
    {
        fixed (ShapeQuery* given = Records.ToRead(shapes))
        fixed (Entity* ignored = ignore)
        {
            RawFilter filter = Filter(ignored, ignore.Length, skippedLayers);
            return Native.crumple_overlaps(handle, given, shapes.Length, &filter, ref buffer);
        }
    }

    private static RawFilter Filter(Entity* ignore, int count, uint skippedLayers) =>
        new() { Size = sizeof(RawFilter), Ignore = ignore, IgnoreCount = count, SkippedLayers = skippedLayers };
}

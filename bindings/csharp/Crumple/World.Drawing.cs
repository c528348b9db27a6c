using System;

namespace Crumple;

// What a host's renderer needs. The spans in these structs are the world's own memory.
public sealed unsafe partial class World
{
    /// <summary>Lists all that there is to draw. It brings dented meshes up to date, which changes no state.</summary>
    public Span<Drawable> GetDrawables(ref Drawable[] buffer) => Native.crumple_get_drawables(handle, ref buffer);

    /// <summary>Lists the dented meshes, up to date. The vertices are valid until the world is next changed.</summary>
    public Span<MeshUpdate> GetMeshUpdates(ref MeshUpdate[] buffer) =>
        Native.crumple_get_mesh_updates(handle, ref buffer);

    /// <summary>As <see cref="GetDrawables"/>, but it leaves dented meshes as they are.</summary>
    public Span<Drawable> SelectDrawables(DrawOptions options, ref Drawable[] buffer)
    {
        options.Size = sizeof(DrawOptions);
        return Native.crumple_select_drawables(handle, &options, ref buffer);
    }

    /// <summary>The same for some entities, in their order. A part is an entity of its own.</summary>
    public Span<Drawable> SelectDrawables(DrawOptions options, ReadOnlySpan<Entity> entities, ref Drawable[] buffer)
    {
        fixed (Entity* given = entities)
        {
            return SelectDrawables(Only(given, entities.Length, options), ref buffer);
        }
    }

    /// <summary>
    /// As <see cref="GetMeshUpdates"/>, for the drawables of the same options. Call it first, so that they have their
    /// <see cref="Drawable.DeformedId"/>. A call that has to replace the buffer spends the vertices twice.
    /// </summary>
    public Span<MeshUpdate> SelectMeshUpdates(DrawOptions options, ref MeshUpdate[] buffer)
    {
        options.Size = sizeof(DrawOptions);
        return Native.crumple_select_mesh_updates(handle, &options, ref buffer);
    }

    /// <summary>The same for some entities, in their order.</summary>
    public Span<MeshUpdate> SelectMeshUpdates(
        DrawOptions options, ReadOnlySpan<Entity> entities, ref MeshUpdate[] buffer)
    {
        fixed (Entity* given = entities)
        {
            return SelectMeshUpdates(Only(given, entities.Length, options), ref buffer);
        }
    }

    /// <summary>
    /// A model's meshes. Their vertices are valid for as long as the world's drawables list the model.
    /// </summary>
    public Mesh[] GetMeshes(Model model)
    {
        Mesh[] buffer = [];
        return Native.crumple_get_meshes(handle, model, ref buffer).ToArray();
    }

    /// <summary>A model's materials.</summary>
    public Material[] GetMaterials(Model model)
    {
        Material[] buffer = [];
        return Native.crumple_get_materials(handle, model, ref buffer).ToArray();
    }

    /// <summary>
    /// The textures of all of a model's materials. Their pixels are valid for as long as its vertices.
    /// </summary>
    public Texture[] GetTextures(Model model)
    {
        Texture[] buffer = [];
        return Native.crumple_get_textures(handle, model, ref buffer).ToArray();
    }

    /// <summary>Lists lines that show what the simulation sees.</summary>
    public Span<DebugLine> GetDebugLines(DebugOptions options, ref DebugLine[] buffer)
    {
        options.Size = sizeof(DebugOptions);
        return Native.crumple_get_debug_lines(handle, &options, ref buffer);
    }

    private static DrawOptions Only(Entity* entities, int count, DrawOptions options) =>
        options with { OnlyEntities = true, Entities = entities, EntityCount = count };
}

using System;

namespace Crumple;

/// <summary>A shape, a kind and a mass, which proxies of any world can share.</summary>
public sealed class Body : IDisposable
{
    private readonly BodyHandle handle;

    /// <summary>Makes one from the JSON of a Body component.</summary>
    public unsafe Body(string json)
    {
        fixed (byte* text = Text.Encode(json, nameof(json)))
        {
            CrumpleException.ThrowIfFailed(Native.crumple_create_body(text, out handle));
        }
    }

    /// <summary>For <see cref="Proxy.Body"/>. It is refused once this is disposed or collected.</summary>
    public BodyId Id => new((ulong)handle.DangerousGetHandle());

    /// <summary>Frees it. Proxies that were made with it stay.</summary>
    public void Dispose() => handle.Dispose();
}

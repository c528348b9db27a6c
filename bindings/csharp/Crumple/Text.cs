using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Crumple;

/// <summary>Text as C has it. The runtime's own conversion would use the code page on Windows.</summary>
internal static unsafe class Text
{
    private static readonly UTF8Encoding Strict = new(false, throwOnInvalidBytes: true);
    private static readonly Dictionary<IntPtr, IntPtr> Interned = new(new ByContent());

    /// <summary>UTF-8 with a zero at its end, or null for null.</summary>
    internal static byte[]? Encode(string? text, string argument)
    {
        if (text is null)
        {
            return null;
        }
        if (text.IndexOf('\0') is >= 0 and int end)
        {
            throw new ArgumentException($"It has a null character at {end}.", argument);
        }
        try
        {
            var bytes = new byte[Strict.GetByteCount(text) + 1];
            Strict.GetBytes(text, 0, text.Length, bytes, 0);
            return bytes;
        }
        catch (EncoderFallbackException error)
        {
            throw new ArgumentException("It has half of a surrogate pair.", argument, error);
        }
    }

    internal static string Read(byte* text) => text == null ? "" : Encoding.UTF8.GetString(text, Bytes(text).Length);

    /// <summary>A copy that lasts, so that a struct's name can be read at any time. Each name is copied once.</summary>
    internal static byte* Intern(byte* name)
    {
        lock (Interned)
        {
            if (!Interned.TryGetValue((IntPtr)name, out IntPtr copy))
            {
                int size = Bytes(name).Length + 1;
                copy = Marshal.AllocHGlobal(size);
                Buffer.MemoryCopy(name, (void*)copy, size, size);
                Interned.Add(copy, copy);
            }
            return (byte*)copy;
        }
    }

    private static ReadOnlySpan<byte> Bytes(byte* text)
    {
        int length = 0;
        while (text[length] != 0)
        {
            ++length;
        }
        return new(text, length);
    }

    private sealed class ByContent : IEqualityComparer<IntPtr>
    {
        public bool Equals(IntPtr a, IntPtr b) => Bytes((byte*)a).SequenceEqual(Bytes((byte*)b));

        public int GetHashCode(IntPtr text)
        {
            int hash = 0;
            foreach (byte each in Bytes((byte*)text))
            {
                hash = (hash * 31) + each;
            }
            return hash;
        }
    }
}

using System;

namespace Crumple;

/// <summary>A struct that starts with its size, which C takes from the first of an array.</summary>
internal interface ISized;

/// <summary>Gets the caller's arrays ready for C.</summary>
internal static unsafe class Records
{
    /// <summary>Room for C to write one struct for each of <paramref name="count"/> things.</summary>
    internal static Span<T> ToFill<T>(Span<T> items, int count, string argument) where T : unmanaged, ISized
    {
        CheckRoom(items.Length, count, argument);
        return WithSize(items.Slice(0, count));
    }

    /// <summary>A copy for C to read, since the size has to be set and the caller's may not be written to.</summary>
    internal static ReadOnlySpan<T> ToRead<T>(ReadOnlySpan<T> items) where T : unmanaged, ISized
    {
        Span<T> copy = Reserve(ref Scratch<T>.Items, items.Length).AsSpan(0, items.Length);
        items.CopyTo(copy);
        return WithSize(copy);
    }

    /// <summary>
    /// The buffer, or a new one if it is too short. It is never empty, which C would take for a question.
    /// </summary>
    internal static T[] Reserve<T>(ref T[] buffer, int count)
    {
        if (buffer is null || buffer.Length < Math.Max(count, 1))
        {
            buffer = new T[count + (count / 2) + 1];
        }
        return buffer;
    }

    internal static void CheckRoom(int length, int count, string argument)
    {
        if (length < count)
        {
            throw new ArgumentException($"It has room for {length}, and needs it for {count}.", argument);
        }
    }

    internal static void CheckLength(int length, int count, string argument)
    {
        if (length != count)
        {
            throw new ArgumentException($"It has {length} items for {count} entities.", argument);
        }
    }

    private static Span<T> WithSize<T>(Span<T> items) where T : unmanaged, ISized
    {
        if (!items.IsEmpty)
        {
            fixed (T* first = items)
            {
                *(int*)first = sizeof(T);
            }
        }
        return items;
    }

    private static class Scratch<T>
    {
#pragma warning disable CS8618 // Reserve takes null.
        [ThreadStatic]
        internal static T[] Items;
#pragma warning restore CS8618
    }
}

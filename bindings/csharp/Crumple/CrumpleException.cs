using System;

namespace Crumple;

/// <summary>A call that Crumple refused. It changed nothing.</summary>
public sealed class CrumpleException : Exception
{
    private CrumpleException(Status status, string path, string cause, string code, string replies)
        : base(path.Length == 0 ? $"{cause} ({code})" : $"{path}: {cause} ({code})")
    {
        Status = status;
        Path = path;
        Replies = replies;
    }

    /// <summary>The kind of fault.</summary>
    public Status Status { get; }

    /// <summary>
    /// The argument or field at fault, as C spells it, such as <c>inputs[3].steer</c>. It may be empty.
    /// </summary>
    public string Path { get; }

    /// <summary>From <see cref="World.Command"/>, a line for each command, since the others were carried out.</summary>
    public string Replies { get; }

    internal static unsafe void ThrowIfFailed(Status status, string replies = "")
    {
        if (status != Status.Ok)
        {
            throw new CrumpleException(status, Text.Read(Native.crumple_error_path()),
                Text.Read(Native.crumple_error_message()), Text.Read(Native.crumple_status_name(status)), replies);
        }
    }
}

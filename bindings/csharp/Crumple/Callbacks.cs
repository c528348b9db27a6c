using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Crumple;

/// <summary>
/// The host's job system. It calls <paramref name="task"/> <paramref name="count"/> times, on any threads, together or
/// in turn, and returns when all have returned.
/// </summary>
public delegate void RunTasks(int count, Action task);

/// <summary>
/// Answers the wheels of all vehicles. Each hit starts as a miss, on level asphalt with a friction of 1.
/// </summary>
public delegate void FindGround(ReadOnlySpan<GroundQuery> queries, Span<GroundHit> hits);

/// <summary>Runtimes that compile ahead of time look for this name on each method that C calls.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute(Type type) : Attribute
{
    public Type Type { get; } = type;
}

/// <summary>
/// Stands between C and a <see cref="RunTasks"/>. Whatever that does, each task runs once, and in time.
/// </summary>
internal sealed unsafe class HostJobs : IDisposable
{
    private static readonly RawRunTasks Entry = Run;
    internal static readonly IntPtr EntryPoint = Marshal.GetFunctionPointerForDelegate(Entry);

    private readonly RunTasks runTasks;
    private readonly Action runOne;
    private GCHandle self;
    private IntPtr task;
    private void* taskContext;
    private int unclaimed;
    private int unfinished;
    private ExceptionDispatchInfo? thrown;

    internal HostJobs(RunTasks runTasks)
    {
        this.runTasks = runTasks;
        runOne = () => TryRunOne();
        self = GCHandle.Alloc(this, GCHandleType.WeakTrackResurrection);
    }

    internal void* Context => (void*)GCHandle.ToIntPtr(self);

    public void Dispose() => self.Free();

    internal void Rethrow() => Interlocked.Exchange(ref thrown, null)?.Throw();

    [MonoPInvokeCallback(typeof(RawRunTasks))]
    private static void Run(void* context, int count, IntPtr task, void* taskContext) =>
        ((HostJobs)GCHandle.FromIntPtr((IntPtr)context).Target).RunAll(count, task, taskContext);

    private void RunAll(int count, IntPtr function, void* context)
    {
        task = function;
        taskContext = context;
        unfinished = count;
        Interlocked.Exchange(ref unclaimed, count);
        try
        {
            runTasks(count, runOne);
        }
        catch (Exception error)
        {
            thrown ??= ExceptionDispatchInfo.Capture(error);
        }
        // What the host left undone is done here, so that the world is never left in the middle of a step.
        while (Volatile.Read(ref unfinished) > 0)
        {
            if (!TryRunOne())
            {
                Thread.Yield();
            }
        }
    }

    private bool TryRunOne()
    {
        if (Interlocked.Decrement(ref unclaimed) < 0)
        {
            return false;
        }
        ((delegate* unmanaged[Cdecl]<void*, void>)task)(taskContext);
        Interlocked.Decrement(ref unfinished);
        return true;
    }
}

/// <summary>Stands between C and a <see cref="FindGround"/>, on the stack of the call that steps.</summary>
internal unsafe ref struct HostGround(FindGround? findGround)
{
    private static readonly RawFindGround Entry = Find;
    private static readonly IntPtr EntryPoint = Marshal.GetFunctionPointerForDelegate(Entry);

    private readonly FindGround? findGround = findGround;
    private ExceptionDispatchInfo? thrown;

#pragma warning disable CS8500 // The struct is on the stack, where the collector sees it and never moves it.
    internal static void Step(WorldHandle world, FindGround? findGround, ReadOnlySpan<Entity> hosted)
    {
        var ground = new HostGround(findGround);
        Status status;
        fixed (Entity* entities = hosted)
        {
            var step = new RawHostStep
            {
                Size = sizeof(RawHostStep),
                Hosted = entities,
                HostedCount = hosted.Length,
                FindGround = findGround is null ? IntPtr.Zero : EntryPoint,
                Context = &ground,
                QuerySize = sizeof(GroundQuery),
                HitSize = sizeof(GroundHit),
            };
            status = Native.crumple_step_with_host(world, &step);
        }
        ground.thrown?.Throw();
        world.Check(status);
    }

    [MonoPInvokeCallback(typeof(RawFindGround))]
    private static void Find(void* context, GroundQuery* queries, GroundHit* hits, int count)
    {
        ref HostGround ground = ref *(HostGround*)context;
        try
        {
            ground.findGround!(new(queries, count), new(hits, count));
        }
        catch (Exception error)
        {
            ground.thrown = ExceptionDispatchInfo.Capture(error);
            // C refuses a step with such a hit before it changes anything.
            new Span<GroundHit>(hits, count).Fill(new() { Hit = true, Distance = float.NaN });
        }
    }
#pragma warning restore CS8500
}

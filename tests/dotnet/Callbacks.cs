using System.Threading;
using System.Threading.Tasks;

namespace Crumple.Tests;

public static class Callbacks
{
    public static void a_job_system_gives_the_same_hash_while_the_collector_runs()
    {
        int batches = 0;
        ulong hash = HashWith((count, task) =>
        {
            if (++batches % 20 == 1)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
            Parallel.For(0, count, _ => task());
        });
        Expect(batches >= 20);
        Equal(hash, HashWith(null));
    }

    public static void a_job_system_that_runs_too_few_tasks_too_many_or_too_late_does_no_harm()
    {
        ulong hash = HashWith(null);
        Equal(HashWith((_, _) => { }), hash);
        Equal(HashWith((count, task) => Parallel.For(0, count + 3, _ => task())), hash);
        Equal(HashWith((_, task) => ThreadPool.QueueUserWorkItem(_ => task())), hash);
    }

    public static void what_a_job_system_throws_comes_out_of_a_finished_step()
    {
        bool fails = false;
        using World world = BusyScene(new() { Threads = 2, RunTasks = (_, _) => Expect(!fails) });
        fails = true;
        Throws<InvalidOperationException>(() => world.Step(20));
        fails = false;
        Equal(world.GetHash(), HashWith(null));
    }

    public static void what_the_ground_throws_comes_out_and_no_step_is_taken()
    {
        using World world = CrashScene();
        ulong hash = world.GetHash();
        var fault = new TimeoutException();
        Equal(Throws<TimeoutException>(() => world.StepWithHost((_, _) => throw fault)), fault);
        Equal((world.Frame, world.GetHash()), (0UL, hash));
        world.StepWithHost(FindPlane);
        Equal(world.Frame, 1UL);
    }

    public static void a_callback_cannot_use_its_world() => Refused(() =>
    {
        using World world = CrashScene();
        world.StepWithHost((_, _) => world.Step());
    }, Status.Busy, "world");

    public static void a_callback_may_dispose_its_world_and_collect()
    {
        World world = CrashScene();
        world.StepWithHost((queries, hits) =>
        {
            world.Dispose();
            GC.Collect();
            FindPlane(queries, hits);
        });
        Throws<ObjectDisposedException>(() => world.Step());
    }

    public static void a_job_system_that_refers_to_its_world_does_not_keep_it_alive()
    {
        WeakReference[] forgotten = [.. Enumerable.Range(0, 50).Select(_ =>
        {
            World? world = null;
            world = new World(new() { Threads = 2, RunTasks = (_, _) => GC.KeepAlive(world) });
            return new WeakReference(world, trackResurrection: true);
        })];
        for (int i = 0; i < 3; ++i)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        // Mono takes whatever is left on a stack for a reference, and so keeps a few.
        Expect(forgotten.Count(world => world.IsAlive) < 10);
    }

    private static ulong HashWith(RunTasks? jobs)
    {
        using World world = BusyScene(new() { Threads = jobs is null ? 1 : 3, RunTasks = jobs });
        world.Step(20);
        return world.GetHash();
    }
}

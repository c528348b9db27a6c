namespace Crumple.Tests;

public static class Allocation
{
    // Both runtimes have it, though .NET Standard 2.0 does not.
    private static readonly Func<long> Allocated = (Func<long>)Delegate.CreateDelegate(
        typeof(Func<long>), typeof(GC).GetMethod("GetAllocatedBytesForCurrentThread"));

    private static object? kept;

    public static void the_counter_sees_one_small_object()
    {
        long before = Allocated();
        kept = new object();
        Expect(Allocated() > before && kept is not null);
    }

    public static void no_call_of_a_frame_allocates_through_a_crash()
    {
        var game = new Game();
        game.Play(); // The runtime compiles the code, and the buffers find their lengths.
        Equal(game.Play(), 0);
    }

    private sealed class Game
    {
        private readonly Entity[] cars = new Entity[201];
        private readonly Input[] inputs = new Input[201];
        private readonly Pose[] poses = new Pose[201];
        private readonly Motion[] motions = new Motion[201];
        private readonly Telemetry[] telemetry = new Telemetry[201];
        private readonly Damage[] damage = new Damage[201];
        private readonly long[] userData = new long[201];
        private Entity[] entities = [];
        private Wheel[] wheels = [];
        private Pane[] panes = [];
        private Event[] events = [];
        private Contact[] contacts = [];
        private Stage[] stages = [];
        private Overlap[] overlaps = [];
        private Drawable[] drawables = [];
        private MeshUpdate[] updates = [];
        private DebugLine[] lines = [];
        private HostImpulse[] impulses = [];
        private HostedImpulse[] hostedImpulses = [];
        private Collider[] colliders = [];
        private Bounds[] boxes = [];
        private int batches;

        /// <summary>The bytes that the frames allocated.</summary>
        internal long Play()
        {
            using World world = BusyScene(new() { Threads = 2, RunTasks = RunInTurn });
            using var snapshot = new Snapshot();
            using var crate = new Body("""{"kind": "Fixed", "shape": {"Sphere": {"radius": 1}}}""");
            for (int i = 0; i < cars.Length; ++i)
            {
                cars[i] = i == 0 ? world.Launch() : world.FindEntity($"Car{i - 1}");
            }
            batches = 0;
            long before = Allocated();
            for (int frame = 0; frame < 120; ++frame)
            {
                Step(world, snapshot);
                StepAsHost(world, crate);
                Read(world);
                Query(world);
            }
            long bytes = Allocated() - before;
            Expect(damage[0].DeepestDent > 0.1 && world.GetMeshUpdates(ref updates).Length > 0 && batches > 0);
            return bytes;
        }

        private void RunInTurn(int count, Action task)
        {
            ++batches;
            for (int i = 0; i < count; ++i)
            {
                task();
            }
        }

        private void Step(World world, Snapshot snapshot)
        {
            world.SetInputs(cars, inputs);
            world.SetInput(cars[0], new() { Throttle = 1 });
            world.ApplyForce(cars[1], new(0, 0, 1), new Vec3(10, 1, 0));
            world.ApplyImpulse(cars[1], new(0, 0, 1));
            world.ApplyTorque(cars[1], new(0, 1, 0));
            world.Step();
            world.Save(snapshot);
            world.Restore(snapshot);
        }

        private void StepAsHost(World world, Body crate)
        {
            world.GetReach(ref boxes);
            world.SetProxies(stackalloc Proxy[] { new() { Id = 1, Body = crate.Id, Pose = Pose.At(-30, 1, 0) } });
            world.StepWithHost(FindPlane, cars.AsSpan(2, 1));
            world.GetHostImpulses(ref impulses);
            world.GetHostedImpulses(ref hostedImpulses);
            world.GetColliders(cars[2], ref colliders);
            world.Follow(cars.AsSpan(2, 1), stackalloc[] { world.GetMotion(cars[2]) });
        }

        private void Read(World world)
        {
            world.GetHash();
            world.GetEntities(ref entities);
            world.GetPoses(cars, poses);
            world.GetPoses(cars, poses, 0.5f);
            world.GetMotions(cars, motions);
            world.GetTelemetry(cars, telemetry);
            world.GetDamage(cars, damage);
            world.GetUserData(cars, userData);
            world.GetWheels(cars, ref wheels);
            world.GetPanes(cars[0], ref panes);
            world.GetEvents(ref events);
            world.GetWithdrawnEvents(ref events);
            world.GetContacts(ref contacts);
            world.GetProfile(ref stages);
            world.SelectMeshUpdates(default, cars, ref updates);
            world.SelectDrawables(default, cars, ref drawables);
            world.GetMeshUpdates(ref updates);
            world.GetDrawables(ref drawables);
            world.GetDebugLines(new() { Contacts = true }, ref lines);
        }

        private void Query(World world)
        {
            Span<Hit> hits = stackalloc Hit[1];
            Span<ShapeQuery> ball = stackalloc ShapeQuery[1];
            ball[0] = new() { Shape = Shape.Sphere, Radius = 1, Pose = poses[0], Direction = new(0, 0, 1) };
            ball[0].MaxDistance = 9;
            world.Raycast(new() { Origin = new(0, 9, 0), Direction = new(0, -1, 0), MaxDistance = 20 }, cars);
            world.ShapeCasts(ball, hits);
            world.Overlaps(ball, ref overlaps);
        }
    }
}

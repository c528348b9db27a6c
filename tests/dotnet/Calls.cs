using System.IO;

namespace Crumple.Tests;

public static class Calls
{
    private const float Mass = 1200, Gravity = 9.80665f, Tick = 1f / 60;

    public static void the_library_is_of_the_bindings_release() =>
        Equal(World.Version, typeof(World).Assembly.GetName().Version.ToString(3));

    public static void a_parked_car_puts_its_weight_on_four_wheels()
    {
        using World world = CrashScene();
        Entity car = world.SpawnCar("Parked", 20);
        world.Step(180);
        Wheel[] buffer = [];
        Wheel[] wheels = world.GetWheels(car, ref buffer).ToArray();
        Near(wheels.Sum(wheel => wheel.Load), Mass * Gravity, 0.01 * Mass * Gravity);
        Expect(wheels.Length == 4 && wheels.All(wheel => wheel.InContact && wheel.Ground == world.FindEntity("Floor")));
        Equal((world.GetTelemetry(car).WheelCount, world.GetTelemetry(car).Airborne), (4, false));
        Near(world.GetPose(car).Position.X, 20, 0.01);
    }

    public static void each_car_of_a_fleet_gets_its_own_input_and_the_callers_stay_as_they_are()
    {
        using World world = CrashScene();
        Entity[] cars = [.. Enumerable.Range(1, 3).Select(i => world.SpawnCar($"Car{i}", 10 * i))];
        Input[] inputs = [new() { Throttle = 1 }, default, new() { Throttle = -1 }];
        var telemetry = new Telemetry[4];
        world.SetInputs(cars, inputs);
        world.Step(120);
        world.GetTelemetry(cars, telemetry);
        Expect(telemetry.Select(car => Math.Sign((int)car.ForwardSpeed)).SequenceEqual([1, 0, -1, 0]));
        Equal(inputs[0], new() { Throttle = 1 });
        world.SetInputs([], []);
        world.GetTelemetry([], []);
    }

    public static void a_buffer_is_replaced_only_when_it_is_too_short()
    {
        using World world = CrashScene();
        Entity[] buffer = new Entity[2];
        Equal(world.GetEntities(ref buffer).Length, 6);
        Entity[] grown = buffer;
        world.Despawn(world.FindEntity("Wall"));
        Equal(world.GetEntities(ref buffer).Length, 5);
        Equal(buffer, grown);
    }

    public static void a_crash_dents_the_meshes_and_repeats_after_a_rollback()
    {
        using World world = CrashScene();
        using var snapshot = new Snapshot();
        Entity car = world.Launch();
        world.Save(snapshot);
        world.Step(120);
        ulong hash = world.GetHash();
        Event[] events = [];
        Event impact = world.GetEvents(ref events).ToArray().First(each => each.Kind == EventKind.VehicleImpact);
        Equal((impact.Entity, impact.Other, impact.OtherSurface), (car, world.FindEntity("Wall"), Surface.Concrete));
        Near(impact.Point.Z, 40, 0.5);

        MeshUpdate[] updates = [];
        Drawable[] drawables = [];
        MeshUpdate update = world.GetMeshUpdates(ref updates).ToArray().OrderBy(each => each.ChangedCount).Last();
        Drawable drawable = world.GetDrawables(ref drawables)[update.Drawable];
        Mesh mesh = world.GetMeshes(drawable.Model).First(each => each.Index == update.Mesh);
        Equal((update.Positions.Length, update.DeformedId), (mesh.Positions.Length, drawable.DeformedId));
        Equal(mesh.Indices.ToArray().Max(), mesh.VertexCount - 1);
        Expect(update.Positions.ToArray().Zip(mesh.Positions.ToArray(), (now, rest) => rest.Z - now.Z).Max() > 0.1);
        Expect(world.SelectDrawables(default, [car], ref drawables).ToArray().All(each => each.Entity == car));
        Equal(world.SelectMeshUpdates(default, [], ref updates).Length, 0);

        world.Restore(snapshot);
        Equal(world.GetDamage(car).DeepestDent, 0);
        world.Step(120);
        Equal(world.GetHash(), hash);
        world.ResetVehicle(car, Pose.At(5, 1, 0), repair: true);
        Equal((world.GetDamage(car).Body, world.GetPose(car).Position.X), (1, 5));
    }

    public static void a_name_outlives_its_world()
    {
        Pane[] buffer = [];
        Pane[] panes;
        string[] names;
        using (World world = CrashScene())
        {
            panes = world.GetPanes(world.FindEntity("Car"), ref buffer).ToArray();
            names = [.. panes.Select(pane => pane.Name)];
        }
        CrashScene().Dispose();
        Expect(names.Distinct().Count() > 2);
        Expect(panes.Select(pane => pane.Name).SequenceEqual(names));
    }

    public static void pushes_change_the_momentum_of_a_ball_in_free_space()
    {
        using var world = new World();
        world.Run("space3d.configure", """{"gravity": [0, 0, 0]}""");
        world.Run("space3d.spawn", """
            {"name": "Ball", "components": {
              "Body": {"kind": "Dynamic", "mass": 10, "shape": {"Sphere": {"radius": 1}}}}}
            """);
        Entity ball = world.FindEntity("Ball");
        world.ApplyImpulse(ball, new(20, 0, 0), point: new(0, 0, 1));
        world.ApplyForce(ball, new(0, 600, 0));
        world.ApplyTorque(ball, new(0, 0, 240));
        world.Step();
        // Its moment of inertia is 4 kg m².
        Motion motion = world.GetMotion(ball);
        Near(motion.LinearVelocity.X, 2, 0.02);
        Near(motion.LinearVelocity.Y, 1, 0.02);
        Near(motion.AngularVelocity.Y, 5, 0.05);
        Near(motion.AngularVelocity.Z, 1, 0.02);
        Near(world.GetPose(ball, lag: 0.5f).Position.X, Tick, 0.001);

        world.MoveOrigin(new(1024, 0, 0));
        Equal(world.Origin, new(1024, 0, 0));
        Near(world.GetPose(ball).Position.X, -1024, 0.1);
    }

    public static void tags_user_data_and_nudges_reach_their_entity()
    {
        using var world = new World();
        world.Run("space3d.spawn", """{"name": "Kart", "components": {"MeshPrimitive": {}, "CarDrive": {}}}""");
        world.Run("space3d.set_tags", """{"entity": "Kart", "tags": ["équipe"]}""");
        Entity[] buffer = [];
        Entity kart = world.GetTagged("équipe", ref buffer).ToArray().Single();
        world.SetUserData(kart, -1L << 50);
        Equal(world.GetUserData(kart), -1L << 50);
        world.Nudge(kart, new(3, 0, 0));
        Near(world.GetPose(kart).Position.X, 3, 0.001);
    }

    public static void queries_find_the_wall_unless_they_filter_it_out()
    {
        using World world = CrashScene();
        Entity wall = world.FindEntity("Wall");
        var ray = new Ray { Origin = new(0, 1.2f, 30), Direction = new(0, 0, 1), MaxDistance = 50 };
        Equal((world.Raycast(ray).Entity, world.Raycast(ray).Surface), (wall, Surface.Concrete));
        Near(world.Raycast(ray).Distance, 10, 0.001);
        Expect(world.Raycast(ray, ignore: [wall]).Entity.IsNone);

        var ball = new ShapeQuery { Shape = Shape.Sphere, Radius = 0.5f, Direction = ray.Direction, MaxDistance = 50 };
        ShapeQuery[] balls = [ball with { Pose = Pose.At(0, 1, 30) }, ball with { Pose = Pose.At(0, 1, 39.8f) }];
        var hits = new Hit[2];
        Overlap[] buffer = [];
        world.ShapeCasts(balls, hits);
        Near(hits[0].Distance, 9.5, 0.01);
        Overlap overlap = world.Overlaps(balls, ref buffer).ToArray().Single();
        Equal((overlap.Shape, overlap.Entity), (1, wall));

        world.SetLayers(wall, 5, uint.MaxValue);
        Expect(world.Raycast(ray, skippedLayers: 1 << 5).Entity.IsNone);
        Equal(world.Raycast(ray, skippedLayers: 1 << 4).Entity, wall);
    }

    public static void triangles_become_a_car_that_outlives_its_prefab()
    {
        Vec3[] corners = [.. Enumerable.Range(0, 8)
            .Select(i => new Vec3(((i & 1) - 0.5f) * 1.8f, (i >> 1 & 1) * 1.4f, ((i >> 2) - 0.5f) * 4.4f))];
        int[] indices =
        [
            0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
            2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5,
        ];
        using World world = CrashScene();
        using (var prefab = Prefab.RigTriangles(corners, indices, """{"craft": "car"}"""))
        {
            world.Instantiate(prefab, Pose.At(20, 0, 0), "Brick");
        }
        world.UnloadUnused();
        world.Step();
        Equal(world.GetTelemetry(world.FindEntity("Brick")).WheelCount, 4);
    }

    public static void a_real_model_is_rigged_and_has_its_textures()
    {
        string file = Path.Combine(Root, "../shared/data/models/kenney-racing/vehicle-truck-red.glb");
        if (!File.Exists(file))
        {
            Console.WriteLine($"skipped a test, as there is no {file}");
            return;
        }
        using var prefab = Prefab.Load(file);
        using var world = new World();
        world.Instantiate(prefab, Pose.At(0, 0, 0));
        Drawable[] drawables = [];
        Model model = world.GetDrawables(ref drawables).ToArray()
            .First(each => world.GetTextures(each.Model).Length > 0).Model;
        Texture texture = world.GetTextures(model)[0];
        Expect(texture.Width > 1 && texture.Pixels.Length == texture.Width * texture.Height * 4);
        Expect(texture.Pixels.ToArray().Distinct().Count() > 1);
        Expect(world.GetMaterials(model)[texture.Material].Name.Length > 0);
    }

    public static void a_car_presses_the_hosts_ground_and_hits_its_proxy()
    {
        using var world = new World();
        world.Run("space3d.configure", """{"sleeping": false}""");
        Entity car = world.SpawnCar("Car");
        HostImpulse[] impulses = [];
        for (int frame = 0; frame < 240; ++frame)
        {
            world.StepWithHost(FindPlane);
        }
        float pressed = world.GetHostImpulses(ref impulses).ToArray()
            .Where(each => each.Body == 7).Sum(each => each.Linear.Y);
        Near(pressed, -Mass * Gravity * Tick, 0.01 * Mass * Gravity * Tick);

        using var wall = new Body("""{"kind": "Fixed", "shape": {"Box": {"half_extents": [4, 1, 0.5]}}}""");
        world.SetProxies([new Proxy { Id = 42, Body = wall.Id, Pose = Pose.At(0, 1, 6) }]);
        world.SetVelocity(car, new(0, 0, 15));
        Contact[] contacts = [];
        while (world.GetContacts(ref contacts).IsEmpty && world.Frame < 300)
        {
            world.StepWithHost(FindPlane);
        }
        Equal(world.GetHostId(contacts[0].A == car ? contacts[0].B : contacts[0].A), 42UL);
    }

    public static void a_car_that_the_host_moves_is_dented_by_its_contact()
    {
        using var world = new World();
        Entity car = world.SpawnCar("Car");
        Collider[] colliders = [];
        HostedImpulse[] impulses = [];
        float nose = world.GetColliders(car, ref colliders)[0].Vertices.ToArray().Max(vertex => vertex.Z);
        Equal(world.GetBuild(car).Mass, Mass);
        world.SetVelocity(car, new(0, 0, 15));
        Motion stopped = world.GetMotion(car) with { LinearVelocity = default };
        HostContact[] contact =
            [new() { Entity = car, Impulse = Mass * 15, Point = new(0, 0.7f, nose), Normal = new(0, 0, -1) }];
        for (int frame = 0; frame < 10; ++frame)
        {
            world.StepWithHost(FindPlane, [car]);
            Equal(world.GetHostedImpulses(ref impulses)[0].Entity, car);
            world.Follow([car], [stopped], frame == 0 ? contact : []);
        }
        // The default dent is 0.06 m for each m/s above 2.
        Near(world.GetDamage(car).DeepestDent, 0.06 * (15 - 2), 0.03);
    }
}

using System.IO;

namespace Crumple.Tests;

public static class Errors
{
    public static void a_refusal_names_the_field_and_changes_nothing()
    {
        using World world = CrashScene();
        Entity[] cars = [world.FindEntity("Car"), world.SpawnCar("Other", 9)];
        ulong hash = world.GetHash();
        Refused(() => world.SetInputs(cars, [new() { Throttle = 1 }, new() { Steer = float.NaN }]),
            Status.Range, "inputs[1].steer");
        Refused(() => world.Run("space3d.step", """{"frame": 1}"""), Status.UnknownField, "frame");
        Refused(() => world.SetProxies([new Proxy { Body = new(1UL << 40) }]), Status.Handle, "proxies[0].body");
        Refused(() => world.FindEntity(null!), Status.Argument, "name");
        Refused(() => new Body("""{"mass": "heavy"}""").Dispose(), Status.Type, "mass");
        Refused(() => new World(new() { Root = "no such folder", RunTasks = (_, _) => { } }).Dispose(),
            Status.File, "options.root");
        Equal(Throws<CrumpleException>(() => Prefab.Load("missing.glb")).Status, Status.File);
        Equal(Throws<CrumpleException>(() => world.GetPose(default)).Status, Status.UnknownEntity);
        Equal(world.GetHash(), hash);
    }

    public static void the_replies_of_a_batch_outlive_a_refusal()
    {
        using var world = new World();
        var error = Throws<CrumpleException>(() => world.Command("""{"command": "fly"} {"command": "space3d.step"}"""));
        Equal(error.Status, Status.UnknownCommand);
        Expect(error.Replies.Split('\n')[1].Contains("true"));
        Equal(world.Frame, 1UL);
    }

    public static void what_c_cannot_check_is_refused_before_it_is_called()
    {
        using World world = CrashScene();
        Entity[] cars = [world.FindEntity("Car")];
        (Action, string)[] faults =
        [
            (() => world.SetInputs(cars, []), "inputs"),
            (() => world.GetPoses(cars, []), "poses"),
            (() => world.GetPoses(cars, [], 0.5f), "poses"),
            (() => world.GetMotions(cars, []), "motions"),
            (() => world.GetTelemetry(cars, []), "telemetry"),
            (() => world.GetDamage(cars, []), "damage"),
            (() => world.GetUserData(cars, []), "userData"),
            (() => world.Raycasts(new Ray[1], []), "hits"),
            (() => world.ShapeCasts(new ShapeQuery[1], []), "hits"),
            (() => world.Follow(cars, []), "motions"),
            (() => world.Step(-1), "frames"),
            (() => world.Save(null!), "snapshot"),
            (() => world.Instantiate(null!, default), "prefab"),
            (() => world.FindEntity("Car\0and more"), "name"),
            (() => world.Command("\ud800"), "commands"),
            (() => new World(new() { Threads = -1 }).Dispose(), "options.Threads"),
        ];
        foreach ((Action call, string argument) in faults)
        {
            Equal(Throws<ArgumentException>(call).ParamName, argument);
        }
    }

    public static void what_is_disposed_says_so()
    {
        using World world = CrashScene();
        var snapshot = new Snapshot();
        var body = new Body("""{"shape": {"Sphere": {"radius": 1}}}""");
        snapshot.Dispose();
        snapshot.Dispose();
        body.Dispose();
        Throws<ObjectDisposedException>(() => world.Save(snapshot));
        Refused(() => world.SetProxies([new Proxy { Body = body.Id, Pose = Pose.At(0, 0, 0) }]),
            Status.Handle, "proxies[0].body");
    }

    public static void text_is_utf8_both_ways()
    {
        const string name = "Škoda 車 🚗";
        DirectoryInfo folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), $"{name} {Guid.NewGuid()}"));
        try
        {
            using var world = new World(new() { Root = folder.FullName });
            Equal(world.GetName(world.SpawnCar(name)), name);
            Expect(world.Run("space3d.entities", "{}").Contains(name));
            Expect(Throws<CrumpleException>(() => world.FindEntity("Citroën")).Message.Contains("Citroën"));
            world.Run("space3d.save", """{"path": "é.scene.json"}""");
            Expect(File.ReadAllText(Path.Combine(folder.FullName, "é.scene.json")).Contains(name));
        }
        finally
        {
            folder.Delete(recursive: true);
        }
    }
}

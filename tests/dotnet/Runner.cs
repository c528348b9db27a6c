global using System;
global using System.Linq;
global using static Crumple.Tests.Runner;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Crumple.Tests;

/// <summary>Runs each public method of each public class. It needs no package, and so no feed.</summary>
internal static class Runner
{
    /// <summary>The checkout.</summary>
    internal static string Root { get; private set; } = "";

    internal static void Expect(bool holds, [CallerLineNumber] int line = 0) => Equal(holds, true, line);

    internal static void Equal<T>(T actual, T expected, [CallerLineNumber] int line = 0)
    {
        if (!EqualityComparer<T>.Default.Equals(actual, expected))
        {
            throw new InvalidOperationException($"line {line}: {actual} is not {expected}");
        }
    }

    internal static void Near(double actual, double expected, double margin, [CallerLineNumber] int line = 0) =>
        Equal(Math.Abs(actual - expected) <= margin ? expected : actual, expected, line);

    internal static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            return error;
        }
        throw new InvalidOperationException($"line {line}: there was no {typeof(T).Name}");
    }

    internal static void Refused(Action action, Status status, string path, [CallerLineNumber] int line = 0)
    {
        CrumpleException error = Throws<CrumpleException>(action, line);
        Equal((error.Status, error.Path), (status, path), line);
        Expect(error.Message.StartsWith(path, StringComparison.Ordinal), line);
        Expect(error.Message.Length > path.Length + 20, line);
    }

    /// <summary>A sedan named Car, 40 m from a wall, with bumpers that tear off.</summary>
    internal static World CrashScene(WorldOptions? options = null)
    {
        options ??= new();
        options.Root = Path.Combine(Root, "samples");
        var world = new World(options);
        world.Run("space3d.load", """{"path": "car-crash.scene.json"}""");
        return world;
    }

    /// <summary>The same with enough cars beside it for a step to be shared between threads.</summary>
    internal static World BusyScene(WorldOptions? options = null)
    {
        World world = CrashScene(options);
        for (int i = 0; i < 200; ++i)
        {
            world.SpawnCar($"Car{i}", 10 + (i % 20 * 6), i / 20 * 8);
        }
        return world;
    }

    internal static Entity SpawnCar(this World world, string name, int x = 0, int z = 0)
    {
        world.Run("space3d.spawn", $$$$"""
            {"name": "{{{{name}}}}", "components": {
              "Transform3D": {"position": [{{{{x}}}}, 0.8, {{{{z}}}}]}, "Vehicle": {}, "VehicleDamage": {}}}
            """);
        return world.FindEntity(name);
    }

    internal static string Run(this World world, string command, string parameters) =>
        world.Command($$"""{"command": "{{command}}", "params": {{parameters}}}""");

    /// <summary>Sends the car at the wall, which it meets within two seconds.</summary>
    internal static Entity Launch(this World world)
    {
        Entity car = world.FindEntity("Car");
        world.SetVelocity(car, new(0, 0, 25));
        return car;
    }

    /// <summary>A host's level: a concrete plane at a height of zero, which it calls 7.</summary>
    internal static void FindPlane(ReadOnlySpan<GroundQuery> queries, Span<GroundHit> hits)
    {
        for (int i = 0; i < queries.Length; ++i)
        {
            hits[i].Distance = queries[i].Origin.Y / -queries[i].Direction.Y;
            hits[i].Hit = hits[i].Distance <= queries[i].MaxDistance;
            hits[i].Surface = Surface.Concrete;
            hits[i].Body = 7;
            hits[i].InverseMass = 1e-9f;
        }
    }

    private static int Main(string[] arguments)
    {
        Root = arguments[0];
        const BindingFlags own = BindingFlags.Public | BindingFlags.Static | BindingFlags.DeclaredOnly;
        MethodInfo[] tests = [.. typeof(Runner).Assembly.GetExportedTypes().SelectMany(type => type.GetMethods(own))];
        int failures = 0;
        foreach (MethodInfo test in tests)
        {
            try
            {
                test.Invoke(null, null);
            }
            catch (TargetInvocationException error)
            {
                ++failures;
                Console.WriteLine($"FAILED {test.DeclaringType.Name}.{test.Name}: {error.InnerException}");
            }
        }
        Console.WriteLine($"{tests.Length - failures} of {tests.Length} tests passed");
        return failures == 0 && tests.Length > 0 ? 0 : 1;
    }
}

using System;
using System.Diagnostics;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace Crumple.Bench;

/// <summary>
/// Times a fleet's frame from C# and from C, in turn: read every car, work out its controls, and step.
/// </summary>
internal sealed class Fleet : IDisposable
{
    private const int WarmCarSteps = 600_000; // .NET optimises a method only after a while.
    private const int Frames = 101;

    private readonly World world = new();
    private readonly Entity[] cars = [];
    private readonly Pose[] poses;
    private readonly Telemetry[] telemetry;
    private readonly Input[] inputs;
    private Event[] events = new Event[4096];

    private Fleet(string scene)
    {
        world.Command(scene);
        cars = world.GetTagged("car", ref cars).ToArray();
        poses = new Pose[cars.Length];
        telemetry = new Telemetry[cars.Length];
        inputs = new Input[cars.Length];
    }

    public void Dispose() => world.Dispose();

    private static void Main()
    {
        Compare(1000);
        Compare(10000);
    }

    private static void Compare(int count)
    {
        string scene = Scene(count);
        using var fleet = new Fleet(scene);
        fleet_start(Encoding.UTF8.GetBytes(scene + '\0'));
        Action[] sides = [fleet_frame, fleet.Frame];
        double[][] times = [new double[Frames], new double[Frames]];
        for (int frame = -WarmCarSteps / count; frame < Frames; ++frame)
        {
            foreach (int side in new[] { frame & 1, ~frame & 1 })
            {
                var clock = Stopwatch.StartNew();
                sides[side]();
                times[side][Math.Max(frame, 0)] = clock.Elapsed.TotalMilliseconds;
            }
        }
        if (fleet.cars.Length != count || fleet_finish() != fleet.world.GetHash())
        {
            throw new InvalidOperationException("The two worlds have parted.");
        }
        double ratio = Median([.. times[1].Zip(times[0], (ours, theirs) => ours / theirs)]);
        Console.WriteLine($"{count,6} cars: C {Median(times[0]):F3} ms, C# {Median(times[1]):F3} ms, " +
            $"ratio {ratio:F3}; worst {times[0].Max():F3} and {times[1].Max():F3} ms");
    }

    private void Frame()
    {
        world.GetPoses(cars, poses);
        world.GetTelemetry(cars, telemetry);
        for (int i = 0; i < cars.Length; ++i)
        {
            inputs[i] = new Input
            {
                Throttle = telemetry[i].ForwardSpeed < 10 ? 0.5f : 0,
                Steer = poses[i].Rotation.Y > 0 ? 0.05f : -0.05f,
                Analog = true,
            };
        }
        world.SetInputs(cars, inputs);
        world.Step();
        world.GetEvents(ref events);
    }

    private static string Scene(int count) => """
        {"command": "space3d.configure", "params": {"sleeping": false}}
        {"command": "space3d.spawn", "params": {"components": {"Transform3D": {"position": [0, -0.5, 0]},
          "Body": {"kind": "Fixed", "shape": {"Box": {"half_extents": [2000, 0.5, 2000]}}}}}}
        """ + string.Concat(Enumerable.Range(0, count).Select(i => $$$$$"""
        {"command": "space3d.spawn", "params": {"name": "Car{{{{{i}}}}}", "components": {
          "Vehicle": {}, "VehicleDamage": {},
          "Transform3D": {"position": [{{{{{i % 100 * 14}}}}}, 0.8, {{{{{i / 100 * 14}}}}}]}}}}
        {"command": "space3d.set_tags", "params": {"entity": "Car{{{{{i}}}}}", "tags": ["car"]}}
        """));

    private static double Median(double[] values) => values.OrderBy(value => value).ElementAt(values.Length / 2);

    [DllImport("fleet")]
    private static extern void fleet_start(byte[] scene);

    [DllImport("fleet")]
    private static extern void fleet_frame();

    [DllImport("fleet")]
    private static extern ulong fleet_finish();
}

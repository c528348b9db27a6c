// Drives a car into a wall from C#, and reads its events and its dented meshes.
using System;
using System.IO;
using Crumple;

using var world = new World();
world.Command(File.ReadAllText("wall.jsonc"));
Entity car = world.FindEntity("Car");

var events = new Event[64];
for (int frame = 0; frame < 360; ++frame)
{
    world.SetInput(car, new Input { Throttle = 1 });
    world.Step();
    foreach (Event each in world.GetEvents(ref events))
    {
        if (each.Kind == EventKind.VehicleImpact)
        {
            Console.WriteLine($"dented by {each.Depth:F2} m");
        }
    }
}

var updates = new MeshUpdate[64];
foreach (MeshUpdate update in world.GetMeshUpdates(ref updates))
{
    ReadOnlySpan<Vec3> positions = update.Positions;
    Console.WriteLine($"mesh {update.Mesh} has {positions.Length} new vertices");
}
Console.WriteLine($"hash {world.GetHash():x16}");

try
{
    world.SetInput(car, new Input { Steer = float.NaN });
}
catch (CrumpleException error) when (error.Status == Status.Range)
{
    Console.WriteLine(error.Path); // inputs[0].steer
}

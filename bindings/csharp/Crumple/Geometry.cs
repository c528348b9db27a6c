namespace Crumple;

public partial record struct Quat
{
    /// <summary>No rotation.</summary>
    public static Quat Identity => new(0, 0, 0, 1);
}

public partial record struct Pose
{
    /// <summary>A position, with no rotation.</summary>
    public static Pose At(float x, float y, float z) => new(new Vec3(x, y, z), Quat.Identity);
}

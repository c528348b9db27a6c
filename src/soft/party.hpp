// One of the bodies in an island: a structure, or something rigid that it may meet. Positions count from the island's
// origin.
#pragma once

#include "soft/body.hpp"
#include "soft/touches.hpp"

namespace crumple::soft {

/// A stand-in for a rigid body during the substeps.
struct Rigid {
    BodyKind kind = BodyKind::fixed;
    Pose start; ///< Of the body's own frame, when the step began.
    Vec3 start_center;
    Vec3 center;
    Quat turn; ///< Since the step began.
    Vec3 velocity, spin;
    float inverse_mass = 0;
    Mat3 inverse_inertia;

    // As the step began.
    std::vector<Face> faces;
    std::vector<Point> probes;  ///< Along its ridges, for the skins of structures to catch.
    std::vector<Point> corners; ///< Of a dynamic body, for fixed ones to stop.

    Vec3 velocity_at(Vec3 arm) const { return velocity + cross(spin, arm); }
    void advance(float h);
    /// A point that moves with it, in the body's own frame.
    Vec3 to_own_frame(Vec3 point) const { return inverse(start) * (start_center + inverse(turn) * (point - center)); }
};

struct Party {
    physics::BodyId id = physics::no_body;
    float friction = 0;
    Body* body = nullptr; ///< Null if it is rigid.
    Vec3 offset;          ///< Of the structure's origin.
    Rigid rigid;
    Bounds reach; ///< In the world: where it can get to in this step.

    // As of the last `survey`.
    std::vector<Point> points; ///< A structure's markers, or a rigid body's probes.
    std::vector<Point> corners;
    std::vector<Face> faces; ///< Of a structure, only those of the last `detail`.
    Bounds bounds;
    Vec3 middle; ///< Of a structure's points.
    Vec3 mean_velocity;
    float scatter = 0;                ///< No point is faster than this, as seen at the mean velocity.
    std::vector<std::uint8_t> beyond; ///< Working memory for `detail`.

    Vec3 impulse;         ///< From all contacts, in this substep.
    bool touched = false; ///< By a structure, in this step.

    bool is_dynamic() const { return body != nullptr || rigid.kind == BodyKind::dynamic; }
    /// Brings the surface up to date.
    void survey();
    /// Gives a structure the faces that reach into `region`, and its points there their directions.
    void detail(const Bounds& region);
};

} // namespace crumple::soft

// A car's body as cutting sees it: a surface to cast rays at, and the shells that it is made of.
#pragma once

#include "collision/triangles.hpp"
#include "tools/rig/split_model.hpp"
#include "tools/rig/wheels.hpp"

namespace crumple::rig {

/// Triangles that touch. Glass and lamps are apart from the metal around them.
struct Shell {
    Bounds bounds;
    bool is_pane = false;    ///< A window or a lamp, which is never cut.
    bool is_fitting = false; ///< As small as a handle or a mirror, and not cut either.
    std::uint32_t group = 0;
};

/// In the car's frame.
class Coachwork {
public:
    /// Renumbers the `piece` of each facet to its shell. Empty if the pieces have no area.
    static std::optional<Coachwork> of(const ModelGeometry& geometry, const Pieces& pieces, const Wheels& wheels,
                                       SplitModel& model);

    Bounds bounds;
    float half_width = 0; ///< Without mirrors.
    float size = 1;       ///< Beside a sedan. Lengths that suit one are multiplied by it.
    float ground = 0;
    std::vector<Axle> axles;
    std::vector<Shell> shells;

    /// To the first surface along a direction of length 1.
    std::optional<float> distance(Vec3 from, Vec3 direction) const;
    /// The first point that is met from outside, on the line through `point`.
    std::optional<Vec3> outermost(Vec3 point, Vec3 outwards) const;
    /// Whether the body is all round a point, with no surface or wheel within `clearance` along any axis.
    bool encloses(Vec3 point, float clearance) const;
    /// From a point of the skin towards the body's spine. It has no jumps at creases, as a normal has.
    Vec3 inwards(Vec3 point) const;

private:
    std::shared_ptr<const collision::Triangles> surface_;
    bool has_floor_ = false;
};

/// How far an arch reaches from its hub.
inline float arch_radius(const Axle& axle) { return 1.3f * axle.radius; }

} // namespace crumple::rig

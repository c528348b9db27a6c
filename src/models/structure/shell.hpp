// The surface of a rigid body, for collision with structures.
#pragma once

#include "core/vector.hpp"

#include <crumple/body.hpp>

#include <array>
#include <memory>
#include <vector>

namespace crumple::structure {

using Facet = std::array<Vec3, 3>;

/// A convex edge, which could otherwise pass between the nodes.
struct Ridge {
    Vec3 from, to;
    Vec3 outward;
};

struct Shell {
    std::vector<Facet> facets;
    std::vector<Ridge> ridges;
    std::vector<Vec3> corners;
};

using ShellPtr = std::shared_ptr<const Shell>;

/// The cosine of 1°. A post of up to 360 sides has ridges.
inline constexpr float barely_bent = 0.99985f;

/// An edge is a ridge where it is open, or where the cosine between its facets is below `flat`.
Shell make_shell(std::vector<Facet> facets, float flat = barely_bent);
ShellPtr make_shell(const MeshShape& mesh, float flat = barely_bent);

} // namespace crumple::structure

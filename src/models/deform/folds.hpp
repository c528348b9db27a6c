// What damage looks like: the offset and the wear of each node of a Skin's grid. Dents and lattices differ only in how
// they push those nodes.
#pragma once

#include "models/deform/dents.hpp"
#include "models/deform/skin.hpp"

#include <crumple/execution.hpp>

namespace crumple::deform {

class Lattice;

/// It does not give way, so the metal around it does. Its axle is along X.
struct RigidWheel {
    Bounds box; ///< At rest.
    Vec3 shift;
};

/// In the body's frame. It has a lattice, or dents, or neither.
struct BodyShape {
    const Lattice* lattice = nullptr;
    const Dents* dents = nullptr;
    float crinkle = DeformDesc().crinkle;
    float lattice_limit = 3e38f; ///< m. Dents have their own.
    bool is_metal = true;        ///< Otherwise it springs back, and its paint does not crack.
    std::span<const Scrape> scrapes;
    std::span<const RigidWheel> wheels;
    std::span<const Bounds> parts; ///< Of the body whose own skin this is, whether they are on or off.
};

struct Folds {
    std::vector<Vec3> offsets;
    std::vector<Vec2> wear;
};

using FoldsPtr = std::shared_ptr<const Folds>;

FoldsPtr fold(const Skin& skin, const BodyShape& shape, Simd simd = Simd::best);

} // namespace crumple::deform

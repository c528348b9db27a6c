// Jolt's layers decide only where it looks for pairs. The caller's layers are checked once a pair is found.
#pragma once

#include "physics/bodies.hpp"

#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayer.h>

namespace crumple::physics {

/// Below these, a moving body's layer is its promise.
namespace layer {
inline constexpr JPH::ObjectLayer fixed = clear::of_all + 1;
inline constexpr JPH::ObjectLayer sensor = fixed + 1;
inline constexpr JPH::ObjectLayer coasting = fixed + 2; ///< It moves without Jolt, whose copy is out of date.
} // namespace layer

/// The trees of the broad phase, as bits.
namespace tree {
inline constexpr unsigned fixed = 1, moving = 2, sensors = 4;
} // namespace tree

class Trees final : public JPH::BroadPhaseLayerFilter {
public:
    explicit Trees(unsigned trees) : trees_(trees) {}
    bool ShouldCollide(JPH::BroadPhaseLayer index) const override { return ((trees_ >> index.GetValue()) & 1) != 0; }

private:
    unsigned trees_;
};

inline unsigned lives_in(JPH::ObjectLayer of) {
    switch (of) {
    case layer::fixed: return tree::fixed;
    case layer::sensor: return tree::sensors;
    default: return tree::moving;
    }
}

inline unsigned looks_in(JPH::ObjectLayer of) {
    static_assert(clear::of_fixed == tree::fixed && clear::of_moving == tree::moving);
    switch (of) {
    case layer::fixed:
    case layer::sensor: return tree::moving;
    case layer::coasting: return 0;
    default: return (tree::fixed | tree::moving | tree::sensors) & ~unsigned{of};
    }
}

class TreeOfLayer final : public JPH::BroadPhaseLayerInterface {
public:
    JPH::uint GetNumBroadPhaseLayers() const override { return 3; }

    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer of) const override {
        return JPH::BroadPhaseLayer(static_cast<std::uint8_t>(JPH::CountTrailingZeros(lives_in(of))));
    }

#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer) const override { return "Crumple"; }
#endif
};

class LayerMeetsTree final : public JPH::ObjectVsBroadPhaseLayerFilter {
public:
    bool ShouldCollide(JPH::ObjectLayer of, JPH::BroadPhaseLayer index) const override {
        return Trees(looks_in(of)).ShouldCollide(index);
    }
};

class LayerMeetsLayer final : public JPH::ObjectLayerPairFilter {
public:
    bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
        return (looks_in(a) & lives_in(b)) != 0 && (looks_in(b) & lives_in(a)) != 0;
    }
};

} // namespace crumple::physics

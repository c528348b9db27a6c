// Bodies of nodes and beams, which crumple or wobble. docs/components.md gives each field's unit and range.
#pragma once

#include <crumple/math.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace crumple {

enum class SoftMaterial { sheet_metal, rubber, jelly };

enum class SoftMode {
    on_impact, ///< Rigid until something is about to hit it hard, and again once it is quiet.
    always,
};

/// A box, in the body's frame, in which the structure differs from the rest. Where zones overlap, all of them count.
struct StructureZone {
    Vec3 center;
    Vec3 half_extents{0.5f, 0.5f, 0.5f};
    Vec3 strength{1, 1, 1}; ///< Multiplies the strength along each axis.
    float density = 1;      ///< Multiplies the zone's share of the mass.
    Vec3 give;              ///< How far it is pressed in easily along each axis, and springs back, like a bumper.
};

/// What it leaves unset follows from the material, and from the body's size and mass.
struct SoftBody {
    SoftMaterial material = SoftMaterial::sheet_metal;
    std::optional<SoftMode> mode;                         ///< Unset, sheet metal waits for an impact.
    std::optional<std::vector<std::uint32_t>> resolution; ///< Nodes along X, Y and Z.
    std::optional<float> stiffness;
    std::optional<float> strength;
    std::optional<float> damping;
    float hardening = 1.75f;
    float break_strain = 0.6f;
    std::optional<std::vector<StructureZone>> zones; ///< Unset on a metal vehicle: bumpers, ends, engine and cabin.
};

/// In joules. The last two add up from the body's last repair.
struct StructureEnergy {
    float kinetic = 0;
    float elastic = 0;
    float plastic = 0;
    float damped = 0; ///< By the beams' dampers, by friction, and by nodes that were stopped dead.
};

/// The end of one substep.
struct PulseSample {
    Vec3 velocity; ///< Of the strongest part of the structure: a car's cabin.
    Vec3 force;    ///< From all contacts.
};

struct StructureState {
    bool awake = false;
    std::uint32_t nodes = 0;
    std::uint32_t beams = 0;
    std::uint32_t broken_beams = 0;
    std::uint32_t substeps = 0; ///< In each step, when it touches no stiffer structure.
    float crush = 0;            ///< The furthest that the skin has moved inwards, as seen from the cabin.
    StructureEnergy energy;
    std::vector<PulseSample> pulse; ///< The substeps of the last step, if it was awake in it.
};

/// A grid of nodes through a body, in its frame, and where each has gone. X counts fastest and Z slowest.
struct NodeGrid {
    Vec3 min, max; ///< The first and the last node, at rest.
    std::vector<std::uint32_t> resolution;
    std::vector<Vec3> offsets;
};

} // namespace crumple

// Bodies of nodes and beams, which crumple or wobble. docs/components.md gives each field's unit and range.
#pragma once

#include <crumple/math.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace crumple {

/// Sheet metal keeps its dents. Rubber and jelly spring back.
enum class SoftMaterial { sheet_metal, rubber, jelly };

/// When a SoftBody is simulated as nodes and beams.
enum class SoftMode {
    on_impact, ///< Rigid until something is about to hit it hard, and again once it is quiet.
    always,
};

/// A box, in the body's frame, in which the structure differs from the rest. Where zones overlap, all of them count.
struct StructureZone {
    Vec3 center;                         ///< Centre in m.
    Vec3 half_extents{0.5f, 0.5f, 0.5f}; ///< Half the size of the box, in m.
    Vec3 strength{1, 1, 1};              ///< Multiplies the strength along each axis.
    float density = 1;                   ///< Multiplies the zone's share of the mass, and its stiffness.
    Vec3 give; ///< How far it compresses easily along each axis and springs back, like a bumper, in m.
};

/// A body of nodes and beams. What is left unset follows from the material, and from the body's size and mass.
struct SoftBody {
    SoftMaterial material = SoftMaterial::sheet_metal; ///< What it is made of.
    std::optional<SoftMode> mode; ///< If unset, `on_impact` for sheet metal and `always` for the others.
    std::optional<std::vector<std::uint32_t>> resolution; ///< Nodes along X, Y and Z.
    std::optional<float> stiffness;                       ///< Young's modulus of the whole body, air included, in Pa.
    std::optional<float> strength;                        ///< Pressure that crushes it permanently, in Pa.
    std::optional<float> damping;                         ///< From 0 to 1.
    float hardening = 1.75f;   ///< A beam's relative gain in strength for each fraction of its length that is crushed.
    float break_strain = 0.6f; ///< A beam breaks once it is stretched by this fraction of its length.
    /// Regions that differ. If unset, a metal vehicle gets bumpers, crumpling ends, an engine and a cabin.
    std::optional<std::vector<StructureZone>> zones;
    /// A metal vehicle is as strong as one of this many times its own mass. Rigging sets it to count the parts.
    float mass_factor = 1;
};

/// Where a structure's energy is.
struct StructureEnergy {
    float kinetic = 0; ///< In the motion of its nodes, in J.
    float elastic = 0; ///< Stored in its beams, in J.
    float plastic = 0; ///< Spent on permanent deformation since the last repair, in J.
    float damped = 0;  ///< Lost to dampers, friction and contacts since the last repair, in J.
};

/// One sample of a crash pulse, at the end of a substep.
struct PulseSample {
    Vec3 velocity; ///< Velocity of the strongest part of the structure, such as a car's cabin, in m/s.
    Vec3 force;    ///< Sum of all contact forces, in N.
};

/// A SoftBody after the last step.
struct StructureState {
    bool awake = false;             ///< Whether it is being simulated as nodes and beams.
    std::uint32_t nodes = 0;        ///< Number of nodes that belong to the shape.
    std::uint32_t beams = 0;        ///< Number of beams, with the broken ones.
    std::uint32_t broken_beams = 0; ///< Number of beams broken since the last repair.
    std::uint32_t substeps = 0;     ///< Substeps in each step, when it touches no stiffer structure.
    float crush = 0;                ///< Furthest that the skin has moved inwards relative to the cabin, in m.
    StructureEnergy energy;         ///< Where its energy is.
    std::vector<PulseSample> pulse; ///< The substeps of the last step, if it was awake in it.
};

/// A grid of nodes through a body, in its frame, and where each has gone. X counts fastest and Z slowest.
struct NodeGrid {
    Vec3 min, max;                         ///< Rest positions of the first and the last node, in m.
    std::vector<std::uint32_t> resolution; ///< Nodes along X, Y and Z.
    std::vector<Vec3> offsets;             ///< Each node's displacement from its rest position, in m.
};

} // namespace crumple

#include "models/structure/fields.hpp"

#include "core/error.hpp"

namespace crumple {
namespace {

constexpr std::uint32_t max_nodes = 4096;

Status check_soft_body(const SoftBody& desc) {
    if (!desc.resolution) {
        return {};
    }
    const std::vector<std::uint32_t>& nodes = *desc.resolution;
    if (nodes.size() != 3) {
        return fail(ErrorCode::range, "resolution", "must be three counts, for X, Y and Z, not {}", nodes.size());
    }
    if (const std::uint32_t count = nodes[0] * nodes[1] * nodes[2]; count > max_nodes) {
        return fail(ErrorCode::range, "resolution", "must give at most {} nodes, not {}", max_nodes, count);
    }
    return {};
}

} // namespace

const Type& describe(Tag<SoftMaterial>) {
    static const Type type = enumeration<SoftMaterial>({"sheet_metal", "rubber", "jelly"});
    return type;
}

const Type& describe(Tag<SoftMode>) {
    static const Type type = enumeration<SoftMode>({"on_impact", "always"});
    return type;
}

const Type& describe(Tag<StructureZone>) {
    using Z = StructureZone;
    static const Type type = record<Z>(
        "StructureZone", field<&Z::center>("center", "m", coordinate, "In the body's frame."),
        field<&Z::half_extents>("half_extents", "m", extent, "Half the size of the box."),
        field<&Z::strength>("strength", "", {0.01, 100}, "Multiplies the strength along X, Y and Z."),
        field<&Z::density>("density", "", {0.1, 10}, "Multiplies the zone's share of the mass, and its stiffness."),
        field<&Z::give>("give", "m", {0, 10},
                        "How far it is pressed in easily along X, Y and Z, and springs back. At most half its size."));
    return type;
}

const Type& describe(Tag<SoftBody>) {
    using S = SoftBody;
    static const Type type =
        record<S>(
            "SoftBody", field<&S::material>("material", "Sheet metal keeps its dents. Rubber and jelly spring back."),
            field<&S::mode>("mode", "Unset, `on_impact` for sheet metal and `always` for the others."),
            field<&S::resolution>("resolution", "", {2, 64},
                                  "Nodes along X, Y and Z, at most 4,096 in all. Unset, 6, 5 and 14 on a vehicle, and "
                                  "about 200 cubic cells on other bodies."),
            field<&S::stiffness>(
                "stiffness", "Pa", {1e-3, 1e12},
                "Young's modulus of the whole body, air included. Unset, it follows from material and density."),
            field<&S::strength>("strength", "Pa", {1e-3, 1e12},
                                "The pressure that crushes it for good. Unset, it follows from the mass for sheet "
                                "metal, and the others never yield."),
            field<&S::damping>("damping", "", fraction, "Unset, 1 for sheet metal, 0.7 for rubber and 0.3 for jelly."),
            field<&S::hardening>("hardening", "", {0, 20},
                                 "A beam's gain in strength for each share of its length that is crushed."),
            field<&S::break_strain>("break_strain", "", {0.01, 1.4},
                                    "A beam breaks once it is drawn out by this share of its length."),
            field<&S::zones>("zones", "Unset on a sheet-metal vehicle: bumpers, crumpling ends, engine and cabin."),
            field<&S::mass_factor>("mass_factor", "", {0.1, 10},
                                   "A metal vehicle is as strong as one of this many times its own mass. Rigging "
                                   "sets it to count the parts."))
            .checked_by<S, check_soft_body>();
    return type;
}

const Type& describe(Tag<StructureEnergy>) {
    using E = StructureEnergy;
    static const Type type = record<E>(
        "StructureEnergy", field<&E::kinetic>("kinetic", "J", unbounded, "Of the nodes, or of the rigid body."),
        field<&E::elastic>("elastic", "J", unbounded, "Held in the beams."),
        field<&E::plastic>("plastic", "J", unbounded, "Spent on lasting deformation since the last repair."),
        field<&E::damped>("damped", "J", unbounded, "Lost to dampers, friction and contacts since the last repair."));
    return type;
}

const Type& describe(Tag<PulseSample>) {
    using P = PulseSample;
    static const Type type = record<P>(
        "PulseSample", field<&P::velocity>("velocity", "m/s", unbounded, "Of the strongest part: a car's cabin."),
        field<&P::force>("force", "N", unbounded, "From all contacts."));
    return type;
}

const Type& describe(Tag<StructureState>) {
    using S = StructureState;
    static const Type type = record<S>(
        "StructureState", field<&S::awake>("awake", "Whether its nodes carry the motion now."),
        field<&S::nodes>("nodes", "Those that belong to the shape."), field<&S::beams>("beams", "Broken ones too."),
        field<&S::broken_beams>("broken_beams", "Since the last repair."),
        field<&S::substeps>("substeps", "In each step, when it touches no stiffer structure."),
        field<&S::crush>("crush", "m", unbounded, "The furthest that the skin has moved inwards, seen from the cabin."),
        field<&S::energy>("energy", "Where the energy is."),
        field<&S::pulse>("pulse", "The substeps of the last step, if it was awake in it."));
    return type;
}

const Type& describe(Tag<NodeGrid>) {
    using G = NodeGrid;
    static const Type type = record<G>(
        "NodeGrid", field<&G::min>("min", "m", unbounded, "The first node's place at rest, in the body's frame."),
        field<&G::max>("max", "m", unbounded, "The last node's."),
        field<&G::resolution>("resolution", "Nodes along X, Y and Z."),
        field<&G::offsets>("offsets", "m", unbounded, "Of each node from its place, with X counting fastest."));
    return type;
}

} // namespace crumple

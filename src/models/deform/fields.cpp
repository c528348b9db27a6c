#include "models/deform/fields.hpp"

#include "core/error.hpp"

namespace crumple {
namespace {

constexpr std::uint32_t max_nodes = 2048;

Status check_deformation(const Deformation& desc) {
    if (desc.max_step > desc.max_displacement) {
        return fail(ErrorCode::range, "max_step", "must be at most max_displacement, which is {}, not {}",
                    desc.max_displacement, desc.max_step);
    }
    if (desc.resolution.size() != 3) {
        return fail(ErrorCode::range, "resolution", "must be three counts, for X, Y and Z, not {}",
                    desc.resolution.size());
    }
    if (const std::uint32_t nodes = desc.resolution[0] * desc.resolution[1] * desc.resolution[2]; nodes > max_nodes) {
        return fail(ErrorCode::range, "resolution", "must give at most {} nodes, not {}", max_nodes, nodes);
    }
    return {};
}

} // namespace

const Type& describe(Tag<Deformation>) {
    using D = Deformation;
    static const Type type =
        record<D>("Deformation",
                  field<&D::yield_speed>(
                      "yield_speed", "m/s", {0.5, 100},
                      "A contact leaves a dent when its normal impulse over the body's mass exceeds this."),
                  field<&D::compliance>("compliance", "m/(m/s)", {0.001, 0.2},
                                        "Depth of crush for each m/s above the yield."),
                  field<&D::radius>("radius", "m", {0.1, 5},
                                    "How far to the sides of a contact the obstacle can leave its print."),
                  field<&D::max_displacement>("max_displacement", "m", {0.01, 2},
                                              "The farthest that a node can ever be from its place at rest."),
                  field<&D::max_step>("max_step", "m", {0.001, 2},
                                      "The deepest dent of one impact. At most max_displacement."),
                  field<&D::cooldown>("cooldown", "s", {0.05, 2}, "The least time between two dents."),
                  field<&D::resolution>("resolution", "", {2, 25}, "Nodes along X, Y and Z. At most 2,048 in all."))
            .checked_by<D, check_deformation>();
    return type;
}

} // namespace crumple

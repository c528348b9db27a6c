#include "tools/rig/stance/on_wheels.hpp"

#include "tools/rig/measures.hpp"
#include "tools/rig/stance/cycle_stance.hpp"

namespace crumple::rig {
namespace {

/// An aerial that floats above the roof is in the same node as the rest of the trim.
Pieces with_same_nodes(const ModelGeometry& geometry, const Pieces& pool, const Pieces& pieces) {
    const Bounds box = geometry.bounds(pieces);
    const Bounds near = grown(box, 0.15f * length(size_of(box)));
    std::vector<float> taken(geometry.model().nodes.size());
    for (const std::uint32_t piece : pieces) {
        taken[geometry[piece].node] += geometry[piece].area;
    }
    const float small = 0.005f * geometry.area(pieces);
    return joined(pieces, geometry.where(pool, [&](const Piece& piece) {
        return piece.area < small && taken[piece.node] > piece.area && contains(near, piece.bounds);
    }));
}

} // namespace

std::vector<DetectedVehicle> find_on_wheels(const ModelGeometry& geometry, const Pieces& pool,
                                            const std::vector<Disc>& discs, const Options& options) {
    std::vector<DetectedVehicle> seen;
    const int wheels = options.craft ? wheel_count(*options.craft) : 0;
    if (!options.craft || wheels == 4) {
        seen = find_cars(geometry, pool, discs, options);
    }
    if (wheels != 4) {
        // A cycle's pegs and grips can pass for a car, but on wheels that are far smaller than its own.
        std::vector<Disc> larger = discs;
        for (const DetectedVehicle& car : seen) {
            std::erase_if(larger, [&](const Disc& disc) { return disc.radius < 2.5f * car.axles.front()[0].radius; });
        }
        const std::vector<DetectedVehicle> cycles = find_cycles(geometry, pool, larger, options);
        seen = cycles.empty() ? seen : cycles;
    }
    Pieces rest = pool;
    for (const DetectedVehicle& detected : seen) {
        rest = without(rest, detected.pieces);
    }
    for (DetectedVehicle& detected : seen) {
        detected.pieces = with_same_nodes(geometry, rest, detected.pieces);
    }
    return seen;
}

} // namespace crumple::rig

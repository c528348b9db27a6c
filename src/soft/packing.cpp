#include "soft/packing.hpp"

#include <bit>

namespace crumple::soft {
namespace {

// Shares of a cell's volume.
constexpr float watched = 0.45f;
constexpr float least = 0.1f;
/// Per second. How fast a corner that has closed too far is opened again.
constexpr float recovery = 10;

float cell_volume(const Body& body) {
    const Vec3 size = body.layout().grid.cell_size();
    return size.x * size.y * size.z;
}

} // namespace

void Packing::survey(const Body& body) {
    corners_.clear();
    const float threshold = watched * cell_volume(body);
    for (const Cell& cell : body.layout().cells) {
        std::array<Vec3, 8> at{};
        std::ranges::transform(cell.nodes, at.begin(), [&](std::uint32_t node) { return body.position[node]; });
        for (unsigned i = 0; i < 8; ++i) {
            // Each step across the cell mirrors the corner.
            const bool mirrored = std::popcount(i) % 2 == 1;
            const unsigned a = i ^ 1U;
            const unsigned b = i ^ (mirrored ? 4U : 2U);
            const unsigned c = i ^ (mirrored ? 2U : 4U);
            if (dot(at[a] - at[i], cross(at[b] - at[i], at[c] - at[i])) < threshold) {
                corners_.push_back({{cell.nodes[i], cell.nodes[a], cell.nodes[b], cell.nodes[c]}});
            }
        }
    }
}

void Packing::hold(Body& body, float h) {
    const float full = cell_volume(body);
    const Column& inverse_mass = body.truss->inverse_mass;
    for (Corner& corner : corners_) {
        const Vec3 tip = body.position[corner.nodes[0]];
        const Vec3 a = body.position[corner.nodes[1]] - tip;
        const Vec3 b = body.position[corner.nodes[2]] - tip;
        const Vec3 c = body.position[corner.nodes[3]] - tip;
        // How the volume grows as each node moves.
        std::array<Vec3, 4> slopes{Vec3{}, cross(b, c), cross(c, a), cross(a, b)};
        slopes[0] = -(slopes[1] + slopes[2] + slopes[3]);
        float rate = 0;
        for (std::size_t i = 0; i < 4; ++i) {
            rate += dot(slopes[i], body.velocity[corner.nodes[i]]);
        }
        const float room = dot(a, slopes[1]) - least * full;
        const float allowed = room > 0 ? -room / h : std::min(-room / h, recovery * full);
        if (rate < allowed) {
            // The least term keeps a corner that has shrunk to a point from being blown apart.
            float mobility = 0;
            for (std::size_t i = 0; i < 4; ++i) {
                mobility += (length_squared(slopes[i]) + 1e-3f * full * body.truss->families[0].length) *
                            inverse_mass[corner.nodes[i]];
            }
            const float impulse = (allowed - rate) / mobility;
            for (std::size_t i = 0; i < 4; ++i) {
                body.velocity.add(corner.nodes[i], slopes[i] * (impulse * inverse_mass[corner.nodes[i]]));
            }
            body.plastic -= impulse * (corner.rate + allowed) / 2;
            rate = allowed;
        }
        corner.rate = rate;
    }
}

} // namespace crumple::soft

#include "soft/packing.hpp"

namespace crumple::soft {
namespace {

// Shares of a cell's volume.
constexpr float watched = 0.45f;
constexpr float least_share = 0.15f;
constexpr float overdone = 0.07f; ///< Opening a corner adds energy, so one that is only a little past `least` stays so.
/// Per second. How fast a corner that has closed too far is opened again.
constexpr float recovery = 10;

float cell_volume(const Body& body) {
    const Vec3 size = body.layout().grid.cell_size();
    return size.x * size.y * size.z;
}

} // namespace

inline float Packing::Corner::measure(const Body& body) {
    const Vec3 tip = body.position[nodes[0]];
    const Vec3 a = body.position[nodes[1]] - tip;
    const Vec3 b = body.position[nodes[2]] - tip;
    const Vec3 c = body.position[nodes[3]] - tip;
    slopes = {Vec3{}, cross(b, c), cross(c, a), cross(a, b)};
    slopes[0] = -(slopes[1] + slopes[2] + slopes[3]);
    return dot(a, slopes[1]);
}

inline float Packing::Corner::rate(const Body& body) const {
    float sum = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        sum += dot(slopes[i], body.velocity[nodes[i]]);
    }
    return sum;
}

void Packing::survey(const Body& body, const Kernels& kernels) {
    corners_.clear();
    const float threshold = watched * cell_volume(body);
    if (flattest_.size() != body.truss->mass.size()) {
        flattest_ = Column(body.truss->mass.size());
    }
    kernels.measure_cells(body, flattest_);
    for (const Cell& cell : body.layout().cells) {
        if (flattest_[cell.nodes[0]] >= threshold) {
            continue;
        }
        std::array<Vec3, 8> at{};
        std::ranges::transform(cell.nodes, at.begin(), [&](std::uint32_t node) { return body.position[node]; });
        for (unsigned i = 0; i < 8; ++i) {
            const auto [a, b, c] = neighbours_of(i);
            if (dot(at[a] - at[i], cross(at[b] - at[i], at[c] - at[i])) < threshold) {
                Corner& corner =
                    corners_.emplace_back(Corner{{cell.nodes[i], cell.nodes[a], cell.nodes[b], cell.nodes[c]}});
                corner.measure(body);
                corner.last_rate = corner.rate(body);
            }
        }
    }
}

void Packing::hold(Body& body, float h) {
    const float full = cell_volume(body);
    const Column& inverse_mass = body.truss->inverse_mass;
    // It keeps a corner that has shrunk to a point from being blown apart.
    const float least_slope = 1e-3f * full * body.truss->families[0].length;
    for (Corner& corner : corners_) {
        const float volume = corner.measure(body);
        const float allowed = volume > overdone * full ? std::min(0.0f, least_share * full - volume) / h
                                                       : std::min((overdone * full - volume) / h, recovery * full);
        const float excess = allowed - corner.rate(body);
        corner.impulse = 0;
        if (excess > 0) {
            float mobility = 0;
            for (std::size_t i = 0; i < 4; ++i) {
                mobility += (length_squared(corner.slopes[i]) + least_slope) * inverse_mass[corner.nodes[i]];
            }
            corner.impulse = excess / mobility;
            for (std::size_t i = 0; i < 4; ++i) {
                body.velocity.add(corner.nodes[i], corner.slopes[i] * (corner.impulse * inverse_mass[corner.nodes[i]]));
            }
        }
    }
}

void Packing::account(Body& body) {
    for (Corner& corner : corners_) {
        const float rate = corner.rate(body);
        body.damped -= corner.impulse * (corner.last_rate + rate) / 2;
        corner.last_rate = rate;
    }
}

} // namespace crumple::soft

#include "soft/packing.hpp"

namespace crumple::soft {
namespace {

// Shares of a cell's volume.
constexpr float watched = 0.45f;
constexpr float least_share = 0.15f;
constexpr float overdone = 0.07f; ///< Opening a corner adds energy, so only one that is flatter than this is opened.
constexpr float nearly_flat = 0.05f;
/// Opening one corner closes its neighbours. With one pass, a crash at 200 km/h can leave a cell inside out.
constexpr int passes_when_flat = 4;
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

inline void Packing::Corner::open(Body& body, float least_slope) {
    const float excess = least_rate - rate(body);
    if (excess <= 0) {
        return;
    }
    const Column& inverse_mass = body.truss->inverse_mass;
    float mobility = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        mobility += (length_squared(slopes[i]) + least_slope) * inverse_mass[nodes[i]];
    }
    const float push = excess / mobility;
    for (std::size_t i = 0; i < 4; ++i) {
        body.velocity.add(nodes[i], slopes[i] * (push * inverse_mass[nodes[i]]));
    }
    impulse += push;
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
    if (corners_.empty()) {
        return;
    }
    const float full = cell_volume(body);
    int passes = 1;
    for (Corner& corner : corners_) {
        const float volume = corner.measure(body);
        corner.least_rate = volume > overdone * full ? std::min(0.0f, least_share * full - volume) / h
                                                     : std::min((overdone * full - volume) / h, recovery * full);
        corner.impulse = 0;
        passes = volume < nearly_flat * full ? passes_when_flat : passes;
    }
    // It keeps a corner that has shrunk to a point from being blown apart.
    const float least_slope = 1e-3f * full * body.truss->families[0].length;
    for (int pass = 0; pass < passes; ++pass) {
        for (Corner& corner : corners_) {
            corner.open(body, least_slope);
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

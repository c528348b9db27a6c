#include "models/deform/panel.hpp"

#include "models/deform/axes.hpp"
#include "models/deform/creasing.hpp"

#include <map>

namespace crumple::deform {
namespace {

/// The rest of a plate's slack stays where it was packed, in a concertina.
constexpr float evened_share = 0.9f;
/// The share of its area that a panel may lose to folds too fine to be drawn.
constexpr float free_area = 0.02f;

/// `at` counts nodes along the line, and is within it.
Vec3 offset_at(const NodeLine& line, const NodeField& offsets, float at) {
    const std::uint32_t i = std::min(static_cast<std::uint32_t>(at), line.count - 2);
    return mix(offsets[line[i]], offsets[line[i + 1]], at - static_cast<float>(i));
}

/// The length of a line between two places on it, over that at rest.
float stretch_of(const NodeLine& line, const NodeField& offsets, float cell, float from, float to) {
    float sum = 0;
    for (std::uint32_t i = 0; i + 1 < line.count; ++i) {
        Vec3 edge = (offsets[line[i + 1]] - offsets[line[i]]) / cell;
        edge.*axes[line.axis] += 1;
        const auto start = static_cast<float>(i);
        sum += length(edge) * std::max(std::min(start + 1, to) - std::max(start, from), 0.0f);
    }
    return sum / (to - from);
}

} // namespace

Panel::Panel(const CreaseGrid& grid, std::span<Mesh* const> meshes, const Bounds& box)
    : box_(box), thin_(thin_axis(box)) {
    struct Sum {
        Vec3 place, normal;
        float area = 0;
    };
    std::map<std::pair<std::uint32_t, std::size_t>, Sum> sums;
    for (const Mesh* mesh : meshes) {
        for (std::size_t i = 0; i < mesh->indices.size(); i += 3) {
            const auto corner = [&](const std::vector<Vec3>& of, std::size_t k) { return of[mesh->indices[i + k]]; };
            const Vec3 a = corner(mesh->positions, 0);
            const Vec3 normal = cross(corner(mesh->positions, 1) - a, corner(mesh->positions, 2) - a) / 2;
            const std::vector<Vec3>& places = mesh->lattice_places;
            const std::size_t facing = longest_axis({{}, abs(normal)});
            Sum& sum = sums[{grid.regular.number(in_cell(corner(places, 0)).cell), facing}];
            sum.place += (corner(places, 0) + corner(places, 1) + corner(places, 2)) * (length(normal) / 3);
            sum.normal += normal.*axes[facing] < 0 ? -normal : normal;
            sum.area += length(normal);
        }
    }
    for (const auto& [key, sum] : sums) {
        if (sum.area > 1e-12f) {
            const Mat3 edges = grid.at(sum.place / sum.area, grid.rest).slopes;
            facets_.push_back(
                {sum.place / sum.area, transposed(edges) * normalized(sum.normal) * (sum.area / determinant(edges))});
            area_ += sum.area;
        }
    }
}

NodeField Panel::tent(const CreaseGrid& grid, NodeField& offsets) const {
    NodeField rise(offsets.size());
    const auto across = axes[*thin_];
    const float outwards = *thin_ == 1 || center(box_).*across > center(grid.body).*across ? 1 : -1;
    for (const std::size_t axis : {(*thin_ + 1) % 3, (*thin_ + 2) % 3}) {
        const float cell = grid.regular.cell_size().*axes[axis];
        const auto last = static_cast<float>(grid.regular.nodes[axis] - 1);
        const float from = std::clamp(grid.regular.coordinates(box_.min).*axes[axis], 0.0f, last);
        const float to = std::clamp(grid.regular.coordinates(box_.max).*axes[axis], 0.0f, last);
        const float apex = std::round((from + to) / 2);
        if (std::min(apex - from, to - apex) < 0.6f) {
            continue;
        }
        for_each_line(grid.regular, axis, [&](const NodeLine& line) {
            const float stretch = stretch_of(line, offsets, cell, from, to) / 0.985f;
            if (stretch >= 1) {
                return;
            }
            const float height = std::sqrt(1 - square(stretch)) * 2 * (apex - from) * (to - apex) / (to - from) * cell;
            const float evened = evened_share * std::min(8 * (1 - stretch), 1.0f);
            const Vec3 start = offset_at(line, offsets, from);
            const Vec3 end = offset_at(line, offsets, to);
            for (std::uint32_t i = 0; i < line.count; ++i) {
                const auto at = static_cast<float>(i);
                // What pushes the plate in is still there.
                Vec3 bend = offsets[line[i]] - mix(start, end, (at - from) / (to - from));
                bend.*across = outwards * std::max(outwards * bend.*across, 0.0f);
                offsets[line[i]] -= bend * evened;
                rise[line[i]].*across +=
                    outwards * height * std::min((at - from) / (apex - from), (to - at) / (to - apex));
            }
        });
    }
    return rise;
}

float Panel::area_keeping_gain(const CreaseGrid& grid, const NodeField& offsets, const NodeField& folds) const {
    NodeField pushed(offsets.size());
    std::ranges::transform(grid.rest, offsets, pushed.begin(), [](Vec3 rest, Vec3 offset) { return rest + offset; });
    // The area of a facet is the length of a vector that is quadratic in the gain.
    std::vector<Mat3> terms;
    terms.reserve(facets_.size());
    for (const auto& [place, area] : facets_) {
        const Mat3 flat = grid.at(place, pushed).slopes;
        const Mat3 fold = grid.at(place, folds).slopes;
        const Vec3 constant = cofactors(flat) * area;
        const Vec3 quadratic = cofactors(fold) * area;
        terms.push_back({constant, cofactors(flat + fold) * area - constant - quadratic, quadratic});
    }
    float low = 0.3f;
    float high = 2.8f;
    for (int halving = 0; halving < 8; ++halving) {
        const float gain = (low + high) / 2;
        float area = 0;
        for (const Mat3& term : terms) {
            area += length(term * Vec3{1, gain, square(gain)});
        }
        (area < (1 - free_area) * area_ ? low : high) = gain;
    }
    return low;
}

} // namespace crumple::deform

#include "models/deform/buckling.hpp"

#include "models/deform/axes.hpp"

#include <numeric>

namespace crumple::deform {
namespace {

/// A panel takes this strain without a fold, by its curves and its seams.
constexpr float free_strain = 0.025f;
/// A dent whose sides are no steeper than this has no facets.
constexpr float smooth_strain = 0.05f;
/// In cells. A body is stiffer than a loose panel, and buckles in a concertina from there on.
constexpr float highest_tent = 1.7f;
/// Where a car's cabin begins and ends, as shares of its length. No tent crosses them.
constexpr std::array cabin_ends{0.24f, 0.72f};

/// The share of the slack along one axis that goes into a tent along each other.
constexpr std::array<Vec3, 3> tent_shares{{{0, 0.55f, 0.15f}, {0.45f, 0, 0.15f}, {0.3f, 0.85f, 0}}};

float saturate(float x) { return std::clamp(x, 0.0f, 1.0f); }

/// How far each plane of nodes folds along its own axis, and to which side. Sides and ends fold outwards. The top may
/// be at any height, so all but the floor folds upwards.
class FoldDirections {
public:
    explicit FoldDirections(const CreaseGrid& grid) {
        const Vec3 cell = grid.regular.cell_size();
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto along = axes[axis];
            for (std::uint32_t i = 0; i < grid.regular.nodes[axis]; ++i) {
                const float from_middle = grid.regular.plane(axis, i) - center(grid.body).*along;
                const float half = half_extents(grid.body).*along;
                const float band = std::min(cell.*along, half / 2.5f);
                const float outwards = saturate((2.4f * band - half + std::abs(from_middle)) / (1.4f * band));
                planes_[axis].push_back(axis == 1 ? saturate((from_middle + half) / (2.5f * band))
                                                  : std::copysign(outwards, from_middle));
            }
        }
    }

    Vec3 operator[](Index3 node) const { return {planes_[0][node[0]], planes_[1][node[1]], planes_[2][node[2]]}; }

private:
    std::array<std::vector<float>, 3> planes_;
};

/// Gives, for each edge of a line, the height across it that restores its length. False if none has any.
bool find_slack(const NodeLine& line, const NodeField& offsets, float length, std::vector<float>& slack) {
    slack.resize(line.count - 1);
    const Vec3 at_rest = unit_along(line.axis) * length;
    bool is_slack = false;
    for (std::uint32_t i = 0; i + 1 < line.count; ++i) {
        const Vec3 edge = offsets[line[i + 1]] - offsets[line[i]] + at_rest;
        const float lost = square((1 - free_strain) * length) - length_squared(edge);
        slack[i] = lost > 0 ? std::sqrt(lost) : 0;
        is_slack |= lost > 0;
    }
    return is_slack;
}

/// Calls `visit` with each inner node of a line and its height, which rises by the slack from both ends.
template <class Visit> void raise(std::span<const float> slack, std::uint32_t from, std::uint32_t to, Visit visit) {
    const float whole = std::accumulate(slack.begin() + from, slack.begin() + to, 0.0f);
    float so_far = 0;
    for (std::uint32_t i = from + 1; i < to && whole > 0; ++i) {
        so_far += slack[i - 1];
        visit(i, std::max(std::min(so_far, whole - so_far), 0.0f));
    }
}

/// A ridge or a valley, of about 1 or -1. It is the same all along `towards`, so that layers fold together.
float pleat(const CreaseGrid& grid, Index3 node, std::size_t axis, std::size_t towards, float side) {
    std::array at = grid.in_body(node);
    at[towards] = side < 0 ? 0 : 1;
    const auto kind = static_cast<std::uint32_t>(3 + 3 * axis + towards);
    const float size = 1 + 0.4f * grid.chance(at, kind);
    // Ridges run on for a few cells, and then fork.
    std::array patch = at;
    patch[axis] = (at[axis] + at[3 - axis - towards] + 0x4000) / 3;
    patch[3 - axis - towards] = (at[3 - axis - towards] + 0x4000) / 2;
    return ((at[axis] & 1) != 0) == (grid.chance(patch, kind + 9) > -0.55f) ? size : -size;
}

} // namespace

std::optional<std::size_t> thin_axis(const Bounds& panel) {
    const Vec3 half = half_extents(panel);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (half.*axes[axis] < 0.6f * std::min(half.*axes[(axis + 1) % 3], half.*axes[(axis + 2) % 3])) {
            return axis;
        }
    }
    return {};
}

std::vector<float> exposure(const CreaseGrid& grid, std::span<const Bounds> parts) {
    std::vector<float> exposed(grid.rest.size(), 1);
    const Vec3 cell = grid.regular.cell_size();
    for (Bounds behind : parts) {
        const std::optional<std::size_t> thin = thin_axis(behind);
        if (!thin) {
            continue;
        }
        const auto across = axes[*thin];
        behind.min.*across -= 2.5f * cell.*across;
        behind.max.*across += 2.5f * cell.*across;
        // A hood is far shorter than the metal that is pushed under it.
        behind.min.z -= *thin == 1 ? cell.z : 0;
        behind.max.z += *thin == 1 ? cell.z : 0;
        grid.regular.nodes_around(behind).for_each([&](Index3 node) {
            const Vec3 at = grid.regular.position(node);
            const Vec3 depth = min(at - behind.min, behind.max - at);
            float& own = exposed[grid.regular.number(node)];
            own = std::min(own, saturate(0.8f - 2 * std::min({depth.x / cell.x, depth.y / cell.y, depth.z / cell.z})));
        });
    }
    return exposed;
}

NodeField tents(const CreaseGrid& grid, const NodeField& offsets, std::span<const float> exposed) {
    NodeField folds(offsets.size());
    const FoldDirections directions(grid);
    std::vector<float> slack;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float length = grid.regular.cell_size().*axes[axis];
        const auto node_at = [&](float share) {
            const Vec3 place = grid.regular.coordinates(mix(grid.body.min, grid.body.max, share));
            const auto last = static_cast<float>(grid.regular.nodes[axis] - 1);
            return static_cast<std::uint32_t>(std::clamp(place.*axes[axis] + 0.5f, 0.0f, last));
        };
        const bool has_cabin = axis == 2 && half_extents(grid.body).z > 1.5f * half_extents(grid.body).x;
        const std::array ends{0U, has_cabin ? node_at(cabin_ends[0]) : 0, has_cabin ? node_at(cabin_ends[1]) : 0,
                              grid.regular.nodes[axis] - 1};
        for_each_line(grid.regular, axis, [&](const NodeLine& line) {
            const auto lift = [&](std::uint32_t i, float height) {
                Index3 node = line.start;
                node[axis] = i;
                Vec3 direction = directions[node];
                direction.y *= 1 - 0.8f * std::abs(axis == 0 ? direction.z : direction.x);
                folds[line[i]] +=
                    scaled(direction, tent_shares[axis]) * (std::min(height, highest_tent * length) * exposed[line[i]]);
            };
            if (find_slack(line, offsets, length, slack)) {
                for (std::size_t span = 0; span + 1 < ends.size(); ++span) {
                    raise(slack, ends[span], ends[span + 1], lift);
                }
            }
        });
    }
    return folds;
}

void add_concertinas(const CreaseGrid& grid, const NodeField& offsets, std::span<const float> exposed,
                     NodeField& folds) {
    const FoldDirections directions(grid);
    std::vector<float> slack;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float length = grid.regular.cell_size().*axes[axis];
        for_each_line(grid.regular, axis, [&](const NodeLine& line) {
            const std::uint32_t count = find_slack(line, offsets, length, slack) ? line.count : 0;
            for (std::uint32_t i = 0; i < count; ++i) {
                const float height = (slack[std::max(i, 1U) - 1] + slack[std::min(i, count - 2)]) / 4;
                if (height == 0) {
                    continue;
                }
                Index3 node = line.start;
                node[axis] = i;
                Vec3 direction = directions[node];
                direction.y *= 1 - 0.55f * std::abs(axis == 0 ? direction.z : direction.x);
                // Slight strain gathers in a few folds, where a panel happens to be weakest.
                const float strain = 2 * square(height / length);
                const float weak = saturate(strain / 0.05f - 0.6f - grid.chance(grid.in_body(node), 30));
                Vec3& fold = folds[line[i]];
                for (const std::size_t towards : {(axis + 1) % 3, (axis + 2) % 3}) {
                    if (const float side = direction.*axes[towards]; side != 0) {
                        fold.*axes[towards] += side * (pleat(grid, node, axis, towards, side) + 0.3f) * height * weak *
                                               mix(0.35f, 1, exposed[line[i]]);
                    }
                }
            }
        });
    }
}

NodeField facets(const CreaseGrid& grid, const NodeField& offsets, std::optional<std::size_t> plate) {
    NodeField folds(offsets.size());
    const FoldDirections directions(grid);
    std::vector<Vec3> strains; // Of each edge of a line, with two of none at either end.
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Vec3 along = unit_along(axis);
        const Vec3 across = splat(1) - along;
        const float length = dot(grid.regular.cell_size(), along);
        // What a plate loses in length has gone into its tent.
        const Vec3 packing = along * (plate.value_or(axis) == axis ? -1 : -0.25f);
        strains.assign(grid.regular.nodes[axis] + 3, {});
        for_each_line(grid.regular, axis, [&](const NodeLine& line) {
            bool is_strained = false;
            for (std::uint32_t i = 0; i + 1 < line.count; ++i) {
                const Vec3 slope = (offsets[line[i + 1]] - offsets[line[i]]) * (1 / length);
                const Vec3 strain = scaled(abs(slope), across) + scaled(slope, packing);
                strains[i + 2] = clamp(strain - splat(smooth_strain), {}, splat(0.5f));
                is_strained |= strains[i + 2] != Vec3{};
            }
            for (std::uint32_t i = 0; i < line.count && is_strained; ++i) {
                const Vec3 near = max(max(strains[i + 1], strains[i + 2]), max(strains[i], strains[i + 3]) * 0.7f);
                Index3 node = line.start;
                node[axis] = i;
                const float packed = dot(near, along);
                const Vec3 sheared = scaled(near, directions[node]) * 0.5f + splat(0.2f * packed);
                folds[line[i]] +=
                    scaled(scaled(sheared, across) + along * (0.62f * packed), grid.give[line[i]]) * length;
            }
        });
    }
    return folds;
}

} // namespace crumple::deform

#include "models/deform/crease_grid.hpp"

#include "models/deform/axes.hpp"

namespace crumple::deform {
namespace {

constexpr float max_jitter = 0.27f; // cells. From a third on, a cell can be inside out.
constexpr double max_grid_nodes = 1U << 17U;
constexpr float max_cells_in_line = 50; // Unless a lattice asks for more.

/// Cells along each side of `box`. Creases are closest across the longest, which is how a car is crushed.
Vec3 cells_across(const Bounds& box, const CreasePlan& plan) {
    const float longest = longest_side(box);
    const float spacing = std::clamp(0.66f * plan.scale, longest / 48, longest / 12);
    Vec3 cells;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float side = 2 * half_extents(box).*axes[axis];
        const float wanted = side / (side < 0.7f * longest ? 1.25f * spacing : spacing);
        const float unit = plan.lattice ? static_cast<float>(plan.lattice->nodes[axis] - 1) : 1;
        cells.*axes[axis] = unit * std::max(std::round(wanted / unit), 1.0f);
    }
    return cells;
}

/// With some thickness along each axis.
Bounds solid(const Bounds& box) {
    const Bounds known = is_empty(box) ? Bounds{{}, {}} : box;
    return merged(known, box_around(center(known), splat(std::max(longest_side(known) / 50, 1e-3f))));
}

} // namespace

void CreasePlan::add_to(Hasher& hasher) const {
    hasher.add(body);
    hasher.add(cover);
    hasher.add(lattice.value_or(Grid{}).box);
    hasher.add(lattice.value_or(Grid{}).nodes);
    hasher.add(scale);
    hasher.add(is_creased);
    hasher.add(is_part);
}

CreaseGrid::CreaseGrid(const CreasePlan& plan)
    : body(plan.lattice ? plan.lattice->box : solid(plan.body)), is_creased(plan.is_creased),
      is_exact(plan.lattice.has_value()) {
    const Bounds cover = is_empty(plan.cover) ? body : plan.cover;
    const float margin = is_creased && !is_exact ? max_jitter : 0;
    Vec3 cells = cells_across(body, plan);
    Vec3 size;
    Vec3 low;
    Vec3 high;
    // A model can be far larger than its collider.
    for (double count = max_grid_nodes + 1; count > max_grid_nodes; cells = cells * 0.5f) {
        count = 1;
        for (const auto axis : axes) {
            size.*axis = 2 * half_extents(body).*axis / cells.*axis;
            const float from = (cover.min.*axis - body.min.*axis) / size.*axis;
            const float to = (cover.max.*axis - body.min.*axis) / size.*axis;
            low.*axis = std::max(std::floor(from - margin), from > -on_plane ? 0 : -3e38f);
            high.*axis = std::min(std::ceil(to + margin), to < cells.*axis + on_plane ? std::ceil(cells.*axis) : 3e38f);
            high.*axis = std::max(high.*axis, low.*axis + 1);
            const bool fits = std::max(std::abs(low.*axis), high.*axis) < 1e6f &&
                              (is_exact || high.*axis - low.*axis <= max_cells_in_line);
            count *= fits ? high.*axis - low.*axis + 1 : max_grid_nodes;
        }
    }
    regular.box = {body.min + scaled(low, size), body.min + scaled(high, size)};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        first[axis] = static_cast<std::int32_t>(low.*axes[axis]);
        regular.nodes[axis] = static_cast<std::uint32_t>(high.*axes[axis] - low.*axes[axis]) + 1;
    }
    for (std::vector<Vec3>* values : {&jitter, &rest, &give}) {
        values->reserve(regular.node_count());
    }
    regular.all_nodes().for_each([&](Index3 node) {
        const Vec3 position = regular.position(node);
        Vec3& off = jitter.emplace_back();
        for (std::uint32_t i = 0; i < 3; ++i) {
            // The faces of a box stay within those of its cells.
            const float from_face =
                std::abs(std::abs((position - center(body)).*axes[i]) - half_extents(body).*axes[i]);
            off.*axes[i] = from_face < size.*axes[i] / 4 ? 0 : margin * chance(in_body(node), i);
        }
        rest.push_back(position + scaled(off, size));
        const auto [x, y, z] = in_body(node);
        give.push_back({chance({0, y, z}, 31), chance({x, 0, z}, 32), chance({x, y, 0}, 33)});
    });
}

CreaseGrid CreaseGrid::layers(std::uint32_t from, std::uint32_t to) const {
    const auto cut = [&](const std::vector<Vec3>& all) {
        return std::vector(all.begin() + regular.number({0, 0, from}), all.begin() + regular.number({0, 0, to}));
    };
    CreaseGrid part;
    part.body = body;
    part.is_creased = is_creased;
    part.is_exact = is_exact;
    part.regular = regular;
    part.regular.box.min.z = regular.plane(2, from);
    part.regular.box.max.z = regular.plane(2, to - 1);
    part.regular.nodes[2] = to - from;
    part.first = in_body({0, 0, from});
    part.jitter = cut(jitter);
    part.rest = cut(rest);
    part.give = cut(give);
    return part;
}

std::array<std::int32_t, 3> CreaseGrid::in_body(Index3 node) const {
    const auto along = [&](std::size_t axis) { return first[axis] + static_cast<std::int32_t>(node[axis]); };
    return {along(0), along(1), along(2)};
}

float CreaseGrid::chance(std::array<std::int32_t, 3> in_body, std::uint32_t kind) {
    std::uint64_t seed = kind;
    for (const std::int32_t index : in_body) {
        seed = seed << 16U | static_cast<std::uint16_t>(index);
    }
    return noise(seed);
}

Trilinear CreaseGrid::at(Vec3 place, std::span<const Vec3> values) const {
    Index3 cell{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        cell[axis] = std::min(static_cast<std::uint32_t>(place.*axes[axis]), regular.nodes[axis] - 2);
        place.*axes[axis] -= static_cast<float>(cell[axis]);
    }
    const auto side = [&](std::uint32_t node) {
        const Vec3 by_x = values[node + 1] - values[node];
        const Vec3 by_y = values[node + regular.nodes[0]] - values[node];
        const Vec3 twist = values[node + regular.nodes[0] + 1] - values[node + 1] - by_y;
        const Vec3 along_x = by_x + twist * place.y;
        return Mat3{along_x, by_y + twist * place.x, values[node] + by_y * place.y + along_x * place.x};
    };
    const Mat3 near = side(regular.number(cell));
    const Mat3 far = side(regular.corner(regular.number(cell), 4));
    return {mix(near.z, far.z, place.z), {mix(near.x, far.x, place.z), mix(near.y, far.y, place.z), far.z - near.z}};
}

Vec3 CreaseGrid::place_of(Vec3 point) const {
    const auto last = [&](std::size_t axis) { return static_cast<float>(regular.nodes[axis] - 1); };
    const Vec3 end{last(0), last(1), last(2)};
    Vec3 place = clamp(regular.coordinates(point), {}, end);
    // Newton's method.
    for (int steps = is_creased ? 6 : 0; steps > 0; --steps) {
        const Trilinear here = at(place, rest);
        const Vec3 step = inverse(here.slopes) * (point - here.value);
        place = is_finite(step) ? clamp(place + step, {}, end) : place;
        steps = length_squared(step) < square(0.05f) ? 0 : steps;
    }
    return place;
}

} // namespace crumple::deform

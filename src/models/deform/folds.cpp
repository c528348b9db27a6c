#include "models/deform/folds.hpp"

#include "models/deform/axes.hpp"
#include "models/deform/creasing.hpp"
#include "models/deform/dent_field.hpp"
#include "models/deform/lattice.hpp"
#include "platform/float_mode.hpp"

#include <ranges>

namespace crumple::deform {
namespace {

/// In cells. A structure trembles all over as it crashes, and need not have all its vertices written for that.
constexpr float least_offset = 0.015f;
constexpr float offset_steps = 256; ///< In a cell, likewise.
/// A plate's frame keeps the halves of its tent nearly flat.
constexpr float short_share_of_plates = 0.5f;
/// A fold across a notch moves its sides away from where the collider has them.
constexpr float share_of_exact_folds = 0.75f;

/// Interpolates along one axis. `values` are on `grid`, which takes on the planes of `onto` along that axis.
NodeField resampled(std::span<const Vec3> values, Grid& grid, const Grid& onto, std::size_t axis) {
    Grid next = grid;
    next.nodes[axis] = onto.nodes[axis];
    const std::uint32_t inner = axis == 0 ? 1 : grid.nodes[0] * (axis == 1 ? 1 : grid.nodes[1]);
    const std::uint32_t outer = grid.node_count() / (inner * grid.nodes[axis]);
    NodeField result(next.node_count());
    for (std::uint32_t plane = 0; plane < onto.nodes[axis]; ++plane) {
        const float at = std::clamp(grid.coordinates(splat(onto.plane(axis, plane))).*axes[axis], 0.0f,
                                    static_cast<float>(grid.nodes[axis] - 1));
        const std::uint32_t below = std::min(static_cast<std::uint32_t>(at), grid.nodes[axis] - 2);
        for (std::size_t block = 0; block < outer; ++block) {
            const Vec3* const from = &values[(block * grid.nodes[axis] + below) * inner];
            Vec3* const to = &result[(block * onto.nodes[axis] + plane) * inner];
            for (std::size_t i = 0; i < inner; ++i) {
                to[i] = mix(from[i], from[i + inner], at - static_cast<float>(below));
            }
        }
    }
    grid = next;
    return result;
}

/// How far damage pushes the nodes of the regular grid, and how far each may go with its folds.
struct Push {
    NodeField offsets;
    std::vector<float> limits;
};

Push push_by(const Lattice& lattice, float limit, const Grid& onto) {
    Grid grid = lattice.grid();
    NodeField offsets = resampled(lattice.offsets(), grid, onto, 0);
    offsets = resampled(offsets, grid, onto, 1);
    return {resampled(offsets, grid, onto, 2), std::vector(onto.node_count(), limit)};
}

Push push_by(const Dents& dents, const CreaseGrid& grid, Simd simd) {
    const std::size_t count = grid.rest.size();
    Push push{NodeField((count + lane_count - 1) / lane_count * lane_count)};
    push.limits.resize(push.offsets.size());
    const Vec3 cell = grid.regular.cell_size();
    for (std::size_t i = 0; i < count; ++i) {
        push.offsets[i] = grid.rest[i] - scaled(grid.jitter[i], cell);
    }
    const DentParams params = params_of(dents);
    dent_points(simd, params, form_dents(dents, params), push.offsets, push.limits);
    push.offsets.resize(count);
    return push;
}

Push push_by(const BodyShape& shape, const CreaseGrid& grid, Simd simd) {
    if (shape.lattice != nullptr) {
        return push_by(*shape.lattice, shape.lattice_limit, grid.regular);
    }
    return shape.dents != nullptr ? push_by(*shape.dents, grid, simd)
                                  : Push{NodeField(grid.rest.size()), std::vector<float>(grid.rest.size())};
}

/// The tip of a dent lies between nodes, which have to go deeper to take it there.
void deepen_tips(const Dents& dents, const CreaseGrid& grid, NodeField& offsets) {
    const DentParams params = params_of(dents);
    const std::vector<Dent> formed = form_dents(dents, params);
    for (const Impact& impact : dents.record) {
        if (distance(grid.regular.box, impact.point) > length(grid.regular.cell_size()) / 100) {
            continue;
        }
        const Vec3 place = grid.place_of(impact.point);
        const Vec3 wanted = dent_displacement(params, formed, impact.point);
        const Vec3 direction = normalized(wanted, {});
        const Vec3 missing = direction * std::max(dot(wanted - grid.at(place, offsets).value, direction), 0.0f);
        Index3 cell = in_cell(place).cell;
        std::ranges::transform(cell, grid.regular.all_cells().last, cell.begin(), std::ranges::min);
        for (std::uint32_t corner = 0; corner < 8; ++corner) {
            offsets[grid.regular.corner(grid.regular.number(cell), corner)] += missing;
        }
    }
}

/// Moves nodes straight out from a wheel's axle until its arch is clear of it. Further out they only keep their order.
/// `position` gives a node at rest.
template <class Position>
void clear_wheel(const Grid& grid, const RigidWheel& wheel, NodeField& offsets, Position position) {
    const Vec3 hub = center(wheel.box);
    const Vec3 half = half_extents(wheel.box);
    const Vec3 reach{half.x + 1.4f * half.y, 2.2f * half.y, 4 * half.y};
    grid.nodes_around(box_around(hub, reach)).for_each([&](Index3 node) {
        const std::uint32_t number = grid.number(node);
        if (offsets[number] == wheel.shift) {
            return;
        }
        const Vec3 from_hub = position(number) - hub;
        const float radius = std::sqrt(square(from_hub.y) + square(from_hub.z));
        const Vec3 outwards = Vec3{0, from_hub.y, from_hub.z} / std::max(radius, 1e-6f);
        const float clearance = std::max(radius / half.y - 1.08f, 0.0f);
        const float may_come = clearance * half.y * mix(0.62f, 0.3f + clearance, square(outwards.y));
        const float too_near = dot(wheel.shift - offsets[number], outwards) - may_come;
        const float beside = std::clamp((reach.x - std::abs(from_hub.x)) / half.y, 0.0f, 1.0f);
        offsets[number] += outwards * (std::max(too_near, 0.0f) * beside);
    });
}

/// From the regular grid to the nodes that are set off it. The slope is the mean of both sides', so a ridge keeps its
/// height.
NodeField jittered(const CreaseGrid& grid, const NodeField& even) {
    NodeField field = even;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for_each_line(grid.regular, axis, [&](const NodeLine& line) {
            for (std::uint32_t i = 0; i < line.count; ++i) {
                const std::uint32_t before = std::max(i, 1U) - 1;
                const std::uint32_t after = std::min(i + 1, line.count - 1);
                const float off = grid.jitter[line[i]].*axes[axis] * (after - before == 2 ? 0.5f : 1);
                field[line[i]] += (even[line[after]] - even[line[before]]) * off;
            }
        });
    }
    return field;
}

void add_to(NodeField& sum, const NodeField& more, float factor) {
    std::ranges::transform(sum, more, sum.begin(), [&](Vec3 a, Vec3 b) { return a + b * factor; });
}

/// Takes the pushed nodes of the regular grid to their folded places, and gives the offsets of the grid's own.
NodeField buckle(const CreaseGrid& grid, const std::optional<Panel>& panel, const BodyShape& shape, NodeField& even) {
    const std::vector<float> exposed = exposure(grid, shape.parts);
    const std::optional<std::size_t> plate = panel ? panel->thin() : std::nullopt;
    const NodeField long_folds = plate ? panel->tent(grid, even) : tents(grid, even, exposed);
    NodeField offsets = jittered(grid, even);
    NodeField short_folds = facets(grid, even, plate);
    add_to(even, long_folds, 1);
    add_concertinas(grid, even, exposed, short_folds);
    const float short_share = plate ? short_share_of_plates : 1;
    add_to(even, short_folds, short_share);
    NodeField folds = jittered(grid, long_folds);
    add_to(folds, short_folds, short_share);
    for (std::size_t i = 0; i < folds.size() && grid.is_exact; ++i) {
        const Vec3 inwards = normalized(offsets[i], {});
        folds[i] = (folds[i] - inwards * dot(folds[i], inwards)) * share_of_exact_folds;
    }
    const float gain = panel ? panel->area_keeping_gain(grid, offsets, folds) : 1;
    add_to(offsets, folds, gain * shape.crinkle / DeformDesc().crinkle);
    return offsets;
}

/// Paint cracks where metal is bent sharply, packed or drawn out.
void add_crumpling(const Grid& grid, const NodeField& even, std::span<Vec2> wear) {
    constexpr float per_bend = 0.42f;
    constexpr float per_strain = 0.8f;
    constexpr float harmless = 0.06f;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Vec3 along = unit_along(axis);
        const float per_length = 1 / dot(grid.cell_size(), along);
        for_each_line(grid, axis, [&](const NodeLine& line) {
            Vec3 before = even[line[1]] - even[line[0]];
            for (std::uint32_t i = 0; i < line.count; ++i) {
                const Vec3 after = i + 1 < line.count ? even[line[i + 1]] - even[line[i]] : before;
                if (before != Vec3{} || after != Vec3{}) {
                    const Vec3 edge = after * per_length + along;
                    wear[line[i]].x += square(per_bend * per_length) * length_squared(after - before) +
                                       square(per_strain * (length(edge) - 1));
                }
                before = after;
            }
        });
    }
    for (Vec2& each : wear) {
        each.x = each.x > square(harmless) ? std::min(std::sqrt(each.x) - harmless, 1.0f) : 0;
    }
}

/// Most crashes leave most of a body alone, so only the layers near a pushed node are folded. A panel folds as a whole.
Folds fold_pushed(const Skin& skin, const BodyShape& shape, const NodeField& even) {
    constexpr std::uint32_t reach = 4; // Of a push, in nodes.
    const Index3 nodes = skin.grid.regular.nodes;
    const std::uint32_t in_layer = nodes[0] * nodes[1];
    Folds folds{NodeField(even.size()), std::vector<Vec2>(even.size())};
    const auto is_pushed = [](Vec3 offset) { return offset != Vec3{}; };
    const auto first = static_cast<std::uint32_t>(std::ranges::find_if(even, is_pushed) - even.begin());
    if (first == even.size()) {
        return folds;
    }
    const auto last =
        static_cast<std::uint32_t>(even.rend() - std::ranges::find_if(std::views::reverse(even), is_pushed) - 1);
    const std::uint32_t from = skin.panel ? 0 : std::max(first / in_layer, reach) - reach;
    const std::uint32_t to = skin.panel ? nodes[2] : std::min(last / in_layer + reach + 1, nodes[2]);

    const CreaseGrid grid = skin.grid.layers(from, to);
    const std::uint32_t start = from * in_layer;
    NodeField pushed(even.begin() + start, even.begin() + start + std::ssize(grid.rest));
    std::ranges::copy(grid.is_creased ? buckle(grid, skin.panel, shape, pushed) : pushed, &folds.offsets[start]);
    if (shape.is_metal) {
        add_crumpling(grid.regular, pushed, std::span(folds.wear).subspan(start, pushed.size()));
    }
    return folds;
}

/// A scrape is where the collider touched, and the mesh may be a little inside that.
void add_scrape(const CreaseGrid& grid, const Scrape& scrape, std::vector<Vec2>& wear) {
    const Vec3 cell = grid.regular.cell_size();
    const float reach = 0.45f * (cell.x + cell.y + cell.z);
    grid.regular.nodes_around(grown(scrape.patch, reach)).for_each([&](Index3 node) {
        const std::uint32_t number = grid.regular.number(node);
        const float nearness = std::min(2 - 2 * distance(scrape.patch, grid.rest[number]) / reach, 1.0f);
        wear[number].y = std::max(wear[number].y, scrape.severity * nearness);
    });
}

float rounded_down(float value, float step) {
    return static_cast<float>(static_cast<std::int32_t>(value / step)) * step;
}

} // namespace

FoldsPtr fold(const Skin& skin, const BodyShape& shape, Simd simd) {
    const FloatMode mode;
    const CreaseGrid& grid = skin.grid;
    const std::size_t count = grid.rest.size();
    const float cell = grid.regular.cell_size().*axes[longest_axis(grid.body)];
    auto [even, limits] = push_by(shape, grid, simd);
    const float least = grid.is_creased && shape.lattice != nullptr ? least_offset * cell : 0;
    for (Vec3& offset : even) {
        if (const float size = length_squared(offset); size < square(2 * least)) {
            offset = size > square(least) ? offset * (std::sqrt(size) / least - 1) : Vec3{};
        }
    }
    const Vec3 size = grid.regular.cell_size();
    for (const RigidWheel& wheel : shape.wheels) {
        clear_wheel(grid.regular, wheel, even,
                    [&](std::uint32_t node) { return grid.rest[node] - scaled(grid.jitter[node], size); });
    }

    Folds folds = fold_pushed(skin, shape, even);
    if (shape.dents != nullptr) {
        deepen_tips(*shape.dents, grid, folds.offsets);
    }
    for (const RigidWheel& wheel : shape.wheels) {
        clear_wheel(grid.regular, wheel, folds.offsets, [&](std::uint32_t node) { return grid.rest[node]; });
    }
    for (const Scrape& scrape : shape.scrapes) {
        add_scrape(grid, scrape, folds.wear);
    }
    const float step = cell / offset_steps;
    for (std::size_t i = 0; i < count; ++i) {
        Vec3& offset = folds.offsets[i];
        if (offset == Vec3{} && folds.wear[i].x == 0) {
            continue;
        }
        if (const float limit = within_limit * limits[i]; length_squared(offset) > square(limit)) {
            offset = offset * (limit / length(offset));
        }
        if (least > 0) {
            offset = {rounded_down(offset.x, step), rounded_down(offset.y, step), rounded_down(offset.z, step)};
        }
        folds.wear[i].x = rounded_down(folds.wear[i].x, 1.0f / 64);
    }
    return std::make_shared<const Folds>(std::move(folds));
}

} // namespace crumple::deform

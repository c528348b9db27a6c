#include "soft/truss.hpp"

#include "deform/axes.hpp"
#include "soft/weighing.hpp"

#include <numeric>

namespace crumple::soft {
namespace {

/// A diagonal is this strong beside an edge, so that a cell can fold without bursting sideways.
constexpr float diagonal_strength = 0.3f;
/// The push of a cube's beams along one axis, where its four edges give 1.
constexpr float crush_resistance =
    1 + diagonal_strength * (2 * std::numbers::sqrt2_v<float> + 4 * std::numbers::inv_sqrt3_v<float>);
/// The share of its strength that a beam bears at the end of its slack.
constexpr float slack_load = 0.03f;

/// What the zones make of one cell.
struct Stuff {
    Vec3 strength{1, 1, 1};
    float density = 1;
    Vec3 give;
};

Stuff stuff_of(const Recipe& recipe, const Cell& cell) {
    const Grid& grid = recipe.layout->grid;
    const Vec3 size = grid.cell_size();
    const Vec3 low = grid.position(cell.index);
    // Zones that share out a cell among them average, and zones on top of each other multiply.
    Stuff sum{{}, 0};
    Stuff product;
    float covered = 0;
    for (const StructureZone& zone : recipe.zones) {
        const Vec3 common =
            max(min(low + size, zone.center + zone.half_extents) - max(low, zone.center - zone.half_extents), {});
        const float share = common.x * common.y * common.z / (size.x * size.y * size.z);
        covered += share;
        sum.strength += (zone.strength - splat(1)) * share;
        sum.density += (zone.density - 1) * share;
        product.strength = scaled(product.strength, mix(splat(1), zone.strength, share));
        product.density *= mix(1, zone.density, share);
        for (const auto axis : deform::axes) {
            product.give.*axis += zone.give.*axis * share * size.*axis / (2 * zone.half_extents.*axis);
        }
    }
    const Vec3 give = min(product.give, size / 2);
    return covered < 1.001f ? Stuff{max(splat(1) + sum.strength, splat(0.01f)), 1 + sum.density, give}
                            : Stuff{product.strength, product.density, give};
}

/// What one cell adds to each of its beams in one direction.
struct Share {
    float stiffness, strength, slack;
};

Share share_of(const Recipe& recipe, const Stuff& stuff, float mass, float fill, const std::array<int, 3>& direction) {
    const Vec3 size = recipe.layout->grid.cell_size();
    const Vec3 sides{size.y * size.z, size.z * size.x, size.x * size.y};
    Vec3 spans;
    float weakest = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i < 3; ++i) {
        if (direction[i] != 0) {
            spans.*deform::axes[i] = 1;
            weakest = std::min(weakest, stuff.strength.*deform::axes[i]);
        }
    }
    const Vec3 beam = scaled(size, spans);
    const float area = dot(scaled(beam, beam), sides) / length_squared(beam);
    // Four cells share an edge, two the diagonal of a side, and none a diagonal through the middle.
    const float order = spans.x + spans.y + spans.z;
    const float part = order == 3 ? 1 : order / 4;
    // No mode of such a cell turns more than 1.5 rad in a substep, whatever its shape. The limit is 2, less damping.
    return {part * mass * square(recipe.rate) / 24,
            part * (order == 1 ? 1 : diagonal_strength) * recipe.strength * weakest * area * fill / crush_resistance,
            length(beam) - length(scaled(size - stuff.give, spans))};
}

void add_beams(Truss& truss, const Cell& cell, const Stuff& stuff, float mass) {
    std::array<Share, direction_count> shares{};
    std::ranges::transform(directions, shares.begin(), [&](const std::array<int, 3>& direction) {
        return share_of(*truss.recipe, stuff, mass, cell.fill, direction);
    });
    for_each_beam(cell, [&](std::size_t direction, std::uint32_t node) {
        Family& family = truss.families[direction];
        family.stiffness[node] += shares[direction].stiffness;
        family.strength[node] += shares[direction].strength;
        family.slack[node] = std::max(family.slack[node], shares[direction].slack);
    });
}

void relieve(Truss& truss) {
    // What never yields is a tenth as stiff within its slack.
    constexpr float stiffest = 0.1f;
    truss.has_slack.assign(truss.mass.size() / lane_count, false);
    for (Family& family : truss.families) {
        for (std::size_t i = 0; i < family.slack.size(); ++i) {
            if (family.slack[i] > 0) {
                const float soft = slack_load * family.strength[i] / family.slack[i];
                family.relief[i] = family.stiffness[i] - std::min(soft, stiffest * family.stiffness[i]);
                truss.has_slack[i / lane_count] = true;
            }
        }
    }
}

Family empty_family(const Grid& grid, const std::array<int, 3>& direction) {
    const auto row = static_cast<int>(grid.nodes[0]);
    const auto layer = static_cast<int>(grid.nodes[0] * grid.nodes[1]);
    const Vec3 steps{static_cast<float>(direction[0]), static_cast<float>(direction[1]),
                     static_cast<float>(direction[2])};
    const Column zeros(grid.node_count());
    return {static_cast<std::uint32_t>(direction[0] + direction[1] * row + direction[2] * layer),
            length(scaled(grid.cell_size(), steps)),
            zeros,
            zeros,
            zeros,
            zeros};
}

/// For its mass, since a slim nose has both packed into fewer cells. A bumper is not sturdy, however strong it is.
float sturdiness(const Stuff& stuff) {
    return length(stuff.give) > 1e-4f ? 0 : (stuff.strength.x + stuff.strength.y + stuff.strength.z) / stuff.density;
}

/// The cabin is the sturdiest third of the cells, and all that are about as sturdy.
float cabin_sturdiness(std::vector<Stuff> stuffs) {
    const auto last = stuffs.begin() + std::ssize(stuffs) / 3;
    std::ranges::nth_element(stuffs, last, std::greater(), sturdiness);
    return 0.95f * sturdiness(*last);
}

MassProperties mass_of(const std::shared_ptr<const Truss>& truss) { return truss ? truss->whole : MassProperties{}; }

Result<std::shared_ptr<const Truss>> truss_for(const MassProperties& mass) {
    return std::make_shared<const Truss>(Truss{.whole = mass});
}

} // namespace

std::shared_ptr<const Truss> build_truss(const RecipePtr& recipe, const MassProperties& mass) {
    const Layout& layout = *recipe->layout;
    const Grid& grid = layout.grid;
    const Column zeros(grid.node_count());
    Truss truss{recipe, mass, Column3(grid.node_count()), zeros, zeros, zeros};
    grid.all_nodes().for_each([&](Index3 node) { truss.rest.set(grid.number(node), grid.position(node)); });
    std::ranges::transform(directions, truss.families.begin(),
                           [&](const std::array<int, 3>& direction) { return empty_family(grid, direction); });

    std::vector<Stuff> stuffs;
    std::vector<float> masses;
    for (const Cell& cell : layout.cells) {
        const Stuff& stuff = stuffs.emplace_back(stuff_of(*recipe, cell));
        masses.push_back(cell.fill * stuff.density);
    }
    weigh(layout, mass, masses);

    const float of_cabin = cabin_sturdiness(stuffs);
    for (std::size_t i = 0; i < layout.cells.size(); ++i) {
        add_beams(truss, layout.cells[i], stuffs[i], masses[i]);
        const float say = masses[i] * (sturdiness(stuffs[i]) >= of_cabin ? 1 : 1e-4f);
        for (const std::uint32_t node : layout.cells[i].nodes) {
            truss.mass[node] += masses[i] / 8;
            truss.cabin[node] += say;
        }
    }
    const auto all_say =
        static_cast<float>(std::accumulate(truss.cabin.values().begin(), truss.cabin.values().end(), 0.0));
    for (const std::uint32_t node : layout.nodes) {
        truss.inverse_mass[node] = 1 / truss.mass[node];
        truss.cabin[node] /= all_say;
    }
    relieve(truss);
    return std::make_shared<const Truss>(std::move(truss));
}

const Type& describe(Tag<std::shared_ptr<const Truss>>) {
    static const Type type = converted<std::shared_ptr<const Truss>, MassProperties, mass_of, truss_for>();
    return type;
}

} // namespace crumple::soft

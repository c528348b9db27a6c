#include "tools/rig/bodies.hpp"

#include "tools/rig/measures.hpp"
#include "tools/rig/stance.hpp"
#include "tools/rig/words.hpp"

#include <algorithm>

namespace crumple::rig {
namespace {

float volume_of(const Bounds& box) {
    const Vec3 size = max(size_of(box), {});
    return size.x * size.y * size.z;
}

float diagonal_of(const Bounds& box) { return length(size_of(box)); }

/// The number after `LOD`.
std::string detail_level(std::string_view name) {
    const std::vector<std::string> words = words_of(name);
    const auto lod = std::ranges::find(words, "lod");
    return words.end() - lod > 1 && lod[1].front() <= '9' ? lod[1] : "";
}

struct Contender {
    std::uint32_t node = 0;
    Pieces pieces;
    Bounds box;
};

/// Seen from any side, it fills half of its box. Trim and glass do not.
bool is_solid(const Survey& survey, const Contender& thing) {
    return std::ranges::all_of(
        views, [&](const Mat3& view) { return Relief::fill(Relief(survey, thing.pieces, view).spans()) > 0.5f; });
}

/// A body that is split by material has nodes as large as itself, but no two of them have a material in common.
bool share_a_material(const Survey& survey, const Contender& a, const Contender& b) {
    std::vector<int> users(survey.model().materials.size());
    for (const auto& [thing, bit] : {std::pair{&a, 1}, {&b, 2}}) {
        for (const std::uint32_t piece : thing->pieces) {
            for (const Face& face : survey[piece].faces) {
                users[survey.model().meshes[face.mesh].material] |= bit;
            }
        }
    }
    return std::ranges::count(users, 3) > 0;
}

/// From how many of the six sides some of `inner` is not behind `outer`. An interior or a frame is hidden from most.
int sides_showing(const Survey& survey, const Contender& inner, const Contender& outer) {
    int sides = 0;
    for (const Mat3& view : views) {
        const Relief behind(survey, inner.pieces, view);
        const Relief ahead(survey, outer.pieces, view, behind.box());
        const float flush = 0.002f * diagonal_of(outer.box);
        int both = 0;
        int above = 0;
        int below = 0;
        for (std::size_t i = 0; i < behind.spans().size(); ++i) {
            if (const Relief::Span a = behind.spans()[i], b = ahead.spans()[i]; a && b) {
                ++both;
                above += a.high > b.high - flush ? 1 : 0;
                below += a.low < b.low + flush ? 1 : 0;
            }
        }
        sides += (5 * above > both ? 1 : 0) + (5 * below > both ? 1 : 0);
    }
    return sides;
}

bool has_wheels(const Survey& survey, const Contender& thing, const Options& options) {
    return !find_on_wheels(survey, thing.pieces, find_discs(survey, thing.pieces, false), options).empty();
}

bool are_rivals(const Survey& survey, const Contender& large, const Contender& small, const Options& options) {
    const float overlap = volume_of({max(large.box.min, small.box.min), min(large.box.max, small.box.max)});
    if (overlap < 0.6f * volume_of(small.box) || !is_solid(survey, large) || !is_solid(survey, small)) {
        return false;
    }
    const bool are_alike = volume_of(small.box) > 0.35f * volume_of(large.box) &&
                           share_a_material(survey, large, small) && sides_showing(survey, small, large) >= 5 &&
                           sides_showing(survey, large, small) >= 5;
    return are_alike || (has_wheels(survey, small, options) && has_wheels(survey, large, options));
}

Nodes rivals_among(const Survey& survey, const Pieces& pool, const Nodes& siblings, const Options& options) {
    constexpr std::size_t most_compared = 5;
    const float least_volume = 0.05f * volume_of(survey.bounds(pool));
    std::vector<Contender> things;
    for (const std::uint32_t node : siblings) {
        const Pieces pieces = survey.under(node);
        if (const Bounds box = survey.bounds(pieces);
            volume_of(box) > least_volume && std::ranges::binary_search(pool, pieces.front())) {
            things.push_back({node, pieces, box});
        }
    }
    std::ranges::stable_sort(things, std::greater(), [](const Contender& thing) { return volume_of(thing.box); });
    bool any = false;
    for (std::size_t small = 1; small < std::min(things.size(), most_compared); ++small) {
        for (std::size_t large = 0; large < small; ++large) {
            any = any || are_rivals(survey, things[large], things[small], options);
        }
    }
    Nodes rivals;
    for (const Contender& thing : things) {
        if (any && is_solid(survey, thing)) {
            rivals.push_back(thing.node);
        }
    }
    std::ranges::sort(rivals);
    return rivals;
}

/// The largest slabs across the Y of `view`, if they reach beyond all else and are under it, or as water is, far
/// beyond.
Pieces widest_floors(const Survey& survey, const Pieces& pool, const Mat3& view) {
    const auto seen = [&](const Bounds& box) { return Bounds{view * box.min, view * box.max}; };
    const Vec3 whole = size_of(seen(survey.bounds(pool)));
    const auto is_named = [&](const Piece& piece) {
        return has_word(survey.name(piece.node),
                        {"stand", "plinth", "podium", "pedestal", "turntable", "ground", "shadow"});
    };
    const Pieces slabs = survey.where(pool, [&](const Piece& piece) {
        const Vec3 size = size_of(seen(piece.bounds));
        return (is_named(piece) || size.y < 0.2f * std::min(size.x, size.z)) &&
               size.x * size.z > 0.3f * whole.x * whole.z;
    });
    if (slabs.size() == pool.size()) {
        return {};
    }
    const Bounds rest = seen(survey.bounds(without(pool, slabs)));
    return survey.where(slabs, [&](const Piece& piece) {
        const Bounds slab = seen(piece.bounds);
        const Vec3 size = size_of(slab);
        const float beyond = std::min(size.x / size_of(rest).x, size.z / size_of(rest).z);
        // A deck under a cabin is as long and narrow as its vehicle.
        const bool is_broad = std::max(size.x, size.z) < 1.8f * std::min(size.x, size.z);
        const bool is_under = slab.max.y < rest.min.y + 0.05f * size_of(rest).y;
        return (is_under && (is_broad || is_named(piece)) && beyond > 0.9f) ||
               (size.y < 0.02f * size.x && beyond > 1.2f);
    });
}

Pieces without_floors(const Survey& survey, Pieces pool) {
    constexpr int most_tiers = 4;
    for (int tier = 0; tier < most_tiers; ++tier) {
        pool = without(pool, widest_floors(survey, pool, views[1]));
        pool = without(pool, widest_floors(survey, pool, views[2]));
    }
    return pool;
}

} // namespace

bool is_copy_of(const Survey& survey, const Pieces& copy, const Pieces& rest) {
    return !rest.empty() && 2 * survey.face_count(rest) > survey.face_count(copy) &&
           volume_of(survey.bounds(rest)) > 0.6f * volume_of(survey.bounds(copy));
}

Pieces coarser_copies(const Survey& survey, const Pieces& pool) {
    std::string finest = "~";
    for (const std::uint32_t node : survey.nodes()) {
        const std::string level = detail_level(survey.name(node));
        finest = level.empty() ? finest : std::min(finest, level);
    }
    Pieces copies;
    for (const std::uint32_t node : survey.nodes()) {
        if (detail_level(survey.name(node)) > finest) {
            copies = joined(copies, survey.under(node));
        }
    }
    return is_copy_of(survey, copies, without(pool, copies)) ? copies : Pieces();
}

Nodes stacked_vehicles(const Survey& survey, const Pieces& pool, const Options& options) {
    Nodes roots = survey.nodes();
    std::erase_if(roots, [&](std::uint32_t node) { return survey.model().nodes[node].parent.has_value(); });
    Nodes rivals = rivals_among(survey, pool, roots, options);
    // Exporters wrap a pack in nodes of their own. Below the first fork are the parts of one vehicle.
    while (rivals.empty() && roots.size() == 1) {
        roots = Nodes(survey.children(roots.front()));
        rivals = roots.size() > 1 ? rivals_among(survey, pool, roots, options) : Nodes();
    }
    return rivals;
}

std::vector<Pieces> separate_bodies(const Survey& survey, const Pieces& pool) {
    constexpr std::size_t most = 24;
    std::vector<Pieces> bodies;
    float largest = 0;
    for (Pieces rest = without_floors(survey, pool); !rest.empty() && bodies.size() < most;) {
        std::vector<Bounds> boxes(rest.size());
        std::ranges::transform(rest, boxes.begin(), [&](std::uint32_t piece) { return survey[piece].bounds; });
        Bounds seed = std::ranges::max(boxes, {}, diagonal_of);
        bodies.push_back(huddle(rest, boxes, seed, 0.04f * diagonal_of(seed)));
        largest = std::max(largest, diagonal_of(seed));
        rest = without(rest, bodies.back());
    }
    std::erase_if(bodies, [&](const Pieces& body) { return diagonal_of(survey.bounds(body)) < 0.4f * largest; });
    const auto is_a_prop = [&](const Pieces& body) {
        const Vec3 size = size_of(survey.bounds(body));
        const auto [shortest, longest] = std::minmax({size.x, size.y, size.z});
        return shortest < 0.02f * longest || shortest > 0.8f * longest || as_disc(survey, body);
    };
    // One stays, to be refused for what it is.
    if (std::ranges::all_of(bodies, is_a_prop)) {
        bodies.resize(1);
    } else {
        std::erase_if(bodies, is_a_prop);
    }
    return bodies;
}

} // namespace crumple::rig

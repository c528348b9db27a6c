#include "models/arcade/ground.hpp"

#include "platform/processor.hpp"

#include <array>
#include <tuple>

namespace crumple::arcade {
namespace {

constexpr float farthest = 4e6f;           // m, beyond any coordinate
constexpr std::size_t max_triangles = 256; // in a tile
constexpr std::size_t kept_tiles = 1 << 14;
constexpr std::size_t kept_tiles_per_car = 8;
constexpr std::size_t kept_facets_per_tile = 24;

std::int32_t tile_index(float x) {
    // In this order, min and max also stop NaN.
    const float place = std::max(-farthest, std::min(farthest, x)) / Ground::tile_size;
    const auto whole = static_cast<std::int32_t>(place);
    return whole - (static_cast<float>(whole) > place ? 1 : 0);
}

std::uint64_t tile_key(VecXZ point) {
    return std::uint64_t{static_cast<std::uint32_t>(tile_index(point.z))} << 32 |
           static_cast<std::uint32_t>(tile_index(point.x));
}

VecXZ tile_corner(VecXZ point) {
    return VecXZ{static_cast<float>(tile_index(point.x)), static_cast<float>(tile_index(point.z))} * Ground::tile_size;
}

struct Found {
    std::vector<physics::Triangle> triangles;
    std::vector<physics::BodyId> curved;
};

Found& empty_scratch() {
    thread_local Found found;
    found.triangles.clear();
    found.curved.clear();
    return found;
}

Vec3 normal_of(const physics::Triangle& t) { return crumple::cross(t.b - t.a, t.c - t.a); }

std::optional<Facet> facet_of(const physics::Triangle& t) {
    const std::optional<VecXZ> slope = slope_of(normal_of(t));
    return slope ? std::optional(Facet{xz(t.a), xz(t.b), xz(t.c), t.a.y, *slope}) : std::nullopt;
}

/// A total order, so that the winner does not depend on the order of the candidates.
void keep_higher(GroundSample& best, const GroundSample& candidate, float ceiling) {
    const auto rank = [](const GroundSample& s) { return std::tie(s.height, s.slope.x, s.slope.z); };
    if (candidate.height <= ceiling && rank(best) < rank(candidate)) {
        best = candidate;
    }
}

bool has_edge_against(const Facet& one, const Facet& other) {
    const auto excludes = [&](VecXZ from, VecXZ to) {
        return std::ranges::all_of(std::array{other.a, other.b, other.c},
                                   [&](VecXZ point) { return cross(from - point, to - point) <= 0; });
    };
    return excludes(one.a, one.b) || excludes(one.b, one.c) || excludes(one.c, one.a);
}

float perimeter(const Facet& f) { return length(f.b - f.a) + length(f.c - f.b) + length(f.a - f.c); }

void mark_exclusive_facets(std::span<Facet> facets) {
    // An edge's rounding error grows with its length. This margin is a hundred times that.
    float margin = 0;
    for (const Facet& facet : facets) {
        margin = std::max(margin, 1e-5f * perimeter(facet));
    }
    for (Facet& facet : facets) {
        const auto is_apart = [&](const Facet& other) {
            return &other == &facet || has_edge_against(facet, other) || has_edge_against(other, facet);
        };
        if (std::ranges::all_of(facets, is_apart)) {
            facet.exclusive_depth = margin * perimeter(facet);
        }
    }
}

GroundSample query_scene(const physics::Scene& scene, VecXZ point, float ceiling) {
    constexpr float slack = 0.01f; // m
    const Bounds column = grown({with_y(point, -farthest), with_y(point, ceiling)}, slack);
    Found& found = empty_scratch();
    scene.collect_fixed(column, {}, std::numeric_limits<std::size_t>::max(), found.triangles, found.curved);
    GroundSample best;
    for (const physics::Triangle& triangle : found.triangles) {
        if (const std::optional<Facet> facet = facet_of(triangle); facet && facet->depth_of(point) >= 0) {
            keep_higher(best, facet->at(point), ceiling);
        }
    }
    for (const physics::BodyId body : found.curved) {
        const std::optional<physics::Hit> hit = scene.cast_ray_at(body, {with_y(point, ceiling), {0, -1, 0}, farthest});
        if (const std::optional<VecXZ> slope = hit ? slope_of(hit->normal) : std::nullopt) {
            keep_higher(best, {hit->point.y, *slope}, ceiling);
        }
    }
    return best;
}

bool is_free_of_walls(const physics::Scene& scene, const Bounds& box) {
    Found& found = empty_scratch();
    return scene.collect_fixed(box, {~0U}, 4 * max_triangles, found.triangles, found.curved) && found.curved.empty() &&
           std::ranges::none_of(found.triangles, is_wall, normal_of);
}

} // namespace

bool Ground::refresh(const physics::Scene& scene, std::size_t cars) {
    const std::size_t limit = kept_tiles + kept_tiles_per_car * cars;
    // Each car's own tile must fit, however many facets it has.
    const std::size_t max_facets = kept_facets_per_tile * limit + max_triangles * cars;
    if (revision_ == scene.fixed_revision() && tiles_.size() <= limit && facets_.size() <= max_facets) {
        return false;
    }
    revision_ = scene.fixed_revision();
    tiles_.clear();
    facets_.clear();
    return true;
}

bool Ground::find_tile(VecXZ point, Cursor& cursor) const {
    if (!cursor.is_over_tile(point)) {
        const auto tile = tiles_.find(tile_key(point));
        if (tile == tiles_.end()) {
            cursor = {};
            return false;
        }
        cursor = {tile_corner(point), tile->second.first, tile->second.count, tile->second.is_cached,
                  tile->second.is_open};
    }
    for (const Facet& facet : std::span(facets_).subspan(cursor.first, cursor.count)) {
        prefetch(&facet);
    }
    return true;
}

void Ground::find_facet(VecXZ point, Cursor& cursor) const {
    const Facet* exclusive = nullptr;
    for (const Facet& facet : std::span(facets_).subspan(cursor.first, cursor.count)) {
        exclusive = facet.depth_of(point) > facet.exclusive_depth ? &facet : exclusive;
    }
    if (exclusive != nullptr) {
        cursor.facet = *exclusive;
        cursor.exclusive = true;
    }
}

GroundSample Ground::search(const physics::Scene& scene, VecXZ point, float ceiling, const Cursor& cursor) const {
    if (!cursor.is_cached) {
        return query_scene(scene, point, ceiling);
    }
    GroundSample best;
    for (const Facet& facet : std::span(facets_).subspan(cursor.first, cursor.count)) {
        if (facet.depth_of(point) >= 0) {
            keep_higher(best, facet.at(point), ceiling);
        }
    }
    return best;
}

void Ground::load(const physics::Scene& scene, VecXZ point) {
    const auto [place, is_new] = tiles_.try_emplace(tile_key(point));
    if (!is_new) {
        return;
    }
    const VecXZ low = tile_corner(point);
    const VecXZ high = low + VecXZ{tile_size, tile_size};
    const Bounds column{with_y(low, -farthest), with_y(high, farthest)};
    Tile& tile = place->second;
    tile.is_open = is_free_of_walls(scene, grown(column, wall_margin));
    Found& found = empty_scratch();
    tile.is_cached =
        scene.collect_fixed(column, {}, max_triangles, found.triangles, found.curved) && found.curved.empty();
    if (!tile.is_cached) {
        return;
    }
    tile.first = static_cast<std::uint32_t>(facets_.size());
    for (const physics::Triangle& t : found.triangles) {
        // Those that only touch the tile would be most of them, on a mesh whose cells line up with it.
        const Vec3 box_min = min(min(t.a, t.b), t.c);
        const Vec3 box_max = max(max(t.a, t.b), t.c);
        const bool enters = box_min.x < high.x && box_max.x > low.x && box_min.z < high.z && box_max.z > low.z;
        if (const std::optional<Facet> facet = enters ? facet_of(t) : std::nullopt) {
            facets_.push_back(*facet);
        }
    }
    tile.count = static_cast<std::uint32_t>(facets_.size()) - tile.first;
    mark_exclusive_facets(std::span(facets_).subspan(tile.first));
}

} // namespace crumple::arcade

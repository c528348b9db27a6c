// A world's rays, shape casts and overlaps.
#include "core/error.hpp"
#include "world/api/arguments.hpp"
#include "world/fields.hpp"
#include "world/simulation.hpp"

#include <fmt/format.h>

namespace crumple {
namespace {

constexpr std::size_t rays_per_task = 256;
constexpr std::size_t shapes_per_task = 16;

/// A filter as the scene takes it.
struct CheckedFilter {
    std::uint32_t collides_with = 0;
    std::vector<world::Index> ignored;

    physics::Search search() const { return {{0xffffffff, collides_with}, ignored}; }
};

Result<CheckedFilter> check_filter(const world::Simulation& sim, const QueryFilter& filter) {
    CRUMPLE_TRY(world::check_all_exist(sim.entities, "ignore", filter.ignore));
    CheckedFilter checked{filter.collides_with};
    for (const Entity entity : filter.ignore) {
        checked.ignored.push_back(entity.index);
        std::ranges::copy_if(sim.state.parts.carried[entity.index], std::back_inserter(checked.ignored),
                             [&](world::Index part) { return sim.scene->has_body(part); });
    }
    std::ranges::sort(checked.ignored);
    sim.queries.prepare();
    return checked;
}

/// Rays come in thousands, so the field table is walked only to explain a refusal.
bool is_plainly_valid(const Ray& ray) {
    const Vec3 place = abs(ray.origin);
    const float size = length_squared(ray.direction);
    return place.x <= coordinate.max && place.y <= coordinate.max && place.z <= coordinate.max && size > 1e-12f &&
           size < 1e12f && ray.max_distance >= 0 && ray.max_distance <= 1e7f;
}

Ray with_unit_direction(const Ray& ray) { return {ray.origin, normalized(ray.direction), ray.max_distance}; }

template <class Query> Result<physics::SolidPtr> solid_of(world::Simulation& sim, const Query& query) {
    Hasher unused;
    CRUMPLE_TRY(validate(query));
    CRUMPLE_TRY_ASSIGN(physics::SolidPtr solid,
                       within("shape", sim.assets.solid(query.shape, {splat(1), true}, unused)));
    if (!physics::is_convex_pieces(*solid)) {
        return fail(ErrorCode::shape, "shape", "a query cannot use a Mesh or a HeightField; use Convex");
    }
    return solid;
}

RayHit answer(const world::Simulation& sim, const ShapeCast& cast, const physics::Solid& solid,
              const physics::Search& search) {
    return sim.queries.cast_solid(solid, normalized(cast.rotation),
                                  with_unit_direction({cast.position, cast.direction, cast.max_distance}), search);
}

std::vector<Entity> answer(const world::Simulation& sim, const PlacedShape& shape, const physics::Solid& solid,
                           const physics::Search& search) {
    std::vector<Entity> found;
    sim.queries.find_overlaps(solid, {shape.position, normalized(shape.rotation)}, search, found);
    return found;
}

template <class Answer, class Query>
Result<Answer> answer_one(world::Simulation& sim, const Query& query, const QueryFilter& filter) {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const physics::SolidPtr solid, solid_of(sim, query));
    CRUMPLE_TRY_ASSIGN(const CheckedFilter checked, check_filter(sim, filter));
    return answer(sim, query, *solid, checked.search());
}

template <class Answer, class Query>
Status answer_each(world::Simulation& sim, std::string_view name, std::span<const Query> queries,
                   std::span<Answer> answers, const QueryFilter& filter) {
    const FloatMode mode;
    std::vector<physics::SolidPtr> solids;
    for (const Query& query : queries) {
        const Result<physics::SolidPtr> solid = solid_of(sim, query);
        if (!solid) {
            return within(fmt::format("{}[{}]", name, solids.size()), solid.error());
        }
        solids.push_back(*solid);
    }
    CRUMPLE_TRY_ASSIGN(const CheckedFilter checked, check_filter(sim, filter));
    sim.jobs->for_each_run(queries.size(), shapes_per_task, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            answers[i] = answer(sim, queries[i], *solids[i], checked.search());
        }
    });
    return {};
}

} // namespace

Result<RayHit> World::raycast(const Ray& ray, const QueryFilter& filter) const {
    const FloatMode mode;
    CRUMPLE_TRY(is_plainly_valid(ray) ? Status() : validate(ray));
    CRUMPLE_TRY_ASSIGN(const CheckedFilter checked, check_filter(*simulation_, filter));
    const Ray unit = with_unit_direction(ray);
    RayHit hit;
    simulation_->queries.cast_rays({&unit, 1}, checked.search(), {&hit, 1});
    return hit;
}

Status World::raycasts(std::span<const Ray> rays, std::span<RayHit> hits, const QueryFilter& filter) const {
    const FloatMode mode;
    CRUMPLE_TRY(world::check_room("hits", hits.size(), "rays", rays.size()));
    for (std::size_t i = 0; i < rays.size(); ++i) {
        if (!is_plainly_valid(rays[i])) {
            CRUMPLE_TRY(within(fmt::format("rays[{}]", i), validate(rays[i])));
        }
    }
    CRUMPLE_TRY_ASSIGN(const CheckedFilter checked, check_filter(*simulation_, filter));
    simulation_->jobs->for_each_run(rays.size(), rays_per_task, [&](std::size_t first, std::size_t end) {
        thread_local std::vector<Ray> units;
        units.resize(end - first);
        std::ranges::transform(rays.subspan(first, units.size()), units.begin(), with_unit_direction);
        simulation_->queries.cast_rays(units, checked.search(), hits.subspan(first, units.size()));
    });
    return {};
}

Result<RayHit> World::shape_cast(const ShapeCast& cast, const QueryFilter& filter) const {
    return answer_one<RayHit>(*simulation_, cast, filter);
}

Status World::shape_casts(std::span<const ShapeCast> casts, std::span<RayHit> hits, const QueryFilter& filter) const {
    CRUMPLE_TRY(world::check_room("hits", hits.size(), "casts", casts.size()));
    return answer_each(*simulation_, "casts", casts, hits, filter);
}

Result<std::vector<Entity>> World::overlap(const PlacedShape& shape, const QueryFilter& filter) const {
    return answer_one<std::vector<Entity>>(*simulation_, shape, filter);
}

Status World::overlaps(std::span<const PlacedShape> shapes, std::span<std::vector<Entity>> entities,
                       const QueryFilter& filter) const {
    CRUMPLE_TRY(world::check_room("entities", entities.size(), "shapes", shapes.size()));
    return answer_each(*simulation_, "shapes", shapes, entities, filter);
}

} // namespace crumple

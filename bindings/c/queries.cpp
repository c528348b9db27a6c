// Rays, shape casts and overlaps.
#include "worlds.hpp"

using namespace crumple;
using namespace crumple::c;

namespace {

Result<QueryFilter> read_filter(const World& world, const CrumpleFilter* given) {
    CRUMPLE_TRY_ASSIGN(const CrumpleFilter read, given ? read_struct(given, "filter") : CrumpleFilter{});
    QueryFilter filter{~read.skipped_layers};
    CRUMPLE_TRY(read_entities(read.ignore, read.ignore_count, "filter.ignore", filter.ignore));
    for (std::size_t i = 0; i < filter.ignore.size(); ++i) {
        if (const Result<std::string> name = world.name(filter.ignore[i]); !name) {
            return at_element("filter.ignore", i, name.error());
        }
    }
    return filter;
}

Result<std::vector<ShapeCast>> read_shapes(const CrumpleShapeQuery* given, std::uint32_t count,
                                           std::string_view argument) {
    std::vector<CrumpleShapeQuery> queries;
    CRUMPLE_TRY(read_all(given, count, argument, queries, std::identity{}));
    std::vector<ShapeCast> casts;
    for (const CrumpleShapeQuery& query : queries) {
        if (query.shape < CRUMPLE_SHAPE_BOX || query.shape > CRUMPLE_SHAPE_CAPSULE) {
            return at_element(
                argument, casts.size(),
                fail(ErrorCode::range, "shape", "must be a CRUMPLE_SHAPE_ constant, not {}", query.shape));
        }
        const std::array<Shape, 4> shapes{BoxShape{from_c(query.half_extents)}, SphereShape{query.radius},
                                          CylinderShape{query.radius, query.half_height},
                                          CapsuleShape{query.radius, query.half_height}};
        casts.push_back({shapes[static_cast<std::size_t>(query.shape)], from_c(query.pose.position),
                         as<Quat>(query.pose.rotation), from_c(query.direction), query.max_distance});
    }
    return casts;
}

CrumpleHit hit_to_c(const RayHit& hit) {
    return {.distance = hit.distance,
            .entity = to_c(hit.entity),
            .part = to_c(hit.part),
            .point = to_c(hit.point),
            .normal = to_c(hit.normal),
            .surface = static_cast<std::int32_t>(hit.surface),
            .triangle = hit.triangle ? static_cast<std::int32_t>(*hit.triangle) : -1};
}

} // namespace

CrumpleStatus crumple_raycasts(CrumpleWorld world, const CrumpleRay* rays, uint32_t count, const CrumpleFilter* filter,
                               CrumpleHit* hits) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY_ASSIGN(const QueryFilter read, read_filter(self.world, filter));
        CRUMPLE_TRY(read_all(rays, count, "rays", self.rays, [](const CrumpleRay& ray) {
            return Ray{from_c(ray.origin), from_c(ray.direction), ray.max_distance};
        }));
        self.ray_hits.resize(count);
        CRUMPLE_TRY(self.world.raycasts(self.rays, self.ray_hits, read));
        return write_all(self.ray_hits, hits, "hits", hit_to_c);
    });
}

CrumpleStatus crumple_shape_casts(CrumpleWorld world, const CrumpleShapeQuery* casts, uint32_t count,
                                  const CrumpleFilter* filter, CrumpleHit* hits) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY_ASSIGN(const QueryFilter read, read_filter(self.world, filter));
        CRUMPLE_TRY_ASSIGN(const std::vector<ShapeCast> shapes, read_shapes(casts, count, "casts"));
        self.ray_hits.resize(count);
        CRUMPLE_TRY(self.world.shape_casts(shapes, self.ray_hits, read));
        return write_all(self.ray_hits, hits, "hits", hit_to_c);
    });
}

CrumpleStatus crumple_overlaps(CrumpleWorld world, const CrumpleShapeQuery* shapes, uint32_t shape_count,
                               const CrumpleFilter* filter, CrumpleOverlap* overlaps, uint32_t capacity,
                               uint32_t* count) {
    const List list{overlaps, capacity, count, "overlaps"};
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY_ASSIGN(const QueryFilter read, read_filter(self.world, filter));
        CRUMPLE_TRY_ASSIGN(const std::vector<ShapeCast> casts, read_shapes(shapes, shape_count, "shapes"));
        std::vector<PlacedShape> placed(shape_count);
        std::ranges::transform(casts, placed.begin(), [](const ShapeCast& cast) {
            return PlacedShape{cast.shape, cast.position, cast.rotation};
        });
        std::vector<std::vector<Entity>> found(shape_count);
        CRUMPLE_TRY(self.world.overlaps(placed, found, read));
        std::vector<CrumpleOverlap> all;
        for (std::uint32_t shape = 0; shape < shape_count; ++shape) {
            for (const Entity entity : found[shape]) {
                all.push_back({.shape = shape, .entity = to_c(entity)});
            }
        }
        return list.write(all);
    });
}

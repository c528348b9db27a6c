#include "control/command.hpp"

namespace crumple::control {
namespace {

template <class Query> struct Filtered {
    Query query;
    QueryFilter filter;

    static Type table() { return record<Filtered>("", fields_of<&Filtered::query>(), fields_of<&Filtered::filter>()); }
};

Result<RayHit> raycast(Session& session, const Filtered<Ray>& params) {
    return session.world->raycast(params.query, params.filter);
}

struct CastParams {
    ShapeCast cast;
    std::optional<Vec3> origin;
    QueryFilter filter;

    static Type table() {
        using T = CastParams;
        return record<T>("", fields_of<&T::cast>(),
                         field<&T::origin>("origin", "m", coordinate, "In place of position, as a ray has it."),
                         fields_of<&T::filter>());
    }
};

Result<RayHit> shape_cast(Session& session, const CastParams& params) {
    ShapeCast cast = params.cast;
    if (params.origin && cast.position != Vec3{} && cast.position != *params.origin) {
        return fail(ErrorCode::range, "origin", "differs from position; give one of them");
    }
    cast.position = params.origin.value_or(cast.position);
    return session.world->shape_cast(cast, params.filter);
}

struct Overlapped {
    std::vector<Entity> entities;

    static Type table() {
        return record<Overlapped>("Overlap", field<&Overlapped::entities>("entities", "What it overlaps."));
    }
};

Result<Overlapped> overlap_one(Session& session, const Filtered<PlacedShape>& params) {
    CRUMPLE_TRY_ASSIGN(std::vector<Entity> entities, session.world->overlap(params.query, params.filter));
    return Overlapped{std::move(entities)};
}

struct HitsResult {
    std::vector<RayHit> hits;

    static Type table() { return record<HitsResult>("", field<&HitsResult::hits>("hits", "One for each, in order.")); }
};

struct RaysParams {
    std::vector<Ray> rays;
    QueryFilter filter;

    static Type table() {
        using T = RaysParams;
        return record<T>("", field<&T::rays>("rays", "Each as for space3d.raycast, without the filter.").required(),
                         fields_of<&T::filter>());
    }
};

Result<HitsResult> raycasts(Session& session, const RaysParams& params) {
    HitsResult result{std::vector<RayHit>(params.rays.size())};
    CRUMPLE_TRY(session.world->raycasts(params.rays, result.hits, params.filter));
    return result;
}

struct CastsParams {
    std::vector<ShapeCast> casts;
    QueryFilter filter;

    static Type table() {
        using T = CastsParams;
        return record<T>("",
                         field<&T::casts>("casts", "Each as for space3d.shape_cast, without the filter.").required(),
                         fields_of<&T::filter>());
    }
};

Result<HitsResult> shape_casts(Session& session, const CastsParams& params) {
    HitsResult result{std::vector<RayHit>(params.casts.size())};
    CRUMPLE_TRY(session.world->shape_casts(params.casts, result.hits, params.filter));
    return result;
}

struct ShapesParams {
    std::vector<PlacedShape> shapes;
    QueryFilter filter;

    static Type table() {
        using T = ShapesParams;
        return record<T>("", field<&T::shapes>("shapes", "Each as for space3d.overlap, without the filter.").required(),
                         fields_of<&T::filter>());
    }
};

struct OverlapsResult {
    std::vector<Overlapped> overlaps;

    static Type table() {
        return record<OverlapsResult>("", field<&OverlapsResult::overlaps>("overlaps", "One for each, in order."));
    }
};

Result<OverlapsResult> overlaps(Session& session, const ShapesParams& params) {
    std::vector<std::vector<Entity>> lists(params.shapes.size());
    CRUMPLE_TRY(session.world->overlaps(params.shapes, lists, params.filter));
    OverlapsResult result;
    for (std::vector<Entity>& list : lists) {
        result.overlaps.push_back({std::move(list)});
    }
    return result;
}

} // namespace

CommandGroup query_commands() {
    return {"Queries",
            {command<raycast>("space3d.raycast", Effect::reads, "Finds the first body or arcade car along a ray."),
             command<shape_cast>("space3d.shape_cast", Effect::reads, "Finds the first that a moving shape touches."),
             command<overlap_one>("space3d.overlap", Effect::reads, "Finds all that a convex shape overlaps."),
             command<raycasts>("space3d.raycasts", Effect::reads, "Casts many rays."),
             command<shape_casts>("space3d.shape_casts", Effect::reads, "Casts many shapes."),
             command<overlaps>("space3d.overlaps", Effect::reads, "Finds what each of many shapes overlaps.")}};
}

} // namespace crumple::control

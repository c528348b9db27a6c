#include "physics/casts.hpp"

#include "collision/manifold.hpp"
#include "collision/shape_cast.hpp"

namespace crumple::physics {
namespace {

Ray seen_from(const Affine& place, const Ray& ray) {
    const Mat3 back = transposed(linear_part(place));
    return {back * (ray.origin - place.origin), back * ray.direction, ray.max_distance};
}

bool is_inside(const BodyPiece& piece, Vec3 point) {
    static const collision::Convex dot = collision::make_sphere(1e-6f);
    return piece.convex != nullptr && contains(piece.box, {point, point}) &&
           collision::collide(dot, {.origin = point}, *piece.convex, piece.place, 0).separation < 0;
}

Hit hit_on(const BodyPiece& piece, const collision::TriangleHit& hit, const Mat3& axes, const Ray& ray) {
    const bool is_triangle = piece.convex == nullptr;
    return {no_body,
            piece.tag,
            hit.distance,
            ray.origin + ray.direction * hit.distance,
            axes * (linear_part(piece.place) * hit.normal),
            is_triangle ? piece.material_of(hit.index) : piece.material,
            is_triangle ? std::optional(hit.index) : std::nullopt};
}

/// A long ray through a mesh would collect all the triangles in its box, so a shape moves in stretches of this many of
/// its own sizes.
constexpr float sizes_in_stretch = 8;

std::optional<Hit> cast_at_triangles(const BodyPiece& piece, const Affine& place, const collision::Convex& shape,
                                     const Affine& start, Vec3 direction, float reach) {
    thread_local std::vector<collision::Triangle> triangles;
    const Affine back = rigid_inverse(place);
    const Bounds box = grown(back * start * shape.bounds, 1e-3f);
    const Vec3 way = linear_part(back) * direction;
    const Bounds all = piece.triangles->bounds();
    const float middle = dot(center(all) - center(box), way);
    const float spread = dot(half_extents(all) + half_extents(box), abs(way)) * 1.001f + 0.01f;
    const float first = std::max(middle - spread, 0.0f);
    const float stretch = std::max(sizes_in_stretch * std::max(shape.outer_radius, 0.5f), spread / 256);
    reach = std::min(reach, middle + spread);

    std::optional<Hit> nearest;
    for (int i = 0; first + static_cast<float>(i) * stretch <= reach; ++i) {
        const float from = first + static_cast<float>(i) * stretch;
        const Bounds moved{box.min + way * from, box.max + way * from};
        triangles.clear();
        piece.triangles->collect(swept(moved, way * std::min(stretch, reach - from)),
                                 std::numeric_limits<std::size_t>::max(), triangles);
        for (const collision::Triangle& triangle : triangles) {
            const std::array corners{place * triangle.corners[0], place * triangle.corners[1],
                                     place * triangle.corners[2]};
            if (!triangle.double_sided &&
                dot(cross(corners[1] - corners[0], corners[2] - corners[0]), direction) >= 0) {
                continue;
            }
            if (const auto hit = cast_shape(shape, start, direction, reach, corners);
                hit && (!nearest || hit->distance < nearest->distance)) {
                nearest = {no_body,       piece.tag,   hit->distance,
                           hit->point,    hit->normal, piece.material_of(triangle.index),
                           triangle.index};
                reach = std::min(reach, hit->distance);
            }
        }
    }
    return nearest;
}

bool overlaps_piece(const BodyPiece& piece, const Affine& place, const collision::Convex& shape, const Affine& where) {
    if (piece.convex != nullptr) {
        return collision::collide(shape, where, *piece.convex, place, 0).separation <= 0;
    }
    thread_local std::vector<collision::Triangle> triangles;
    triangles.clear();
    piece.triangles->collect(grown(rigid_inverse(place) * where * shape.bounds, 1e-3f),
                             std::numeric_limits<std::size_t>::max(), triangles);
    return std::ranges::any_of(triangles, [&](const collision::Triangle& triangle) {
        std::array corners{place * triangle.corners[0], place * triangle.corners[1], place * triangle.corners[2]};
        if (dot(cross(corners[1] - corners[0], corners[2] - corners[0]), where.origin - corners[0]) < 0) {
            std::swap(corners[0], corners[2]);
        }
        return collision::collide(shape, where, corners, 0).separation <= 0;
    });
}

} // namespace

std::optional<Hit> cast_ray_at(const CompiledBody& body, const Affine& place, const Ray& ray) {
    Ray local = seen_from(place, ray);
    collision::RaySlabs slabs(local);
    const BodyPiece* nearest = nullptr;
    collision::TriangleHit best;
    body.for_each_along(local, [&](std::uint32_t index) {
        const BodyPiece& piece = body.pieces[index];
        if (!slabs.meets(grown(piece.box, 1e-3f))) {
            return local.max_distance;
        }
        const Ray own = seen_from(piece.place, local);
        std::optional<collision::TriangleHit> hit;
        if (piece.convex == nullptr) {
            hit = piece.triangles->cast_ray(own);
        } else if (const std::optional<collision::RayHit> found = cast_ray(*piece.convex, own)) {
            hit = {*found};
        }
        if (hit && (nearest == nullptr || hit->distance < best.distance || &piece < nearest)) {
            nearest = &piece;
            best = *hit;
            slabs.reach = local.max_distance = hit->distance;
        }
        return local.max_distance;
    });
    if (nearest == nullptr) {
        return {};
    }
    if (body.pieces.size() > 1 && contains(body.rigid.box, {local.origin, local.origin})) {
        thread_local std::vector<std::uint32_t> around;
        body.find_pieces({local.origin, local.origin}, around);
        if (std::ranges::any_of(around, [&](std::uint32_t i) { return is_inside(body.pieces[i], local.origin); })) {
            return {};
        }
    }
    return hit_on(*nearest, best, linear_part(place), ray);
}

void cast_rays_at(const Bodies& bodies, BodyId id, std::span<const Ray> rays, std::span<std::optional<Hit>> hits,
                  Simd simd) {
    thread_local std::vector<Ray> kept_rays;
    thread_local std::vector<std::optional<collision::TriangleHit>> kept_hits;
    kept_rays.resize(rays.size());
    kept_hits.resize(rays.size());
    const std::span<Ray> own(kept_rays);
    const std::span<std::optional<collision::TriangleHit>> found(kept_hits);
    const Mat3 axes = linear_part(bodies.place(id));
    std::ranges::fill(hits, std::nullopt);
    for (const BodyPiece& piece : bodies.compiled(id).pieces) {
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const Affine place{axes.x, axes.y, axes.z, bodies[id].position_from(rays[i].origin)};
            own[i] = seen_from(
                piece.place,
                seen_from(place, {{}, rays[i].direction, hits[i] ? hits[i]->distance : rays[i].max_distance}));
        }
        piece.triangles->cast_rays(own, found, simd);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            if (found[i] && (!hits[i] || found[i]->distance < hits[i]->distance)) {
                hits[i] = hit_on(piece, *found[i], axes, {{}, rays[i].direction});
            }
        }
    }
}

std::optional<Hit> cast_shape_at(const CompiledBody& body, Affine place, const collision::Convex& shape, Quat rotation,
                                 const Ray& ray) {
    thread_local std::vector<std::uint32_t> pieces;
    // Around the ray's start, where floats are finest.
    place.origin -= ray.origin;
    const Affine start = to_affine({{}, rotation});
    const Affine back = rigid_inverse(place);
    body.find_pieces(
        swept(grown(back * start * shape.bounds, 1e-3f), linear_part(back) * ray.direction * ray.max_distance), pieces);

    std::optional<Hit> nearest;
    for (const std::uint32_t index : pieces) {
        const BodyPiece& piece = body.pieces[index];
        const Affine own = place * piece.place;
        std::optional<Hit> hit;
        if (piece.convex == nullptr) {
            hit = cast_at_triangles(piece, own, shape, start, ray.direction, ray.max_distance);
        } else if (const auto found = cast_shape(shape, start, ray.direction, ray.max_distance, *piece.convex, own)) {
            hit = {no_body, piece.tag, found->distance, found->point, found->normal, piece.material};
        }
        if (hit && is_before(*hit, nearest)) {
            nearest = hit;
            nearest->point += ray.origin;
        }
    }
    return nearest;
}

std::optional<Hit> cast_solid_at(const CompiledBody& body, const Affine& place, const Solid& solid, Quat rotation,
                                 const Ray& ray) {
    std::optional<Hit> nearest;
    for (const Piece& piece : solid.pieces) {
        const Pose start = Pose{ray.origin, rotation} * piece.pose;
        const std::optional<Hit> hit = cast_shape_at(body, place, *piece.convex, start.rotation,
                                                     {start.position, ray.direction, ray.max_distance});
        nearest = hit && is_before(*hit, nearest) ? hit : nearest;
    }
    return nearest;
}

bool overlaps(const CompiledBody& body, const Affine& place, const Solid& solid, const Pose& pose) {
    thread_local std::vector<std::uint32_t> pieces;
    return std::ranges::any_of(solid.pieces, [&](const Piece& own) {
        const Affine where = to_affine(pose * own.pose);
        body.find_pieces(grown(rigid_inverse(place) * where * own.convex->bounds, 1e-3f), pieces);
        return std::ranges::any_of(pieces, [&](std::uint32_t index) {
            return overlaps_piece(body.pieces[index], place * body.pieces[index].place, *own.convex, where);
        });
    });
}

void add_manifolds(const CompiledBody& body, const Affine& place, const collision::Convex& shape, const Affine& where,
                   float margin, bool (*matters)(Vec3), std::vector<collision::Manifold>& found) {
    const auto counts = [&](Vec3 normal) { return matters == nullptr || matters(normal); };
    const auto keep = [&](const collision::Manifold& manifold) {
        if (manifold.count > 0 && counts(manifold.normal)) {
            found.push_back(manifold);
        }
    };
    thread_local std::vector<std::uint32_t> pieces;
    thread_local std::vector<collision::Triangle> triangles;
    body.find_pieces(grown(rigid_inverse(place) * where * shape.bounds, margin + 1e-3f), pieces);
    for (const std::uint32_t index : pieces) {
        const BodyPiece& piece = body.pieces[index];
        const Affine own = place * piece.place;
        if (piece.convex != nullptr) {
            keep(collision::collide(shape, where, *piece.convex, own, margin));
            continue;
        }
        triangles.clear();
        piece.triangles->collect(grown(rigid_inverse(own) * where * shape.bounds, margin + 1e-3f),
                                 std::numeric_limits<std::size_t>::max(), triangles);
        for (const collision::Triangle& triangle : triangles) {
            std::array corners{own * triangle.corners[0], own * triangle.corners[1], own * triangle.corners[2]};
            const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
            const bool is_behind = dot(normal, where.origin - corners[0]) < 0;
            if (is_behind) {
                std::swap(corners[0], corners[2]);
            }
            if ((!is_behind || triangle.double_sided) && counts(normal)) {
                keep(collision::collide(shape, where, corners, margin));
            }
        }
    }
}

} // namespace crumple::physics

#include "physics/body_pair.hpp"
#include "physics/casts.hpp"
#include "physics/scene.hpp"
#include "physics/scene_impl.hpp"

namespace crumple::physics {
namespace {

bool passes(const Bodies& bodies, BodyId id, const Filter& filter) {
    const Rigid& rigid = bodies.rigid(id);
    return !rigid.sensor && filter.passes(rigid.layer, rigid.collides_with);
}

bool passes(const Bodies& bodies, BodyId id, const Search& search) {
    return passes(bodies, id, search.filter) && !search.ignores(id);
}

void find_among(const Scene& scene, const Bodies& bodies, const collision::BoxForest& boxes, const Bounds& box,
                const Search& search, std::vector<BodyId>& found) {
    // The fattened boxes depend on the past, and each body's own bounds on the state alone.
    boxes.for_each_near(box, [&](BodyId id) {
        if (passes(bodies, id, search) && overlap(box, scene.bounds(id))) {
            found.push_back(id);
        }
    });
}

/// More than a box's rounding can be, this far from where it is measured from.
float rounding_at(Vec3 point) { return 1e-4f + 4e-7f * dot(abs(point), splat(1)); }

/// Calls `visit(id)` for the fixed bodies near a box that have only flat faces, and appends the others to `curved`.
template <class Visit>
void for_each_flat_body(const SceneImpl& scene, const Bounds& box, Vec3 origin, const Filter& filter,
                        std::vector<BodyId>& curved, const Visit& visit) {
    const Bounds wide = grown({box.min + origin, box.max + origin}, rounding_at(origin));
    scene.broad_phase.fixed().for_each_near(wide, [&](BodyId id) {
        if (!passes(scene.bodies, id, filter)) {
            return;
        }
        if (scene.bodies.rigid(id).has_round) {
            curved.push_back(id);
        } else {
            visit(id);
        }
    });
}

/// A piece of a fixed body, measured from the origin of a search.
struct FixedPiece {
    const BodyPiece* piece;
    BodyId body;
    Affine place;
    float rounding;

    Triangle placed(Vec3 a, Vec3 b, Vec3 c, const Material& material) const {
        return {place * a, place * b, place * c, body, material};
    }
};

template <class Visit>
void for_each_piece(const Bodies& bodies, BodyId id, const Bounds& box, Vec3 origin, const Visit& visit) {
    thread_local std::vector<std::uint32_t> pieces;
    const CompiledBody& body = bodies.compiled(id);
    const Affine place = bodies.place(id, origin);
    const float rounding = rounding_at(place.origin) + rounding_at(box.min);
    body.find_pieces(rigid_inverse(place) * grown(box, rounding), pieces);
    for (const std::uint32_t index : pieces) {
        const Affine own = place * body.pieces[index].place;
        visit(FixedPiece{&body.pieces[index], id, own, rounding + rounding_at(own.origin)});
    }
}

void add_sides(const Triangle& t, bool is_double_sided, std::vector<Triangle>& triangles) {
    triangles.push_back(t);
    if (is_double_sided) {
        triangles.push_back({t.a, t.c, t.b, t.body, t.material});
    }
}

// Returns false once there are too many.
bool collect_triangles(const FixedPiece& fixed, const Bounds& box, const collision::HalfSpace& space,
                       std::size_t max_triangles, std::vector<Triangle>& triangles) {
    const auto add = [&](Vec3 p, Vec3 q, Vec3 r, const Material& material, bool is_double_sided) {
        const Triangle t = fixed.placed(p, q, r, material);
        if (overlap(box, {min(min(t.a, t.b), t.c), max(max(t.a, t.b), t.c)}) && space.meets(t.a, t.b, t.c)) {
            add_sides(t, is_double_sided, triangles);
        }
    };
    if (fixed.piece->convex != nullptr) {
        for_each_triangle(fixed.piece->convex->hull,
                          [&](Vec3 p, Vec3 q, Vec3 r) { add(p, q, r, fixed.piece->material, false); });
        return triangles.size() <= max_triangles;
    }
    thread_local std::vector<collision::Triangle> found;
    found.clear();
    const collision::HalfSpace own_space{transposed(linear_part(fixed.place)) * space.normal,
                                         space.offset - dot(fixed.place.origin, space.normal) - fixed.rounding};
    // A turned box reaches further, so it may find several times as many.
    if (!fixed.piece->triangles->collect(rigid_inverse(fixed.place) * grown(box, fixed.rounding), own_space,
                                         std::max(max_triangles, 4 * max_triangles), found)) {
        return false;
    }
    for (const collision::Triangle& triangle : found) {
        add(triangle.corners[0], triangle.corners[1], triangle.corners[2], fixed.piece->material_of(triangle.index),
            triangle.double_sided);
    }
    return triangles.size() <= max_triangles;
}

/// A box of a search, drawn out without end along its Y axis, in the frame of a piece.
struct Shaft {
    Vec3 middle, x_axis, z_axis;
    Vec2 half;

    /// It has no branches, since none could be predicted.
    bool may_meet(const std::array<Vec3, 3>& corners) const {
        const auto seen = [&](Vec3 corner) { return Vec2{dot(corner - middle, x_axis), dot(corner - middle, z_axis)}; };
        const Vec2 a = seen(corners[0]);
        const Vec2 b = seen(corners[1]);
        const Vec2 c = seen(corners[2]);
        const float rounding = 1e-5f * (a.x * a.x + a.y * a.y + (b.x * b.x + b.y * b.y) + (c.x * c.x + c.y * c.y));
        float front = 3e38f;
        float back = 3e38f;
        const auto edge = [&](Vec2 p, Vec2 q) {
            const float side = p.y * q.x - p.x * q.y;
            const float reach = std::abs(q.y - p.y) * half.x + std::abs(q.x - p.x) * half.y;
            front = std::min(front, reach + side);
            back = std::min(back, reach - side);
        };
        edge(a, b);
        edge(b, c);
        edge(c, a);
        return std::max(front, back) >= -rounding;
    }
};

/// Boxes that wait to be looked up in one mesh or height field, all at once.
class BoxQueue {
public:
    void add(const FixedPiece& fixed, BoxSearch& search) {
        if (!askers_.empty() && askers_.back().fixed.piece->triangles != fixed.piece->triangles) {
            flush();
        }
        const Affine frame = rigid_inverse(fixed.place) * search.frame;
        const Mat3 sizes{abs(frame.x), abs(frame.y), abs(frame.z)};
        for (const Bounds& box : search.boxes) {
            const Vec3 middle = frame * center(box);
            const Vec3 half = half_extents(box) + splat(fixed.rounding);
            boxes_.emplace_back() = box_around(middle, sizes * half);
            shafts_.emplace_back() = {middle, frame.x, frame.z, {half.x, half.z}};
            box_askers_.push_back(askers_.size());
        }
        askers_.push_back({fixed, &search.triangles});
    }

    void flush() {
        if (askers_.empty()) {
            return;
        }
        candidates_.clear();
        askers_.back().fixed.piece->triangles->collect_each(boxes_, candidates_);
        kept_.resize(candidates_.size());
        std::size_t count = 0;
        for (const collision::Candidate& candidate : candidates_) {
            kept_[count] = &candidate;
            count += shafts_[candidate.box].may_meet(candidate.corners) ? 1 : 0;
        }
        for (const collision::Candidate* candidate : std::span(kept_).first(count)) {
            const auto& [fixed, triangles] = askers_[box_askers_[candidate->box]];
            const auto& [a, b, c] = candidate->corners;
            add_sides(fixed.placed(a, b, c, fixed.piece->material_of(candidate->index)), candidate->double_sided,
                      *triangles);
        }
        askers_.clear();
        boxes_.clear();
        shafts_.clear();
        box_askers_.clear();
    }

private:
    struct Asker {
        FixedPiece fixed;
        std::vector<Triangle>* triangles;
    };

    std::vector<Asker> askers_;
    std::vector<Bounds> boxes_;
    std::vector<Shaft> shafts_;
    std::vector<std::size_t> box_askers_;
    std::vector<collision::Candidate> candidates_;
    std::vector<const collision::Candidate*> kept_;
};

/// Keeps a hit that is measured from the ray's start, if it is the nearest. Returns how far the ray now reaches.
float keep_nearest(const std::optional<Hit>& hit, BodyId id, const Ray& ray, std::optional<Hit>& nearest) {
    if (hit && is_before({.body = id, .distance = hit->distance}, nearest)) {
        nearest = hit;
        nearest->body = id;
        nearest->point += ray.origin;
    }
    // A little further, to meet any body that ties.
    return nearest ? std::min(nearest->distance * 1.001f + 0.1f, ray.max_distance) : ray.max_distance;
}

/// Casts a batch of rays at the bodies whose boxes they cross. Those that cross one mesh go through it together.
class BatchCaster {
public:
    void cast(SceneImpl& scene, std::span<const Ray> rays, const Search& search, std::span<std::optional<Hit>> hits) {
        rays_ = rays;
        hits_ = hits;
        batch_.reset(rays, scene.simd);
        std::ranges::fill(hits, std::nullopt);
        const collision::CrossingVisitor visit = [&](auto crossings) { cast_at(scene.bodies, search, crossings); };
        scene.broad_phase.fixed().for_each_along(batch_, visit);
        scene.broad_phase.moving().for_each_along(batch_, visit);
    }

private:
    using Crossing = collision::Crossing;

    static bool is_mesh(const CompiledBody& body) {
        constexpr std::size_t most_pieces = 4;
        return body.has_triangles && body.pieces.size() <= most_pieces &&
               std::ranges::all_of(body.pieces, &BodyPiece::triangles);
    }

    void keep(const std::optional<Hit>& hit, const Crossing& crossing) {
        batch_.rays[crossing.ray].reach = keep_nearest(hit, crossing.item, rays_[crossing.ray], hits_[crossing.ray]);
    }

    void cast_at(const Bodies& bodies, const Search& search, std::span<Crossing> crossings) {
        auto last = crossings.begin();
        for (const Crossing crossing : crossings) {
            const collision::RaySlabs& slabs = batch_.rays[crossing.ray];
            if (!slabs.reaches(crossing.distance) || !passes(bodies, crossing.item, search)) {
                continue;
            }
            if (const Ray& ray = rays_[crossing.ray]; is_mesh(bodies.compiled(crossing.item))) {
                *last++ = crossing;
            } else {
                keep(cast_ray_at(bodies, crossing.item, {{}, ray.direction, slabs.reach}, ray.origin), crossing);
            }
        }
        if (!std::ranges::is_sorted(crossings.begin(), last, {}, &Crossing::item)) {
            std::ranges::sort(crossings.begin(), last, {}, &Crossing::item);
        }
        for (auto first = crossings.begin(); first != last;) {
            const std::span<Crossing> run = std::ranges::equal_range(first, last, first->item, {}, &Crossing::item);
            cast_at_mesh(bodies, run);
            first += std::ssize(run);
        }
    }

    void cast_at_mesh(const Bodies& bodies, std::span<const Crossing> crossings) {
        mesh_rays_.resize(crossings.size());
        mesh_hits_.resize(crossings.size());
        std::ranges::transform(crossings, mesh_rays_.begin(), [&](const Crossing& each) {
            return Ray{rays_[each.ray].origin, rays_[each.ray].direction, batch_.rays[each.ray].reach};
        });
        cast_rays_at(bodies, crossings[0].item, mesh_rays_, mesh_hits_, batch_.simd);
        for (std::size_t i = 0; i < crossings.size(); ++i) {
            keep(mesh_hits_[i], crossings[i]);
        }
    }

    std::span<const Ray> rays_;
    std::span<std::optional<Hit>> hits_;
    collision::RayBatch batch_;
    std::vector<Ray> mesh_rays_;
    std::vector<std::optional<Hit>> mesh_hits_;
};

} // namespace

std::optional<Hit> Scene::cast_ray_at(BodyId id, const Ray& ray, Vec3 origin) const {
    return physics::cast_ray_at(impl_->bodies, id, ray, origin);
}

std::optional<Hit> Scene::cast_ray(const Ray& ray, const Search& search) const {
    std::optional<Hit> nearest;
    float reach = ray.max_distance;
    const auto visit = [&](BodyId id) {
        // From the ray's start, where floats are finest.
        const std::optional<Hit> hit =
            passes(impl_->bodies, id, search) ? cast_ray_at(id, {{}, ray.direction, reach}, ray.origin) : std::nullopt;
        return reach = keep_nearest(hit, id, ray, nearest);
    };
    impl_->broad_phase.fixed().for_each_along(ray, visit);
    if (!search.is_fixed_only) {
        impl_->broad_phase.moving().for_each_along({ray.origin, ray.direction, reach}, visit);
    }
    return nearest;
}

std::optional<Hit> Scene::cast_cylinder_at(BodyId id, const Ray& ray, Quat rotation, float radius, float half_width,
                                           Vec3 origin) const {
    constexpr float half_root = std::numbers::sqrt2_v<float> / 2;
    constexpr Quat y_to_x{0, 0, -half_root, half_root};
    std::optional<Hit> hit = cast_shape_at(compiled(id), impl_->bodies.place(id, origin),
                                           collision::make_cylinder(radius, half_width), rotation * y_to_x, ray);
    if (hit) {
        hit->body = id;
    }
    return hit;
}

void Scene::cast_rays(std::span<const Ray> rays, const Search& search, std::span<std::optional<Hit>> hits) const {
    thread_local BatchCaster caster;
    if (constexpr std::size_t fewest_in_batch = 4; rays.size() >= fewest_in_batch) {
        caster.cast(*impl_, rays, search, hits);
    } else {
        std::ranges::transform(rays, hits.begin(), [&](const Ray& ray) { return cast_ray(ray, search); });
    }
}

std::optional<Hit> Scene::cast_solid(const Solid& solid, Quat rotation, const Ray& ray, const Search& search) const {
    const Bounds own = grown(to_affine({{}, rotation}) * physics::bounds(solid), rounding_at(ray.origin));
    collision::RaySlabs slabs(ray);
    std::optional<Hit> nearest;
    for (const collision::BoxForest* boxes : {&impl_->broad_phase.fixed(), &impl_->broad_phase.moving()}) {
        const Bounds path = swept({own.min + ray.origin, own.max + ray.origin}, ray.direction * slabs.reach);
        boxes->for_each_near(path, [&](BodyId id) {
            const Bounds& box = boxes->box(id);
            if (slabs.meets({box.min - own.max, box.max - own.min}) && passes(impl_->bodies, id, search)) {
                // Each is cast at the full length, so that no result depends on their order.
                const std::optional<Hit> hit = cast_solid_at(compiled(id), impl_->bodies.place(id, ray.origin), solid,
                                                             rotation, {{}, ray.direction, ray.max_distance});
                slabs.reach = keep_nearest(hit, id, ray, nearest);
            }
        });
    }
    return nearest;
}

void Scene::find_overlaps(const Solid& solid, const Pose& pose, const Search& search,
                          std::vector<BodyId>& found) const {
    const Bounds box = grown(to_affine(pose) * physics::bounds(solid), rounding_at(pose.position));
    for (const collision::BoxForest* boxes : {&impl_->broad_phase.fixed(), &impl_->broad_phase.moving()}) {
        boxes->for_each_near(box, [&](BodyId id) {
            if (passes(impl_->bodies, id, search) &&
                overlaps(compiled(id), impl_->bodies.place(id, pose.position), solid, {{}, pose.rotation})) {
                found.push_back(id);
            }
        });
    }
}

void Scene::find_moving(const Bounds& box, const Search& search, std::vector<BodyId>& found) const {
    find_among(*this, impl_->bodies, impl_->broad_phase.moving(), box, search, found);
}

void Scene::find_fixed(const Bounds& box, const Search& search, std::vector<BodyId>& found) const {
    find_among(*this, impl_->bodies, impl_->broad_phase.fixed(), box, search, found);
}

void Scene::find_manifolds(const CompiledBody& shape, const Affine& place, BodyId id, Vec3 origin, float margin,
                           bool (*matters)(Vec3), std::vector<collision::Manifold>& found) const {
    found.clear();
    for (const BodyPiece& piece : shape.pieces) {
        if (!piece.is_wheel) {
            add_manifolds(compiled(id), impl_->bodies.place(id, origin), *piece.convex, place * piece.place, margin,
                          matters, found);
        }
    }
}

bool Scene::overlap(BodyId a, BodyId b) const {
    thread_local std::vector<Meeting> meetings;
    const Bodies& bodies = impl_->bodies;
    if (bodies.compiled(a).has_triangles) {
        std::swap(a, b);
    }
    const Path path_a(bodies, a, {}, 0);
    const Path path_b(bodies, b, {}, 0);
    const BodyPair pair(bodies, {a, path_a}, {b, path_b}, false);
    bool found = false;
    pair.for_each_piece_pair([&](std::uint32_t i, std::uint32_t j) {
        if (!found) {
            meetings.clear();
            pair.collide(i, j, meetings);
            found =
                std::ranges::any_of(meetings, [](const Meeting& meeting) { return meeting.manifold.separation <= 0; });
        }
    });
    return found;
}

bool Scene::may_touch(BodyId a, BodyId b) const { return impl_->bodies.may_touch(a, b); }

bool Scene::may_carry(BodyId body, BodyId vehicle) const {
    const Rigid& own = impl_->bodies.rigid(vehicle);
    return layers_agree(impl_->bodies.rigid(body), own.layer, own.collides_with) &&
           impl_->bodies.may_meet_wheels(vehicle, body);
}

bool Scene::collect_fixed(const Bounds& box, const Filter& filter, std::size_t max_triangles,
                          std::vector<Triangle>& triangles, std::vector<BodyId>& curved, Vec3 origin,
                          const collision::HalfSpace& space) const {
    bool fits = triangles.size() <= max_triangles;
    for_each_flat_body(*impl_, box, origin, filter, curved, [&](BodyId id) {
        for_each_piece(impl_->bodies, id, box, origin, [&](const FixedPiece& fixed) {
            fits = fits && collect_triangles(fixed, box, space, max_triangles, triangles);
        });
    });
    return fits;
}

float Scene::normal_spread(const Bounds& box, const Filter& filter, Vec3 origin) const {
    std::vector<BodyId> curved;
    int count = 0;
    float spread = 0;
    for_each_flat_body(*impl_, box, origin, filter, curved, [&](BodyId id) {
        for_each_piece(impl_->bodies, id, box, origin, [&](const FixedPiece& fixed) {
            if (++count > 1 || fixed.piece->convex != nullptr) {
                spread = 2;
                return;
            }
            const Bounds normals =
                fixed.piece->triangles->normals_in(rigid_inverse(fixed.place) * grown(box, fixed.rounding));
            spread = is_empty(normals) ? 0 : length(normals.max - normals.min);
        });
    });
    return curved.empty() ? spread : 2;
}

void Scene::collect_fixed(std::span<BoxSearch> searches) const {
    thread_local BoxQueue queue;
    for (BoxSearch& search : searches) {
        search.triangles.clear();
        search.curved.clear();
        Bounds all;
        for (const Bounds& box : search.boxes) {
            all = merged(all, box);
        }
        all = search.frame * all;
        for_each_flat_body(*impl_, all, search.origin, search.filter, search.curved, [&](BodyId id) {
            for_each_piece(impl_->bodies, id, all, search.origin, [&](const FixedPiece& fixed) {
                if (fixed.piece->convex == nullptr) {
                    queue.add(fixed, search);
                } else {
                    collect_triangles(fixed, all, {}, std::numeric_limits<std::size_t>::max(), search.triangles);
                }
            });
        });
    }
    queue.flush();
}

} // namespace crumple::physics

#include "world/sensing/scenery.hpp"

#include "core/vector.hpp"
#include "models/driver/route.hpp"
#include "physics/compiled_body.hpp"

namespace crumple::world {
namespace {

constexpr float wall_normal = 0.7f; // The height of the normal of ground that is too steep to climb.

/// A place on the ground.
struct Station {
    Vec3 point, normal{0, 1, 0};
};

/// Or a track: a large mesh.
bool is_landscape(const physics::CompiledBody& body) {
    constexpr float largest_building = 100; // m
    const Vec3 size = body.rigid.box.max - body.rigid.box.min;
    return body.has_triangles && std::max(size.x, size.z) > largest_building;
}

/// The shortest turn that takes X to a unit vector.
Quat x_towards(Vec3 axis) { return normalized(Quat{0, -axis.z, axis.y, 1 + axis.x}); }

} // namespace

void Scenery::update(physics::BodyId count) {
    if (std::exchange(revision_, scene_.fixed_revision()) == scene_.fixed_revision()) {
        return;
    }
    count_ = std::max(count_, count);
    is_empty_ = is_uniform_ = true;
    const physics::Material* first = nullptr;
    const auto is_alike = [&](const physics::BodyPiece& piece) {
        first = first != nullptr ? first : &piece.material;
        return (piece.triangles == nullptr || !piece.triangles->has_surfaces()) &&
               piece.material.surface == first->surface && piece.material.friction == first->friction;
    };
    for (physics::BodyId id = 0; id < count_; ++id) {
        const bool is_fixed = scene_.has_body(id) && scene_.def(id).kind == BodyKind::fixed && !scene_.def(id).sensor;
        is_uniform_ = is_uniform_ && (!is_fixed || std::ranges::all_of(scene_.compiled(id).pieces, is_alike));
        if (is_fixed && !is_landscape(scene_.compiled(id))) {
            is_empty_ = false;
            if (const Bounds box = scene_.bounds(id); !boxes_.has(id) || boxes_.box(id) != box) {
                boxes_.set(id, box);
            }
        } else if (boxes_.has(id)) {
            boxes_.remove(id);
        }
    }
    boxes_.tidy();
}

bool Scenery::may_block(physics::BodyId id, const Viewer& viewer) const {
    constexpr float downhill = 0.15f; // by which the road may fall on the way there
    const Bounds& box = boxes_.box(id);
    const float away = length(driver::level(clamp(viewer.feet, box.min, box.max) - viewer.feet));
    if (id == viewer.quarry || box.max.y < viewer.feet.y + viewer.car.step - downhill * away) {
        return false;
    }
    const physics::Rigid& rigid = scene_.compiled(id).rigid;
    return viewer.filter.passes(rigid.layer, rigid.collides_with);
}

bool Scenery::has_any_in(const Bounds& box, const Viewer& viewer) const {
    bool found = false;
    boxes_.for_each_near(box, [&](physics::BodyId id) { found = found || may_block(id, viewer); });
    return found;
}

std::optional<Scenery::Wall> Scenery::first_wall(std::span<const Near> bodies, const Ray& ray, Vec3 up, float radius,
                                                 float half_height) const {
    std::optional<Wall> wall;
    for (const Near& each : bodies) {
        const std::optional<physics::Hit> hit =
            scene_.cast_cylinder_at(each.second, {up * half_height, ray.direction, ray.max_distance}, x_towards(up),
                                    radius, half_height, ray.origin);
        if (hit && hit->normal.y < wall_normal && dot(hit->normal, ray.direction) < -0.01f &&
            (!wall || hit->distance < wall->distance)) {
            wall = {hit->distance, hit->body};
        }
    }
    return wall;
}

std::optional<Scenery::Wall> Scenery::sweep(std::span<const Vec3> line, float radius, const Viewer& viewer) {
    const Vec3 reach{radius, 1e7f, radius};
    near_.clear();
    for (std::size_t i = 1; i < line.size(); ++i) {
        boxes_.for_each_near(merged(box_around(line[i - 1], reach), box_around(line[i], reach)),
                             [&](physics::BodyId id) {
                                 if (may_block(id, viewer)) {
                                     near_.emplace_back(i, id);
                                 }
                             });
    }
    if (near_.empty()) {
        return {};
    }
    std::ranges::sort(near_);

    const float step = viewer.car.step;
    const float half_height = std::max(viewer.car.height - step, 0.2f) / 2;
    const physics::Search fixed{.filter = viewer.filter, .is_fixed_only = true};
    const auto ground_below = [&](Vec3 point, float depth) -> std::optional<Station> {
        const std::optional<physics::Hit> hit = scene_.cast_ray({point, {0, -1, 0}, depth}, fixed);
        return hit && hit->normal.y >= wall_normal ? std::optional(Station{hit->point, hit->normal}) : std::nullopt;
    };
    // An arcade car needs no ground, and a deck is not fixed. The way is then taken to be level.
    const std::optional<Station> start = ground_below(viewer.feet + Vec3{0, 0.5f, 0}, 1.5f);
    Station at = start.value_or(Station{viewer.feet});
    float travelled = 0;
    // A ray that meets rising ground ends a stride early, so a stretch may take several.
    for (std::size_t strides = 0, i = 1; i <= near_.back().first && strides < 3 * line.size(); ++strides) {
        Vec3 way = driver::level(line[i] - at.point);
        way.y = -dot(way, at.normal) / at.normal.y;
        Ray ray{at.point + Vec3{0, step, 0}, normalized(way, {0, 0, 1}), length(way)};
        const std::optional<physics::Hit> rise = start ? scene_.cast_ray(ray, fixed) : std::nullopt;
        const bool climbs = rise && rise->normal.y >= wall_normal;
        ray.max_distance = climbs ? rise->distance : ray.max_distance;

        const auto near = std::ranges::equal_range(near_, i, {}, &Near::first);
        if (const std::optional<Wall> wall = first_wall(near, ray, at.normal, radius, half_height)) {
            return Wall{travelled + wall->distance, wall->body};
        }
        travelled += ray.max_distance;
        if (climbs) {
            at = {rise->point, rise->normal};
            continue;
        }
        const float fall = standard_gravity / 2 * square(ray.max_distance / std::max(viewer.speed, 1.0f));
        const std::optional<Station> next =
            start ? ground_below(ray.origin + way, 2 * step + fall) : Station{at.point + way};
        if (!next) {
            break;
        }
        at = *next;
        ++i;
    }
    return {};
}

} // namespace crumple::world

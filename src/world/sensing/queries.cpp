#include "world/sensing/queries.hpp"

#include "physics/casts.hpp"
#include "world/systems/surfaces.hpp"

namespace crumple::world {
namespace {

/// `hit` is measured from `origin`.
void offer_hit(std::optional<physics::Hit> hit, Index car, Vec3 origin, std::optional<physics::Hit>& nearest) {
    if (hit) {
        hit->body = car;
        hit->point += origin;
        nearest = is_before(*hit, nearest) ? hit : nearest;
    }
}

} // namespace

bool Queries::passes(Index car, const physics::Search& search) const {
    const physics::Rigid& rigid = entities.def(car).arcade_build.collider->rigid;
    return search.filter.passes(rigid.layer, rigid.collides_with) && !search.ignores(car);
}

template <class Visit>
void Queries::for_each_car_near(const Bounds& box, const physics::Search& search, const Visit& visit) const {
    arcade.index.tree(arcade.traffic).for_each_near(box, [&](std::uint32_t slot) {
        if (const Index car = arcade.traffic.arrays().ids[slot]; passes(car, search)) {
            visit(car, *entities.def(car).arcade_build.collider);
        }
        return true;
    });
}

Affine Queries::place_of(Index index, const physics::CompiledBody& collider, Vec3 origin) const {
    const Pose pose = motions.pose(index);
    return to_affine({pose.position - origin + pose.rotation * collider.rigid.center, pose.rotation});
}

RayHit Queries::named(const std::optional<physics::Hit>& hit) const {
    if (!hit) {
        return {};
    }
    const Entity part = dents.parts.carried[hit->body].empty()
                            ? Entity{}
                            : part_at(dents, {hit->body, hit->tag, inverse(motions.pose(hit->body)) * hit->point});
    return {true,        entities.entity(hit->body), hit->distance, hit->point,
            hit->normal, hit->material.surface,      part,          hit->triangle};
}

void Queries::cast_at_cars(const Ray& ray, const physics::Search& search, std::optional<physics::Hit>& nearest) const {
    const auto reach = [&] { return nearest ? nearest->distance : ray.max_distance; };
    arcade.index.tree(arcade.traffic).for_each_along({ray.origin, ray.direction, reach()}, [&](std::uint32_t slot) {
        if (const Index car = arcade.traffic.arrays().ids[slot]; passes(car, search)) {
            const physics::CompiledBody& collider = *entities.def(car).arcade_build.collider;
            offer_hit(cast_ray_at(collider, place_of(car, collider, ray.origin), {{}, ray.direction, ray.max_distance}),
                      car, ray.origin, nearest);
        }
        return reach();
    });
}

void Queries::cast_rays(std::span<const Ray> rays, const physics::Search& search, std::span<RayHit> hits) const {
    thread_local std::vector<std::optional<physics::Hit>> found;
    found.resize(rays.size());
    scene.cast_rays(rays, search, found);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        if (!arcade.traffic.cars().empty()) {
            cast_at_cars(rays[i], search, found[i]);
        }
        hits[i] = named(found[i]);
    }
}

RayHit Queries::cast_solid(const physics::Solid& solid, Quat rotation, const Ray& ray,
                           const physics::Search& search) const {
    std::optional<physics::Hit> nearest = scene.cast_solid(solid, rotation, ray, search);
    const Bounds start = to_affine({ray.origin, rotation}) * physics::bounds(solid);
    for_each_car_near(swept(start, ray.direction * (nearest ? nearest->distance : ray.max_distance)), search,
                      [&](Index car, const physics::CompiledBody& collider) {
                          offer_hit(cast_solid_at(collider, place_of(car, collider, ray.origin), solid, rotation,
                                                  {{}, ray.direction, ray.max_distance}),
                                    car, ray.origin, nearest);
                      });
    return named(nearest);
}

void Queries::find_overlaps(const physics::Solid& solid, const Pose& pose, const physics::Search& search,
                            std::vector<Entity>& found) const {
    thread_local std::vector<Index> indices;
    indices.clear();
    scene.find_overlaps(solid, pose, search, indices);
    for_each_car_near(to_affine(pose) * physics::bounds(solid), search,
                      [&](Index car, const physics::CompiledBody& collider) {
                          if (overlaps(collider, place_of(car, collider, pose.position), solid, {{}, pose.rotation})) {
                              indices.push_back(car);
                          }
                      });
    std::ranges::sort(indices);
    found.resize(indices.size());
    std::ranges::transform(indices, found.begin(), [&](Index index) { return entities.entity(index); });
}

void Queries::find_moving(const Bounds& box, const physics::Search& search, std::vector<Index>& found) const {
    scene.find_moving(box, search, found);
    if (!arcade.traffic.cars().empty()) {
        for_each_car_near(box, search, [&](Index car, const physics::CompiledBody&) { found.push_back(car); });
    }
}

void Queries::find_cars_in(Index body, std::vector<Index>& found) const {
    const physics::CompiledBody& own = scene.compiled(body);
    for_each_car_near(scene.bounds(body), {filter_of(own.def)}, [&](Index car, const physics::CompiledBody& collider) {
        const Pose pose = motions.pose(car);
        const Affine place = place_of(body, own, pose.position);
        if (std::ranges::any_of(collider.def.colliders, [&](const physics::Collider& each) {
                return overlaps(own, place, *each.solid, Pose{{}, pose.rotation} * each.pose);
            })) {
            found.push_back(car);
        }
    });
}

} // namespace crumple::world

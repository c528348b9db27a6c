#include "models/structure/island_collider.hpp"

namespace crumple::structure {
namespace {

void update_markers(IslandCollider& collider) {
    const NodeBody& body = *collider.body;
    const Layout& layout = body.layout();
    const std::size_t count = layout.markers.size();
    if (collider.places.x.size() != whole_lanes(count)) {
        collider.places = collider.velocities = Column3(count);
    }
    Vec3 sum;
    for (std::size_t i = 0; i < count; ++i) {
        Vec3 position = collider.offset;
        Vec3 velocity;
        for (const NodeWeight& term : layout.weights_of(layout.markers[i])) {
            position += body.position[term.node] * term.weight;
            velocity += body.velocity[term.node] * term.weight;
        }
        collider.places.set(i, position);
        collider.velocities.set(i, velocity);
        sum += position;
    }
    for (std::size_t spare = count; spare < whole_lanes(count); ++spare) {
        collider.places.set(spare, collider.places[0]);
        collider.velocities.set(spare, collider.velocities[0]);
    }
    collider.middle = sum / static_cast<float>(count);
}

/// In the body's own frame.
Bounds bounds_of_faces(const RigidProxy& rigid) {
    const Affine to_own = to_affine(inverse(rigid.start));
    Bounds box;
    for (const Face& face : rigid.faces) {
        box = merged(merged(merged(box, to_own * face.corners[0]), to_own * face.corners[1]), to_own * face.corners[2]);
    }
    for (const Point& corner : rigid.corners) {
        box = merged(box, to_own * corner.position);
    }
    return box;
}

/// The markers and the skin of a structure within `margin` of the other's box. Its inner nodes meet only rigid bodies.
void find_skin_patch(const IslandCollider& own, const IslandCollider& other, float margin,
                     const SurfaceKernels& kernels, Patch& patch) {
    thread_local std::vector<std::uint8_t> outcodes_of_thread;
    thread_local std::vector<Vec3> normals_of_thread;
    const Layout& layout = own.body->layout();
    outcodes_of_thread.resize(own.places.x.size());
    normals_of_thread.assign(layout.markers.size(), {});
    const std::span outcodes(outcodes_of_thread);
    const std::span normals(normals_of_thread);
    kernels.classify(own.places, other.to_frame, grown(other.bounds, margin), outcodes);

    for (const Corners& markers : layout.skin) {
        if (const auto [a, b, c] = markers; (outcodes[a] & outcodes[b] & outcodes[c]) == 0) {
            const Vec3 velocity = (own.velocities[a] + own.velocities[b] + own.velocities[c]) * (1.0f / 3);
            const Vec3 normal =
                patch.faces.emplace_back(own.places[a], own.places[b], own.places[c], velocity, own.friction, markers)
                    .normal;
            normals[a] += normal;
            normals[b] += normal;
            normals[c] += normal;
        }
    }
    const std::size_t count = other.body != nullptr ? layout.skin_vertices : layout.markers.size();
    for (std::uint32_t i = 0; i < count; ++i) {
        if (outcodes[i] == 0) {
            const Vec3 outward = direction_of(normals[i]);
            const Vec3 from_middle = layout.markers[i].is_concave ? outward : direction_of(own.places[i] - own.middle);
            patch.points.push_back({own.places[i], outward, from_middle, own.velocities[i], i});
        }
    }
}

/// Those of a rigid body's `points` that are within `margin` of the other's box.
void find_rigid_points(const RigidProxy& rigid, std::span<const Point> points, const IslandCollider& other,
                       float margin, Patch& patch) {
    const Affine place = to_affine(rigid.movement());
    const Affine to_other = other.to_frame * place;
    const Bounds box = grown(other.bounds, margin);
    for (const Point& point : points) {
        if (const Vec3 seen = to_other * point.position; overlap(box, {seen, seen})) {
            const Vec3 position = place * point.position;
            const Vec3 outward = linear_part(place) * point.outward;
            patch.points.push_back({position, outward, outward, rigid.velocity_at(position - rigid.center)});
        }
    }
}

/// A rigid body's faces within `margin` of the box around `points`.
void find_rigid_faces(const RigidProxy& rigid, std::span<const Point> points, float margin, Patch& patch) {
    const Affine place = to_affine(rigid.movement());
    const Affine back = to_affine(inverse(rigid.movement()));
    Bounds box;
    for (const Point& point : points) {
        box = merged(box, back * point.position);
    }
    box = grown(box, margin);
    for (const Face& face : rigid.faces) {
        if (overlap(face.bounds, box)) {
            const Vec3 a = place * face.corners[0];
            const Vec3 b = place * face.corners[1];
            const Vec3 c = place * face.corners[2];
            patch.faces.emplace_back(a, b, c, rigid.velocity_at((a + b + c) * (1.0f / 3) - rigid.center),
                                     face.friction);
        }
    }
}

} // namespace

void RigidProxy::add_forces(Vec3 gravity, float h) {
    if (is_free) {
        velocity.linear += gravity * h;
    } else if (hold) {
        velocity += mobility * Twist{gravity * h * hold->mass, {}};
    }
    for (Spring& spring : springs) {
        apply_impulse(spring.pull(velocity, mobility, turn, h), turn * spring.arm);
    }
}

void RigidProxy::apply_impulse(Vec3 impulse, Vec3 arm) {
    const Twist wrench{impulse, cross(arm, impulse)};
    velocity += mobility * wrench;
    if (hold && !is_free) {
        hold->taken += wrench;
    }
}

bool RigidProxy::advance(float h) {
    bool has_changed = false;
    if (hold && !is_free) {
        has_changed = hold->constrain(velocity, mobility, turn, h);
        if (hold->load() > 1) {
            has_changed = is_free = true;
            mobility = hold->loose;
        }
    }
    for (Spring& spring : springs) {
        spring.follow(velocity, turn, h);
    }
    const Vec3 half_turn = velocity.angular * (h / 2);
    center += velocity.linear * h;
    turn = normalized(Quat{half_turn.x, half_turn.y, half_turn.z, 1} * turn);
    return has_changed;
}

void IslandCollider::update_surface(const SurfaceKernels& kernels) {
    if (body != nullptr) {
        update_markers(*this);
        to_frame = to_affine(Pose{{}, inverse(body->frame.rotation)});
        bounds = kernels.enclose(places, to_frame);
        const Bounds speeds = kernels.enclose(velocities, to_frame);
        mean_velocity = body->frame.rotation * center(speeds);
        velocity_spread = length(half_extents(speeds));
        return;
    }
    bounds = is_empty(bounds) ? bounds_of_faces(rigid) : bounds;
    to_frame = to_affine(inverse(rigid.movement() * rigid.start));
    mean_velocity = rigid.velocity.linear;
    if (rigid.kind != BodyKind::fixed && !is_empty(bounds)) {
        const Vec3 farthest = abs(center(bounds) - to_frame * rigid.center) + half_extents(bounds);
        velocity_spread = length(rigid.velocity.angular) * length(farthest);
    }
}

void find_patches(const IslandCollider& a, const IslandCollider& b, const SearchRange& range,
                  const SurfaceKernels& kernels, Patch& of_a, Patch& of_b) {
    for (Patch* patch : {&of_a, &of_b}) {
        patch->points.clear();
        patch->faces.clear();
    }
    if (is_empty(a.bounds) || is_empty(b.bounds) ||
        !overlap(grown(b.to_frame * inverse(a.to_frame) * a.bounds, range.ahead), b.bounds)) {
        return;
    }
    if (b.body != nullptr) {
        find_skin_patch(a, b, range.deep, kernels, of_a);
        find_skin_patch(b, a, range.deep, kernels, of_b);
        return;
    }
    if (a.body != nullptr) {
        find_rigid_points(b.rigid, b.rigid.probes, a, range.ahead, of_b);
        find_skin_patch(a, b, of_b.points.empty() ? range.ahead : range.deep, kernels, of_a);
    } else {
        find_rigid_points(a.rigid, a.rigid.corners, b, range.ahead, of_a);
    }
    find_rigid_faces(b.rigid, of_a.points, range.deep, of_b);
}

} // namespace crumple::structure

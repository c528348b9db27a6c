#include "models/structure/island_collider.hpp"

namespace crumple::structure {
namespace {

void update_structure_surface(IslandCollider& collider) {
    const NodeBody& body = *collider.body;
    const Layout& layout = body.layout();
    Vec3 sum;
    collider.points.resize(layout.markers.size());
    for (std::size_t i = 0; i < collider.points.size(); ++i) {
        Vec3 position = collider.offset;
        Vec3 velocity;
        for (const NodeWeight& term : layout.weights_of(layout.markers[i])) {
            position += body.position[term.node] * term.weight;
            velocity += body.velocity[term.node] * term.weight;
        }
        collider.points[i].position = position;
        collider.points[i].velocity = velocity;
        sum += position;
    }
    collider.middle = sum / static_cast<float>(collider.points.size());
}

/// The outcode: one bit for each side of the box that the point is beyond.
std::uint8_t outcode(const Bounds& box, Vec3 point) {
    const auto along = [](float at, float low, float high) { return (at < low ? 1 : 0) | (at > high ? 2 : 0); };
    return static_cast<std::uint8_t>(along(point.x, box.min.x, box.max.x) | along(point.y, box.min.y, box.max.y) << 2 |
                                     along(point.z, box.min.z, box.max.z) << 4);
}

void update_rigid_surface(IslandCollider& collider) {
    const RigidProxy& rigid = collider.rigid;
    const Mat3 turn = to_matrix(rigid.turn);
    const auto place = [&](Vec3 point) { return rigid.center + turn * (point - rigid.start_center); };
    const auto move_points = [&](const std::vector<Point>& from, std::vector<Point>& to) {
        to.clear();
        for (const Point& point : from) {
            const Vec3 position = place(point.position);
            const Vec3 outward = turn * point.outward;
            to.push_back({position, outward, outward, rigid.velocity_at(position - rigid.center)});
        }
    };
    move_points(rigid.probes, collider.points);
    move_points(rigid.corners, collider.corners);
    collider.faces.clear();
    for (const Face& face : rigid.faces) {
        const Vec3 a = place(face.corners[0]);
        const Vec3 b = place(face.corners[1]);
        const Vec3 c = place(face.corners[2]);
        collider.faces.emplace_back(a, b, c, rigid.velocity_at((a + b + c) * (1.0f / 3) - rigid.center), face.friction);
    }
}

} // namespace

void RigidProxy::advance(float h) {
    const Vec3 half_turn = angular_velocity * (h / 2);
    center += velocity * h;
    turn = normalized(Quat{half_turn.x, half_turn.y, half_turn.z, 1} * turn);
}

void IslandCollider::update_surface() {
    if (body != nullptr) {
        update_structure_surface(*this);
    } else {
        update_rigid_surface(*this);
    }
    Bounds places;
    Bounds velocities;
    if (body == nullptr) {
        velocities = merged(velocities, rigid.velocity);
        for (const Face& face : faces) {
            places = merged(places, face.bounds);
        }
    }
    for (const std::vector<Point>* group : {&points, &corners}) {
        for (const Point& point : *group) {
            places = merged(places, point.position);
            velocities = merged(velocities, point.velocity);
        }
    }
    bounds = places;
    mean_velocity = center(velocities);
    velocity_spread = length(half_extents(velocities));
}

void IslandCollider::build_faces(const Bounds& region) {
    if (body == nullptr) {
        return;
    }
    const Layout& layout = body->layout();
    outcodes.resize(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        outcodes[i] = outcode(region, points[i].position);
        points[i].outward = {};
    }
    faces.clear();
    for (const Corners& markers : layout.skin) {
        if ((outcodes[markers[0]] & outcodes[markers[1]] & outcodes[markers[2]]) != 0) {
            continue;
        }
        Point& a = points[markers[0]];
        Point& b = points[markers[1]];
        Point& c = points[markers[2]];
        const Vec3 velocity = (a.velocity + b.velocity + c.velocity) * (1.0f / 3);
        const Face& face = faces.emplace_back(a.position, b.position, c.position, velocity, friction, markers);
        a.outward += face.normal;
        b.outward += face.normal;
        c.outward += face.normal;
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (Point& point = points[i]; outcodes[i] == 0) {
            point.outward = direction_of(point.outward);
            point.from_middle = layout.markers[i].is_concave ? point.outward : direction_of(point.position - middle);
        }
    }
}

} // namespace crumple::structure

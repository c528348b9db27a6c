#include "soft/party.hpp"

namespace crumple::soft {
namespace {

void survey_structure(Party& party) {
    const Body& body = *party.body;
    const Layout& layout = body.layout();
    Vec3 middle;
    party.points.clear();
    for (const Marker& marker : layout.markers) {
        Point& point = party.points.emplace_back(Point{party.offset});
        for (const Term& term : layout.terms_of(marker)) {
            point.position += body.position[term.node] * term.weight;
            point.velocity += body.velocity[term.node] * term.weight;
        }
        middle += point.position;
    }
    middle = middle / static_cast<float>(party.points.size());

    party.faces.clear();
    for (const Corners& corners : layout.skin) {
        Point& a = party.points[corners[0]];
        Point& b = party.points[corners[1]];
        Point& c = party.points[corners[2]];
        const Face& face = party.faces.emplace_back(make_face(
            {a.position, b.position, c.position}, (a.velocity + b.velocity + c.velocity) * (1.0f / 3), party.friction));
        a.outward += face.normal;
        b.outward += face.normal;
        c.outward += face.normal;
    }
    for (std::size_t i = 0; i < party.points.size(); ++i) {
        Point& point = party.points[i];
        point.outward = direction_of(point.outward);
        point.from_middle = layout.markers[i].is_hollow ? point.outward : direction_of(point.position - middle);
    }
}

void survey_rigid(Party& party) {
    const Rigid& rigid = party.rigid;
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
    move_points(rigid.probes, party.points);
    move_points(rigid.corners, party.corners);
    party.faces.clear();
    for (const Face& face : rigid.faces) {
        const std::array corners{place(face.corners[0]), place(face.corners[1]), place(face.corners[2])};
        const Vec3 middle = (corners[0] + corners[1] + corners[2]) * (1.0f / 3);
        party.faces.push_back(make_face(corners, rigid.velocity_at(middle - rigid.center), face.friction));
    }
}

} // namespace

void Rigid::advance(float h) {
    const Vec3 half_turn = spin * (h / 2);
    center += velocity * h;
    turn = normalized(Quat{half_turn.x, half_turn.y, half_turn.z, 1} * turn);
}

void Party::survey() {
    if (body != nullptr) {
        survey_structure(*this);
    } else {
        survey_rigid(*this);
    }
    bounds = {};
    Bounds velocities;
    // A structure's faces are spanned by its points.
    if (body == nullptr) {
        velocities = merged(velocities, rigid.velocity);
        for (const Face& face : faces) {
            bounds = merged(bounds, face.bounds);
        }
    }
    for (const std::vector<Point>* group : {&points, &corners}) {
        for (const Point& point : *group) {
            bounds = merged(bounds, point.position);
            velocities = merged(velocities, point.velocity);
        }
    }
    mean_velocity = center(velocities);
    scatter = length(half_extents(velocities));
}

} // namespace crumple::soft

#include "world/view/debug_lines.hpp"

namespace crumple::world {
namespace {

/// Green at 0, through yellow, to red at 1.
Color heat(float share) {
    const float t = std::clamp(share, 0.0f, 1.0f);
    return {std::min(0.1f + 1.8f * t, 1.0f), std::min(1.65f - 1.6f * t, 0.85f), 0.05f, 1};
}

/// Its edges, apart from those between faces that lie in one plane.
DebugLines::Edges creases_of(const MeshShape& mesh) {
    struct Side {
        std::array<float, 6> ends;
        Vec3 normal;
    };
    std::vector<Side> sides;
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const auto corner = [&](std::size_t step) { return mesh.vertices[mesh.indices[i - i % 3 + (i + step) % 3]]; };
        const Vec3 a = corner(0);
        const Vec3 b = corner(1);
        sides.push_back({std::min(std::array{a.x, a.y, a.z, b.x, b.y, b.z}, {b.x, b.y, b.z, a.x, a.y, a.z}),
                         normalized(cross(b - a, corner(2) - a))});
    }
    std::ranges::stable_sort(sides, {}, &Side::ends);
    DebugLines::Edges creases;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const Side& side = sides[i];
        const bool is_shared = i + 1 < sides.size() && sides[i + 1].ends == side.ends;
        i += is_shared ? 1 : 0;
        if (const auto& e = side.ends; !is_shared || dot(side.normal, sides[i].normal) < 0.999f) {
            creases.emplace_back(Vec3{e[0], e[1], e[2]}, Vec3{e[3], e[4], e[5]});
        }
    }
    return creases;
}

} // namespace

void DebugLines::add(Vec3 from, Vec3 to, Color color) {
    if (distance(Bounds{min(from, to), max(from, to)}, options.center) <= options.radius) {
        lines.push_back({from, to, color});
    }
}

void DebugLines::add_arrow(Vec3 from, Vec3 span, Color color) {
    if (const float size = length(span); size > 0.03f) {
        const Vec3 neck = from + span * (1 - std::min(0.14f / size, 0.5f));
        const Vec3 barb = perpendicular(span) * 0.05f;
        for (const Vec3 start :
             {from, neck + barb, neck - barb, neck + cross(span / size, barb), neck - cross(span / size, barb)}) {
            add(start, from + span, color);
        }
    }
}

void DebugLines::add_star(Vec3 place, Color color) {
    constexpr float size = 0.07f; // m
    for (const Vec3 arm : {Vec3{size, 0, 0}, Vec3{0, size, 0}, Vec3{0, 0, size}}) {
        add(place - arm, place + arm, color);
    }
}

void DebugLines::add_outline(const physics::Collider& collider, const Pose& pose, Color color) {
    const Affine place = to_affine(pose * collider.pose);
    if (distance(place * physics::bounds(*collider.solid), options.center) > options.radius) {
        return;
    }
    outlines.insert(unused.extract(collider.solid));
    const auto [outline, is_new] = outlines.try_emplace(collider.solid);
    if (is_new) {
        outline->second = creases_of(physics::triangles(*collider.solid));
    }
    for (const auto& [from, to] : outline->second) {
        add(place * from, place * to, color);
    }
}

void DebugLines::add_colliders(Index index) {
    const bool has_body = scene.has_body(index);
    if (!has_body && !entities.def(index).is_arcade()) {
        return;
    }
    const physics::BodyDef& body = has_body ? scene.def(index) : *entities.def(index).body;
    Color color = has_body && !scene.is_awake(index) ? Color{0.2f, 0.3f, 1, 1} : Color{0.1f, 1, 0.3f, 1};
    color = body.kind == BodyKind::fixed ? Color{} : color;
    color = body.sensor ? heat(0.5f) : color;
    const Pose pose = motions.pose(index, options.lag);
    for (const std::vector<physics::Collider>* colliders : {&body.colliders, &body.wheels}) {
        for (const physics::Collider& collider : *colliders) {
            add_outline(collider, pose, color);
        }
    }
}

// The length goes with the logarithm from 100 N on, so that a resting crate and a crash both show.
void DebugLines::add_contact(const Contact& contact) {
    const float decades =
        math::log(std::max(contact.impulse * globals.config.tick_rate / 100, 1.0f)) / std::numbers::ln10_v<float>;
    add_star(contact.point, heat(decades / 3.5f));
    add_arrow(contact.point, contact.normal * std::copysign(0.4f * decades, contact.normal.y), heat(decades / 3.5f));
}

void DebugLines::add_joints(Index index) {
    constexpr Color arm{0.1f, 0.7f, 1, 1};
    constexpr Color link{1, 0.2f, 1, 1};
    for (const physics::JointId id : scene.joints_of(index)) {
        const physics::JointDef& joint = scene.joint(id);
        if (joint.a != index) {
            continue;
        }
        const Pose a = motions.pose(joint.a, options.lag);
        const Pose b = joint.b == physics::no_body ? Pose{} : motions.pose(joint.b, options.lag);
        const Vec3 on_a = a * joint.frame_a.position;
        const Vec3 on_b = b * joint.frame_b.position;
        add(a.position, on_a, arm);
        add_star(on_a, link);
        add(on_a, on_b, link);
        if (joint.b != physics::no_body) {
            add(b.position, on_b, arm);
        }
    }
}

void DebugLines::add_tires(Index index) {
    cars.read_telemetry(index, telemetry);
    const float scale = static_cast<float>(telemetry.wheels.size()) / (motions.mass(index).mass * standard_gravity);
    const Pose pose = motions.pose(index, options.lag);
    for (const WheelTelemetry& wheel : telemetry.wheels) {
        if (wheel.in_contact) {
            const Vec3 up = wheel.contact_normal;
            const Vec3 heading = pose.rotation * Vec3{-math::sin(wheel.steer_angle), 0, math::cos(wheel.steer_angle)};
            const Vec3 right = normalized(cross(heading, up));
            const Vec3 patch = pose * wheel.local_center - up * wheel.radius;
            add_arrow(patch, up * (wheel.load * scale), {0.15f, 0.45f, 1, 1});
            add_arrow(patch, (cross(up, right) * wheel.longitudinal_force + right * wheel.lateral_force) * scale,
                      heat(wheel.skid > 0 ? 0.5f + wheel.skid : 0));
        }
    }
}

// The beams along the grid's three axes. With the diagonals too, nothing could be told apart.
void DebugLines::add_beams(Index index) {
    constexpr float worst_strain = 0.25f;
    const EntityDef& def = entities.def(index);
    const Pose pose = motions.pose(index, options.lag);
    if (distance(to_affine(pose) * def.hull, options.center) > options.radius) {
        return;
    }
    const deform::Lattice shape = damage.shape(index, def);
    const deform::Grid& grid = shape.grid();
    const auto lives = [&](deform::Index3 node) {
        return !def.structure_params ||
               def.structure_params->layout->nearest_node[grid.number(node)] == grid.number(node);
    };
    const auto place = [&](deform::Index3 node) { return grid.position(node) + shape.offsets()[grid.number(node)]; };
    grid.all_nodes().for_each([&](deform::Index3 node) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            deform::Index3 next = node;
            if (++next[axis] < grid.nodes[axis] && lives(node) && lives(next)) {
                const float strain =
                    length(place(next) - place(node)) / length(grid.position(next) - grid.position(node)) - 1;
                add(pose * place(node), pose * place(next), heat(std::abs(strain) / worst_strain));
            }
        }
    });
}

std::span<const DebugLine> DebugLines::draw(const DebugOptions& wanted, std::span<const Contact> contacts) {
    options = wanted;
    lines.clear();
    if (options.colliders) {
        unused = std::exchange(outlines, {});
    }
    for (Index index = 0; index < entities.size(); ++index) {
        if (!entities.entity(index)) {
            continue;
        }
        if (options.colliders) {
            add_colliders(index);
        }
        if (options.joints && scene.has_body(index)) {
            add_joints(index);
        }
        if (options.tires && cars.vehicles.has(index)) {
            add_tires(index);
        }
        if (options.beams && entities.def(index).pieces && scene.has_body(index)) {
            add_beams(index);
        }
    }
    unused.clear();
    for (const Contact& contact : contacts) {
        add_contact(contact);
    }
    return lines;
}

} // namespace crumple::world

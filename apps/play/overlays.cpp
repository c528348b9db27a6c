#include "overlays.hpp"

#include "world/simulation.hpp"

#include <fmt/format.h>

namespace crumple::play {
namespace {

constexpr float reach = 30; // m
constexpr Color water_color{0.25f, 0.65f, 1, 1};

/// Its edges, apart from those between faces that lie in one plane.
std::vector<std::pair<Vec3, Vec3>> creases_of(const MeshShape& mesh) {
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
    std::ranges::sort(sides, {}, &Side::ends);
    std::vector<std::pair<Vec3, Vec3>> creases;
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

bool passes_near(Vec3 a, Vec3 b, Vec3 point) { return distance(merged(merged(Bounds{}, a), b), point) < reach; }

void add_arrow(DebugDraw& debug_draw, Vec3 from, Vec3 span, Color color) {
    if (const float size = length(span); size > 0.03f) {
        const Vec3 neck = from + span * (1 - std::min(0.14f / size, 0.5f));
        const Vec3 barb = perpendicular(span) * 0.05f;
        for (const Vec3 start :
             {from, neck + barb, neck - barb, neck + cross(span / size, barb), neck - cross(span / size, barb)}) {
            debug_draw.strokes.push_back({start, from + span, color, 2.5f});
        }
    }
}

void add_star(DebugDraw& debug_draw, Vec3 place, float size, Color color) {
    for (const Vec3 arm : {Vec3{size, 0, 0}, Vec3{0, size, 0}, Vec3{0, 0, size}}) {
        debug_draw.strokes.push_back({place - arm, place + arm, color, 2});
    }
}

/// An arrow is 0.4 m longer for each tenfold of force, from 100 N on, so that a resting crate and a crash both show.
void draw_contacts(const OverlayContext& context, DebugDraw& debug_draw) {
    const Vec3 focus = context.pose_of(context.subject).position;
    for (const Contact& contact : context.contacts) {
        if (length(contact.point - focus) < reach) {
            const float force = contact.impulse * context.world->config().tick_rate;
            const float decades = std::log10(std::max(force / 100, 1.0f));
            const bool pushes_a =
                contact.a == context.subject || (contact.b != context.subject && contact.normal.y < 0);
            add_star(debug_draw, contact.point, 0.07f, heat(decades / 3.5f));
            add_arrow(debug_draw, contact.point, contact.normal * (pushes_a ? -0.4f : 0.4f) * decades,
                      heat(decades / 3.5f));
            if (force > 1000 && (contact.a == context.subject || contact.b == context.subject)) {
                debug_draw.labels.push_back({contact.point, fmt::format("{:.0f} kN", force / 1000)});
            }
        }
    }
}

/// A wheel's share of the car's weight is a metre long.
void draw_tire_forces(const OverlayContext& context, Entity entity, DebugDraw& debug_draw) {
    if (!context.world->input(entity)) {
        return;
    }
    const Telemetry car = *context.world->telemetry(entity);
    const float weight = std::max(context.world->state(entity)->mass, 1.0f) * standard_gravity;
    const float scale = static_cast<float>(car.wheels.size()) / weight;
    const Pose pose = context.pose_of(entity);
    for (const WheelTelemetry& wheel : car.wheels) {
        if (wheel.in_contact) {
            const Vec3 up = wheel.contact_normal;
            const Vec3 heading = pose.rotation * Vec3{-std::sin(wheel.steer_angle), 0, std::cos(wheel.steer_angle)};
            const Vec3 right = normalized(cross(heading, up));
            const Vec3 patch = pose * wheel.local_center - up * wheel.radius;
            add_arrow(debug_draw, patch, up * (wheel.load * scale), {0.4f, 0.7f, 1, 1});
            add_arrow(debug_draw, patch,
                      (cross(up, right) * wheel.longitudinal_force + right * wheel.lateral_force) * scale,
                      heat(wheel.skid > 0 ? 0.5f + wheel.skid : 0));
        }
    }
}

/// The beams along the grid's three axes. With the diagonals too, nothing could be told apart.
void draw_beam_strain(const OverlayContext& context, Entity entity, DebugDraw& debug_draw) {
    constexpr float worst_strain = 0.25f;
    const world::EntityDef& record = world::Access::of(*context.world).entities.def(entity.index);
    const Result<NodeGrid> found = record.pieces ? context.world->node_grid(entity) : Result<NodeGrid>(Error{});
    if (!found) {
        if (entity == context.subject) {
            debug_draw.labels.push_back({context.pose_of(entity).position, "no beams: it has no SoftBody"});
        }
        return;
    }
    const deform::Grid grid{{found->min, found->max},
                            {found->resolution[0], found->resolution[1], found->resolution[2]}};
    const auto lives = [&](std::uint32_t node) {
        return !record.structure_params || record.structure_params->layout->nearest_node[node] == node;
    };
    const Pose pose = context.pose_of(entity);
    float worst = 0;
    grid.all_nodes().for_each([&](deform::Index3 node) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            deform::Index3 next = node;
            if (++next[axis] < grid.nodes[axis] && lives(grid.number(node)) && lives(grid.number(next))) {
                const Vec3 a = grid.position(node) + found->offsets[grid.number(node)];
                const Vec3 b = grid.position(next) + found->offsets[grid.number(next)];
                const float strain = std::abs(length(b - a) / length(grid.position(next) - grid.position(node)) - 1);
                const float share = std::min(strain / worst_strain, 1.0f);
                Color color = heat(share);
                color.a = mix(0.35f, 1, std::min(4 * share, 1.0f));
                debug_draw.strokes.push_back({pose * a, pose * b, color, 1 + 1.5f * share});
                worst = std::max(worst, strain);
            }
        }
    });
    if (entity == context.subject) {
        debug_draw.labels.push_back({pose * center(grid.box) + Vec3{0, 2 * half_extents(grid.box).y, 0},
                                     fmt::format("strain up to {:.0f}%", 100 * worst)});
    }
}

/// Where the level plane at `height` meets the four upright edges of a box.
void add_waterline(DebugDraw& debug_draw, const Pose& pose, const Bounds& box, float height, Color color, float width) {
    const auto corner = [&](unsigned i) {
        const float x = ((i + 1) & 2U) != 0 ? box.max.x : box.min.x;
        const float z = (i & 2U) != 0 ? box.max.z : box.min.z;
        const Vec3 foot = pose * Vec3{x, box.min.y, z};
        const Vec3 head = pose * Vec3{x, box.max.y, z};
        const float rise = head.y - foot.y;
        return mix(foot, head, rise == 0 ? 0 : std::clamp((height - foot.y) / rise, 0.0f, 1.0f));
    };
    for (unsigned i = 0; i < 4; ++i) {
        debug_draw.strokes.push_back({corner(i), corner(i + 1), color, width});
    }
}

void draw_compartment(DebugDraw& debug_draw, const Pose& pose, const CompartmentDesc& compartment, float fill) {
    const Bounds box = box_around(compartment.at, compartment.size / 2);
    for (unsigned i = 0; i < 8; ++i) {
        const auto corner = [&](unsigned bits) {
            return pose * Vec3{(bits & 1U) != 0 ? box.max.x : box.min.x, (bits & 2U) != 0 ? box.max.y : box.min.y,
                               (bits & 4U) != 0 ? box.max.z : box.min.z};
        };
        for (const unsigned step : {1U, 2U, 4U}) {
            if ((i & step) == 0) {
                debug_draw.strokes.push_back({corner(i), corner(i | step), {1, 1, 1, 0.55f}});
            }
        }
    }
    if (fill > 0.001f) {
        constexpr int layers = 5;
        const float floor = (pose * compartment.at).y - compartment.size.y / 2;
        for (int layer = 1; layer <= layers; ++layer) {
            const float height = floor + compartment.size.y * fill * static_cast<float>(layer) / layers;
            add_waterline(debug_draw, pose, box, height, water_color, layer == layers ? 3 : 1);
        }
        debug_draw.labels.push_back({pose * compartment.at, fmt::format("{} {:.1f}%", compartment.name, 100 * fill)});
    }
}

void draw_flooding(const OverlayContext& context, Entity entity, DebugDraw& debug_draw) {
    const world::Simulation& sim = world::Access::of(*context.world);
    const Pose pose = context.pose_of(entity);
    if (const float* swamped = sim.state.wading.swamped.find(entity.index)) {
        const Bounds& hull = sim.entities.def(entity.index).hull;
        draw_compartment(debug_draw, pose, {"flooded", half_extents(hull) * 2, center(hull)}, *swamped);
    }
    const std::optional<Vessel>& vessel = sim.entities.def(entity.index).components.vessel;
    if (!vessel) {
        return;
    }
    const VesselInfo now = *context.world->vessel_info(entity);
    for (std::size_t i = 0; i < now.compartments.size(); ++i) {
        draw_compartment(debug_draw, pose, vessel->compartments[i], now.compartments[i].fill);
    }
    for (std::size_t i = 0; i < now.tanks.size(); ++i) {
        const TankDesc& tank = vessel->tanks[i];
        draw_compartment(debug_draw, pose, {tank.name, splat(std::cbrt(tank.volume)), tank.at}, now.tanks[i].fill);
    }
    for (const Breach& breach : now.breaches) {
        add_star(debug_draw, pose * breach.at, std::max(std::sqrt(breach.area), 0.2f), heat(1));
    }
}

} // namespace

Color heat(float share) {
    const float t = std::clamp(share, 0.0f, 1.0f);
    return t < 0.5f ? Color{mix(0.3f, 1, 2 * t), 0.88f, mix(0.5f, 0.2f, 2 * t), 1}
                    : Color{1, mix(0.88f, 0.24f, 2 * t - 1), 0.2f, 1};
}

void Overlays::draw_colliders(const OverlayContext& context, Entity entity, DebugDraw& debug_draw) {
    const world::Simulation& sim = world::Access::of(*context.world);
    const world::EntityDef& record = sim.entities.def(entity.index);
    const bool has_body = sim.scene->has_body(entity.index);
    if (!has_body && !(record.is_arcade() && record.body)) {
        return;
    }
    const physics::BodyDef& body = has_body ? sim.scene->def(entity.index) : *record.body;
    const bool is_fixed = has_body && body.kind == BodyKind::fixed;
    const bool is_asleep = has_body && !sim.scene->is_awake(entity.index);
    const Color moving = is_asleep ? Color{0.5f, 0.6f, 1, 0.8f} : Color{0.3f, 1, 0.6f, 0.9f};
    const Vec3 focus = context.pose_of(context.subject).position;
    for (const physics::Collider& collider : body.colliders) {
        outlines_.insert(unused_.extract(collider.solid));
        const auto [outline, is_new] = outlines_.try_emplace(collider.solid);
        if (is_new) {
            outline->second = creases_of(physics::triangles(*collider.solid));
        }
        const Pose pose = context.pose_of(entity) * collider.pose;
        const Vec3 seen_from = inverse(pose) * focus;
        for (const auto& [a, b] : outline->second) {
            if (passes_near(a, b, seen_from)) {
                debug_draw.strokes.push_back({pose * a, pose * b, is_fixed ? Color{1, 1, 1, 0.5f} : moving});
            }
        }
    }
}

void Overlays::draw(Overlay overlay, const OverlayContext& context, DebugDraw& debug_draw) {
    if (overlay == Overlay::contacts) {
        draw_contacts(context, debug_draw);
        return;
    }
    if (overlay == Overlay::colliders) {
        unused_ = std::exchange(outlines_, {});
    }
    const Vec3 focus = context.pose_of(context.subject).position;
    for (const Entity entity : context.world->entities()) {
        const bool is_near = length(context.pose_of(entity).position - focus) < reach;
        if (overlay == Overlay::colliders) {
            draw_colliders(context, entity, debug_draw);
        } else if (overlay == Overlay::flooding) {
            draw_flooding(context, entity, debug_draw);
        } else if (is_near) {
            (overlay == Overlay::tire_forces ? draw_tire_forces : draw_beam_strain)(context, entity, debug_draw);
        }
    }
}

} // namespace crumple::play

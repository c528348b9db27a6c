#include "models/vessel/floater.hpp"

#include "models/vessel/flow.hpp"
#include "models/vessel/immersion.hpp"
#include "models/vessel/simplification.hpp"
#include "physics/piece.hpp"

namespace crumple::vessel {
namespace {

constexpr std::size_t most_faces = 192;  // Those of a capsule.
constexpr float added_share = 0.5f;      // Of the displaced water, as for a sphere.
constexpr float bobbing_damping = 0.25f; // Of the critical damping. The waves that it makes carry the energy off.
constexpr float surging_share = 0.04f;   // Of that damping, along the surface.
constexpr float creeping_speed = 0.2f;   // m/s. Below it drag is linear, so that a body comes to rest.

/// A prism of sixteen sides, with a dome at each end unless it is a cylinder. It has the true shape's volume.
std::vector<Triangle> round_skin(const collision::Convex& shape) {
    constexpr int sides = 16;
    const int rings = shape.kind == collision::ConvexKind::cylinder ? 1 : 3;
    const float dome = rings > 1 ? shape.size.x : 0;
    const auto point = [&](int ring, int side) {
        // Rings are counted from the lower pole.
        const int from_equator = ring > rings ? ring - rings - 1 : rings - ring;
        const float latitude = pi / 2 * static_cast<float>(from_equator) / static_cast<float>(rings);
        const float longitude = 2 * pi * static_cast<float>(side % sides) / sides;
        const float radius = from_equator == rings ? 0 : shape.size.x * math::cos(latitude);
        const float height = shape.size.y + dome * math::sin(latitude);
        return Vec3{radius * math::cos(longitude), ring > rings ? height : -height, radius * math::sin(longitude)};
    };
    std::vector<Triangle> skin;
    for (int ring = 0; ring <= 2 * rings; ++ring) {
        for (int side = 0; side < sides; ++side) {
            if (ring > 0) {
                skin.push_back({point(ring, side), point(ring + 1, side), point(ring, side + 1)});
            }
            if (ring < 2 * rings) {
                skin.push_back({point(ring, side + 1), point(ring + 1, side), point(ring + 1, side + 1)});
            }
        }
    }
    const float wider = std::sqrt(collision::unit_mass(shape).mass / enclosed(skin, {}).mass);
    for (Triangle& triangle : skin) {
        std::ranges::for_each(triangle, [&](Vec3& corner) { corner = scaled(corner, {wider, 1, wider}); });
    }
    return skin;
}

void add_skin(const collision::Convex& shape, const Pose& pose, std::vector<Triangle>& skin) {
    const auto add = [&](Vec3 a, Vec3 b, Vec3 c) { skin.push_back({pose * a, pose * b, pose * c}); };
    if (!shape.is_round()) {
        physics::for_each_triangle(shape.hull, add);
        return;
    }
    for (const auto& [a, b, c] : round_skin(shape)) {
        add(a, b, c);
    }
}

/// `depth` is that of the shape's centre.
Cut wet_part(const Displacer& shape, Vec3 up, float depth, Simd simd) {
    const float radius = shape.radius;
    if (std::abs(depth) >= radius) {
        return {depth > 0 ? shape.volume : 0, shape.center};
    }
    if (!shape.triangles.empty()) {
        return cut(shape.triangles, up, shape.center + up * depth, simd);
    }
    const float draft = radius + depth;
    return {pi * square(draft) * (radius - draft / 3),
            shape.center - up * (0.75f * square(radius - depth) / (3 * radius - draft)), pi * draft * (radius - depth)};
}

/// Drag and the stiffness of the waterplane are implicit, so any density is stable. Each axis is solved by itself.
void push_floater(Floater& floater, const Mat3& axes, Vec3 center, const Flow& flow, const Surroundings& surroundings,
                  float dt) {
    const Displacer& shape = *floater.shape;
    const MassProperties& body = *floater.mass;
    const Twist velocity{floater.motion.linear_velocity, floater.motion.angular_velocity};
    const Mat3 to_body = transposed(axes);
    const float level = 1 / length({flow.slope_x, 1, flow.slope_z});
    const Cut wet = wet_part(shape, to_body * (Vec3{-flow.slope_x, 1, -flow.slope_z} * level),
                             (flow.height - center.y) * level, surroundings.simd);
    if (wet.volume <= 0) {
        floater.change = {surroundings.gravity * dt};
        *floater.velocity = velocity + floater.change;
        return;
    }
    const float density = surroundings.water_density;
    const float gravity = downwards(surroundings.gravity);
    const float displaced = density * wet.volume;
    const float added = added_share * displaced;
    const float share = std::min(wet.volume / shape.volume, 1.0f);
    const Vec3 arm = wet.center - body.center;
    const Vec3 pressure = (flow.acceleration.linear + Vec3{0, gravity, 0}) * displaced;
    const Twist outside = velocity - *floater.velocity;
    const Twist slip = velocity - flow.mid_step(dt);

    const float mean_area = dot(shape.drag_areas, splat(1.0f / 3));
    const float sweep =
        std::sqrt(length_squared(scaled(shape.drag_areas, to_body * slip.linear)) + square(mean_area * creeping_speed));
    const float drag = 0.5f * density * share * sweep;
    const float stiffness = density * gravity * wet.area;
    const float bobbing = 2 * bobbing_damping * std::sqrt(stiffness * (body.mass + added));
    const float slamming = 0.5f * density * wet.area * (1 - share) * std::max(-slip.linear.y, 0.0f);
    const Vec3 damping =
        splat(drag) + Vec3{surging_share * bobbing, bobbing + slamming + stiffness * dt, surging_share * bobbing};
    const Vec3 impulse = (pressure + surroundings.gravity * body.mass + flow.acceleration.linear * added -
                          scaled(damping, slip.linear)) *
                             dt +
                         outside.linear * body.mass;
    const Vec3 inertia = splat(body.mass + added) + damping * dt;

    // One that dips only an edge feels the waterplane at up to √3 times its radius of gyration.
    const float whirling = 0.5f * density * share * mean_area * shape.radius * length(slip.angular);
    const Vec3 turn_damping = shape.gyration * (drag + whirling + bobbing + 3 * stiffness * dt) +
                              splat(displaced * gravity * length(arm) * dt);
    const Vec3 torque = cross(arm, to_body * pressure) +
                        scaled(shape.gyration, to_body * flow.acceleration.angular) * (displaced + added) -
                        scaled(turn_damping, to_body * slip.angular);
    // It is scaled so that the determinant stays within a float.
    const Mat3 turn_inertia = body.inertia + diagonal(shape.gyration * added + turn_damping * dt);
    const float unit = 1 / (turn_inertia.x.x + turn_inertia.y.y + turn_inertia.z.z);
    const Vec3 turn = inverse(turn_inertia * unit + diagonal(splat(1e-6f))) *
                      ((torque * dt + body.inertia * (to_body * outside.angular)) * unit);

    const Twist solved{{impulse.x / inertia.x, impulse.y / inertia.y, impulse.z / inertia.z}, axes * turn};
    floater.change = solved - outside;
    floater.is_restless = is_accelerating(solved, shape.gyration, dt);
    *floater.velocity = velocity + floater.change;
}

} // namespace

Displacer displacer_of(std::span<const physics::Collider> colliders) {
    std::vector<Triangle> skin;
    for (const physics::Collider& collider : colliders) {
        for (const physics::Piece& piece : collider.solid->pieces) {
            const Pose pose = collider.pose * piece.pose;
            if (piece.convex->kind == collision::ConvexKind::sphere &&
                colliders.size() + collider.solid->pieces.size() == 2) {
                const float r = piece.convex->size.x;
                return {{}, r, 4 * pi / 3 * r * r * r, pose.position, splat(0.4f * r * r), splat(0.5f * pi * r * r)};
            }
            add_skin(*piece.convex, pose, skin);
        }
    }
    const MassProperties solid = with_mass(enclosed(skin, skin[0][0]), 1);
    Displacer shape{.volume = enclosed(skin, solid.center).mass,
                    .center = solid.center,
                    .gyration = max({solid.inertia.x.x, solid.inertia.y.y, solid.inertia.z.z}, {}),
                    .drag_areas = drag_areas(skin)};
    skin = simplified(skin, most_faces);
    shape.triangles = blocks_of(skin);
    for (const Vec3 corner : corners_of(skin)) {
        shape.radius = std::max(shape.radius, length(corner - shape.center));
    }
    return shape;
}

void advance(std::span<Floater> floaters, const Surroundings& surroundings, float dt) {
    std::array<Mat3, lane_count> axes;
    std::array<Probe, lane_count> probes;
    std::array<Flow, lane_count> flows;
    for (std::size_t first = 0; first < floaters.size(); first += lane_count) {
        const std::span<Floater> batch = floaters.subspan(first, std::min(lane_count, floaters.size() - first));
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const Pose& pose = batch[i].motion.pose;
            axes[i] = to_matrix(pose.rotation);
            probes[i] = probe_of(pose.position + axes[i] * batch[i].shape->center, axes[i], batch[i].shape->gyration);
        }
        find_flows(std::span(probes).first(batch.size()), surroundings, flows);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            push_floater(batch[i], axes[i], probes[i].position, flows[i], surroundings, dt);
        }
    }
}

} // namespace crumple::vessel

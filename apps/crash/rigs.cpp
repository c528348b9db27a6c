#include "rigs.hpp"

#include "scenes/scenes.hpp"

namespace crumple::app::rigs {
namespace {

constexpr Color safety_yellow{0.8f, 0.5f, 0.02f, 1};
constexpr Color aluminium{0.55f, 0.6f, 0.68f, 1};
constexpr Color tire_black{0.03f, 0.03f, 0.03f, 1};
constexpr float steel_friction = 0.5f;
constexpr std::uint32_t track_layer = 2, barrier_layer = 3;

MeshRenderer drawn_box(const Bounds& box, Color paint) {
    return {.model = "builtin:cube", .base_color = paint, .placement{center(box), {}, box.max - box.min}};
}

PlacedShape placed_box(const Bounds& box) { return {BoxShape{half_extents(box)}, center(box)}; }

/// A part that is only there to be seen. `look` is in the carrier's frame.
rig::Part trim(std::string name, MeshRenderer look) {
    const Vec3 place = std::exchange(look.placement.position, {});
    return {std::move(name),
            {.transform = Transform3D{place},
             .mesh_renderer = std::move(look),
             .deformable_mesh = DeformableMesh{},
             .part = DetachablePart{
                 .half_extents = splat(0.02f), .mass = 0.1f, .break_force = 1e9f, .break_impulse = 1e9f}}};
}

} // namespace

Components wall(float right, float left, float height) {
    constexpr float thickness = 0.8f; // m
    const Vec3 half{(left - right) / 2, height / 2, thickness / 2};
    return scenes::block({right + half.x, half.y, half.z}, half);
}

Components pole(Vec3 foot, float height) {
    return {.transform = Transform3D{foot + Vec3{0, height / 2, 0}, {}, {2 * pole_radius, height, 2 * pole_radius}},
            .mesh_renderer = MeshRenderer{"builtin:cylinder", safety_yellow},
            .body = Body{.kind = BodyKind::fixed, .shape = CylinderShape{pole_radius, height / 2}}};
}

std::array<Components, 2> small_overlap_barrier(float edge) {
    constexpr float radius = 0.15f;
    constexpr float width = 1;
    constexpr float height = 1.524f;
    // Fitted. A structure's nodes catch on the edge like teeth, which is most of the friction that steel would have.
    constexpr float edge_friction = 0.04f;
    const Bounds face{{edge + radius, 0, 0}, {edge + width, height, 2 * radius}};
    const Bounds end{{edge, 0, 0}, {edge + 2 * radius, height, 2 * radius}};
    ConvexShape outline;
    for (const float y : {0.0f, height}) {
        outline.points.insert(outline.points.end(), {{face.max.x, y, 0}, {face.max.x, y, face.max.z}});
        for (const float angle : {0.0f, 22.5f, 45.0f, 67.5f, 90.0f, 135.0f, 180.0f}) {
            outline.points.push_back(Vec3{face.min.x, y, radius} +
                                     rotation_about({0, 1, 0}, radians(angle)) * Vec3{0, 0, -radius});
        }
    }
    MeshRenderer round = drawn_box(end, safety_yellow);
    round.model = "builtin:cylinder";
    return {{{.mesh_renderer = drawn_box(face, safety_yellow),
              .body = Body{.kind = BodyKind::fixed, .shape = outline, .friction = edge_friction}},
             {.mesh_renderer = round}}};
}

rig::Assembly moving_barrier() {
    constexpr float half = barrier_width / 2;
    constexpr Bounds bumper{{-half, 0.33f, -0.102f}, {half, 0.533f, 0}};
    constexpr Bounds face{{-half, 0.279f, -0.483f}, {half, 0.838f, bumper.min.z}};
    constexpr Bounds cart{{-half, 0, -4.115f}, {half, face.max.y, face.min.z}};
    constexpr float face_strength = 310e3f;    // Pa
    constexpr float bumper_strength = 1689e3f; // Pa
    const auto zone = [](const Bounds& box, Vec3 strength, float density) {
        return StructureZone{center(box), half_extents(box), strength, density};
    };
    // The grid has planes of nodes at the foot of the face and at its back. Honeycomb crushes at a steady pressure.
    const SoftBody structure{.resolution = {{8, 4, 18}},
                             .strength = face_strength,
                             .hardening = 0,
                             .zones = {{zone(cart, splat(20), 1), zone(face, {2, 2, 1}, 0.5f),
                                        zone(bumper, splat(bumper_strength / face_strength), 0.5f)}}};
    rig::Assembly barrier{
        .body{.mesh_renderer = drawn_box(face, aluminium),
              .body = Body{.shape = CompoundShape{{placed_box(bumper), placed_box(face), placed_box(cart)}},
                           .mass = barrier_mass,
                           .friction = steel_friction,
                           .layer = barrier_layer,
                           .collides_with = ~(1U << floor_layer)},
              .damage = VehicleDamage{},
              .deformable_mesh = DeformableMesh{},
              .soft_body = structure},
        .parts{trim("Bumper", drawn_box(bumper, aluminium)),
               trim("Plate", drawn_box({{-half, 0.25f, -0.6f}, {half, 0.9f, face.min.z}}, safety_yellow)),
               trim("Frame", drawn_box({{-0.6f, 0.3f, cart.min.z}, {0.6f, 0.65f, -0.6f}}, safety_yellow))}};
    for (const Vec3 hub :
         {Vec3{0.72f, 0.33f, -1.05f}, {-0.72f, 0.33f, -1.05f}, {0.72f, 0.33f, -3.64f}, {-0.72f, 0.33f, -3.64f}}) {
        const Transform3D placement{hub, rotation_about({0, 0, 1}, pi / 2), {2 * hub.y, 0.22f, 2 * hub.y}};
        barrier.parts.push_back(trim("Wheel" + std::to_string(barrier.parts.size() - 2),
                                     {.model = "builtin:cylinder", .base_color = tire_black, .placement = placement}));
    }
    return barrier;
}

Components barrier_track() {
    Components track = scenes::floor();
    track.mesh_renderer.reset();
    track.body->layer = track_layer;
    track.body->collides_with = 1U << barrier_layer;
    return track;
}

Quat roof_plate_rotation() { return rotation_about({1, 0, 0}, radians(5)) * rotation_about({0, 0, 1}, radians(-25)); }

Components roof_plate(Vec3 touch) {
    constexpr Vec3 half{0.381f, 0.05f, 0.9145f};
    constexpr float lead = 0.254f; // m
    const Quat rotation = roof_plate_rotation();
    Components plate = scenes::block(touch + rotation * Vec3{0, half.y, lead - half.z}, half, rotation);
    plate.mesh_renderer->base_color = safety_yellow;
    plate.body->kind = BodyKind::kinematic;
    plate.body->friction = steel_friction;
    return plate;
}

Components dolly(const Pose& deck, float half_width, float half_length) {
    constexpr float flange_height = 0.102f; // m
    const Bounds platform{{-half_width - 0.1f, -0.1f, -half_length}, {half_width + 0.05f, 0, half_length}};
    const Bounds flange{{half_width, 0, -half_length}, {platform.max.x, flange_height, half_length}};
    return {.transform = Transform3D{deck.position, deck.rotation},
            .mesh_renderer = drawn_box(platform, safety_yellow),
            .body =
                Body{.kind = BodyKind::kinematic, .shape = CompoundShape{{placed_box(platform), placed_box(flange)}}}};
}

} // namespace crumple::app::rigs

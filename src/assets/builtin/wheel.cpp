#include "assets/builtin/builder.hpp"
#include "assets/builtin/models.hpp"
#include "core/elementary.hpp"

namespace crumple::assets {
namespace {

enum WheelMaterial : std::uint32_t { rubber, alloy, barrel, brake };

/// Profiles are (radius, distance towards the outer face).
constexpr Affine axle{{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {}};
constexpr int wheel_segments = 36;
constexpr int spoke_pairs = 5;

void turn(ModelBuilder& builder, WheelMaterial material, int steps, std::initializer_list<Vec2> profile) {
    builder.lathe(profile, steps, axle, builder.finish(0, material));
}

Vec3 polar(float radius, float angle, float out) {
    return axle * Vec3{radius * math::sin(angle), out, radius * math::cos(angle)};
}

Model finished_wheel(const ModelBuilder& builder, const Material& rim) {
    return builder.build(std::array<std::string_view, 1>{"Wheel"},
                         {fixed_material("Tire", {0.02f, 0.02f, 0.022f}, 0, 0.8f), rim,
                          fixed_material("Barrel", {0.015f, 0.015f, 0.017f}, 0, 0.7f),
                          fixed_material("Brake", {0.13f, 0.13f, 0.14f}, 0.8f, 0.5f)});
}

Material bright_alloy() { return fixed_material("Alloy", {0.66f, 0.67f, 0.7f}, 0.35f, 0.4f); }

void add_turned_parts(ModelBuilder& builder) {
    turn(builder, rubber, wheel_segments,
         {{0.72f, -0.31f},
          {0.88f, -0.34f},
          {0.975f, -0.30f},
          {1, -0.21f},
          {1, 0.21f},
          {0.975f, 0.30f},
          {0.90f, 0.34f},
          {0.80f, 0.34f},
          {0.74f, 0.31f}});
    turn(builder, alloy, wheel_segments, {{0.74f, 0.31f}, {0.725f, 0.335f}, {0.695f, 0.33f}, {0.675f, 0.27f}});
    turn(builder, barrel, wheel_segments, {{0.675f, 0.27f}, {0.65f, 0.02f}, {0, 0.02f}});
    // The back shows once the wheel has torn off.
    turn(builder, brake, 20, {{0, -0.14f}, {0.2f, -0.14f}, {0.22f, -0.07f}, {0.52f, -0.07f}});
    turn(builder, barrel, 20, {{0.52f, -0.07f}, {0.7f, -0.02f}});
    turn(builder, alloy, wheel_segments, {{0.66f, -0.02f}, {0.68f, -0.32f}, {0.72f, -0.31f}});
    turn(builder, brake, 20, {{0.52f, 0.08f}, {0.27f, 0.08f}});
    turn(builder, alloy, 15, {{0.21f, 0.02f}, {0.20f, 0.25f}, {0.16f, 0.285f}, {0.10f, 0.275f}});
    turn(builder, barrel, 15, {{0.10f, 0.275f}, {0, 0.285f}});
}

/// A bar from the hub to the rim, with a bright face and dark flanks.
void add_spoke(ModelBuilder& builder, float hub_angle, float rim_angle) {
    const Vec3 hub = polar(0.15f, hub_angle, 0.275f);
    const Vec3 rim = polar(0.70f, rim_angle, 0.315f);
    const Vec3 across = normalized(cross(axle.y, rim - hub));
    const auto edge = [&](float side, float depth) {
        const Vec3 sink = axle.y * -depth;
        return std::array{hub + across * (0.048f * side) + sink,
                          mix(hub, rim, 0.6f) + axle.y * 0.025f + across * (0.036f * side) + sink,
                          rim + across * (0.032f * side) + sink};
    };
    builder.strip(edge(-1.4f, 0.13f), edge(-1, 0), builder.finish(0, brake));
    builder.strip(edge(-1, 0), edge(1, 0), builder.finish(0, alloy));
    builder.strip(edge(1, 0), edge(1.4f, 0.13f), builder.finish(0, brake));
}

} // namespace

Model wheel_model() {
    ModelBuilder builder;
    add_turned_parts(builder);
    for (int pair = 0; pair < spoke_pairs; ++pair) {
        const float angle = 2 * pi * static_cast<float>(pair) / spoke_pairs;
        add_spoke(builder, angle - 0.25f, angle - 0.19f);
        add_spoke(builder, angle + 0.25f, angle + 0.19f);
    }
    return finished_wheel(builder, bright_alloy());
}

Model truck_wheel_model() {
    constexpr int studs = 10, segments = 30;
    ModelBuilder builder;
    turn(builder, rubber, segments,
         {{0.58f, -0.28f},
          {0.8f, -0.34f},
          {0.96f, -0.32f},
          {1, -0.24f},
          {1, 0.24f},
          {0.96f, 0.32f},
          {0.8f, 0.34f},
          {0.58f, 0.28f}});
    turn(builder, alloy, segments, {{0.58f, 0.28f}, {0.57f, 0.31f}, {0.54f, 0.3f}, {0.51f, 0.12f}});
    turn(builder, alloy, segments, {{0.51f, 0.12f}, {0.37f, 0.26f}, {0.34f, 0.27f}, {0.21f, 0.27f}});
    turn(builder, brake, 15, {{0.21f, 0.27f}, {0.19f, 0.33f}, {0, 0.34f}});
    turn(builder, barrel, segments, {{0, -0.2f}, {0.58f, -0.28f}});
    for (int stud = 0; stud < studs; ++stud) {
        const float angle = 2 * pi * static_cast<float>(stud) / studs;
        const Affine nut = frame_along(polar(0.29f, angle, 0.27f), polar(0.29f, angle, 1));
        builder.lathe(std::array<Vec2, 3>{{{0.028f, 0}, {0.026f, 0.05f}, {0, 0.055f}}}, 6, nut,
                      builder.finish(0, brake));
        // A hand hole, on the cone of the disc.
        const Vec3 hole = polar(0.44f, angle + pi / studs, 0.196f);
        builder.lathe(std::array<Vec2, 2>{{{0.042f, 0}, {0, 0}}}, 8,
                      frame_along(hole, hole + polar(1, angle + pi / studs, 1)), builder.finish(0, barrel));
    }
    return finished_wheel(builder, fixed_material("Alloy", {0.45f, 0.46f, 0.48f}, 0.35f, 0.5f));
}

Model motorcycle_wheel_model() {
    ModelBuilder builder;
    turn(builder, rubber, wheel_segments,
         {{1, 0}, {0.985f, 0.12f}, {0.94f, 0.24f}, {0.86f, 0.34f}, {0.8f, 0.33f}, {0.73f, 0.25f}});
    turn(builder, alloy, wheel_segments, {{0.73f, 0.25f}, {0.7f, 0.25f}, {0.68f, 0.1f}, {0.65f, 0}});
    turn(builder, brake, 24, {{0.46f, 0.22f}, {0.46f, 0.25f}});
    turn(builder, brake, 24, {{0.46f, 0.25f}, {0.31f, 0.25f}});
    turn(builder, brake, 24, {{0.31f, 0.22f}, {0.46f, 0.22f}});
    turn(builder, barrel, 12, {{0.14f, 0}, {0.12f, 0.3f}, {0, 0.32f}});
    for (int spoke = 0; spoke < spoke_pairs; ++spoke) {
        const float angle = 2 * pi * static_cast<float>(spoke) / spoke_pairs;
        builder.rod(polar(0.1f, angle, 0.05f), polar(0.68f, angle + 0.15f, 0.02f), 0.04f, 0, alloy);
        builder.rod(polar(0.1f, angle + 0.7f, 0.23f), polar(0.33f, angle + 0.7f, 0.23f), 0.025f, 0, barrel);
    }
    builder.mirror(std::array<std::uint32_t, 1>{});
    return finished_wheel(builder, bright_alloy());
}

Model road_wheel_model() {
    constexpr int bolts = 6;
    ModelBuilder builder;
    turn(builder, rubber, 24, {{0, 0.09f}, {1, 0.09f}});
    turn(builder, rubber, 24, {{1, 0.09f}, {1, 0.31f}, {0.97f, 0.34f}, {0.84f, 0.34f}});
    turn(builder, alloy, 24, {{0.84f, 0.34f}, {0.79f, 0.34f}, {0.74f, 0.22f}, {0.5f, 0.2f}, {0.26f, 0.24f}});
    turn(builder, alloy, 12, {{0.26f, 0.24f}, {0.22f, 0.33f}, {0, 0.34f}});
    turn(builder, barrel, 12, {{0.25f, 0}, {0.25f, 0.09f}});
    for (int bolt = 0; bolt < bolts; ++bolt) {
        const float angle = 2 * pi * static_cast<float>(bolt) / bolts;
        builder.rod(polar(0.42f, angle, 0.2f), polar(0.42f, angle, 0.26f), 0.045f, 0, barrel);
    }
    builder.mirror(std::array<std::uint32_t, 1>{});
    return finished_wheel(builder, {.name = "Paint", .metallic = 0, .roughness = 0.75f});
}

} // namespace crumple::assets

#include "assets/builtin_builder.hpp"
#include "assets/builtin_models.hpp"
#include "core/elementary.hpp"

namespace crumple::assets {
namespace {

enum WheelMaterial : std::uint32_t { rubber, alloy, barrel, brake };

/// Profiles are (radius, distance towards the outer face).
constexpr Affine axle{{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {}};
constexpr int wheel_segments = 36;
constexpr int spoke_pairs = 5;

void add_turned_parts(ModelBuilder& builder) {
    const auto turn = [&](WheelMaterial material, int steps, std::initializer_list<Vec2> profile) {
        builder.lathe(profile, steps, axle, builder.finish(0, material));
    };
    turn(rubber, wheel_segments,
         {{0.72f, -0.31f},
          {0.88f, -0.34f},
          {0.975f, -0.30f},
          {1, -0.21f},
          {1, 0.21f},
          {0.975f, 0.30f},
          {0.90f, 0.34f},
          {0.80f, 0.34f},
          {0.74f, 0.31f}});
    turn(alloy, wheel_segments, {{0.74f, 0.31f}, {0.725f, 0.335f}, {0.695f, 0.33f}, {0.675f, 0.27f}});
    turn(barrel, wheel_segments, {{0.675f, 0.27f}, {0.65f, 0.02f}, {0, 0.02f}});
    turn(barrel, wheel_segments, {{0, -0.2f}, {0.72f, -0.31f}});
    turn(brake, 20, {{0.52f, 0.08f}, {0.27f, 0.08f}});
    turn(alloy, 15, {{0.21f, 0.02f}, {0.20f, 0.25f}, {0.16f, 0.285f}, {0.10f, 0.275f}});
    turn(barrel, 15, {{0.10f, 0.275f}, {0, 0.285f}});
}

/// A bar from the hub to the rim, with a bright face and dark flanks.
void add_spoke(ModelBuilder& builder, float hub_angle, float rim_angle) {
    const auto polar = [](float radius, float angle, float out) {
        return axle * Vec3{radius * math::sin(angle), out, radius * math::cos(angle)};
    };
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
    return builder.build(std::array<std::string_view, 1>{"Wheel"},
                         {fixed_material("Tire", {0.02f, 0.02f, 0.022f}, 0, 0.8f),
                          fixed_material("Alloy", {0.66f, 0.67f, 0.7f}, 0.35f, 0.4f),
                          fixed_material("Barrel", {0.015f, 0.015f, 0.017f}, 0, 0.7f),
                          fixed_material("Brake", {0.13f, 0.13f, 0.14f}, 0.8f, 0.5f)});
}

} // namespace crumple::assets

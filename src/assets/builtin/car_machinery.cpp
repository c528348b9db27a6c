// The built-in car's engine bay, exhaust and fuel tank. The engine lies across the car, with its gearbox on the left.
#include "assets/builtin/car.hpp"

namespace crumple::assets::car {
namespace {

void add_casing(ModelBuilder& builder, Vec3 low, Vec3 high, Surface surface, float bevel = 0.02f, float pitch = 0) {
    builder.rounded_box({low, high}, bevel, builder.finish(body, surface), pitch);
}

void add_hose(ModelBuilder& builder, std::initializer_list<Vec3> path, float radius, Surface surface = trim) {
    builder.pipe(path, radius, builder.finish(body, surface));
}

void add_cap(ModelBuilder& builder, Vec3 base, float radius, Surface surface) {
    builder.lathe(std::array<Vec2, 3>{{{radius, 0}, {radius, 0.02f}, {0, 0.022f}}}, 6, to_affine({base}),
                  builder.finish(body, surface));
}

void add_engine(ModelBuilder& builder) {
    add_casing(builder, {-0.36f, -0.58f, 1.27f}, {0.12f, -0.05f, 1.56f}, alloy, 0.035f);
    add_casing(builder, {0.1f, -0.56f, 1.24f}, {0.4f, -0.22f, 1.58f}, alloy, 0.08f);
    add_casing(builder, {-0.34f, -0.06f, 1.25f}, {0.1f, 0.035f, 1.52f}, trim, 0.03f, 0.12f);
    add_casing(builder, {-0.29f, 0.02f, 1.33f}, {0.05f, 0.05f, 1.4f}, alloy, 0.008f, 0.12f);
    add_cap(builder, {-0.26f, 0.02f, 1.46f}, 0.028f, steel);
    // The runners of the inlet manifold, and the alternator.
    for (const float x : {-0.25f, -0.16f, -0.07f, 0.02f}) {
        add_hose(builder, {{x, -0.03f, 1.5f}, {x, -0.025f, 1.59f}, {x, -0.08f, 1.65f}, {x, -0.22f, 1.62f}}, 0.028f,
                 steel);
    }
    add_casing(builder, {-0.43f, -0.24f, 1.55f}, {-0.3f, -0.11f, 1.68f}, alloy, 0.04f);
}

void add_radiator(ModelBuilder& builder) {
    add_casing(builder, {-0.38f, bay_floor_y, 1.74f}, {0.38f, -0.08f, 1.79f}, alloy, 0.01f);
    add_casing(builder, {-0.56f, -0.085f, 1.78f}, {0.56f, -0.05f, 1.87f}, steel, 0.012f, 0.2f);
    // The condenser stands in front of it, behind the bumper's beam.
    builder.box({{-0.37f, -0.55f, 1.88f}, {0.37f, -0.29f, 1.93f}}, body, steel);
    for (int tube = 0; tube < 10; ++tube) {
        const float y = -0.54f + 0.025f * static_cast<float>(tube);
        builder.quad({-0.35f, y, 1.94f}, {0.35f, y, 1.94f}, {0.35f, y + 0.01f, 1.936f}, {-0.35f, y + 0.01f, 1.936f},
                     builder.finish(body, alloy));
    }
    add_hose(builder, {{0.2f, -0.12f, 1.75f}, {0.19f, -0.08f, 1.66f}, {0.16f, -0.09f, 1.56f}, {0.1f, -0.1f, 1.5f}},
             0.02f);
}

void add_ancillaries(ModelBuilder& builder) {
    // The battery, with its terminals and a lead.
    add_casing(builder, {0.25f, -0.2f, 1.12f}, {0.42f, 0.03f, 1.38f}, trim, 0.008f);
    add_casing(builder, {0.31f, 0.02f, 1.18f}, {0.4f, 0.036f, 1.32f}, white, 0.003f);
    add_cap(builder, {0.28f, 0.03f, 1.16f}, 0.016f, chrome);
    add_hose(builder, {{0.28f, 0.04f, 1.34f}, {0.22f, 0.03f, 1.3f}, {0.17f, -0.1f, 1.12f}}, 0.011f, steel);
    // The air box, and its duct to the engine.
    add_casing(builder, {0.26f, -0.2f, 1.45f}, {0.52f, -0.01f, 1.7f}, trim, 0.03f, 0.15f);
    add_hose(builder,
             {{0.3f, -0.05f, 1.52f},
              {0.2f, -0.02f, 1.46f},
              {0.16f, -0.02f, 1.25f},
              {0, -0.02f, 1.17f},
              {-0.15f, -0.08f, 1.2f}},
             0.036f);
    // Coolant, washer fluid and brake fluid.
    add_casing(builder, {-0.56f, -0.13f, 1.42f}, {-0.41f, 0, 1.56f}, white, 0.035f);
    add_cap(builder, {-0.485f, 0, 1.49f}, 0.028f, trim);
    add_casing(builder, {-0.57f, -0.16f, 1.66f}, {-0.47f, -0.05f, 1.75f}, white, 0.02f);
    add_casing(builder, {0.3f, 0, 1.04f}, {0.41f, 0.07f, 1.1f}, white, 0.015f);
    add_hose(builder, {{-0.44f, -0.03f, 1.5f}, {-0.38f, -0.02f, 1.6f}, {-0.33f, -0.07f, 1.71f}, {-0.28f, -0.1f, 1.76f}},
             0.011f);
    add_hose(builder,
             {{-0.1f, 0.02f, 1.02f},
              {-0.15f, 0.02f, 1.1f},
              {-0.4f, 0, 1.13f},
              {-0.39f, -0.06f, 1.4f},
              {-0.45f, -0.08f, 1.78f}},
             0.008f, alloy);
}

void add_exhaust(ModelBuilder& builder) {
    add_hose(builder,
             {{-0.1f, -0.42f, 1.28f},
              {0, -0.5f, 1},
              {0, -0.52f, 0.4f},
              {0, -0.53f, -0.2f},
              {0, -0.53f, -0.75f},
              {0.14f, -0.52f, -1.05f},
              {0.2f, -0.44f, -1.35f},
              {0.2f, -0.49f, -1.72f}},
             0.028f, alloy);
    add_casing(builder, {-0.06f, -0.58f, 0.35f}, {0.06f, -0.47f, 0.72f}, steel, 0.035f);
    add_casing(builder, {-0.3f, -0.57f, -1.9f}, {0.34f, -0.42f, -1.68f}, alloy, 0.05f);
    add_hose(builder, {{0.32f, -0.52f, -1.8f}, {0.48f, -0.55f, -1.86f}, {0.5f, -0.55f, -2.08f}}, 0.028f, alloy);
}

} // namespace

void add_machinery(ModelBuilder& builder) {
    builder.quad({-0.5f, bay_floor_y, 1.8f}, {0.5f, bay_floor_y, 1.8f}, {0.5f, bay_floor_y, 1}, {-0.5f, bay_floor_y, 1},
                 builder.finish(body, underside));
    add_engine(builder);
    add_radiator(builder);
    add_ancillaries(builder);
    add_exhaust(builder);
    // The fuel tank and the differential.
    add_casing(builder, {-0.42f, -0.58f, -1.2f}, {0.04f, -0.41f, -0.92f}, trim, 0.04f);
    add_casing(builder, {-0.12f, -0.57f, -1.43f}, {0.1f, -0.4f, -1.22f}, alloy, 0.05f);
}

} // namespace crumple::assets::car

// What is drawn of a vehicle.
#include "vehicle/rig.hpp"

namespace crumple::test {
namespace {

std::vector<Drawable> drawn(World& world, Entity entity) {
    std::vector<Drawable> found;
    std::ranges::copy_if(world.drawables(), std::back_inserter(found),
                         [&](const Drawable& drawable) { return drawable.entity == entity; });
    return found;
}

std::size_t count_drawn(const Components& components) {
    Track track;
    return drawn(track.world, track.spawn(components)).size();
}

float handedness(const Affine& transform) { return dot(cross(transform.x, transform.y), transform.z); }

TEST(VehicleLooks, visual_decides_whether_the_box_and_the_wheels_are_drawn) {
    using enum VehicleVisual;
    const MeshRenderer body{.model = "builtin:car_body"};
    EXPECT_EQ(count_drawn({.vehicle = Vehicle{.visual = automatic}}), 1 + 4);
    EXPECT_EQ(count_drawn({.mesh_renderer = body, .vehicle = Vehicle{.visual = automatic}}), 1 + 4);
    EXPECT_EQ(count_drawn({.mesh_renderer = body, .vehicle = Vehicle{.visual = proxy}}), 2 + 4);
    EXPECT_EQ(count_drawn({.mesh_renderer = body, .vehicle = Vehicle{.visual = none}}), 1);
    EXPECT_EQ(count_drawn({.vehicle = Vehicle{.visual = none}}), 0);
    EXPECT_EQ(count_drawn({.vehicle = Vehicle{.visual = none, .wheel_mesh = "builtin:wheel"}}), 4);
    EXPECT_EQ(count_drawn({.vehicle = Vehicle{VehiclePreset::semi_trailer}}), 1 + 6);
}

TEST(VehicleLooks, proxy_is_the_collision_box_in_the_vehicles_colour) {
    Track track;
    const Color blue{0, 0, 1, 1};
    const Drawable box = drawn(track.world, track.spawn({.vehicle = Vehicle{.color = blue}})).front();
    EXPECT_EQ(box.tint, blue);
    EXPECT_TRUE(near(box.transform * splat(0.5f), {0.88f, 0.35f - 0.25f, 2.1f}, 1e-6f));
}

TEST(VehicleLooks, truck_and_trailer_are_known_by_their_descriptions_and_fitted_to_their_colliders) {
    const auto body_of = [](const Vehicle& vehicle) {
        Track track;
        const Drawable body = drawn(track.world, track.spawn({.vehicle = vehicle})).front();
        return std::pair(body.model->nodes.front().name, body.transform);
    };
    for (const auto& [preset, node] : {std::pair{VehiclePreset::truck, "Cab"}, {VehiclePreset::semi_trailer, "Box"}}) {
        VehicleDesc longer = vehicle_preset(preset);
        longer.chassis_half_extents.z *= 1.1f;
        EXPECT_EQ(body_of({.overrides = longer}).first, node);
        EXPECT_NEAR(body_of({.overrides = longer}).second.z.z, 1.1f, 1e-5f);
        EXPECT_TRUE(near(body_of({preset}).second * splat(1), splat(1), 1e-5f));
        EXPECT_EQ(body_of({.preset = preset, .visual = VehicleVisual::proxy}).first, "Cube");
        EXPECT_EQ(body_of({.preset = preset, .overrides = VehicleDesc{}}).first, "Cube");
    }
}

TEST(VehicleLooks, wheel_mesh_steers_and_spins_with_each_wheel_and_is_mirrored_on_the_left) {
    Track track;
    const Vehicle vehicle{.visual = VehicleVisual::none, .wheel_mesh = "builtin:wheel", .wheel_mesh_scale = 0.5f};
    const Entity car = track.spawn({.transform = Transform3D{{0, scenes::ride_height, 0}}, .vehicle = vehicle});
    track.drive(car, {.throttle = 0.5f, .steer = 0.5f}, 2);

    const std::vector<WheelTelemetry> wheels = track.telemetry(car).wheels;
    const std::vector<Drawable> pictures = drawn(track.world, car);
    ASSERT_EQ(pictures.size(), wheels.size());
    for (std::size_t i = 0; i < wheels.size(); ++i) {
        const Affine& transform = pictures[i].transform;
        const Quat turned = track.state(car).rotation * rotation_about(up_axis, -wheels[i].steer_angle) *
                            rotation_about(left_axis, wheels[i].spin_angle);
        EXPECT_TRUE(near(transform.origin, wheels[i].position, 1e-5f));
        EXPECT_TRUE(near(transform.z, turned * forward_axis * 0.5f, 1e-5f));
        EXPECT_NEAR(handedness(transform), i % 2 == 0 ? -0.125f : 0.125f, 1e-5f);
    }
}

TEST(VehicleLooks, missing_wheel_mesh_is_refused) {
    Track track;
    EXPECT_TRUE(refused(track.world.spawn("", {.vehicle = Vehicle{.wheel_mesh = "absent.glb"}}), ErrorCode::file,
                        "Vehicle.wheel_mesh"));
}

} // namespace
} // namespace crumple::test

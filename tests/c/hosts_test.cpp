// A host with physics of its own, through C. Its level is a plane at a height of zero.
#include "c/scene.hpp"

namespace crumple::test {
namespace {

constexpr float mass = 1200, gravity = 9.80665f, tick = 1.0f / 60;

const char* const lone_car = R"({"command": "space3d.spawn", "params": {"name": "Car", "components": {
    "Transform3D": {"position": [0, 0.8, 0]}, "Vehicle": {}, "VehicleDamage": {}}}})";

void find_plane(void*, const CrumpleGroundQuery* queries, CrumpleGroundHit* hits, std::uint32_t count) {
    for (std::uint32_t i = 0; i < count; ++i) {
        hits[i].distance = queries[i].origin.y / -queries[i].direction.y;
        hits[i].hit = hits[i].distance <= queries[i].max_distance ? 1 : 0;
        hits[i].surface = CRUMPLE_SURFACE_CONCRETE;
        hits[i].body = 7;
        hits[i].inverse_mass = 1e-9f;
    }
}

void step(const CScene& scene, std::uint32_t hosted_count = 0) {
    const CrumpleHostStep how{sizeof how,
                              hosted_count,
                              &scene.car,
                              find_plane,
                              nullptr,
                              sizeof(CrumpleGroundQuery),
                              sizeof(CrumpleGroundHit)};
    ok(crumple_step_with_host(scene.world, &how));
}

Vec3 impulse_on(const CScene& scene, CrumpleHostId body) {
    Vec3 sum;
    for (const auto& impulse : list_of<CrumpleHostImpulse>(crumple_get_host_impulses, scene.world)) {
        sum += impulse.body == body ? std::bit_cast<Vec3>(impulse.linear) : Vec3{};
    }
    return sum;
}

TEST(CHosts, a_car_stands_on_the_hosts_ground_and_presses_it_with_its_weight) {
    const CScene scene(lone_car);
    ok(crumple_command(scene.world, R"({"command": "space3d.configure", "params": {"sleeping": false}})", nullptr));
    for (int frame = 0; frame < 240; ++frame) {
        step(scene);
    }
    EXPECT_NEAR(impulse_on(scene, 7).y, -mass * gravity * tick, 0.01f * mass * gravity * tick);
    EXPECT_EQ(scene.of_car(crumple_get_telemetry).surface, CRUMPLE_SURFACE_CONCRETE);
}

TEST(CHosts, a_proxy_takes_the_momentum_of_a_car_that_it_stops) {
    const CScene scene(lone_car);
    CrumpleBody body = 0;
    EXPECT_TRUE(refused(crumple_create_body(R"({"mass": "heavy"})", &body), CRUMPLE_E_TYPE, "mass"));
    ok(crumple_create_body(R"({"kind": "Dynamic", "mass": 1e6, "shape": {"Box": {"half_extents": [4, 1, 0.5]}}})",
                           &body));
    CrumpleProxy wall{.size = sizeof wall, .pose = {{0, 1, 6}, {0, 0, 0, 1}}, .id = 42, .body = body};
    const CrumpleProxy unturned{.size = sizeof unturned, .body = body};
    EXPECT_TRUE(refused(crumple_set_proxies(scene.world, &unturned, 1), CRUMPLE_E_RANGE, "proxies[0].pose.rotation"));
    ok(crumple_set_proxies(scene.world, &wall, 1));
    ok(crumple_destroy_body(body));
    EXPECT_TRUE(refused(crumple_set_proxies(scene.world, &wall, 1), CRUMPLE_E_HANDLE, "proxies[0].body"));
    wall.body = 0;
    ok(crumple_command(scene.world,
                       R"({"command": "space3d.set_velocity", "params": {"entity": "Car", "linear": [0, 0, 15]}})",
                       nullptr));
    EXPECT_GT(list_of<CrumpleBounds>(crumple_get_reach, scene.world).at(0).max.z, 2);

    float taken = 0;
    float from_ground = 0;
    CrumpleHostId struck = 0;
    for (int frame = 0; frame < 30; ++frame) {
        ok(crumple_set_proxies(scene.world, &wall, 1));
        step(scene);
        taken += impulse_on(scene, 42).z;
        from_ground -= impulse_on(scene, 7).z;
        for (const CrumpleEvent& event : list_of<CrumpleEvent>(crumple_get_events, scene.world)) {
            if (event.kind == CRUMPLE_EVENT_VEHICLE_IMPACT) {
                ok(crumple_get_host_id(scene.world, event.other, &struck));
            }
        }
    }
    const float speed = scene.of_car(crumple_get_motions).linear_velocity.z;
    EXPECT_NEAR(speed, 0, 2);
    EXPECT_NEAR(taken, mass * (15 - speed) + from_ground, 0.01f * mass * 15);
    EXPECT_EQ(struck, 42);
    EXPECT_TRUE(refused(crumple_get_host_id(scene.world, scene.car, &struck), CRUMPLE_E_COMPONENT, "entity"));
}

TEST(CHosts, a_chassis_that_the_host_moves_is_held_up_by_its_wheels_and_dented_by_the_hosts_contacts) {
    const CScene scene(lone_car);
    CrumpleBuild build{.size = sizeof build};
    ok(crumple_get_build(scene.world, scene.car, &build));
    EXPECT_EQ(build.mass, mass);
    EXPECT_GT(build.inertia.y, build.inertia.z);
    const CrumpleCollider hull = list_of<CrumpleCollider>(crumple_get_colliders, scene.world, scene.car).at(0);
    const float nose = std::ranges::max(std::span(hull.vertices, hull.vertex_count), {}, &CrumpleVec3::z).z;
    EXPECT_NEAR(nose, 2, 0.4f);

    CrumpleMotion motion = scene.of_car(crumple_get_motions);
    const auto advance = [&](const CrumpleHostContact* contact) {
        step(scene, 1);
        const auto impulse = list_of<CrumpleHostedImpulse>(crumple_get_hosted_impulses, scene.world).at(0);
        EXPECT_EQ(impulse.entity, scene.car);
        motion.linear_velocity.y += impulse.linear.y / mass - gravity * tick;
        motion.pose.position.y += motion.linear_velocity.y * tick;
        ok(crumple_follow(scene.world, &scene.car, 1, &motion, contact, contact ? 1 : 0));
    };
    motion.linear_velocity.z = 15;
    for (int frame = 0; frame < 180; ++frame) {
        advance(nullptr);
    }
    EXPECT_NEAR(motion.linear_velocity.y, 0, 0.01f);
    EXPECT_NEAR(motion.pose.position.y, 0.7f, 0.15f);
    EXPECT_EQ(scene.of_car(crumple_get_damage).deepest_dent, 0);

    const CrumpleHostContact contact{.size = sizeof contact,
                                     .impulse = mass * 15,
                                     .entity = scene.car,
                                     .point = {0, 0.7f, nose},
                                     .normal = {0, 0, -1}};
    motion.linear_velocity.z = 0;
    for (int frame = 0; frame < 10; ++frame) {
        advance(frame == 0 ? &contact : nullptr);
    }
    // The default dent is 0.06 m for each m/s above 2.
    EXPECT_NEAR(scene.of_car(crumple_get_damage).deepest_dent, 0.06f * (15 - 2), 0.03f);
}

} // namespace
} // namespace crumple::test

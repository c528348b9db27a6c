// Whatever a caller gets wrong, and whichever header it was built with, it gets a status.
#include "c/scene.hpp"

#include <array>
#include <cstdlib>
#include <thread>

namespace {

bool& memory_has_run_out() {
    thread_local bool has = false;
    return has;
}

} // namespace

// The shared library uses the host's allocator.
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return memory_has_run_out() ? nullptr : std::malloc(size);
}
void* operator new(std::size_t size) {
    void* const memory = operator new(size, std::nothrow);
    return memory ? memory : throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace crumple::test {
namespace {

using testing::HasSubstr;

// As a later header would have it.
template <class T> struct Grown {
    T known{.size = sizeof(Grown)};
    std::uint64_t added = 0;
};

template <class Result, class... Arguments>
void expect_refused_world(Result (*call)(CrumpleWorld, Arguments...), CrumpleWorld world) {
    EXPECT_TRUE(refused(call(world, Arguments{}...), CRUMPLE_E_HANDLE, "world"));
}

// Zeros are null pointers and null handles, or else they ask for nothing.
template <class... Arguments>
void call_with_zeros(CrumpleStatus (*call)(CrumpleWorld, Arguments...), CrumpleWorld world) {
    EXPECT_THAT(call(world, Arguments{}...),
                testing::AnyOf(CRUMPLE_OK, CRUMPLE_E_ARGUMENT, CRUMPLE_E_HANDLE, CRUMPLE_E_UNKNOWN_ENTITY));
}

const std::tuple world_calls{&crumple_command,
                             &crumple_step,
                             &crumple_get_frame,
                             &crumple_get_hash,
                             &crumple_find_entity,
                             &crumple_get_name,
                             &crumple_get_entities,
                             &crumple_save,
                             &crumple_restore,
                             &crumple_set_inputs,
                             &crumple_get_poses,
                             &crumple_get_motions,
                             &crumple_get_telemetry,
                             &crumple_get_damage,
                             &crumple_get_wheels,
                             &crumple_get_events,
                             &crumple_get_withdrawn_events,
                             &crumple_get_drawables,
                             &crumple_get_mesh_updates,
                             &crumple_select_drawables,
                             &crumple_select_mesh_updates,
                             &crumple_get_meshes,
                             &crumple_get_materials,
                             &crumple_get_textures,
                             &crumple_step_with_host,
                             &crumple_get_host_impulses,
                             &crumple_get_hosted_impulses,
                             &crumple_get_reach,
                             &crumple_set_proxies,
                             &crumple_get_host_id,
                             &crumple_get_build,
                             &crumple_get_colliders,
                             &crumple_follow,
                             &crumple_get_profile,
                             &crumple_despawn,
                             &crumple_set_velocity,
                             &crumple_apply_impulse,
                             &crumple_apply_force,
                             &crumple_apply_torque,
                             &crumple_nudge,
                             &crumple_reset_vehicle,
                             &crumple_set_layers,
                             &crumple_set_user_data,
                             &crumple_get_user_data,
                             &crumple_get_tagged,
                             &crumple_raycasts,
                             &crumple_shape_casts,
                             &crumple_overlaps,
                             &crumple_get_lagged_poses,
                             &crumple_get_debug_lines,
                             &crumple_destroy_world};

TEST(CRefusals, every_call_refuses_a_world_that_is_null_destroyed_made_up_or_something_else) {
    const CrumpleWorld destroyed = CScene().world;
    const CScene successor;
    CrumpleSnapshot snapshot = 0;
    ok(crumple_create_snapshot(&snapshot));
    for (const CrumpleWorld world : {CrumpleWorld{}, destroyed, ~CrumpleWorld{}, snapshot, successor.car}) {
        std::apply([&](auto... call) { (expect_refused_world(call, world), ...); }, world_calls);
    }
    EXPECT_EQ(crumple_restore(successor.world, snapshot), CRUMPLE_E_UNKNOWN_NAME);
    ok(crumple_destroy_snapshot(snapshot));
    EXPECT_TRUE(refused(crumple_destroy_snapshot(snapshot), CRUMPLE_E_HANDLE, "snapshot"));
    EXPECT_TRUE(refused(crumple_save(successor.world, snapshot), CRUMPLE_E_HANDLE, "snapshot"));
}

TEST(CRefusals, no_call_follows_a_null_pointer) {
    const CScene scene;
    EXPECT_TRUE(refused(crumple_create_world(nullptr, nullptr), CRUMPLE_E_ARGUMENT, "world"));
    EXPECT_TRUE(refused(crumple_create_snapshot(nullptr), CRUMPLE_E_ARGUMENT, "snapshot"));
    EXPECT_TRUE(refused(crumple_set_inputs(scene.world, &scene.car, 1, nullptr), CRUMPLE_E_ARGUMENT, "inputs"));
    EXPECT_TRUE(refused(crumple_get_poses(scene.world, &scene.car, 1, nullptr), CRUMPLE_E_ARGUMENT, "poses"));
    EXPECT_TRUE(refused(crumple_get_telemetry(scene.world, nullptr, 1, nullptr), CRUMPLE_E_ARGUMENT, "vehicles"));
    std::apply([&](auto... call) { (call_with_zeros(call, scene.world), ...); }, world_calls);
}

TEST(CRefusals, one_bad_element_is_named_and_none_of_the_others_is_applied) {
    const CScene scene;
    const CrumpleEntity hood = scene.find("Hood");
    ok(crumple_command(scene.world, R"({"command": "space3d.despawn", "params": {"entity": "Hood"}})", nullptr));
    const std::uint64_t before = scene.hash();
    std::array inputs{CrumpleInput{.size = sizeof(CrumpleInput), .throttle = 1}, CrumpleInput{}};
    for (const CrumpleEntity stale : {hood, CrumpleEntity{}, ~CrumpleEntity{}}) {
        const std::array cars{scene.car, stale};
        std::array<CrumplePose, 2> poses{};
        std::array<CrumpleMotion, 2> motions{{{.size = sizeof(CrumpleMotion)}}};
        EXPECT_TRUE(refused(crumple_set_inputs(scene.world, cars.data(), 2, inputs.data()), CRUMPLE_E_UNKNOWN_ENTITY,
                            "vehicles[1]"));
        EXPECT_TRUE(refused(crumple_get_poses(scene.world, cars.data(), 2, poses.data()), CRUMPLE_E_UNKNOWN_ENTITY,
                            "entities[1]"));
        EXPECT_TRUE(refused(crumple_get_motions(scene.world, cars.data(), 2, motions.data()), CRUMPLE_E_UNKNOWN_ENTITY,
                            "entities[1]"));
        EXPECT_EQ(poses[0].position.y + motions[0].pose.position.y, 0);
    }
    const std::array cars{scene.car, scene.car};
    inputs[1].steer = NAN;
    EXPECT_TRUE(
        refused(crumple_set_inputs(scene.world, cars.data(), 2, inputs.data()), CRUMPLE_E_RANGE, "inputs[1].steer"));
    EXPECT_EQ(scene.hash(), before);
}

TEST(CRefusals, a_list_without_room_says_how_much_it_needs_and_writes_nothing) {
    const CScene scene;
    std::array<CrumpleWheel, 3> wheels{{{.size = sizeof(CrumpleWheel)}}};
    std::uint32_t count = 0;
    EXPECT_TRUE(refused(crumple_get_wheels(scene.world, &scene.car, 1, wheels.data(), 3, &count), CRUMPLE_E_CAPACITY,
                        "wheels"));
    EXPECT_EQ(count, 4);
    EXPECT_EQ(wheels[0].radius, 0);
}

TEST(CRefusals, errors_are_kept_for_each_thread) {
    REQUIRE_THREADS();
    EXPECT_EQ(crumple_step(0, 1), CRUMPLE_E_HANDLE);
    std::thread([] { EXPECT_TRUE(refused(crumple_destroy_body(0), CRUMPLE_E_HANDLE, "body")); }).join();
    EXPECT_EQ(last_error(), "world: is null");
}

TEST(CRefusals, a_callback_cannot_use_or_destroy_its_own_world) {
    CScene scene;
    const auto find_ground = [](void* context, const CrumpleGroundQuery*, CrumpleGroundHit*, std::uint32_t) {
        auto& world = *static_cast<CrumpleWorld*>(context);
        EXPECT_TRUE(refused(crumple_step(world, 1), CRUMPLE_E_BUSY, "world"));
        EXPECT_TRUE(refused(crumple_destroy_world(std::exchange(world, 0)), CRUMPLE_E_BUSY, "world"));
    };
    CrumpleWorld untried = scene.world;
    const CrumpleHostStep step{
        sizeof step, 0, nullptr, find_ground, &untried, sizeof(CrumpleGroundQuery), sizeof(CrumpleGroundHit)};
    ok(crumple_step_with_host(scene.world, &step));
    EXPECT_EQ(untried, 0);
    ok(crumple_step(scene.world, 1));
}

TEST(CRefusals, no_exception_crosses_and_the_world_can_still_be_destroyed) {
#ifndef _WIN32 // A DLL does not use the program's operator new.
    const CScene scene;
    memory_has_run_out() = true;
    const CrumpleStatus status = crumple_command(scene.world, R"({"command": "space3d.step"})", nullptr);
    memory_has_run_out() = false;
    EXPECT_EQ(status, CRUMPLE_E_ABANDONED);
    EXPECT_THAT(last_error(), HasSubstr("memory ran out"));
    EXPECT_TRUE(refused(crumple_step(scene.world, 1), CRUMPLE_E_ABANDONED, "world"));
    ok(crumple_destroy_world(scene.world));
#endif

    const CScene other;
    const auto find_ground = [](void*, const CrumpleGroundQuery*, CrumpleGroundHit*, std::uint32_t) {
        throw std::runtime_error("the level is not loaded");
    };
    const CrumpleHostStep step{
        sizeof step, 0, nullptr, find_ground, nullptr, sizeof(CrumpleGroundQuery), sizeof(CrumpleGroundHit)};
    EXPECT_EQ(crumple_step_with_host(other.world, &step), CRUMPLE_E_ABANDONED);
    EXPECT_THAT(last_error(), HasSubstr("the level is not loaded"));
}

TEST(CSizes, a_size_that_was_not_set_is_refused) {
    const CScene scene;
    for (const std::uint32_t size : {0U, 6U, 0xCDCDCDCCU}) {
        CrumpleTelemetry telemetry{.size = size};
        const CrumpleWorldOptions options{.size = size};
        CrumpleWorld world = 1;
        EXPECT_TRUE(refused(crumple_get_telemetry(scene.world, &scene.car, 1, &telemetry), CRUMPLE_E_ARGUMENT,
                            "telemetry.size"));
        EXPECT_TRUE(refused(crumple_create_world(&options, &world), CRUMPLE_E_ARGUMENT, "options.size"));
        EXPECT_EQ(world, 0);
    }
}

TEST(CSizes, older_and_newer_arrays_give_the_same_inputs) {
    struct Older {
        std::uint32_t size;
        float throttle;
    };
    const std::array older{Older{sizeof(Older), 0.25f}, Older{0, 1}};
    std::array<Grown<CrumpleInput>, 2> newer;
    newer[1].known.throttle = 1;
    const CScene expected;
    expected.drive(0);
    for (const void* inputs : std::array<const void*, 2>{older.data(), newer.data()}) {
        const CScene scene;
        const std::array cars{scene.car, scene.car};
        ok(crumple_set_inputs(scene.world, cars.data(), 2, static_cast<const CrumpleInput*>(inputs)));
        EXPECT_EQ(scene.hash(), expected.hash());
    }

    newer[1].added = 1;
    const std::array cars{expected.car, expected.car};
    EXPECT_TRUE(
        refused(crumple_set_inputs(expected.world, cars.data(), 2, &newer[0].known), CRUMPLE_E_VERSION, "inputs[1]"));
}

TEST(CSizes, older_and_newer_arrays_are_filled_to_their_own_size) {
    const CScene scene;
    scene.drive(60);
    const auto expected = list_of<CrumpleWheel>(crumple_get_wheels, scene.world, &scene.car, 1);
    struct Older {
        std::uint32_t size = sizeof(Older), in_contact = 7;
        float load = 7;
    };
    std::array<Older, 5> older;
    std::array<Grown<CrumpleWheel>, 5> newer;
    newer.fill({.added = 7});
    std::uint32_t count = 0;
    ok(crumple_get_wheels(scene.world, &scene.car, 1, reinterpret_cast<CrumpleWheel*>(older.data()), 5, &count));
    ok(crumple_get_wheels(scene.world, &scene.car, 1, &newer[0].known, 5, &count));
    for (std::size_t i = 0; i < 4; ++i) {
        EXPECT_EQ(std::tuple(older[i].size, older[i].load), std::tuple(sizeof(Older), expected[i].load));
        EXPECT_EQ(std::tuple(newer[i].known.size, newer[i].known.aligning_moment, newer[i].added),
                  std::tuple(sizeof newer[i], expected[i].aligning_moment, 0));
    }
    EXPECT_EQ(older[4].in_contact, 7);
    EXPECT_EQ(newer[4].added, 7);
}

TEST(CSizes, the_arrays_of_a_callback_have_the_hosts_sizes) {
    using Query = Grown<CrumpleGroundQuery>;
    using Hit = Grown<CrumpleGroundHit>;
    const auto find_ground = [](void* added, const CrumpleGroundQuery* queries, CrumpleGroundHit* hits,
                                std::uint32_t count) {
        ASSERT_EQ(count, 4);
        EXPECT_EQ(reinterpret_cast<const Query*>(queries)[3].known.wheel, 3);
        EXPECT_EQ(reinterpret_cast<Hit*>(hits)[3].known.friction, 1);
        reinterpret_cast<Hit*>(hits)[3].added = *static_cast<std::uint64_t*>(added);
    };
    const CScene scene;
    std::uint64_t added = 0;
    const CrumpleHostStep step{sizeof step, 0, nullptr, find_ground, &added, sizeof(Query), sizeof(Hit)};
    ok(crumple_step_with_host(scene.world, &step));
    const std::uint64_t before = scene.hash();
    added = 1;
    EXPECT_TRUE(refused(crumple_step_with_host(scene.world, &step), CRUMPLE_E_VERSION, "hits[3]"));
    EXPECT_EQ(scene.hash(), before);
}

} // namespace
} // namespace crumple::test

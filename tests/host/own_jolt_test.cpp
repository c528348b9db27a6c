// A host that uses Jolt itself. Each test is a process of its own, since Jolt's set-up is global.
#include "support/track.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

namespace {

/// Set to a bit of the version id to act as a Jolt that was built with other options.
JPH::uint64 other_build = 0;

} // namespace

// A host's Jolt comes before Crumple's in the process, and so answers in its place.
bool JPH::VerifyJoltVersionIDInternal(uint64 id) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    return id == (JPH_VERSION_ID ^ other_build);
}

namespace crumple::test {
namespace {

void start_own_jolt() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
}

/// How far a ball falls in a second of the host's own physics.
float drop_a_ball() {
    const JPH::BroadPhaseLayerInterfaceTable layers(1, 1);
    const JPH::ObjectVsBroadPhaseLayerFilter any_tree;
    const JPH::ObjectLayerPairFilter any_pair;
    JPH::PhysicsSystem system;
    system.Init(16, 0, 16, 16, layers, any_tree, any_pair);
    JPH::BodyCreationSettings ball(new JPH::SphereShape(1), JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                   JPH::EMotionType::Dynamic, 0);
    ball.mLinearDamping = 0;
    const JPH::BodyID id = system.GetBodyInterface().CreateAndAddBody(ball, JPH::EActivation::Activate);
    JPH::TempAllocatorMalloc memory;
    JPH::JobSystemSingleThreaded jobs(2048);
    for (int i = 0; i < 200; ++i) {
        system.Update(0.005f, 1, &memory, &jobs);
    }
    return -system.GetBodyInterface().GetPosition(id).GetY();
}

struct Crash : Track {
    Entity car = spawn(scenes::sedan({{0, scenes::ride_height, 0}}));

    void expect_a_dent() {
        spawn(scenes::block({0, 1, 4}, {5, 1, 0.5f}));
        must(world.set_velocity(car, {0, 0, 9}));
        run(1);
        EXPECT_NEAR(damage(car).deepest_dent, DamageDesc{}.depth_per_speed * (9 - DamageDesc{}.speed_threshold), 0.02f);
    }
};

constexpr float free_fall = 9.81f / 2;

TEST(OwnJolt, the_host_sets_jolt_up_first_and_keeps_its_factory) {
    start_own_jolt();
    const JPH::Factory* const own = JPH::Factory::sInstance;
    Crash crash;
    EXPECT_NEAR(drop_a_ball(), free_fall, 0.03f);
    crash.expect_a_dent();
    EXPECT_EQ(JPH::Factory::sInstance, own);
}

TEST(OwnJolt, the_host_sets_jolt_up_after_a_world_has) {
    Crash crash;
    const std::unique_ptr<JPH::Factory> replaced(JPH::Factory::sInstance);
    start_own_jolt();
    EXPECT_NEAR(drop_a_ball(), free_fall, 0.03f);
    crash.expect_a_dent();
}

TEST(OwnJolt, a_world_outlives_the_hosts_jolt_and_another_starts_after_it) {
    start_own_jolt();
    Crash first;
    JPH::UnregisterTypes();
    delete std::exchange(JPH::Factory::sInstance, nullptr);
    first.expect_a_dent();
    Crash().expect_a_dent();
}

TEST(OwnJolt, another_build_of_jolt_is_refused_before_it_can_abort) {
    other_build = JPH::uint64{1} << 24;
    EXPECT_TRUE(refused(World::create(), ErrorCode::version, "build both against the same one"));
    other_build = 0;
}

} // namespace
} // namespace crumple::test

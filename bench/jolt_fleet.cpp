// Jolt's own wheeled vehicle, with its default solver settings, an optimised broad phase and no locking.
#include "fleet.hpp"
#include "physics/jolt.hpp"

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/Vehicle/VehicleConstraint.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

namespace crumple::bench {
namespace {

using physics::from_jolt;
using physics::to_jolt;

constexpr JPH::ObjectLayer fixed_layer = 0;
constexpr JPH::ObjectLayer moving_layer = 1;
constexpr float flying_height = 7; // m, which clears the highest hill from the lowest valley

JPH::Ref<JPH::Shape> ground_shape(const MeshShape& ground) {
    JPH::VertexList vertices;
    for (const Vec3 v : ground.vertices) {
        vertices.emplace_back(v.x, v.y, v.z);
    }
    JPH::IndexedTriangleList triangles;
    for (std::size_t i = 0; i < ground.indices.size(); i += 3) {
        triangles.emplace_back(ground.indices[i], ground.indices[i + 1], ground.indices[i + 2], 0);
    }
    return JPH::MeshShapeSettings(std::move(vertices), std::move(triangles)).Create().Get();
}

JPH::VehicleConstraintSettings vehicle_settings(const VehicleDesc& car) {
    JPH::VehicleConstraintSettings settings;
    for (const AxleDesc& axle : car.axles) {
        for (const float side : {0.5f, -0.5f}) {
            auto* wheel = new JPH::WheelSettingsWV;
            settings.mWheels.emplace_back(wheel);
            wheel->mPosition = {side * axle.track, axle.height + car.com_drop, axle.position};
            wheel->mRadius = car.wheel_radius;
            wheel->mWidth = car.wheel_width;
            wheel->mSuspensionMinLength = car.suspension_rest - car.suspension_travel;
            wheel->mSuspensionMaxLength = car.suspension_rest;
            wheel->mSuspensionSpring = {JPH::ESpringMode::StiffnessAndDamping, car.spring_stiffness, car.damper};
            wheel->mMaxSteerAngle = axle.steer * FleetScene::lock;
        }
    }
    auto* controller = new JPH::WheeledVehicleControllerSettings;
    settings.mController = controller;
    controller->mDifferentials.resize(1);
    controller->mDifferentials[0].mLeftWheel = 2;
    controller->mDifferentials[0].mRightWheel = 3;
    controller->mEngine.mMaxTorque = 1.4f * car.engine.peak_torque; // Its wheels and engine have more damping.
    return settings;
}

class JoltFleet final : public Contender {
public:
    JoltFleet(const FleetScene& scene, std::uint32_t threads, bool with_wheels)
        : temporary_((32U << 20U) + 4096 * scene.poses.size()) {
        start_system(static_cast<JPH::uint>(scene.poses.size()), threads);
        JPH::BodyInterface& bodies = system_.GetBodyInterfaceNoLock();
        JPH::BodyCreationSettings ground(ground_shape(scene.ground), JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                         JPH::EMotionType::Static, fixed_layer);
        ground.mFriction = 1;
        bodies.CreateAndAddBody(ground, JPH::EActivation::DontActivate);

        const JPH::Ref<JPH::Shape> box = new JPH::BoxShape(to_jolt(scene.car.chassis_half_extents));
        const JPH::VehicleConstraintSettings settings = vehicle_settings(scene.car);
        JPH::Ref<JPH::VehicleCollisionTester> tester = new JPH::VehicleCollisionTesterRay(moving_layer);
        if (scene.car.wheel_shape == WheelShape::cylinder) {
            tester = new JPH::VehicleCollisionTesterCastCylinder(moving_layer);
        }
        for (const Pose& pose : scene.poses) {
            const Pose middle = with_wheels ? pose * Pose{{0, -scene.car.com_drop, 0}}
                                            : Pose{pose.position + Vec3{0, flying_height, 0}};
            JPH::BodyCreationSettings chassis(box, to_jolt(middle.position), to_jolt(middle.rotation),
                                              JPH::EMotionType::Dynamic, moving_layer);
            chassis.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
            chassis.mMassPropertiesOverride.mMass = scene.car.mass;
            chassis.mLinearVelocity = to_jolt(middle.rotation * Vec3{0, 0, FleetScene::start_speed});
            chassis.mLinearDamping = 0;
            chassis.mGravityFactor = with_wheels ? 1 : 0;
            chassis.mAllowSleeping = false;
            chassis_.push_back(bodies.CreateBody(chassis));
            bodies.AddBody(chassis_.back()->GetID(), JPH::EActivation::Activate);
            if (with_wheels) {
                add_wheels(*chassis_.back(), settings, tester, FleetScene::start_speed / scene.car.wheel_radius);
            }
        }
        system_.OptimizeBroadPhase();
    }

    bool step() override {
        for (JPH::WheeledVehicleController* controller : controllers_) {
            controller->SetDriverInput(FleetScene::throttle, FleetScene::steer, 0, 0);
        }
        return system_.Update(FleetScene::dt, 1, &temporary_, jobs_.get()) == JPH::EPhysicsUpdateError::None;
    }

    CarStatus status(std::size_t car) const override {
        const JPH::Body& body = *chassis_[car];
        return {{from_jolt(body.GetPosition()), from_jolt(body.GetRotation())}, from_jolt(body.GetLinearVelocity())};
    }

private:
    void start_system(JPH::uint cars, std::uint32_t threads) {
        trees_.MapObjectToBroadPhaseLayer(fixed_layer, JPH::BroadPhaseLayer(0));
        trees_.MapObjectToBroadPhaseLayer(moving_layer, JPH::BroadPhaseLayer(1));
        pairs_.EnableCollision(moving_layer, moving_layer);
        pairs_.EnableCollision(moving_layer, fixed_layer);
        tree_filter_ = std::make_unique<JPH::ObjectVsBroadPhaseLayerFilterTable>(trees_, 2, pairs_, 2);
        system_.Init(cars + 1, 0, 4 * cars + 1024, 2 * cars + 1024, trees_, *tree_filter_, pairs_);
        if (threads == 1) {
            jobs_ = std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
        } else {
            jobs_ =
                std::make_unique<JPH::JobSystemThreadPool>(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, threads - 1);
        }
    }

    void add_wheels(JPH::Body& chassis, const JPH::VehicleConstraintSettings& settings,
                    const JPH::VehicleCollisionTester* tester, float spin) {
        auto* vehicle = new JPH::VehicleConstraint(chassis, settings);
        system_.AddConstraint(vehicle);
        system_.AddStepListener(vehicle);
        vehicle->SetVehicleCollisionTester(tester);
        for (JPH::Wheel* wheel : vehicle->GetWheels()) {
            wheel->SetAngularVelocity(spin);
        }
        controllers_.push_back(static_cast<JPH::WheeledVehicleController*>(vehicle->GetController()));
    }

    JPH::BroadPhaseLayerInterfaceTable trees_{2, 2};
    JPH::ObjectLayerPairFilterTable pairs_{2};
    std::unique_ptr<JPH::ObjectVsBroadPhaseLayerFilterTable> tree_filter_;
    JPH::TempAllocatorImpl temporary_;
    std::unique_ptr<JPH::JobSystem> jobs_;
    JPH::PhysicsSystem system_;
    std::vector<JPH::Body*> chassis_;
    std::vector<JPH::WheeledVehicleController*> controllers_;
};

} // namespace

std::unique_ptr<Contender> jolt_fleet(const FleetScene& scene, std::uint32_t threads) {
    return std::make_unique<JoltFleet>(scene, threads, true);
}

std::unique_ptr<Contender> bare_jolt_bodies(const FleetScene& scene, std::uint32_t threads) {
    return std::make_unique<JoltFleet>(scene, threads, false);
}

} // namespace crumple::bench

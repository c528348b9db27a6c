// Jolt's own vehicles, with its default solver settings, an optimised broad phase and no locking.
#include "fleet.hpp"
#include "jolt_system.hpp"
#include "jolt_vehicle.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/StateRecorder.h>

#include <array>
#include <cstring>

namespace crumple::bench {
namespace {

constexpr float flying_height = 7; // m, which clears the highest hill from the lowest valley

/// Jolt's own recorder goes through a string stream, and is slower than this one.
class BufferRecorder final : public JPH::StateRecorder {
public:
    void clear() { bytes_.clear(); }
    void rewind() { read_ = 0; }

    void WriteBytes(const void* data, std::size_t size) override {
        const auto* first = static_cast<const std::byte*>(data);
        bytes_.insert(bytes_.end(), first, first + size);
    }

    void ReadBytes(void* data, std::size_t size) override {
        read_ += size;
        if (!IsFailed()) {
            std::memcpy(data, bytes_.data() + read_ - size, size);
        }
    }

    bool IsEOF() const override { return IsFailed(); }
    bool IsFailed() const override { return read_ > bytes_.size(); }

private:
    std::vector<std::byte> bytes_;
    std::size_t read_ = 0;
};

class JoltFleet final : public Contender {
public:
    JoltFleet(const FleetScene& scene, std::uint32_t threads, bool with_wheels)
        : desc_(scene.car), origin_{{0, scene.car.com_drop, 0}}, system_(scene.size() + 1, threads) {
        JPH::BodyInterface& bodies = system_->GetBodyInterfaceNoLock();
        JPH::BodyCreationSettings ground(ground_shape(scene.ground), JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                         JPH::EMotionType::Static, fixed_layer);
        ground.mFriction = 1;
        bodies.CreateAndAddBody(ground, JPH::EActivation::DontActivate);

        const JPH::Ref<JPH::Shape> shape = chassis_shape(scene.car);
        const JPH::VehicleConstraintSettings settings = vehicle_settings(scene.car);
        JPH::Ref<JPH::VehicleCollisionTester> tester = new JPH::VehicleCollisionTesterRay(moving_layer);
        if (scene.car.wheel_shape == WheelShape::cylinder) {
            tester = new JPH::VehicleCollisionTesterCastCylinder(moving_layer);
        }
        for (std::size_t car = 0; car < scene.size(); ++car) {
            const auto [pose, speed, input] = scene.start(car);
            const Pose middle = with_wheels ? pose * Pose{{0, -scene.car.com_drop, 0}}
                                            : Pose{pose.position + Vec3{0, flying_height, 0}};
            JPH::BodyCreationSettings chassis(shape, to_jolt(middle.position), to_jolt(middle.rotation),
                                              JPH::EMotionType::Dynamic, moving_layer);
            set_mass(chassis, scene.car);
            chassis.mLinearVelocity = to_jolt(middle.rotation * Vec3{0, 0, speed});
            chassis.mLinearDamping = 0;
            chassis.mGravityFactor = with_wheels ? 1 : 0;
            chassis.mAllowSleeping = false;
            chassis_.push_back(bodies.CreateBody(chassis));
            bodies.AddBody(chassis_.back()->GetID(), JPH::EActivation::Activate);
            if (with_wheels) {
                add_wheels(*chassis_.back(), settings, tester);
                set_rolling(*vehicles_.back(), scene.car, speed);
                inputs_.push_back(input);
            }
        }
        system_->OptimizeBroadPhase();
    }

    bool step() override {
        for (std::size_t car = 0; car < vehicles_.size(); ++car) {
            set_input(*vehicles_[car], desc_, inputs_[car]);
        }
        return system_.step(time_step);
    }

    void brake() override { std::ranges::fill(inputs_, VehicleInput{.brake = 1}); }

    void save(std::size_t slot) override {
        recorders_[slot].clear();
        system_->SaveState(recorders_[slot]);
    }

    bool restore(std::size_t slot) override {
        recorders_[slot].rewind();
        return system_->RestoreState(recorders_[slot]);
    }

    BodyStatus status(std::size_t car) const override {
        BodyStatus status = status_of(*chassis_[car]);
        status.pose = status.pose * origin_;
        return status;
    }

private:
    void add_wheels(JPH::Body& chassis, const JPH::VehicleConstraintSettings& settings,
                    const JPH::VehicleCollisionTester* tester) {
        auto* vehicle = new JPH::VehicleConstraint(chassis, settings);
        system_->AddConstraint(vehicle);
        system_->AddStepListener(vehicle);
        vehicle->SetVehicleCollisionTester(tester);
        vehicles_.push_back(vehicle);
    }

    VehicleDesc desc_;
    Pose origin_; ///< The car's, in the frame of its box.
    JoltSystem system_;
    std::array<BufferRecorder, slots> recorders_;
    std::vector<JPH::Body*> chassis_;
    std::vector<JPH::VehicleConstraint*> vehicles_;
    std::vector<VehicleInput> inputs_;
};

} // namespace

std::unique_ptr<Contender> jolt_fleet(const FleetScene& scene, std::uint32_t threads) {
    return std::make_unique<JoltFleet>(scene, threads, true);
}

std::unique_ptr<Contender> bare_jolt_bodies(const FleetScene& scene, std::uint32_t threads) {
    return std::make_unique<JoltFleet>(scene, threads, false);
}

} // namespace crumple::bench

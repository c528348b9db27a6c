// Jolt's closest hit, with an optimised broad phase and no locking.
#include "jolt_system.hpp"
#include "rays.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>

namespace crumple::bench {
namespace {

class JoltCaster final : public RayCaster {
public:
    explicit JoltCaster(const RayScene& scene) : system_(scene.boxes.size() + 1, 1) {
        JPH::BodyInterface& bodies = system_->GetBodyInterfaceNoLock();
        bodies.CreateAndAddBody({ground_shape(scene.ground), JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                 JPH::EMotionType::Static, fixed_layer},
                                JPH::EActivation::DontActivate);
        const JPH::Ref<JPH::Shape> box = new JPH::BoxShape(to_jolt(scene.half_extents));
        for (const Pose& pose : scene.boxes) {
            bodies.CreateAndAddBody(
                {box, to_jolt(pose.position), to_jolt(pose.rotation), JPH::EMotionType::Dynamic, moving_layer},
                JPH::EActivation::Activate);
        }
        system_->OptimizeBroadPhase();
    }

    // The plain CastRay meets a triangle from either side.
    void cast(std::span<const Ray> rays) override {
        hits_.resize(rays.size());
        const JPH::NarrowPhaseQuery& query = system_->GetNarrowPhaseQueryNoLock();
        const JPH::BodyLockInterfaceNoLock& bodies = system_->GetBodyLockInterfaceNoLock();
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const JPH::RRayCast ray(to_jolt(rays[i].origin), to_jolt(rays[i].direction * rays[i].max_distance));
            JPH::RayCastResult hit;
            hits_[i] = {rays[i].max_distance};
            if (query.CastRay(ray, hit)) {
                const JPH::Vec3 normal =
                    bodies.TryGetBody(hit.mBodyID)
                        ->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction));
                hits_[i] = {hit.mFraction * rays[i].max_distance, from_jolt(normal), hit.mBodyID};
            }
        }
    }

    float distance(std::size_t ray) const override { return hits_[ray].distance; }

private:
    struct Found {
        float distance = 0;
        Vec3 normal;
        JPH::BodyID body;
    };

    JoltSystem system_;
    std::vector<Found> hits_;
};

} // namespace

std::unique_ptr<RayCaster> jolt_ray_caster(const RayScene& scene) { return std::make_unique<JoltCaster>(scene); }

} // namespace crumple::bench

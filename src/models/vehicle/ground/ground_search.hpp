// Finding the ground under the wheels of one batch, in the rigid bodies of a scene.
#pragma once

#include "models/vehicle/ground/wheel_casts.hpp"
#include "models/vehicle/kernel.hpp"

namespace crumple::vehicle {

/// Each vehicle searches from an origin nearby, which depends on its position alone, so that it has the same precision
/// anywhere in the world. A step calls the methods in their order here.
class GroundSearch {
public:
    explicit GroundSearch(Simd simd);

    /// Call it when a fixed body has changed.
    void forget_scenery();
    /// Reads a vehicle's motion.
    void locate(std::size_t lane, const physics::Scene& scene, const LaneBody& vehicle, ChassisExchange& chassis);
    /// Completes `chassis`, and casts the rays of `lanes` at fixed triangles. That sets the ground of those in `plain`
    /// that stand on smooth ground, with nothing else near. Returns the rest.
    LaneSet cast_rays(LaneSet lanes, LaneSet plain, const physics::Scene& scene, const StepSettings& settings,
                      Batch& batch, ChassisExchange& chassis);
    /// Finds each wheel's nearest hit for one of the rest, with `no_body` for a miss. They last until this thread's
    /// next call. `neighbours` are the moving bodies nearby.
    std::span<WheelHit> find_hits(std::size_t lane, const physics::Scene& scene, const Batch& batch,
                                  const ChassisExchange& chassis, std::span<const physics::BodyId> neighbours);
    /// Returns those of `lanes` whose chassis and wheels stay clear of fixed bodies in this step.
    LaneSet find_clear(LaneSet lanes, const physics::Scene& scene, const Batch& batch, const ChassisExchange& chassis);

    Vec3 origin(std::size_t lane) const { return origins_[lane]; }
    /// Measured from that origin.
    Pose pose(std::size_t lane) const;

private:
    void forget_scenery(std::size_t lane);
    void refill(LaneSet lanes, const physics::Scene& scene, const Batch& batch, const ChassisExchange& chassis);
    bool cover_track(std::size_t lane, const physics::Scene& scene, const Batch& batch, const ChassisExchange& chassis);
    void aim_search(std::size_t lane, const Batch& batch, const ChassisExchange& chassis, bool is_narrow,
                    physics::BoxSearch& search) const;
    void note_ground(std::size_t lane);
    void note_airspace(std::size_t lane, const Region& covered);
    Frame frame(std::size_t lane, const ChassisExchange& chassis) const;

    Survey survey_;
    SurveyKernel* survey_kernel_;
    CastKernels cast_kernels_;
    LaneSet is_uneven_ = 0; ///< With curved bodies, or triangles that are not smooth.
    LaneSet has_obstacles_ = 0, wheels_may_collide_ = 0;
    std::array<Vec3, lane_count> origins_;
    std::array<physics::Filter, lane_count> filters_; ///< With which the caches were filled.
    std::array<GroundCache, lane_count> grounds_;
    std::array<ObstacleCache, lane_count> obstacles_;
};

} // namespace crumple::vehicle

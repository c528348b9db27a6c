// One vessel with no world. It meets nothing but water and air.
#pragma once

#include <crumple/error.hpp>
#include <crumple/events.hpp>
#include <crumple/execution.hpp>
#include <crumple/export.hpp>
#include <crumple/vessel.hpp>
#include <crumple/vessel_orders.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace crumple {

/// The water and the air around a SoloVessel.
struct Environment {
    Vec3 gravity{0, -9.80665f, 0}; ///< Acceleration of free fall, in m/s².
    float water_level = 0;         ///< Mean height of the water, in m.
    float water_density = 1000;    ///< In kg/m³. The sea's is 1025.
    Vec3 wind;                     ///< Velocity of the air, in m/s.
    std::vector<Wave> waves;       ///< Up to 16, which add up.
    Vec3 current;                  ///< Velocity of the water, in m/s. It carries the waves along.
};

/// One vessel that is simulated without a world. A copy of it is a snapshot.
class CRUMPLE_API SoloVessel {
public:
    /// Makes a vessel at a pose.
    static Result<SoloVessel> create(const Vessel& vessel, const Pose& pose = {}, const Environment& environment = {},
                                     Simd simd = Simd::best);
    SoloVessel(const SoloVessel& other);
    SoloVessel& operator=(const SoloVessel& other);
    SoloVessel(SoloVessel&& other) noexcept;
    SoloVessel& operator=(SoloVessel&& other) noexcept;
    ~SoloVessel();

    /// Replaces the water and the air.
    Status set_environment(const Environment& environment);
    /// Replaces the level and the waves with the host's own sea, until it is given an empty function.
    void set_water_surface(WaterSurface surface);
    /// Adds the host's own flow to that of the current and the waves, until it is given an empty function.
    void set_water_velocity(WaterVelocity velocity);

    /// Carries out an order.
    Status order(const VesselOrder& order);
    /// Applies an impulse in N s, at a point in the world or else at the centre of gravity.
    Status apply_impulse(Vec3 impulse, std::optional<Vec3> point = {});
    /// Sets its velocities, in m/s and rad/s.
    Status set_velocity(Vec3 linear, Vec3 angular = {});

    /// Advances by `dt` seconds, in equal substeps of at most 1/20 s.
    Status step(float dt, std::uint32_t substeps = 1);
    /// The events since the last step began. They name no entity.
    std::span<const Event> events() const;

    /// Its pose in the world.
    Pose pose() const;
    /// The velocity of its centre of gravity, in m/s.
    Vec3 linear_velocity() const;
    /// Its angular velocity in world axes, in rad/s.
    Vec3 angular_velocity() const;
    /// Its present state and readings.
    VesselInfo info() const;
    /// The righting arm in m at each heel in rad, with the trim held level.
    Result<std::vector<float>> righting_arms(std::span<const float> heels) const;
    /// Steady sailing in flat water at each angle in rad to a true wind in m/s, with the heading held and the sails
    /// trimmed.
    Result<std::vector<PolarPoint>> sail_polar(float wind_speed, std::span<const float> angles) const;
    /// A hash of its description, its environment and its state.
    std::uint64_t hash() const;

private:
    struct Content;
    explicit SoloVessel(std::unique_ptr<Content> content);
    std::unique_ptr<Content> content_;
};

} // namespace crumple

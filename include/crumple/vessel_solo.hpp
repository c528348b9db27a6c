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

struct Environment {
    Vec3 gravity{0, -9.80665f, 0};
    float water_level = 0;
    float water_density = 1000;
    Vec3 wind;
    std::vector<Wave> waves;
};

/// A value: a copy is a snapshot.
class CRUMPLE_API SoloVessel {
public:
    static Result<SoloVessel> create(const Vessel& vessel, const Pose& pose = {}, const Environment& environment = {},
                                     Simd simd = Simd::best);
    SoloVessel(const SoloVessel& other);
    SoloVessel& operator=(const SoloVessel& other);
    SoloVessel(SoloVessel&& other) noexcept;
    SoloVessel& operator=(SoloVessel&& other) noexcept;
    ~SoloVessel();

    Status set_environment(const Environment& environment);
    /// Takes the place of the level and the waves, until it is given an empty one.
    void set_water_surface(WaterSurface surface);

    Status order(const VesselOrder& order);
    /// At a point in the world, or else at the centre of gravity.
    Status apply_impulse(Vec3 impulse, std::optional<Vec3> point = {});
    Status set_velocity(Vec3 linear, Vec3 angular = {});

    /// Moves on by `dt`, in equal parts of at most 1/20 s.
    Status step(float dt, std::uint32_t substeps = 1);
    /// Since the last step began. They name no entity.
    std::span<const Event> events() const;

    Pose pose() const;
    Vec3 linear_velocity() const; ///< Of `cog`.
    Vec3 angular_velocity() const;
    VesselInfo info() const;
    /// The lever that turns it upright at each heel, with the trim held level.
    Result<std::vector<float>> righting_arms(std::span<const float> heels) const;
    /// How it sails in flat water at each angle to the true wind, with its heading held and its sails trimmed.
    Result<std::vector<PolarPoint>> sail_polar(float wind_speed, std::span<const float> angles) const;
    std::uint64_t hash() const;

private:
    struct Content;
    explicit SoloVessel(std::unique_ptr<Content> content);
    std::unique_ptr<Content> content_;
};

} // namespace crumple

// A race on a track model: a field of drivers at different paces, and wrecks on the road.
#pragma once

#include <crumple/rig.hpp>

namespace crumple::scenes {

struct RaceSetup {
    std::size_t cars = 24, wrecks = 3;
    std::uint64_t seed = 0; ///< Of the drivers' paces.
    bool avoid = true;
};

/// The marshals. They count laps, and put back on the road a car that can drive but has stopped getting anywhere.
class Race {
public:
    struct Entrant {
        Entity car;
        std::size_t point = 0;   ///< Of the lap, the nearest.
        std::int64_t passed = 0; ///< Points, since the start.
        std::int64_t best = 0;
        float since_best = 0, on_its_roof = 0; ///< s
        std::uint32_t resets = 0;
        bool can_drive = true; ///< It has all its wheels, and a fifth of its power.
    };

    /// The cars take the models in turn.
    static Result<Race> spawn(World& world, const std::filesystem::path& track, std::span<const rig::Assembly> models,
                              const RaceSetup& setup = {});

    /// Follows each step. A car is reset after 2 s on its roof, or 10 s in which it has not reached a new point of the
    /// lap. Those are 4 m apart.
    Status watch(World& world);

    const std::vector<Entrant>& entrants() const { return entrants_; }
    const std::vector<Vec3>& lap() const { return lap_; }
    float laps_of(const Entrant& entrant) const {
        return static_cast<float>(entrant.best) / static_cast<float>(lap_.size());
    }
    std::uint32_t resets() const;

private:
    /// On the road, `left` of its middle.
    Pose place(std::size_t point, float left) const;
    void follow(Entrant& entrant, Vec3 position) const;

    std::vector<Vec3> lap_;
    std::vector<Entrant> entrants_;
};

} // namespace crumple::scenes

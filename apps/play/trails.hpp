// Skid marks, smoke and spray. Each is a function of the time since it was made, so they all go back and forth
// with the timeline.
#pragma once

#include "apps/effects/particles.hpp"
#include "timeline.hpp"

#include <map>

namespace crumple::play {

class Trails {
public:
    static constexpr std::size_t max_skids = 6000, max_puffs = 12000;

    /// These add what one step leaves behind, which ended at `time` and lasted `dt`.
    void add_tires(double time, float dt, Entity car, const Telemetry& telemetry, bool on_fixed_ground);
    void add_wake(double time, float dt, const EntityState& vessel, const Bounds& hull, float water_height);
    void add_steam(double time, float dt, Vec3 place, float engine_health);
    void add_dust(double time, const ImpactCue& impact);
    effects::Particles& particles() { return particles_; }

    /// Discards what was made after `time`, when the timeline branches.
    void cut(double time);

    /// Triangles for what there is at `time`, with the puffs facing the camera and the farthest first.
    std::span<const MarkVertex> triangles(double time, const Camera& camera);

private:
    /// A line across a tyre's track.
    struct Edge {
        Vec3 middle, half;
        Color color;
    };
    struct Skid {
        double born = 0;
        Edge from, to;
    };
    enum class Orientation { in_the_air, on_the_ground, on_the_water };
    struct Puff {
        double born = 0;
        float life = 1;
        Vec3 position, velocity;
        float lift = 0;         ///< m/s², upwards.
        float from = 0, to = 0; ///< m, its first and last radius.
        Color color;
        Orientation orientation = Orientation::in_the_air;
    };

    void add_skid(double time, std::pair<Entity, std::size_t> key, const WheelTelemetry& wheel, Color color);
    void add_puff(const Puff& puff);
    /// Whether something that happens `rate` times a second does so in this step.
    bool happens(float rate, float dt);
    Vec3 scatter();

    std::deque<Skid> skids_;
    std::deque<Puff> puffs_;
    effects::Particles particles_;
    std::map<std::pair<Entity, std::size_t>, Edge> drawing_; ///< Where each wheel that leaves a mark has got to.
    std::uint64_t draws_ = 0;
    std::vector<MarkVertex> triangles_;
};

} // namespace crumple::play

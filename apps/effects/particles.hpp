// Sparks, glass and flakes of paint, for the viewer, the film and the gallery. Each is a function of the time since it
// was made, so any moment can be drawn in any order. They only look at the world, and the same steps give the same
// ones.
#pragma once

#include <crumple/render.hpp>

#include <deque>
#include <vector>

namespace crumple::effects {

class Particles {
public:
    static constexpr std::size_t max_sparks = 20'000, max_crumbs = 8000;

    /// Adds what the world's last step threw, which ended at `time`.
    void add_step(const World& world, double time, std::span<const Event> events, std::span<const Contact> contacts);

    /// Discards what was made after `time`.
    void cut(double time);

    /// Appends triangles for what there is at `time`.
    void draw(double time, const Camera& camera, std::vector<MarkVertex>& triangles) const;

private:
    /// All that the particles of one burst can hit: level ground, and one wall.
    struct Room {
        float ground = -1e9f;
        Vec3 wall_point, wall_normal; ///< The normal is zero where there is none.
    };
    struct Flight {
        double born = 0;
        Vec3 position, velocity;
        Room room;
        float drag = 1; ///< 1/s

        Vec3 at(float age) const;
        /// s, until it first lands.
        float fall_time() const;
    };
    struct Spark {
        Flight flight;
        float life = 0;
    };
    struct Crumb {
        Flight flight;
        Color color;
        float size = 0;  ///< m, from its middle to a corner.
        float shine = 0; ///< How much it glints, from 0 to 1.
        std::uint32_t seed = 0;
    };
    struct Burst {
        double from = 0, to = 0; ///< s
        Vec3 point, velocity;
        Vec3 normal;                   ///< They start in the plane across it, if it is not zero.
        float radius = 0, scatter = 0; ///< m and m/s
    };

    static Room room_of(const World& world, Vec3 point, Vec3 way);
    static void draw_spark(const Spark& spark, double time, const Camera& camera, std::vector<MarkVertex>& triangles);
    static void draw_crumb(const Crumb& crumb, double time, const Camera& camera, std::vector<MarkVertex>& triangles);

    void add_sparks(const World& world, double time, const Contact& contact);
    void add_flakes(const World& world, double time, const Contact& contact);
    void add_glass(const World& world, double time, const Event& event);
    void add_crumb(const Burst& burst, const Room& room, Color color, float size, float shine);
    Flight launch(const Burst& burst, const Room& room);

    /// From 0 to 1.
    float chance();
    Vec3 in_ball();
    /// Rounds at random, so that a low rate is right on average.
    int count_of(float mean);

    std::deque<Spark> sparks_;
    std::deque<Crumb> crumbs_;
    std::uint64_t draws_ = 0;
};

} // namespace crumple::effects

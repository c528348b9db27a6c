// The fixed bodies that a driver may have to steer round.
#pragma once

#include "collision/box_forest.hpp"
#include "models/driver/car.hpp"
#include "physics/scene.hpp"

namespace crumple::world {

/// It holds no state: it follows the scene.
class Scenery {
public:
    /// Who looks.
    struct Viewer {
        const driver::Car& car;
        Vec3 feet; ///< On the ground under its centre.
        physics::Filter filter;
        physics::BodyId quarry = physics::no_body; ///< It is meant to be hit.
        float speed = 0;                           ///< m/s, at which it would leave the ground over a crest.
    };

    struct Wall {
        float distance = 0;
        physics::BodyId body = physics::no_body;
    };

    explicit Scenery(const physics::Scene& scene) : scene_(scene) {}

    /// Call it before the others. Ids are below `count`.
    void update(physics::BodyId count);
    bool is_empty() const { return is_empty_; }
    /// Whether all that is fixed grips alike, so that the road ahead holds no surprise.
    bool is_uniform() const { return is_uniform_; }
    /// Whether anything in a box may stand higher than the road.
    bool has_any_in(const Bounds& box, const Viewer& viewer) const;
    /// Moves an upright cylinder of the car's height along a level line, following the ground, to the first steep face.
    /// It passes over kerbs and under bridges, and gives up where the car would take off.
    std::optional<Wall> sweep(std::span<const Vec3> line, float radius, const Viewer& viewer);

private:
    /// The point that ends a stretch of a line, and a body near that stretch.
    using Near = std::pair<std::size_t, physics::BodyId>;

    /// The middle of the cylinder's base moves along the ray.
    std::optional<Wall> first_wall(std::span<const Near> bodies, const Ray& ray, Vec3 up, float radius,
                                   float half_height) const;
    bool may_block(physics::BodyId id, const Viewer& viewer) const;

    const physics::Scene& scene_;
    collision::BoxForest boxes_;
    std::optional<std::uint64_t> revision_;
    physics::BodyId count_ = 0;
    bool is_empty_ = true, is_uniform_ = true;
    std::vector<Near> near_;
};

} // namespace crumple::world

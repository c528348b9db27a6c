#pragma once

#include "assets/animation.hpp"

#include <span>

namespace crumple::recording {

/// How far a vertex of an animation may be from where it was, in metres.
inline constexpr float shape_tolerance = 0.002f;

/// Turns a deforming mesh into morph targets. A shape that its neighbours interpolate gets no target, so a dent that
/// forms in half a second costs a few and not thirty.
class MorphBuilder {
public:
    /// `rest` has to outlive it.
    explicit MorphBuilder(const Mesh& rest) : rest_(&rest), anchor_(rest.positions) {}

    /// `wear` is empty for none.
    void add(float time, std::span<const Vec3> positions, std::span<const Vec3> normals, std::span<const Vec2> wear);
    void add_rest(float time) { add(time, rest_->positions, rest_->normals, {}); }

    std::size_t bytes() const;
    assets::Morph finish() &&;

private:
    struct Sample {
        float time = 0;
        std::vector<Vec3> positions;
    };

    bool leads_straight_to(std::span<const Vec3> positions) const;
    void keep_latest();

    const Mesh* rest_;
    assets::Morph morph_;
    std::size_t target_bytes_ = 0;
    std::vector<Vec3> anchor_;    ///< The positions of the last target.
    std::vector<Sample> pending_; ///< Samples since then. All lie on the line from it to the latest.
    std::vector<Vec3> latest_normals_;
    std::vector<Vec2> latest_wear_; ///< Of the latest sample that was kept or is pending.
};

} // namespace crumple::recording

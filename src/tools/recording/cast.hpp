#pragma once

#include "assets/merging.hpp"
#include "tools/recording/shapes.hpp"

#include <crumple/world.hpp>

#include <array>
#include <deque>
#include <map>

namespace crumple::recording {

/// All that has been seen in a run, with where it went and how it changed.
class Cast {
public:
    /// Each `time` is later than the last, and the first is zero.
    void add(World& world, float time, std::span<const Entity> hidden);

    bool is_empty() const { return actors_.empty(); }
    std::size_t bytes() const;
    Status save_glb(const std::filesystem::path& path) const;

private:
    /// One drawable, from when it appears until it vanishes.
    struct Actor {
        std::string name;
        std::shared_ptr<const Model> model;
        Color tint;
        Affine shear;
        Affine place; ///< Where it was last seen.
        assets::Trajectory trajectory;
        std::map<std::uint32_t, Shapes> shapes; ///< By mesh.
    };

    /// What does not change about a drawable. Several can have one look, as a car's wheels do.
    struct Look {
        std::string entity;
        const Model* model = nullptr;
        std::array<float, 4> tint{};
        auto operator<=>(const Look&) const = default;
    };

    std::size_t introduce(std::string name, const Drawable& drawable, float time);
    std::optional<std::size_t> claim(std::vector<std::size_t>& candidates, const Drawable& drawable,
                                     bool in_order) const;
    void follow(Actor& actor, const Drawable& drawable, float time) const;
    static void add_to_scene(const Actor& actor, assets::Merger& scene, std::deque<Model>& sheared,
                             assets::Animation& animation);

    std::vector<Actor> actors_;
    std::map<Look, std::vector<std::size_t>> on_stage_;
    std::optional<Drawable> water_;
    float last_time_ = 0;
};

} // namespace crumple::recording

#pragma once

#include "deform/deformed_model.hpp"
#include "world/state.hpp"

namespace crumple::world {

/// The meshes of a world as they now look. They are built when first asked for and are only a picture of the state, so
/// a world that is never drawn does no mesh work.
class Gallery {
public:
    explicit Gallery(Simd simd) : simd_(simd) {}

    std::span<const Drawable> draw(const Simulation& sim);

private:
    /// A picture baked for drawing, shared by all that look alike.
    struct Print {
        std::shared_ptr<const Model> source; ///< Kept so that its address, which is in the key, stays its own.
        std::shared_ptr<const Model> model;
        deform::SkinPtr skin;
        std::uint64_t last_drawn = 0;
    };
    struct Wreck {
        deform::DeformedModel meshes;
        std::uint64_t id = 0, last_drawn = 0;
    };

    void draw_entity(const Simulation& sim, Index index);
    void add_picture(const Simulation& sim, Index index, const Picture& picture, const Affine& to_world);
    void add_wheels(const Simulation& sim, Index index, const physics::Motion& motion);
    Drawable& add_rigid(Entity entity, const Picture& picture, const Affine& to_world);
    void add_deformable(const Simulation& sim, Index index, const Picture& picture, const Affine& to_world);
    const Print& print(const Picture& picture, const Affine& placement, bool deformable);

    Simd simd_;
    std::uint64_t round_ = 0;
    std::map<std::uint64_t, Print> prints_;
    std::map<std::pair<Entity, const deform::Skin*>, Wreck> wrecks_;
    std::vector<Drawable> drawables_;
    Telemetry telemetry_;
};

} // namespace crumple::world

// A world as a list of meshes to draw. They only show the state, so a world that is never drawn deforms none.
#pragma once

#include "world/systems/debris.hpp"
#include "world/view/looks.hpp"

namespace crumple::world {

struct View {
    /// A drawable whose meshes may have to be brought up to date.
    struct Pending {
        std::size_t drawable = 0;
        Index index = 0;
        Index source = 0; ///< Whose damage it shows.
        Prop* prop = nullptr;
        std::uint64_t last_deformed = 0;
        std::uint64_t changed_before = 0; ///< Its count of vertices, as the draw began.
    };

    const Registry& entities;
    const physics::Scene& scene;
    const DamageStore& damage;
    const PartStore& parts;
    const Dents& dents;
    const Motions& motions;
    const Cars& cars;
    const Vessels& vessels;
    const Debris& debris;
    Jobs& jobs;
    Looks looks;
    std::vector<Drawable> drawables;
    std::vector<Pending> pending;
    std::uint64_t draws = 0;
    Telemetry telemetry;
    std::vector<std::optional<Pose>> wheels; ///< Of the entity being drawn, in its frame. Empty where one is lost.

    std::span<const Drawable> draw(const DrawOptions& options);
    /// Each of `chosen` exists.
    std::span<const Drawable> draw(std::span<const Entity> chosen, const DrawOptions& options);

private:
    void begin(std::size_t looks_swept);
    void add_entity(Index index, const DrawOptions& options);
    void add(const Look& look, const Prop& prop, const Affine& anchor);
    void add_deformable(Look& look, Prop& prop, Affine to_world, const DrawOptions& options);
    void add_strut(const Look& look, const Prop& prop, const Affine& to_world);
    void add_tracks(const Look& look, const Prop& shoe, const Affine& chassis);
    void place_wheels(const Look& look);
    bool is_dented(const Look& look) const;
    bool is_marked(const Look& look) const;
    /// Whether it is a part that is exactly where it was mounted.
    bool is_seated(const Look& look) const;
    Vec3 hinge_slip(Index index) const;
    Vec3 drawn_wheel_shift(const Look& look, std::size_t wheel) const;
    /// Null where there is nothing to show.
    const deform::FoldsPtr& folds_of(Look& look) const;
    deform::FoldsPtr fold(const Look& look, const deform::Dents* shown) const;
    void deform_all();
    void deform_pending(const DrawOptions& options);
};

} // namespace crumple::world

// What each entity is drawn as: all of its picture that stays the same from one frame to the next.
#pragma once

#include "models/deform/deformed_model.hpp"
#include "world/systems/panes.hpp"
#include "world/view/pane_models.hpp"
#include "world/view/shown_damage.hpp"

namespace crumple::world {

/// One model of an entity.
struct Prop {
    /// What it moves with.
    enum class Anchor : std::uint8_t { body, strut, wheel, track };

    Anchor anchor = Anchor::body;
    bool scenery = false;
    std::size_t number = 0; ///< Of the strut or the wheel.
    std::shared_ptr<const Model> model;
    Affine placement; ///< From the model to its anchor.
    std::optional<Color> tint;

    MeshCache::BakedPtr baked;                     ///< Null if the model is drawn as its file has it.
    std::optional<deform::DeformedModel> deformed; ///< Its vertices are in the frame of the body whose dents it shows.
    std::uint64_t deformed_id = 0;
    std::size_t reserved_bytes = 0;
};

struct Look {
    // What it was made from.
    Entity entity;
    DefPtr def;
    std::vector<DefPtr> related;       ///< A part's carrier, or a carrier's parts.
    Pose rest;                         ///< A part's, on its carrier.
    std::shared_ptr<PaneModels> panes; ///< If it has any, `fractures` are those that `keeper` had.
    Index keeper = 0;
    Fractures fractures;

    std::vector<Prop> props; ///< In the order in which they are listed.
    Pose baked_at;           ///< Where a part's deforming vertices are, in its carrier's frame.
    std::size_t wheel_count = 0;
    bool expects_lattice = false;
    bool can_be_debris = false;
    bool has_dented_arches = false; ///< Whether its wheels have to follow its dents.
    bool shows_impacts = false;     ///< Whether its dents come from the record of impacts while it has no lattice.
    std::optional<DeformDesc> overrides;
    std::optional<deform::CreasePlan> creases; ///< Of all its props that deform.
    ShownDamage damage;
    std::uint64_t last_deformed = 0; ///< The number of the last draw that had time for this body.
};

class Looks {
public:
    Looks(const Registry& entities, const PartStore& parts, Panes& panes, Simd simd)
        : entities_(entities), parts_(parts), panes_(panes), simd_(simd) {}

    /// Made now, if the entity has changed. It stays where it is for as long as no entity is added.
    Look& of(Index index);
    /// For an entity that has just been made or changed. If it has a lattice, or its carrier does, this bakes the
    /// models that would otherwise hold up its first picture.
    void prepare(Index index);
    /// Makes copies for about that many vertices of bodies with lattices. Many of those crumple in one frame, and the
    /// first touch of fresh memory costs several times as much as bending it.
    void reserve(std::size_t vertices);
    /// Checks that many looks, in turn, and lets go of those whose entities are gone.
    void begin_draw(std::size_t looks_swept);
    Simd simd() const { return simd_; }

private:
    bool is_current(const Look& look, Index index) const;
    Look make(Index index);
    void add_body(Look& look, const Visual& whole);
    void add_visual(Look& look, const Visual& visual, Prop::Anchor anchor = {}, std::size_t number = 0);
    void add_rigid(Look& look, const Visual& visual, const Affine& scale, const Prop& like);
    void add_panes(Look& look, const Visual& body);
    void add_pane_model(Look& look, const Visual& body, const std::shared_ptr<const Model>& model, std::size_t first);
    void bake_broken_panes(Look& look, const Visual& body);
    void replace(Look& look, Look next);
    bool has_room() const;
    void bake(Index index);
    void sweep(std::size_t count);

    const Registry& entities_;
    const PartStore& parts_;
    Panes& panes_;
    Simd simd_;
    bool is_drawn_ = false;
    MeshCache meshes_;
    PaneModelCache pane_models_;
    std::vector<Look> looks_; ///< By index.
    std::size_t reserved_bytes_ = 0;
    std::size_t first_unreserved_ = 0, last_swept_ = 0; ///< In `looks_`.
};

} // namespace crumple::world

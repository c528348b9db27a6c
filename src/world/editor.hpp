// Spawns, changes, repairs and removes entities across all systems. The checks come first and change nothing; the rest
// cannot fail.
#pragma once

#include "world/state.hpp"
#include "world/systems/parts.hpp"

#include <bitset>

namespace crumple::world {

/// Which components a call adds, replaces or removes.
class Changes {
public:
    Changes() = default;
    Changes(std::initializer_list<Component> components) {
        for (const Component component : components) {
            add(component);
        }
    }

    void add(Component component) { bits_.set(static_cast<std::size_t>(component)); }
    bool has(Component component) const { return bits_.test(static_cast<std::size_t>(component)); }
    bool has_only(Component component) const { return has(component) && bits_.count() == 1; }
    bool has_bending() const { return has(Component::deformation) || has(Component::soft_body); }

private:
    std::bitset<32> bits_;
};

struct Editor {
    State& state;
    physics::Scene& scene;
    const Motions& motions;
    ArcadeCars& arcade;
    Cars& cars;
    Bodies& bodies;
    Joints& joints;
    Parts& parts;
    Drivers& drivers;
    Events& events;
    std::set<Index> removed; ///< Entities removed since the contacts were solved. Their indices may have been reused.

    /// Validates the entities and tyres that a definition refers to. `self` is none for a new entity.
    Status check(const EntityDef& def, Entity self, const Changes& changes) const;

    /// `rest` puts a part exactly there on its carrier, wherever its transform is.
    Index spawn(const DefPtr& def, const Pose* rest = nullptr);
    void change(Index index, const DefPtr& changed, Changes changes);
    /// Gives a body the layers of its definition. Its offcut gets them too, and its loose parts the mask.
    void apply_layers(Index index);
    void despawn(Index index);

    void repair(Index index);
    /// Gives a torn car back its whole definition and its offcut's parts. The caller resets its damage and refits it.
    void mend(Index index);
    /// Reclaims a body's detached parts and wheels, before it is repaired or rebuilt.
    void recall_debris(Index index);

private:
    void return_parts(Index offcut);
    void remove_replaced_joints(Index holder, const EntityDef& def, const Changes& changes, bool moved);
    void place_part(Index part, const Pose& pose, bool given, const std::optional<Mount>& before);
    void rebuild(Index index, const DefPtr& def, const physics::Motion& motion);
    void switch_car(Index index, const DefPtr& def, physics::Motion motion, const Changes& changes);
    void change_in_place(Index index, const DefPtr& def, const Changes& changes,
                         const std::optional<physics::Motion>& moved);
    void reset_changed_damage(Index index, const Changes& changes);
};

} // namespace crumple::world

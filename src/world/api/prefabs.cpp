// A prefab is a world that never steps. An instance copies its definitions, and shares all that was built for them.
#include "core/error.hpp"
#include "world/defs/placed_def.hpp"
#include "world/fields.hpp"
#include "world/limits.hpp"
#include "world/simulation.hpp"

#include <crumple/prefab.hpp>

#include <fmt/format.h>

namespace crumple {
namespace {

using world::Index;

/// In the order in which they are placed: the one that takes the name, the other bodies, and the parts.
std::vector<Index> members_of(const world::Simulation& original) {
    const world::Registry& entities = original.entities;
    std::vector<Index> members;
    for (Index index = 0; index < entities.size(); ++index) {
        if (entities.entity(index) && !entities.def(index).lost_wheel) {
            members.push_back(index);
        }
    }
    std::ranges::stable_sort(members, {}, [&](Index index) {
        const world::EntityDef& def = entities.def(index);
        return std::pair(def.components.part.has_value(), !def.is_car() && !def.components.vessel);
    });
    return members;
}

Result<std::vector<std::string>> instance_names(const world::Registry& taken, const world::Registry& original,
                                                std::span<const Index> members, const std::string& name) {
    const std::string prefix = original.def(members[0]).name + '.';
    std::vector<std::string> names{name};
    std::set<std::string> own{name};
    for (const Index member : members.subspan(1)) {
        const std::string& was = original.def(member).name;
        names.push_back(name + '.' + (was.starts_with(prefix) ? was.substr(prefix.size()) : was));
        if (!own.insert(names.back()).second) {
            return fail(ErrorCode::duplicate_name, "prefab", "has both '{}' and another that would be '{}'", was,
                        names.back());
        }
    }
    for (const std::string& each : names) {
        CRUMPLE_TRY(taken.check_new_name(each));
    }
    return names;
}

/// Puts `handles[index]` in place of each entity of the original that the components name.
world::DefPtr relinked(const world::EntityDef& def, std::span<const Entity> handles, bool with_joints) {
    auto copy = std::make_shared<world::EntityDef>(def);
    Components& has = copy->components;
    const auto relink = [&](Entity& entity) { entity = entity ? handles[entity.index] : Entity{}; };
    if (!with_joints) {
        has.joint.reset();
        has.joints.reset();
    }
    for (const std::int32_t index : world::joint_indices(has)) {
        relink(world::joint_at(has, index)->other);
    }
    if (has.part) {
        relink(has.part->vehicle);
    }
    if (has.path_driver) {
        relink(has.path_driver->target);
    }
    copy->as_vehicle = def.as_vehicle ? relinked(*def.as_vehicle, handles, with_joints) : nullptr;
    copy->hash = hash_def(*copy);
    return copy;
}

void set_in_motion(world::Simulation& sim, Index index, const world::Simulation& original, Index member, Quat turn) {
    if (original.cars.has(member)) {
        sim.cars.set_input(index, original.cars.input(member));
    }
    if (original.entities.def(member).is_solid() && original.motions.can_move(member)) {
        const physics::Motion motion = original.motions.of(member);
        sim.bodies.set_velocity(index, turn * motion.linear_velocity, turn * motion.angular_velocity);
    }
}

} // namespace

Prefab::Prefab(std::shared_ptr<const World> original) : original_(std::move(original)) {}

Result<Prefab> Prefab::from_world(World world) {
    if (world.frame() > 0 || world.entities().empty()) {
        return fail(ErrorCode::unsupported, "",
                    "a prefab needs at least one entity, in a world that has taken no step");
    }
    world.drawables({.max_vertices = 0}); // Bakes its meshes.
    world.unload_unused();
    return Prefab(std::make_shared<const World>(std::move(world)));
}

Result<Instance> World::instantiate(const Prefab& prefab, std::string_view name, const Pose& place) {
    const FloatMode mode;
    if (!prefab.original_) {
        return fail(ErrorCode::unsupported, "prefab", "has been moved from");
    }
    world::Simulation& sim = *simulation_;
    const world::Simulation& original = *prefab.original_->simulation_;
    CRUMPLE_TRY(validate(Transform3D{place.position, place.rotation}));
    const Pose pose{place.position, normalized(place.rotation)};
    const std::vector<Index> members = members_of(original);
    CRUMPLE_TRY(sim.entities.check_capacity(std::ssize(members)));
    const std::string chosen =
        name.empty() ? sim.entities.free_name(fmt::format("entity_{}", sim.entities.names->size())) : std::string(name);
    CRUMPLE_TRY_ASSIGN(const auto names, instance_names(sim.entities, original.entities, members, chosen));
    std::vector<world::DefPtr> defs;
    for (std::size_t i = 0; i < members.size(); ++i) {
        const Result<world::DefPtr> def =
            placed_def(original.entities.shared_def(members[i]), names[i], original.motions.pose(members[i]), pose);
        if (!def) {
            return fail(ErrorCode::range, "position", "is too far out for '{}', whose {} {}", names[i],
                        def.error().path, def.error().message);
        }
        defs.push_back(*def);
    }

    sim.assets.adopt(original.assets);
    sim.panes.glazings.adopt(original.panes.glazings);
    sim.view.looks.adopt(original.view.looks);
    Instance instance;
    std::vector<Entity> handles(original.entities.size());
    for (std::size_t i = 0; i < members.size(); ++i) {
        const std::optional<world::Mount>& mount = original.state.parts.mounts[members[i]];
        const Index index = sim.editor.spawn(relinked(*defs[i], handles, false), mount ? &mount->rest : nullptr);
        sim.entities.tags.set(index, original.entities.tags[members[i]]);
        sim.entities.user_data.set(index, original.entities.user_data[members[i]]);
        instance.entities.push_back(handles[members[i]] = sim.entities.entity(index));
    }
    // A joint or a driver may name an entity that comes later.
    for (std::size_t i = 0; i < members.size(); ++i) {
        const Index index = instance.entities[i].index;
        if (const Components& has = defs[i]->components; has.joint || has.joints || has.path_driver) {
            sim.entities.redefine(index, relinked(*defs[i], handles, true));
            sim.joints.add_missing(index);
        }
        set_in_motion(sim, index, original, members[i], pose.rotation);
        if (!defs[i]->components.part) {
            sim.view.looks.prepare(index);
        }
    }
    instance.entity = instance.entities[0];
    return instance;
}

void World::unload_unused() {
    world::Simulation& sim = *simulation_;
    std::set<std::string> named;
    for (const Entity entity : entities()) {
        Components components = sim.entities.def(entity.index).components;
        std::ranges::for_each(file_names(components), [&](const std::string* name) { named.insert(*name); });
    }
    sim.view.drawables.clear();
    sim.view.looks.unload_unused();
    sim.panes.glazings.unload_unused();
    sim.assets.unload_unused(named);
}

} // namespace crumple

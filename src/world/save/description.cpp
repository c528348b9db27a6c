#include "world/save/description.hpp"

#include "world/fields.hpp"

namespace crumple::world {

Type SavedDescription::table() {
    using T = SavedDescription;
    return record<T>("", row<&T::generation>("generation"), row<&T::name>("name"), row<&T::components>("components"),
                     row<&T::content>("content"), row<&T::lost_wheel>("lost_wheel"), row<&T::tear>("tear"));
}

Type SavedBody::table() {
    using T = SavedBody;
    return record<T>("", row<&T::progress>("progress"), row<&T::mass>("mass"), row<&T::bent>("bent"),
                     row<&T::colliders>("colliders"), row<&T::ignored>("ignored"), row<&T::wheels>("wheels"));
}

Type SavedPhysics::table() {
    using T = SavedPhysics;
    return record<T>("", row<&T::body>("body"), row<&T::joint>("joint"), row<&T::joints>("joints"));
}

SavedDescription describe_entity(const Registry& entities, Index index) {
    const std::uint32_t generation = entities.slots[index].generation;
    const DefPtr& def = entities.shared_def(index);
    return def ? SavedDescription{generation, def->name, def->components, def->content, def->lost_wheel, def->tear}
               : SavedDescription{generation};
}

SavedPhysics describe_physics(const Simulation& sim, Index index) {
    const physics::Scene& scene = *sim.scene;
    SavedPhysics saved;
    if (scene.has_body(index)) {
        const physics::BodyDef& def = scene.def(index);
        const std::optional<deform::Lattice>& lattice = sim.state.damage.bodies[index].lattice;
        saved.body = {scene.progress(index), def.mass, lattice && lattice->solid() == def.colliders[0].solid};
        for (const physics::Collider& collider : def.colliders) {
            saved.body->colliders.push_back(collider.pose);
        }
        for (const physics::Collider& wheel : def.wheels) {
            saved.body->wheels.push_back(wheel.pose);
        }
        saved.body->ignored = def.ignored != physics::no_body ? std::optional(def.ignored) : std::nullopt;
    }
    const auto save_joint = [&](JointId id) {
        return scene.has_joint(id) ? std::optional(sim.joints.save(id)) : std::nullopt;
    };
    saved.joint = save_joint(joint_id(index, single_joint));
    if (sim.entities.entity(index) && sim.entities.def(index).components.joints) {
        for (std::int32_t i = 0; i < std::ssize(*sim.entities.def(index).components.joints); ++i) {
            saved.joints.push_back(save_joint(joint_id(index, i)));
        }
    }
    return saved;
}

} // namespace crumple::world

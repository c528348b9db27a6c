#include "world/defs/entity_def.hpp"

#include "world/defs/joint_def.hpp"
#include "world/fields.hpp"

namespace crumple::world {

Type Tear::table() {
    using T = Tear;
    return record<T>("", row<&T::section>("section"), row<&T::is_offcut>("is_offcut"), row<&T::other>("other"));
}

float EntityDef::tear_z() const {
    const structure::Grid& grid = structure_params->layout->grid;
    return grid.box.min.z + static_cast<float>(tear->section) * grid.cell_size().z / 2;
}

std::uint64_t hash_def(const EntityDef& def) {
    Hasher hasher;
    hasher.add(def.content);
    hasher.add_all(def.name);
    hasher.add(hash_of(physical_part(def.components)));
    if (def.tear) {
        hash_fields(hasher, *def.tear);
    }
    return hasher.value();
}

Components physical_part(Components components) {
    components.transform.reset();
    components.mesh_renderer.reset();
    components.deformable_mesh.reset();
    components.mesh_primitive.reset();
    if (components.stand_in) {
        components.stand_in->vehicle = {.overrides = components.stand_in->vehicle.overrides};
    }
    if (components.vehicle) {
        components.vehicle = Vehicle{.overrides = std::move(components.vehicle->overrides)};
    }
    for (std::string* name : file_names(components)) {
        name->clear();
    }
    return components;
}

DefPtr with_joint(const EntityDef& def, std::int32_t index, const std::optional<Joint>& joint) {
    auto copy = std::make_shared<EntityDef>(def);
    joint_at(copy->components, index) = joint;
    copy->hash = hash_def(*copy);
    return copy;
}

DefPtr with_layers(const EntityDef& def, std::uint32_t layer, std::uint32_t collides_with) {
    auto copy = std::make_shared<EntityDef>(def);
    const auto put_on_layers = [&](auto& described) {
        described.layer = layer;
        described.collides_with = collides_with;
    };
    Components& has = copy->components;
    has.body ? put_on_layers(*has.body) : put_on_layers(*has.vehicle->overrides);
    put_on_layers(*copy->body);
    copy->hash = hash_def(*copy);
    return copy;
}

DefPtr moved(const EntityDef& def, const Transform3D& transform) {
    auto copy = std::make_shared<EntityDef>(def);
    copy->components.transform = transform;
    copy->as_vehicle = def.as_vehicle ? moved(*def.as_vehicle, transform) : nullptr;
    return copy;
}

} // namespace crumple::world

// A rigged vehicle as a scene for a person to edit.
#include "control/components.hpp"
#include "control/scene.hpp"
#include "core/vector.hpp"
#include "io/numbers.hpp"
#include "io/rounding.hpp"

#include <algorithm>

namespace crumple::control {
namespace {

/// Takes out the members that `usual` has too. Each item of a list is compared with the first of the usual list.
void drop_usual(Json& json, const Json& usual) {
    if (json.kind == Json::Kind::list && !usual.items.empty() && usual.items.front().is_object()) {
        for (Json& item : json.items) {
            drop_usual(item, usual.items.front());
        }
    }
    if (!json.is_object()) {
        return;
    }
    std::erase_if(json.items, [&](const Json& member) {
        const Json* const same = usual.find(member.key);
        const bool is_empty = member.kind == Json::Kind::list && member.items.empty();
        return same != nullptr && (is_empty || to_line(*same) == to_line(member));
    });
    for (Json& member : json.items) {
        if (const Json* const same = usual.find(member.key)) {
            drop_usual(member, *same);
        }
    }
}

/// A rotation and a scale multiply a model's own coordinates, which can be large, so they keep their digits.
void round_numbers(Json& json, bool keep_digits = false) {
    if (json.kind == Json::Kind::number) {
        float value = 0;
        read_number(json.text, value);
        json.text = keep_digits && std::abs(value) > 1e-7f ? json.text : rounded_json(value).text;
    }
    for (Json& item : json.items) {
        round_numbers(item, keep_digits || item.key == "rotation" || item.key == "scale");
    }
}

/// What reading fills in, with one item in each list of records.
Components usual_for(const Components& components) {
    Components usual{.transform = Transform3D{},
                     .mesh_renderer = MeshRenderer{},
                     .body = Body{},
                     .damage = VehicleDamage{},
                     .deformable_mesh = DeformableMesh{},
                     .part = DetachablePart{.hinge = PartHinge{}},
                     .soft_body = SoftBody{},
                     .vessel = Vessel{.compartments{{}}, .thrusters{{}}, .surfaces{{}}}};
    usual.body->shape = CompoundShape{{PlacedShape{}}};
    if (components.vehicle) {
        VehicleDesc desc = vehicle_preset(components.vehicle->preset);
        desc.axles = {AxleDesc{.position = 1e9f, .track = -1}};
        desc.chassis_shape = usual.body->shape;
        usual.vehicle = Vehicle{.overrides = desc, .wheel_meshes{MeshRenderer{}}};
    }
    return usual;
}

Json brief_entity(const Context& context, const Components& components) {
    Json json = encoded(context, components);
    Json usual = encoded(context, usual_for(components));
    round_numbers(json);
    round_numbers(usual);
    for (Json& component : json.items) {
        if (const Json* const same = usual.find(component.key)) {
            drop_usual(component, *same);
        }
    }
    // What a preset has and the car has not must be taken away by name.
    if (components.vehicle) {
        Json& overrides = *json.find("Vehicle")->find("overrides");
        const VehicleDesc preset = vehicle_preset(components.vehicle->preset);
        if (preset.inertia && !components.vehicle->overrides->inertia) {
            overrides.add("inertia", {});
        }
        if (!preset.extra_colliders.empty()) {
            overrides.add("extra_colliders", Json::list());
        }
    }
    return Json::object().add("components", std::move(json));
}

/// A part that is whole nodes says just that, and takes its place and its picture from its carrier.
Components part_entity(const rig::Part& part, MeshRenderer& carrier, float height) {
    Components components = part.components;
    components.part->vehicle = Entity{0, 1};
    const MeshRenderer& picture = *components.mesh_renderer;
    const auto is_its_own = [&](const std::string& node) { return std::ranges::count(picture.nodes, node) > 0; };
    if (picture.hidden_nodes.empty() &&
        std::ranges::count_if(carrier.hidden_nodes, is_its_own) == std::ssize(picture.nodes)) {
        std::erase_if(carrier.hidden_nodes, is_its_own);
        components.part->nodes = picture.nodes;
        components.part->half_extents = DetachablePart{}.half_extents;
        return {.part = components.part};
    }
    components.transform->position.y += height;
    return components;
}

Components level_ground() {
    constexpr Vec3 half_extents{2000, 0.5f, 2000};
    return {.transform = Transform3D{{0, -half_extents.y, 0}, {}, half_extents * 2},
            .mesh_renderer = MeshRenderer{"builtin:cube", Color{0.2f, 0.2f, 0.21f, 1}},
            .body = Body{.kind = BodyKind::fixed, .shape = BoxShape{half_extents}}};
}

/// A vehicle is one that rigging made, and perhaps changed since.
Status check_rigged(const rig::Assembly& vehicle) {
    const Components& body = vehicle.body;
    const auto is_whole = [](const rig::Part& part) {
        return part.components.part && part.components.mesh_renderer && part.components.transform;
    };
    if (!(body.vehicle ? body.vehicle->overrides.has_value() : body.vessel.has_value()) || !body.mesh_renderer ||
        !std::ranges::all_of(vehicle.parts, is_whole)) {
        return fail(ErrorCode::component, "vehicle", "lacks components that rigging gives it");
    }
    return validate(body);
}

/// Files are named from `folder`.
Json scene_with(const rig::Assembly& vehicle, const std::string& description, const std::filesystem::path& folder) {
    const std::string name = vehicle.body.vessel ? "Boat" : "Car";
    const Context context{.name_entity = [&](Entity) { return Json::string(name); }, .folder = folder};
    Components body = vehicle.body;
    body.transform = Transform3D{{0, -vehicle.ground, 0}};
    Json parts = Json::object();
    for (const rig::Part& part : vehicle.parts) {
        parts.add(name + "." + part.name,
                  brief_entity(context, part_entity(part, *body.mesh_renderer, -vehicle.ground)));
    }

    Json entities = Json::object();
    if (body.vehicle) {
        entities.add("Ground", brief_entity(context, level_ground()));
    }
    entities.add(name, brief_entity(context, body));
    entities.items.insert(entities.items.end(), parts.items.begin(), parts.items.end());
    return Json::object()
        .add("format", Json::string("crumple.scene"))
        .add("version", Json::number(1.0f))
        .add("description", Json::string(description))
        .add("entities", std::move(entities));
}

} // namespace
} // namespace crumple::control

namespace crumple {

Status load_scene(World& world, const rig::Assembly& vehicle) {
    CRUMPLE_TRY(control::check_rigged(vehicle));
    return control::load_scene(world, control::scene_with(vehicle, "", {}), {});
}

Status save_scene(const rig::Assembly& vehicle, const std::filesystem::path& path, const std::string& description) {
    CRUMPLE_TRY(control::check_rigged(vehicle));
    return control::write_scene(control::scene_with(vehicle, description, path.parent_path()), path);
}

} // namespace crumple

#include "bodies.hpp"

#include "control/command.hpp"
#include "control/scalars.hpp"
#include "core/names.hpp"

#include <algorithm>

namespace crumple::lua {
namespace {

// Null if there is no such member.
Json take(Json& object, std::string_view name) {
    const Json* const member = object.find(name);
    if (member == nullptr) {
        return {};
    }
    Json taken = *member;
    object.items.erase(object.items.begin() + (member - object.items.data()));
    return taken;
}

void add_if_given(Json& object, std::string_view name, Json member) {
    if (!member.is_null()) {
        object.add(name, std::move(member));
    }
}

// Takes `position`, `rotation` and `scale`, which may be one number.
Json take_transform(Json& object) {
    Json transform = Json::object();
    add_if_given(transform, "position", take(object, "position"));
    add_if_given(transform, "rotation", take(object, "rotation"));
    const Json scale = take(object, "scale");
    add_if_given(transform, "scale",
                 scale.kind == Json::Kind::number ? Json::list().add(scale).add(scale).add(scale) : scale);
    return transform;
}

// `{type = "model", object = …}` becomes `{"model": {"node": …}}`, in the owner and in all that it holds.
void tag_shapes(Json& owner) {
    Json* const shape = owner.find("shape");
    Json* parts = owner.find("extra_colliders");
    if (parts != nullptr) {
        std::ranges::for_each(parts->items, tag_shapes);
    }
    if (shape == nullptr || shape->find("type") == nullptr) {
        return;
    }
    const Json type = take(*shape, "type");
    add_if_given(*shape, "node", take(*shape, "object"));
    if (parts = shape->find("children"); parts != nullptr) {
        std::ranges::for_each(parts->items, tag_shapes);
    }
    shape->items = Json::object().add(type.text, *shape).items;
}

// The field at fault, as the script spelt it.
Error in_own_words(Error error) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 10> spellings{{
        {"components.", ""},
        {"Body.kind", "body_type"},
        {"Body.", ""},
        {"shape.Model.node", "shape.object"},
        {"shape.Model", "shape"},
        {"Deformation", "deformation"},
        {"Transform3D.", ""},
        {"MeshRenderer.model", "path"},
        {"MeshRenderer.", ""},
        {"DeformableMesh.", ""},
    }};
    for (const auto& [component, own] : spellings) {
        if (error.path.starts_with(component)) {
            error.path.replace(0, component.size(), own);
        }
    }
    return error;
}

Json about_entity(const std::string& name) { return Json::object().add("entity", Json::string(name)); }

Result<EntityState> state_of(const World& world, const std::string& name) {
    CRUMPLE_TRY_ASSIGN(const Entity entity, world.find(name));
    return world.state(entity);
}

Json pose_of(const EntityState& state) {
    return control::encoded({}, Transform3D{state.position, state.rotation, state.scale});
}

// A mesh has its body's scale unless it gives its own, and its position is in metres whatever the body's scale.
Result<Json> placement_on(const EntityState& body, const Json& transform) {
    const Transform3D unplaced{.scale = body.scale};
    CRUMPLE_TRY_ASSIGN(Transform3D placement, control::patched({}, transform, unplaced));
    for (Vec3* const each : {&placement.position, &placement.scale}) {
        *each = {each->x / body.scale.x, each->y / body.scale.y, each->z / body.scale.z};
    }
    return control::encoded({}, placement);
}

} // namespace

Status Bodies::run(std::string_view command, const Json& params) {
    const Result<Json> result = control::run(*session_, {std::string(command), params});
    return result ? Status() : in_own_words(result.error());
}

Status Bodies::place(const std::string& entity, Json components, bool exists) {
    Json params = Json::object().add(exists ? "entity" : "name", Json::string(entity));
    return run(exists ? "space3d.set" : "space3d.spawn", params.add("components", std::move(components)));
}

Status Bodies::spawn(const std::string& name, Json body) {
    if (!body.is_object()) {
        return control::wrong_type("a table that describes the body", body);
    }
    if (Json* const shape = body.find("shape"); shape != nullptr && body.find("scale") == nullptr) {
        add_if_given(body, "scale", take(*shape, "scale"));
    }
    tag_shapes(body);
    const Json kind = take(body, "body_type");
    add_if_given(body, "kind", same_name(kind.text, "static") ? Json::string("Fixed") : kind);

    Json components = Json::object();
    components.add("Transform3D", take_transform(body));
    components.add("Deformation", take(body, "deformation"));
    const bool exists = static_cast<bool>(session_->world->find(name));
    CRUMPLE_TRY(place(name, components.add("Body", body), exists));
    if (exists) {
        // Each is refused where there is nothing to do: by a fixed body, and by one that takes no damage.
        static_cast<void>(run("space3d.set_velocity", about_entity(name)));
        static_cast<void>(run("space3d.damage.repair", about_entity(name)));
    }
    return {};
}

Result<Bodies::Mesh> Bodies::plan(const std::string& name, const Json& body, bool deforms) const {
    if (body.is_null()) {
        return deforms ? Result<Mesh>(fail(ErrorCode::missing_field, "body", "is missing, and deform_nodes needs it"))
                       : Mesh{name};
    }
    CRUMPLE_TRY_ASSIGN(const Entity entity, within("body", session_->context().find_entity(body)));
    const std::string owner = *session_->world->name(entity);
    const auto other = std::ranges::find_if(meshes_, [&](const auto& each) {
        return each.first != name && each.second.entity == owner && !each.second.is_extra;
    });
    if (other == meshes_.end() || !session_->world->components(entity)->mesh_renderer) {
        return Mesh{owner};
    }
    return deforms ? Mesh{owner, {}, true} : Mesh{name, owner};
}

Json Bodies::extras_with(const std::string& body, const std::string& name, Json extra) const {
    const std::optional<DeformableMesh> present =
        session_->world->components(*session_->world->find(body))->deformable_mesh;
    Json extras =
        control::encoded(session_->result_context(), present ? present->extra_meshes : std::vector<ExtraMesh>());
    const auto is_here = [&](const auto& each) { return each.second.is_extra && each.second.entity == body; };
    const auto own = meshes_.lower_bound(name);
    auto place =
        extras.items.begin() + std::min(std::count_if(meshes_.begin(), own, is_here), std::ssize(extras.items));
    if (own != meshes_.end() && own->first == name && is_here(*own) && place != extras.items.end()) {
        place = extras.items.erase(place);
    }
    if (!extra.is_null()) {
        extras.items.insert(place, std::move(extra));
    }
    return extras;
}

Json Bodies::deformable_with(const std::string& body, Json extras) const {
    DeformableMesh mesh = session_->world->components(*session_->world->find(body))
                              ->deformable_mesh.value_or(DeformableMesh{.deform_nodes = std::vector<std::string>()});
    mesh.extra_meshes.clear();
    Json json = control::encoded(session_->result_context(), mesh);
    json.find("extra_meshes")->items = std::move(extras.items);
    return json;
}

Status Bodies::add_extra(const std::string& name, const std::string& body, Json renderer, const Json& nodes) {
    Json extras =
        extras_with(body, name, Json::object().add("renderer", std::move(renderer)).add("deform_nodes", nodes));
    Status placed = place(body, Json::object().add("DeformableMesh", deformable_with(body, std::move(extras))), true);
    if (!placed && placed.error().path.starts_with("extra_meshes[")) {
        Error error = placed.error();
        error.path.erase(0, error.path.find('.') + 1);
        constexpr std::string_view in_renderer = "renderer.";
        error.path =
            error.path.starts_with(in_renderer) ? "MeshRenderer." + error.path.substr(in_renderer.size()) : error.path;
        return in_own_words(error);
    }
    return placed;
}

Status Bodies::mesh(const std::string& name, Json mesh) {
    if (!mesh.is_object()) {
        return control::wrong_type("a table that describes the mesh", mesh);
    }
    if (constexpr std::size_t longest_name = 256; name.size() > longest_name) {
        return fail(ErrorCode::range, "name", "can have up to {} bytes", longest_name);
    }
    const Json body = take(mesh, "body");
    const Json nodes = take(mesh, "deform_nodes");
    const bool deforms = !nodes.items.empty() || !nodes.text.empty();
    CRUMPLE_TRY_ASSIGN(const Mesh planned, plan(name, body, deforms));
    const bool is_on_body = !body.is_null() && planned.leader.empty();

    Json components = Json::object();
    Json transform = take_transform(mesh);
    add_if_given(mesh, "model", take(mesh, "path"));
    if (!body.is_null()) {
        CRUMPLE_TRY_ASSIGN(const EntityState state,
                           state_of(*session_->world, is_on_body ? planned.entity : planned.leader));
        CRUMPLE_TRY_ASSIGN(Json placement, placement_on(state, transform));
        mesh.add("placement", std::move(placement));
        transform = pose_of(state);
    }
    if (is_on_body && !planned.is_extra) {
        Json extras = extras_with(planned.entity, name, {});
        const bool is_needed = deforms || !extras.items.empty();
        components.add("DeformableMesh", is_needed ? Json::object()
                                                         .add("deform_nodes", deforms ? nodes : Json::list())
                                                         .add("extra_meshes", std::move(extras))
                                                   : Json{});
    } else {
        components.add("Transform3D", transform);
    }
    const auto known = meshes_.find(name);
    const bool is_again =
        known != meshes_.end() && known->second.entity == planned.entity && session_->world->find(planned.entity);
    CRUMPLE_TRY(planned.is_extra ? add_extra(name, planned.entity, mesh, nodes)
                                 : place(planned.entity, components.add("MeshRenderer", mesh), is_on_body || is_again));

    forget(name, planned);
    if (is_on_body && !planned.is_extra) {
        std::erase_if(meshes_,
                      [&](const auto& each) { return each.second.entity == planned.entity && !each.second.is_extra; });
    }
    meshes_[name] = planned;
    if (meshes_.size() > prune_at_) {
        std::erase_if(meshes_, [&](const auto& each) { return !session_->world->find(each.second.entity); });
        prune_at_ = 2 * meshes_.size();
    }
    return {};
}

// Takes a mesh from where it was before. That entity may be gone by now.
void Bodies::forget(const std::string& name, const Mesh& kept) {
    const auto known = meshes_.find(name);
    if (known == meshes_.end()) {
        return;
    }
    const std::string entity = known->second.entity;
    const bool has_moved = entity != kept.entity && session_->world->find(entity);
    if (has_moved && entity == name) {
        static_cast<void>(run("space3d.despawn", about_entity(name)));
    } else if (has_moved) {
        Json extras = extras_with(entity, name, {});
        const bool keeps_some = known->second.is_extra || !extras.items.empty();
        Json components =
            Json::object().add("DeformableMesh", keeps_some ? deformable_with(entity, std::move(extras)) : Json{});
        if (!known->second.is_extra) {
            components.add("MeshRenderer", {});
        }
        static_cast<void>(place(entity, components, true));
    }
    meshes_.erase(known);
}

void Bodies::move_followers() {
    for (const auto& [name, mesh] : meshes_) {
        if (mesh.leader.empty()) {
            continue;
        }
        const Result<EntityState> own = state_of(*session_->world, name);
        const Result<EntityState> leader = state_of(*session_->world, mesh.leader);
        if (own && !leader) {
            static_cast<void>(run("space3d.despawn", about_entity(name)));
        } else if (own && (own->position != leader->position || !leader->sleeping)) {
            static_cast<void>(place(name, Json::object().add("Transform3D", pose_of(*leader)), true));
        }
    }
}

} // namespace crumple::lua

#include "world/defs/appearance.hpp"

#include "assets/baking.hpp"
#include "assets/builtin/models.hpp"
#include "core/error.hpp"
#include "core/vector.hpp"
#include "models/vehicle/axle.hpp"
#include "world/fields.hpp"

#include <fmt/format.h>

namespace crumple::world {
namespace {

constexpr std::string_view collider_name = "builtin:collider";
constexpr std::string_view motorcycle_name = "builtin:motorcycle";
constexpr float track_thickness = 0.16f; // of a wheel's radius, which includes it

Vec3 reciprocal(Vec3 v) { return {1 / v.x, 1 / v.y, 1 / v.z}; }
Vec3 scale_of(const Components& has) { return has.transform.value_or(Transform3D{}).scale; }

Result<Visual> select_nodes(const MeshRenderer& renderer, const std::shared_ptr<const Model>& model) {
    CRUMPLE_TRY_ASSIGN(std::vector<bool> shown, within("nodes", assets::select_nodes(*model, renderer.nodes)));
    CRUMPLE_TRY_ASSIGN(const auto hidden, within("hidden_nodes", assets::select_nodes(*model, renderer.hidden_nodes)));
    for (std::size_t i = 0; i < shown.size(); ++i) {
        shown[i] = (shown[i] || renderer.nodes.empty()) && !hidden[i];
    }
    return Visual{renderer, model, std::move(shown)};
}

Result<Visual> make_visual(const MeshRenderer& renderer, AssetCache& assets, std::string_view model_field = "model") {
    if (renderer.fit || renderer.model == collider_name) {
        return fail(ErrorCode::component, renderer.fit ? "fit" : model_field,
                    "needs a collider, and there is none here");
    }
    CRUMPLE_TRY_ASSIGN(const auto model, within(model_field, assets.model(renderer.model)));
    return select_nodes(renderer, model);
}

/// It keeps the placement's rotation.
void stretch_to_fill(Visual& visual, const Bounds& box) {
    Transform3D& placement = visual.renderer.placement;
    const Quat rotation = normalized(placement.rotation);
    if (const Bounds own = visual.bounds({}); !is_empty(own)) {
        const Vec3 wanted = half_extents(to_affine({{}, inverse(rotation)}) * box);
        placement.scale =
            clamp(scaled(wanted, reciprocal(max(half_extents(own), splat(1e-6f)))), splat(1e-6f), splat(1e6f));
        placement.position = center(box) - rotation * scaled(center(own), placement.scale);
    }
}

/// One that may follow the collider. The entity's scale does not change what collides, so it is taken out again.
Result<Visual> make_visual_on(const std::optional<physics::BodyDef>& body, Vec3 scale, MeshRenderer renderer,
                              AssetCache& assets) {
    if (body && renderer.model == collider_name) {
        renderer.placement = {.scale = reciprocal(scale)};
        renderer.fit = false;
        return select_nodes(renderer, assets.collider_model(body->colliders));
    }
    const bool fits = body && std::exchange(renderer.fit, false);
    CRUMPLE_TRY_ASSIGN(Visual visual, make_visual(renderer, assets));
    if (fits) {
        const physics::Collider& shape = body->colliders[0];
        stretch_to_fill(visual,
                        to_affine({}, reciprocal(scale)) * to_affine(shape.pose) * physics::bounds(*shape.solid));
    }
    return visual;
}

Result<std::vector<Visual>> extra_visuals(const Components& has, const std::optional<physics::BodyDef>& body,
                                          AssetCache& assets) {
    std::vector<Visual> extras;
    for (const auto& [renderer, deform_nodes] : has.deformable_mesh->extra_meshes) {
        const std::string path = fmt::format("DeformableMesh.extra_meshes[{}]", extras.size());
        CRUMPLE_TRY_ASSIGN(Visual visual,
                           within(path + ".renderer", make_visual_on(body, scale_of(has), renderer, assets)));
        visual.deforming.assign(visual.shown.size(), true);
        if (deform_nodes) {
            CRUMPLE_TRY_ASSIGN(visual.deforming,
                               within(path + ".deform_nodes", assets::select_nodes(*visual.model, *deform_nodes)));
        }
        extras.push_back(std::move(visual));
    }
    return extras;
}

MeshRenderer primitive_renderer(const MeshPrimitive& primitive) {
    const std::string_view name = primitive.primitive == Primitive::box ? "cube" : name_of(primitive.primitive);
    return {.model = fmt::format("builtin:{}", name),
            .base_color = primitive.color,
            .placement{.scale{primitive.width, primitive.height, primitive.depth}}};
}

/// A vessel that has no other visual shows its hull, or the whole of the model that the hull is in.
MeshRenderer hull_renderer(const HullDesc& hull, Vec3 scale) {
    if (!hull.model.empty()) {
        return {.model = hull.model, .placement{hull.position, hull.rotation, hull.scale}};
    }
    return {.model = "builtin:cube",
            .base_color = Color{0.55f, 0.2f, 0.08f},
            .placement{.scale = scaled(hull.size, reciprocal(scale))}};
}

Result<std::optional<Visual>> body_visual(const Components& has, const std::optional<physics::BodyDef>& body,
                                          AssetCache& assets) {
    const bool own_source = has.deformable_mesh && !has.deformable_mesh->source.empty();
    if (!has.mesh_renderer && !own_source && !has.mesh_primitive && !has.vessel) {
        return std::optional<Visual>();
    }
    MeshRenderer renderer = has.mesh_renderer.value_or(MeshRenderer{});
    if (!has.mesh_renderer && !own_source) {
        renderer = has.mesh_primitive ? primitive_renderer(*has.mesh_primitive)
                                      : hull_renderer(has.vessel->hull, scale_of(has));
    }
    if (own_source) {
        CRUMPLE_TRY(within("DeformableMesh.source", assets.model(has.deformable_mesh->source)));
        renderer.model = has.deformable_mesh->source;
    }
    CRUMPLE_TRY_ASSIGN(Visual visual, within("MeshRenderer", make_visual_on(body, scale_of(has), renderer, assets)));
    if (has.deformable_mesh && has.deformable_mesh->deform_nodes) {
        CRUMPLE_TRY_ASSIGN(visual.deforming,
                           within("DeformableMesh.deform_nodes",
                                  assets::select_nodes(*visual.model, *has.deformable_mesh->deform_nodes)));
    } else if (has.deformable_mesh || has.soft_body) {
        visual.deforming.assign(visual.shown.size(), true);
    }
    return std::optional(std::move(visual));
}

Result<std::vector<Visual>> own_wheels(const Vehicle& vehicle, std::size_t count, AssetCache& assets) {
    if (vehicle.wheel_meshes.size() != count) {
        return fail(ErrorCode::vehicle_desc, "wheel_meshes", "has {} models for {} wheels", vehicle.wheel_meshes.size(),
                    count);
    }
    std::vector<Visual> wheels(count);
    for (std::size_t i = 0; i < count; ++i) {
        CRUMPLE_TRY_ASSIGN(wheels[i],
                           within(fmt::format("wheel_meshes[{}]", i), make_visual(vehicle.wheel_meshes[i], assets)));
    }
    return wheels;
}

/// Whether a wheel reaches into the one ahead of it.
bool overlaps_previous(const VehicleDesc& desc, std::size_t axle) {
    return axle > 0 && length(vehicle::hub_at_rest(desc, axle) - vehicle::hub_at_rest(desc, axle - 1)) <
                           2 * (1 - track_thickness) * vehicle::axle_of(desc, axle).radius;
}

Bounds chassis_box(const VehicleDesc& desc) { return box_around({0, -desc.com_drop, 0}, desc.chassis_half_extents); }

/// The cab of a tractor unit: its one further collider, a box at the front of a chassis on dual wheels.
std::optional<Bounds> cab_of(const VehicleDesc& desc) {
    if (desc.extra_colliders.size() != 1 || !desc.axles.back().dual) {
        return {};
    }
    const ExtraCollider& cab = desc.extra_colliders.front();
    const BoxShape* box = std::get_if<BoxShape>(&cab.shape);
    const bool is_cab = box != nullptr && cab.position.z > box->half_extents.z && cab.position.y > -desc.com_drop;
    return is_cab ? std::optional(box_around(cab.position, box->half_extents)) : std::nullopt;
}

/// It has no engine, and all its wheels are behind its middle and under its box.
bool is_semi_trailer(const VehicleDesc& desc) {
    return std::ranges::none_of(desc.axles, &AxleDesc::driven) && desc.axles.front().position < 0 &&
           vehicle::hub_at_rest(desc, 0).y + vehicle::axle_of(desc, 0).radius < chassis_box(desc).min.y;
}

MeshRenderer builtin_wheel(const VehicleDesc& desc, std::size_t axle, Color paint) {
    const float radius = desc.axles[axle].wheel_radius.value_or(desc.wheel_radius);
    const float width = desc.axles[axle].wheel_width.value_or(desc.wheel_width) / assets::wheel_width;
    if (!desc.tracks) {
        const char* two_track = cab_of(desc) || is_semi_trailer(desc) ? "builtin:truck_wheel" : "builtin:wheel";
        return {.model = desc.steering_head ? "builtin:motorcycle_wheel" : two_track,
                .placement{.scale{width, radius, radius}}};
    }
    // Where they overlap, every other one runs between the discs of its neighbours.
    const float share = axle % 2 == 1 && overlaps_previous(desc, axle) ? 0.22f : 0.9f;
    const float inner = radius * (1 - track_thickness);
    return {.model = "builtin:road_wheel", .base_color = paint, .placement{.scale{share * width, inner, inner}}};
}

Result<std::vector<Visual>> wheel_visuals(const Vehicle& vehicle, Color paint, AssetCache& assets) {
    const VehicleDesc& desc = *vehicle.overrides;
    std::vector<Visual> wheels;
    for (std::size_t i = 0; i < desc.axles.size(); ++i) {
        const AxleDesc& axle = desc.axles[i];
        const MeshRenderer renderer =
            vehicle.wheel_mesh.empty()
                ? builtin_wheel(desc, i, paint)
                : MeshRenderer{.model = vehicle.wheel_mesh, .placement{.scale = splat(vehicle.wheel_mesh_scale)}};
        CRUMPLE_TRY_ASSIGN(Visual visual, make_visual(renderer, assets, "wheel_mesh"));
        visual.spacing = axle.dual ? vehicle::dual_spacing * axle.wheel_width.value_or(desc.wheel_width) : 0;
        if (axle.track > 0) {
            wheels.emplace_back(visual).frame = to_affine({}, {-1, 1, 1});
        }
        wheels.push_back(visual);
    }
    if (!vehicle.wheel_meshes.empty()) {
        return own_wheels(vehicle, wheels.size(), assets);
    }
    const bool hidden = vehicle.visual == VehicleVisual::none && vehicle.wheel_mesh.empty();
    return hidden ? std::vector<Visual>() : std::move(wheels);
}

Result<Track> make_track(const VehicleDesc& desc, AssetCache& assets) {
    constexpr float most_shoes = 120;
    const vehicle::Axle axle = vehicle::axle_of(desc, 0);
    const float turns = (desc.axles.front().position - desc.axles.back().position) / (pi * axle.radius) + 1;
    CRUMPLE_TRY_ASSIGN(Visual shoe, make_visual({.model = "builtin:track_shoe"}, assets));
    return Track{std::move(shoe), static_cast<std::size_t>(std::min(turns * Track::shoes_in_turn, most_shoes)),
                 axle.width, track_thickness * axle.radius};
}

/// The motorcycle, with its hubs on those of a vehicle that has a steering head.
MeshRenderer fitted_motorcycle(const VehicleDesc& desc) {
    const Vec3 front = scaled(vehicle::hub_at_rest(desc, 0), {0, 1, 1});
    const Vec3 own_front = assets::motorcycle_fork.hub;
    const float along = (front.z - desc.axles.back().position) / (own_front.z - assets::motorcycle_swingarm.hub.z);
    const float up = vehicle::axle_of(desc, 0).radius / assets::motorcycle_front_radius;
    const Vec3 scale{std::min(along, up), up, along};
    return {.model = std::string(motorcycle_name),
            .hidden_nodes = desc.rider ? std::vector<std::string>() : std::vector<std::string>{"Rider"},
            .placement{.position = front - scaled(own_front, scale), .scale = scale}};
}

/// A model, stretched so that its own box fills another.
MeshRenderer fitted_model(std::string model, const Bounds& own, const Bounds& target) {
    const Vec3 scale = scaled(half_extents(target), reciprocal(half_extents(own)));
    return {.model = std::move(model),
            .placement{.position = center(target) - scaled(center(own), scale), .scale = scale}};
}

/// What shows a vehicle that has no model of its own, in the chassis frame. It goes by the description, since
/// `overrides` may have nothing left of the preset.
MeshRenderer proxy_renderer(const Vehicle& vehicle) {
    const VehicleDesc& desc = *vehicle.overrides;
    const Bounds chassis = chassis_box(desc);
    if (vehicle.visual != VehicleVisual::proxy) {
        if (desc.steering_head) {
            return fitted_motorcycle(desc);
        }
        if (desc.tracks) {
            return fitted_model("builtin:tank", assets::tank_box, chassis);
        }
        if (const std::optional<Bounds> cab = cab_of(desc)) {
            return fitted_model("builtin:truck", assets::truck_box, merged(chassis, *cab));
        }
        if (is_semi_trailer(desc)) {
            return fitted_model("builtin:trailer", assets::trailer_box, chassis);
        }
    }
    return fitted_model("builtin:cube", box_around({}, splat(0.5f)), chassis);
}

std::vector<Strut> struts_of(const Visual& visual, const VehicleDesc& desc, Vec3 scale) {
    std::vector<Strut> struts;
    if (visual.renderer.model != motorcycle_name || !desc.steering_head) {
        return struts;
    }
    const Affine place = to_affine({}, scale) * visual.placement();
    const std::vector<Node>& nodes = visual.model->nodes;
    for (const auto& [name, pivot, hub, is_on_hub] : assets::motorcycle_struts) {
        const auto node = static_cast<std::size_t>(std::ranges::find(nodes, name, &Node::name) - nodes.begin());
        // The swingarm of a three-wheeler has no wheel to hold.
        if (const std::size_t wheel = hub.z > 0 ? 0 : 1; desc.axles[wheel].track == 0) {
            struts.push_back({node, wheel, place * pivot, place * hub, is_on_hub});
        }
    }
    return struts;
}

} // namespace

Affine Visual::placement() const {
    const Transform3D& place = renderer.placement;
    return frame * to_affine({place.position, normalized(place.rotation)}, place.scale);
}

Bounds Visual::bounds(const Affine& transform) const {
    const std::vector<Affine> transforms = assets::node_transforms(*model);
    Bounds box;
    for (std::size_t node = 0; node < transforms.size(); ++node) {
        for (const std::uint32_t mesh :
             shown[node] ? std::span(model->nodes[node].meshes) : std::span<const std::uint32_t>()) {
            if (const Bounds& own = model->meshes[mesh].bounds; !is_empty(own)) {
                box = merged(box, transform * transforms[node] * own);
            }
        }
    }
    return box;
}

Result<Appearance> make_appearance(const Components& components, const std::optional<physics::BodyDef>& body,
                                   AssetCache& assets) {
    Appearance appearance;
    CRUMPLE_TRY_ASSIGN(appearance.body, body_visual(components, body, assets));
    if (components.deformable_mesh) {
        CRUMPLE_TRY_ASSIGN(appearance.extras, extra_visuals(components, body, assets));
    }
    if (!components.vehicle) {
        return appearance;
    }
    const Vehicle& vehicle = *components.vehicle;
    const VehicleDesc& desc = *vehicle.overrides;
    const Vec3 scale = scale_of(components);
    const Color paint = appearance.body ? appearance.body->renderer.base_color.value_or(Color{}) : vehicle.color;
    CRUMPLE_TRY_ASSIGN(appearance.wheels, within("Vehicle", wheel_visuals(vehicle, paint, assets)));
    if (desc.tracks && !appearance.wheels.empty() && vehicle.wheel_mesh.empty() && vehicle.wheel_meshes.empty()) {
        CRUMPLE_TRY_ASSIGN(appearance.track, make_track(desc, assets));
    }
    if (vehicle.visual == VehicleVisual::proxy || (vehicle.visual == VehicleVisual::automatic && !appearance.body)) {
        MeshRenderer proxy = proxy_renderer(vehicle);
        proxy.base_color = vehicle.color;
        // The entity's scale does not change what collides, so it is taken out again.
        proxy.placement.position = scaled(proxy.placement.position, reciprocal(scale));
        proxy.placement.scale = scaled(proxy.placement.scale, reciprocal(scale));
        CRUMPLE_TRY_ASSIGN(appearance.proxy, make_visual(proxy, assets));
        appearance.proxy->deforming.assign(
            components.deformable_mesh || components.soft_body ? appearance.proxy->shown.size() : 0, true);
    }
    if (const std::optional<Visual>& shown = appearance.body ? appearance.body : appearance.proxy) {
        appearance.struts = struts_of(*shown, desc, scale);
    }
    return appearance;
}

} // namespace crumple::world

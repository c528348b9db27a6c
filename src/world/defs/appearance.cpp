#include "world/defs/appearance.hpp"

#include "assets/baking.hpp"
#include "core/error.hpp"
#include "core/vector.hpp"
#include "world/fields.hpp"

#include <fmt/format.h>

namespace crumple::world {
namespace {

/// Of builtin:wheel, whose radius is 1.
constexpr float builtin_wheel_width = 0.68f;

Result<Visual> make_visual(const MeshRenderer& renderer, AssetCache& assets, std::string_view model_field = "model") {
    CRUMPLE_TRY_ASSIGN(const auto model, within(model_field, assets.model(renderer.model)));
    CRUMPLE_TRY_ASSIGN(std::vector<bool> shown, within("nodes", assets::select_nodes(*model, renderer.nodes)));
    CRUMPLE_TRY_ASSIGN(const auto hidden, within("hidden_nodes", assets::select_nodes(*model, renderer.hidden_nodes)));
    for (std::size_t i = 0; i < shown.size(); ++i) {
        shown[i] = (shown[i] || renderer.nodes.empty()) && !hidden[i];
    }
    return Visual{renderer, model, std::move(shown)};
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
            .placement{.scale = scaled(hull.size, {1 / scale.x, 1 / scale.y, 1 / scale.z})}};
}

Result<std::optional<Visual>> body_visual(const Components& has, AssetCache& assets) {
    const bool own_source = has.deformable_mesh && !has.deformable_mesh->source.empty();
    if (!has.mesh_renderer && !own_source && !has.mesh_primitive && !has.vessel) {
        return std::optional<Visual>();
    }
    MeshRenderer renderer = has.mesh_renderer.value_or(MeshRenderer{});
    if (!has.mesh_renderer && !own_source) {
        renderer = has.mesh_primitive ? primitive_renderer(*has.mesh_primitive)
                                      : hull_renderer(has.vessel->hull, has.transform.value_or(Transform3D{}).scale);
    }
    if (own_source) {
        CRUMPLE_TRY(within("DeformableMesh.source", assets.model(has.deformable_mesh->source)));
        renderer.model = has.deformable_mesh->source;
    }
    CRUMPLE_TRY_ASSIGN(Visual visual, within("MeshRenderer", make_visual(renderer, assets)));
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

Result<std::vector<Visual>> wheel_visuals(const Vehicle& vehicle, AssetCache& assets) {
    const VehicleDesc& desc = *vehicle.overrides;
    std::vector<Visual> wheels;
    for (const AxleDesc& axle : desc.axles) {
        const float radius = axle.wheel_radius.value_or(desc.wheel_radius);
        const Vec3 size{axle.wheel_width.value_or(desc.wheel_width) / builtin_wheel_width, radius, radius};
        const MeshRenderer renderer =
            vehicle.wheel_mesh.empty()
                ? MeshRenderer{.model = "builtin:wheel", .placement{.scale = size}}
                : MeshRenderer{.model = vehicle.wheel_mesh, .placement{.scale = splat(vehicle.wheel_mesh_scale)}};
        CRUMPLE_TRY_ASSIGN(const Visual visual, make_visual(renderer, assets, "wheel_mesh"));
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

} // namespace

Affine Visual::placement() const {
    const Transform3D& place = renderer.placement;
    return frame * to_affine({place.position, normalized(place.rotation)}, place.scale);
}

Result<Appearance> make_appearance(const Components& components, AssetCache& assets) {
    Appearance appearance;
    CRUMPLE_TRY_ASSIGN(appearance.body, body_visual(components, assets));
    if (!components.vehicle) {
        return appearance;
    }
    const Vehicle& vehicle = *components.vehicle;
    CRUMPLE_TRY_ASSIGN(appearance.wheels, within("Vehicle", wheel_visuals(vehicle, assets)));
    if (vehicle.visual == VehicleVisual::proxy || (vehicle.visual == VehicleVisual::automatic && !appearance.body)) {
        const VehicleDesc& desc = *vehicle.overrides;
        // The entity's scale does not change the box that collides, so it is taken out again.
        const Vec3 scale = components.transform.value_or(Transform3D{}).scale;
        const Vec3 unscale{1 / scale.x, 1 / scale.y, 1 / scale.z};
        const MeshRenderer box{.model = "builtin:cube",
                               .base_color = vehicle.color,
                               .placement{.position{0, -desc.com_drop * unscale.y, 0},
                                          .scale = scaled(desc.chassis_half_extents * 2, unscale)}};
        CRUMPLE_TRY_ASSIGN(appearance.proxy, make_visual(box, assets));
        appearance.proxy->deforming.assign(
            components.deformable_mesh || components.soft_body ? appearance.proxy->shown.size() : 0, true);
    }
    return appearance;
}

} // namespace crumple::world

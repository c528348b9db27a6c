#include "world/picture.hpp"

#include "assets/baking.hpp"
#include "core/error.hpp"
#include "core/vector.hpp"
#include "world/arcade_record.hpp"

#include <fmt/format.h>

namespace crumple::world {
namespace {

/// Of builtin:wheel, whose radius is 1.
constexpr float builtin_wheel_width = 0.68f;

Result<Picture> make_picture(const MeshRenderer& renderer, Library& library, std::string_view model_field = "model") {
    CRUMPLE_TRY_ASSIGN(const auto model, within(model_field, library.model(renderer.model)));
    CRUMPLE_TRY_ASSIGN(std::vector<bool> shown, within("nodes", assets::select_nodes(*model, renderer.nodes)));
    CRUMPLE_TRY_ASSIGN(const auto hidden, within("hidden_nodes", assets::select_nodes(*model, renderer.hidden_nodes)));
    for (std::size_t i = 0; i < shown.size(); ++i) {
        shown[i] = (shown[i] || renderer.nodes.empty()) && !hidden[i];
    }
    return Picture{renderer, model, std::move(shown)};
}

/// A vessel that has no other picture shows its hull, or the whole of the model that the hull is in.
MeshRenderer hull_renderer(const HullDesc& hull, Vec3 scale) {
    if (!hull.model.empty()) {
        return {.model = hull.model, .placement{hull.position, hull.rotation, hull.scale}};
    }
    return {.model = "builtin:cube",
            .base_color = Color{0.55f, 0.2f, 0.08f},
            .placement{.scale = scaled(hull.size, {1 / scale.x, 1 / scale.y, 1 / scale.z})}};
}

Result<std::optional<Picture>> body_picture(const Components& has, Library& library) {
    const bool own_source = has.deformable_mesh && !has.deformable_mesh->source.empty();
    if (!has.mesh_renderer && !own_source && !has.mesh_primitive && !has.vessel) {
        return std::optional<Picture>();
    }
    MeshRenderer renderer = has.mesh_renderer.value_or(MeshRenderer{});
    if (!has.mesh_renderer && !own_source) {
        renderer = has.mesh_primitive ? primitive_renderer(*has.mesh_primitive)
                                      : hull_renderer(has.vessel->hull, has.transform.value_or(Transform3D{}).scale);
    }
    if (own_source) {
        CRUMPLE_TRY(within("DeformableMesh.source", library.model(has.deformable_mesh->source)));
        renderer.model = has.deformable_mesh->source;
    }
    CRUMPLE_TRY_ASSIGN(Picture picture, within("MeshRenderer", make_picture(renderer, library)));
    if (has.deformable_mesh && has.deformable_mesh->deform_nodes) {
        CRUMPLE_TRY_ASSIGN(picture.deforming,
                           within("DeformableMesh.deform_nodes",
                                  assets::select_nodes(*picture.model, *has.deformable_mesh->deform_nodes)));
    } else if (has.deformable_mesh || has.soft_body) {
        picture.deforming.assign(picture.shown.size(), true);
    }
    return std::optional(std::move(picture));
}

Result<std::vector<Picture>> own_wheels(const Vehicle& vehicle, std::size_t count, Library& library) {
    if (vehicle.wheel_meshes.size() != count) {
        return fail(ErrorCode::vehicle_desc, "wheel_meshes", "has {} models for {} wheels", vehicle.wheel_meshes.size(),
                    count);
    }
    std::vector<Picture> wheels(count);
    for (std::size_t i = 0; i < count; ++i) {
        CRUMPLE_TRY_ASSIGN(wheels[i],
                           within(fmt::format("wheel_meshes[{}]", i), make_picture(vehicle.wheel_meshes[i], library)));
    }
    return wheels;
}

Result<std::vector<Picture>> wheel_pictures(const Vehicle& vehicle, Library& library) {
    const VehicleDesc& desc = *vehicle.overrides;
    std::vector<Picture> wheels;
    for (const AxleDesc& axle : desc.axles) {
        const float radius = axle.wheel_radius.value_or(desc.wheel_radius);
        const Vec3 size{axle.wheel_width.value_or(desc.wheel_width) / builtin_wheel_width, radius, radius};
        const MeshRenderer renderer =
            vehicle.wheel_mesh.empty()
                ? MeshRenderer{.model = "builtin:wheel", .placement{.scale = size}}
                : MeshRenderer{.model = vehicle.wheel_mesh, .placement{.scale = splat(vehicle.wheel_mesh_scale)}};
        CRUMPLE_TRY_ASSIGN(const Picture picture, make_picture(renderer, library, "wheel_mesh"));
        if (axle.track > 0) {
            wheels.emplace_back(picture).frame = to_affine({}, {-1, 1, 1});
        }
        wheels.push_back(picture);
    }
    if (!vehicle.wheel_meshes.empty()) {
        return own_wheels(vehicle, wheels.size(), library);
    }
    const bool hidden = vehicle.visual == VehicleVisual::none && vehicle.wheel_mesh.empty();
    return hidden ? std::vector<Picture>() : std::move(wheels);
}

} // namespace

Affine Picture::placement() const {
    const Transform3D& place = renderer.placement;
    return frame * to_affine({place.position, normalized(place.rotation)}, place.scale);
}

Result<Looks> make_looks(const Components& components, Library& library) {
    Looks looks;
    CRUMPLE_TRY_ASSIGN(looks.body, body_picture(components, library));
    if (!components.vehicle) {
        return looks;
    }
    const Vehicle& vehicle = *components.vehicle;
    CRUMPLE_TRY_ASSIGN(looks.wheels, within("Vehicle", wheel_pictures(vehicle, library)));
    if (vehicle.visual == VehicleVisual::proxy || (vehicle.visual == VehicleVisual::automatic && !looks.body)) {
        const VehicleDesc& desc = *vehicle.overrides;
        // The entity's scale does not change the box that collides, so it is taken out again.
        const Vec3 scale = components.transform.value_or(Transform3D{}).scale;
        const Vec3 unscale{1 / scale.x, 1 / scale.y, 1 / scale.z};
        const MeshRenderer box{.model = "builtin:cube",
                               .base_color = vehicle.color,
                               .placement{.position{0, -desc.com_drop * unscale.y, 0},
                                          .scale = scaled(desc.chassis_half_extents * 2, unscale)}};
        CRUMPLE_TRY_ASSIGN(looks.proxy, make_picture(box, library));
        looks.proxy->deforming.assign(
            components.deformable_mesh || components.soft_body ? looks.proxy->shown.size() : 0, true);
    }
    return looks;
}

} // namespace crumple::world

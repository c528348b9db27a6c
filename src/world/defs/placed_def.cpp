#include "world/defs/placed_def.hpp"

#include "core/error.hpp"
#include "world/defs/joint_def.hpp"
#include "world/defs/route_def.hpp"
#include "world/fields.hpp"

namespace crumple::world {
namespace {

DefPtr renamed(const EntityDef& def, const std::string& name, const Transform3D& transform) {
    auto copy = std::make_shared<EntityDef>(def);
    copy->name = name;
    copy->components.transform = transform;
    copy->as_vehicle = def.as_vehicle ? renamed(*def.as_vehicle, name, transform) : nullptr;
    return copy;
}

} // namespace

Result<DefPtr> with_points_mapped(const DefPtr& def, const std::function<Vec3(Vec3)>& map) {
    const Components& has = def->components;
    std::vector<std::int32_t> anchored = joint_indices(has);
    std::erase_if(anchored, [&](std::int32_t index) {
        const Joint& joint = *find_joint(has, index);
        return joint.other || !joint.other_anchor;
    });
    const bool is_placed = has.mesh_primitive && has.mesh_primitive->position;
    if (anchored.empty() && !is_placed && !has.path_driver) {
        return def;
    }
    auto copy = std::make_shared<EntityDef>(*def);
    for (const std::int32_t index : anchored) {
        Joint& joint = *joint_at(copy->components, index);
        joint.other_anchor = map(*joint.other_anchor);
        CRUMPLE_TRY(within(joint_path(index), validate(joint)));
    }
    if (is_placed) {
        // It is where the entity started, which may be far behind by now.
        copy->components.mesh_primitive->position =
            clamp(map(*has.mesh_primitive->position), splat(coordinate.min), splat(coordinate.max));
    }
    if (has.path_driver) {
        std::ranges::transform(has.path_driver->points, copy->components.path_driver->points.begin(), map);
        CRUMPLE_TRY(within("PathDriver", validate(*copy->components.path_driver)));
        CRUMPLE_TRY(compile_route(*copy));
    }
    if (def->as_vehicle) {
        CRUMPLE_TRY_ASSIGN(copy->as_vehicle, with_points_mapped(def->as_vehicle, map));
    }
    copy->hash = hash_def(*copy);
    return DefPtr(std::move(copy));
}

Result<DefPtr> placed_def(const DefPtr& def, const std::string& name, const Pose& pose, const Pose& frame) {
    const Transform3D transform{frame * pose.position, frame.rotation * pose.rotation, def->scale()};
    CRUMPLE_TRY(within("Transform3D", validate(transform)));
    CRUMPLE_TRY_ASSIGN(const DefPtr mapped, with_points_mapped(def, [&](Vec3 point) { return frame * point; }));
    return renamed(*mapped, name, transform);
}

} // namespace crumple::world

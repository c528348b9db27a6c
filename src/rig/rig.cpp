#include "rig/rig.hpp"

#include "assets/baking.hpp"
#include "core/error.hpp"
#include "core/vector.hpp"
#include "rig/arches.hpp"
#include "rig/chassis.hpp"
#include "rig/frame.hpp"
#include "rig/hull.hpp"
#include "rig/parts.hpp"

namespace crumple::rig {
namespace {

/// Shows nodes of a model in the chassis frame, or in one of their own.
struct Display {
    const Survey& car;
    MeshRenderer whole;

    MeshRenderer only(const Nodes& nodes, const Pose& frame) const {
        const Pose place = inverse(frame) * Pose{whole.placement.position, whole.placement.rotation};
        return {.model = whole.model,
                .nodes = car.labels(nodes),
                .placement{place.position, place.rotation, whole.placement.scale}};
    }
};

void append(Nodes& nodes, const Nodes& more) { nodes.insert(nodes.end(), more.begin(), more.end()); }

Error not_a_car(const std::string& path, Vec3 size) {
    return fail(ErrorCode::model, "",
                "'{}' has nothing like a car in it: it has no wheels, and is {:.3g} long, {:.3g} wide and {:.3g} high; "
                "give a model of one car alone, upright along +Y",
                path, std::max(size.x, size.z), std::min(size.x, size.z), size.y);
}

/// From a bubble car to a coach.
bool has_car_proportions(Vec3 size) {
    return size.z > 1.4f * size.x && size.z < 7 * size.x && size.z > 1.4f * size.y && size.y > 0.25f * size.x &&
           size.y < 2 * size.x;
}

/// Gives the nodes that it has used.
Nodes dress_wheels(Vehicle& vehicle, const Display& display, std::span<const Axle> axles) {
    Nodes used;
    for (const Axle& axle : axles) {
        for (const Wheel& wheel : {axle.left, axle.right}) {
            const Pose hub{wheel.center, rotation_about({0, 1, 0}, wheel.steer)};
            vehicle.wheel_meshes.push_back(display.only(wheel.nodes, hub));
            append(used, wheel.nodes);
        }
    }
    return used;
}

Result<Assembly> assemble(const Display& display, std::span<const Axle> axles, bool own_wheels) {
    const Survey& car = display.car;
    const float floor = lowest_safe_height(axles);
    Vehicle vehicle;
    Nodes separate = own_wheels ? dress_wheels(vehicle, display, axles) : Nodes();

    // The hull takes in the panels too, so that a dent starts at the skin whichever of them is hit.
    Nodes outside_hull = separate;
    Assembly assembly{.ground = ground_under(axles)};
    for (const Panel& panel : find_panels(car, separate)) {
        const Vec3 middle = center(panel.bounds);
        CRUMPLE_TRY_ASSIGN(const DetachablePart part, fit_part(car, panel, VehicleDesc{}.mass, floor));
        assembly.parts.push_back({car.label(panel.nodes.front()),
                                  {.transform = Transform3D{middle},
                                   .mesh_renderer = display.only(panel.nodes, {middle}),
                                   .deformable_mesh = DeformableMesh{},
                                   .part = part}});
        append(separate, panel.nodes);
        append(outside_hull, panel.kind == PartKind::mirror ? panel.nodes : Nodes());
    }
    const std::vector<Vec3> bodywork = car.without(outside_hull).vertices;
    if (bodywork.empty()) {
        return fail(ErrorCode::model, "", "'{}' has wheels and no body; give a model of a whole car",
                    display.whole.model);
    }
    assembly.bounds = assets::bounds_of(bodywork);

    vehicle.overrides = fit_chassis(assembly.bounds, axles, assembly.parts);
    CRUMPLE_TRY_ASSIGN(vehicle.overrides->chassis_shape, hull_above(bodywork, floor));
    assembly.body = {.mesh_renderer = display.whole,
                     .vehicle = std::move(vehicle),
                     .damage = VehicleDamage{},
                     .deformable_mesh = DeformableMesh{}};
    assembly.body.mesh_renderer->hidden_nodes = car.labels(separate);
    return with_mass(assembly, guess_mass(assembly.bounds));
}

} // namespace

Result<Rig> rig_car(const Model& model, const std::string& path) {
    const Survey as_modelled(model);
    const Vec3 size = is_empty(as_modelled.bounds()) ? Vec3{} : half_extents(as_modelled.bounds()) * 2;
    if (std::min({size.x, size.y, size.z}) <= 0) {
        return not_a_car(path, size);
    }
    const Transform3D frame = guess_frame(as_modelled);
    const Survey car(model, frame);

    std::vector<Axle> axles = find_wheels(car);
    const bool own_wheels = !axles.empty();
    if (!own_wheels) {
        if (!has_car_proportions(half_extents(car.bounds()))) {
            return not_a_car(path, size);
        }
        axles = guess_wheels(car.without({}));
    }
    CRUMPLE_TRY_ASSIGN(Assembly assembly, assemble({car, {.model = path, .placement = frame}}, axles, own_wheels));
    return Rig{std::move(assembly), !own_wheels};
}

} // namespace crumple::rig

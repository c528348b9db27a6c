#include "world/cutouts.hpp"

#include "assets/baking.hpp"
#include "core/error.hpp"
#include "deform/hull.hpp"
#include "world/fields.hpp"

namespace crumple::world {
namespace {

constexpr std::string_view nodes_field = "DetachablePart.nodes";

/// The file of a model may have changed since.
bool is_from(const std::optional<Cutout>& cutout, const Picture& whole) {
    return cutout && cutout->model == whole.renderer.model && cutout->nodes.size() == whole.shown.size();
}

Status check_untaken(const Simulation& sim, Index carrier, const std::vector<bool>& nodes, Entity self) {
    const Picture& whole = *sim.record(carrier).looks.body;
    for (const Index part : sim.object(carrier).parts) {
        const std::optional<Cutout>& taken = sim.record(part).cutout;
        if (sim.entity(part) == self || !is_from(taken, whole)) {
            continue;
        }
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            if (nodes[node] && taken->nodes[node]) {
                return fail(ErrorCode::component, nodes_field, "node '{}' already belongs to the part '{}'",
                            whole.model->nodes[node].name, sim.record(part).name);
            }
        }
    }
    return {};
}

/// The carrier's own, showing only `nodes`.
MeshRenderer renderer_of(MeshRenderer whole, const std::vector<std::string>& nodes) {
    whole.nodes = nodes;
    std::erase_if(whole.hidden_nodes, [&](const std::string& name) { return std::ranges::count(nodes, name) > 0; });
    return whole;
}

/// In the carrier's frame.
std::vector<Vec3> points_of(const Record& carrier, const std::vector<bool>& nodes) {
    const Picture& whole = *carrier.looks.body;
    std::vector<Vec3> points;
    for (const Mesh& mesh :
         assets::baked(*whole.model, nodes, to_affine({}, carrier.scale()) * whole.placement()).meshes) {
        points.insert(points.end(), mesh.positions.begin(), mesh.positions.end());
    }
    return points;
}

Result<Shape> hull_around(std::vector<Vec3> points, Vec3 origin) {
    for (Vec3& point : points) {
        point -= origin;
    }
    CRUMPLE_TRY_ASSIGN(const physics::SolidPtr hull, deform::hull_of(std::move(points)));
    return Shape(ConvexShape{physics::triangles(*hull).vertices});
}

Result<RecordPtr> make_cutout(Simulation& sim, std::string name, Components given, Entity self) {
    CRUMPLE_TRY(validate(given));
    CRUMPLE_TRY_ASSIGN(const Index index, within("DetachablePart.vehicle", resolve(sim, given.part->vehicle)));
    const Record& carrier = sim.record(index);
    if (!carrier.looks.body) {
        return fail(ErrorCode::component, nodes_field, "'{}' has no MeshRenderer to take nodes from", carrier.name);
    }
    const Picture& whole = *carrier.looks.body;
    CRUMPLE_TRY_ASSIGN(std::vector<bool> nodes,
                       within(nodes_field, assets::select_nodes(*whole.model, given.part->nodes)));
    CRUMPLE_TRY(check_untaken(sim, index, nodes, self));
    std::vector<Vec3> points = points_of(carrier, nodes);
    if (points.empty()) {
        return fail(ErrorCode::shape, nodes_field, "'{}' has no triangles under those nodes", whole.renderer.model);
    }
    const Vec3 middle = center(assets::bounds_of(points));

    Components filled = given;
    if (!given.part->shape) {
        CRUMPLE_TRY_ASSIGN(filled.part->shape, within(nodes_field, hull_around(std::move(points), middle)));
    }
    if (!given.mesh_renderer) {
        filled.mesh_renderer = renderer_of(whole.renderer, given.part->nodes);
        if (const auto& carriers = carrier.components.deformable_mesh; carriers && !given.deformable_mesh) {
            filled.deformable_mesh = DeformableMesh{.deform_nodes = carriers->deform_nodes};
        }
    }
    CRUMPLE_TRY_ASSIGN(const RecordPtr made, make_record(std::move(name), std::move(filled), sim.library));

    // It keeps the components as they were given, so that an edit takes the nodes afresh.
    auto record = std::make_shared<Record>(*made);
    if (!given.mesh_renderer) {
        record->looks.body->frame = to_affine({-middle}, carrier.scale());
    }
    record->components = std::move(given);
    record->cutout = Cutout{whole.renderer.model, std::move(nodes), middle};
    return RecordPtr(std::move(record));
}

bool has_same_geometry(const Record& a, const Record& b) {
    return a.looks.body && b.looks.body && a.looks.body->renderer.model == b.looks.body->renderer.model &&
           a.looks.body->placement() == b.looks.body->placement() && a.scale() == b.scale();
}

Status check_cutouts_stay(const Simulation& sim, Index carrier, const Record& changed) {
    for (const Index part : sim.object(carrier).parts) {
        if (sim.record(part).cutout && !has_same_geometry(sim.record(carrier), changed)) {
            return fail(ErrorCode::component, "",
                        "'{}' must keep its model, placement and scale while its part '{}' is nodes of it; remove the "
                        "part first",
                        changed.name, sim.record(part).name);
        }
    }
    return {};
}

} // namespace

Result<RecordPtr> make_record_in(Simulation& sim, std::string name, Components components, Entity self) {
    if (components.part && !components.part->nodes.empty()) {
        return make_cutout(sim, std::move(name), std::move(components), self);
    }
    CRUMPLE_TRY_ASSIGN(const RecordPtr record, make_record(std::move(name), std::move(components), sim.library));
    if (self) {
        CRUMPLE_TRY(check_cutouts_stay(sim, self.index, *record));
    }
    return record;
}

std::optional<Picture> without_cutouts(const Simulation& sim, Index carrier) {
    const Picture& whole = *sim.record(carrier).looks.body;
    std::optional<Picture> rest;
    for (const Index part : sim.object(carrier).parts) {
        if (const std::optional<Cutout>& cutout = sim.record(part).cutout; is_from(cutout, whole)) {
            std::vector<bool>& shown = rest ? rest->shown : rest.emplace(whole).shown;
            for (std::size_t node = 0; node < shown.size(); ++node) {
                shown[node] = shown[node] && !cutout->nodes[node];
            }
        }
    }
    return rest;
}

} // namespace crumple::world

#include "assets/baking.hpp"
#include "assets/image.hpp"
#include "core/error.hpp"
#include "io/path_text.hpp"
#include "models/glass/remains.hpp"
#include "models/vessel/hull.hpp"
#include "physics/solid.hpp"
#include "tools/recording/transforms.hpp"
#include "world/fields.hpp"
#include "world/simulation.hpp"

#include <crumple/drawing.hpp>

#include <deque>
#include <utility>

namespace crumple {
namespace {

Model with_present_vertices(const Drawable& drawable) {
    Model model = *drawable.model;
    for (const DeformedMesh& dented : drawable.deformed) {
        Mesh& mesh = model.meshes[dented.mesh];
        mesh.positions.assign(dented.positions.begin(), dented.positions.end());
        mesh.normals.assign(dented.normals.begin(), dented.normals.end());
        mesh.tangents.assign(dented.tangents.begin(), dented.tangents.end());
        mesh.wear.assign(dented.wear.begin(), dented.wear.end());
        mesh.bounds = dented.bounds;
    }
    return model;
}

Result<Shape> given_collider(const Components& has) {
    if (has.body) {
        return has.body->shape;
    }
    if (has.vehicle && has.vehicle->overrides && has.vehicle->overrides->chassis_shape) {
        return *has.vehicle->overrides->chassis_shape;
    }
    if (has.part && has.part->shape) {
        return *has.part->shape;
    }
    if (!has.vessel || has.vessel->hull.model.empty()) {
        return fail(ErrorCode::component, "", "the components have no shape, and no model as a hull");
    }
    CRUMPLE_TRY_ASSIGN(const Model model, load_model(to_path(has.vessel->hull.model)));
    CRUMPLE_TRY_ASSIGN(const vessel::HullPtr hull, vessel::model_hull(has.vessel->hull, model, splat(1)));
    return hull->collider;
}

} // namespace

Result<Model> merge_drawables(const World& world, std::span<const Drawable> drawables, const Affine& placement) {
    std::deque<Model> models;
    std::vector<assets::PlacedModel> pieces;
    Entity previous;
    for (const Drawable& drawable : drawables) {
        CRUMPLE_TRY_ASSIGN(std::string name,
                           drawable.water ? Result(std::string("Water")) : world.name(drawable.entity));
        if (!drawable.model) {
            return fail(ErrorCode::missing_field, "model", "a drawable of '{}' has none", name);
        }
        // A vehicle's body is drawn first, and then its wheels and its panes.
        if (std::exchange(previous, drawable.entity) == drawable.entity && !drawable.water) {
            name += glass::shows_panes(*drawable.model) ? ".pane" : ".wheel";
        }
        pieces.push_back({std::move(name), &models.emplace_back(with_present_vertices(drawable)),
                          placement * drawable.transform, drawable.tint.value_or(Color{})});
    }
    return assets::merged(pieces);
}

std::vector<Vec3> model_vertices(const Model& model, const Affine& placement) {
    std::vector<Vec3> points;
    for (const Mesh& mesh : assets::baked(model, std::vector(model.nodes.size(), true), placement).meshes) {
        points.insert(points.end(), mesh.positions.begin(), mesh.positions.end());
    }
    return points;
}

Result<MeshShape> collider_mesh(const Components& components) {
    CRUMPLE_TRY(validate(components));
    CRUMPLE_TRY_ASSIGN(const Shape shape, given_collider(components));
    CRUMPLE_TRY_ASSIGN(const physics::SolidPtr solid, physics::make_solid(shape));
    return physics::triangles(*solid);
}

Result<Flooding> flooding_of(World& world, Entity car) {
    const world::Simulation& sim = world::Access::of(world);
    CRUMPLE_TRY(sim.entities.resolve(car));
    return Flooding{sim.entities.def(car.index).hull, sim.state.wading.swamped.get(car.index).value_or(0)};
}

Affine blend_transforms(const Affine& from, const Affine& to, float share) {
    return recording::between(from, to, share);
}

Result<std::string> png_bytes(const Image& image, bool quick) {
    return assets::encode_png(image, quick ? assets::PngEffort::fast : assets::PngEffort::small);
}

} // namespace crumple

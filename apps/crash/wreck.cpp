#include "wreck.hpp"

#include "assets/baking.hpp"
#include "core/error.hpp"
#include "core/vector.hpp"
#include "models/glass/remains.hpp"

#include <algorithm>
#include <deque>
#include <utility>

namespace crumple::app {
namespace {

/// The drawable's model with its present vertices, which are counted in `wreck`.
Model dented_model(const Drawable& drawable, Wreck& wreck) {
    Model model = *drawable.model;
    for (const DeformedMesh& dented : drawable.deformed) {
        Mesh& mesh = model.meshes[dented.mesh];
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            wreck.vertices_moved += dented.positions[i] != mesh.positions[i] ? 1 : 0;
            wreck.max_movement = std::max(wreck.max_movement, length(dented.positions[i] - mesh.positions[i]));
        }
        mesh.positions.assign(dented.positions.begin(), dented.positions.end());
        mesh.normals.assign(dented.normals.begin(), dented.normals.end());
        mesh.tangents.assign(dented.tangents.begin(), dented.tangents.end());
        mesh.wear.assign(dented.wear.begin(), dented.wear.end());
        mesh.bounds = dented.bounds;
    }
    return model;
}

} // namespace

Result<Wreck> gather_wreck(Course& course, const CrashRun& run) {
    World& world = course.world;
    const Entity car = course.car.body;
    std::vector<Entity> members = run.involving(EventKind::wheel_detached, car);
    std::ranges::copy(run.involving(EventKind::body_torn, car), std::back_inserter(members));
    members.insert(members.end(), course.car.parts.begin(), course.car.parts.end());
    members.push_back(car);
    CRUMPLE_TRY_ASSIGN(const EntityState state, world.state(car));
    const Affine to_chassis = to_affine(inverse(Pose{state.position, state.rotation}));

    Wreck wreck;
    std::deque<Model> models;
    std::vector<assets::PlacedModel> pieces;
    Entity previous;
    for (const Drawable& drawable : world.drawables()) {
        if (std::ranges::find(members, drawable.entity) == members.end()) {
            continue;
        }
        CRUMPLE_TRY_ASSIGN(std::string name, world.name(drawable.entity));
        // A vehicle's body is drawn first, and then its wheels and its panes.
        if (std::exchange(previous, drawable.entity) == drawable.entity) {
            name += glass::shows_panes(*drawable.model) ? ".pane" : ".wheel";
        }
        pieces.push_back({std::move(name), &models.emplace_back(dented_model(drawable, wreck)),
                          to_chassis * drawable.transform, drawable.tint.value_or(Color{})});
    }
    wreck.model = assets::merged(pieces);
    return wreck;
}

} // namespace crumple::app

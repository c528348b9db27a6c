#include "wreck.hpp"

#include "core/error.hpp"
#include "core/vector.hpp"

#include <crumple/drawing.hpp>

#include <algorithm>

namespace crumple::app {
namespace {

void measure_dents(const Drawable& drawable, Wreck& wreck) {
    for (const DeformedMesh& dented : drawable.deformed) {
        const Mesh& mesh = drawable.model->meshes[dented.mesh];
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            wreck.vertices_moved += dented.positions[i] != mesh.positions[i] ? 1 : 0;
            wreck.max_movement = std::max(wreck.max_movement, length(dented.positions[i] - mesh.positions[i]));
        }
    }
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
    std::vector<Drawable> pieces;
    for (const Drawable& drawable : world.drawables()) {
        if (std::ranges::find(members, drawable.entity) != members.end()) {
            measure_dents(pieces.emplace_back(drawable), wreck);
        }
    }
    CRUMPLE_TRY_ASSIGN(wreck.model, merge_drawables(world, pieces, to_chassis));
    return wreck;
}

} // namespace crumple::app

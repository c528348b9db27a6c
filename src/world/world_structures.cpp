// A world's calls about structures.
#include "assets/baking.hpp"
#include "core/error.hpp"
#include "deform/binding.hpp"
#include "world/structures.hpp"

namespace crumple {
namespace {

using world::Index;

float kinetic_energy(const physics::Scene& scene, Index index) {
    const MassProperties& mass = scene.def(index).mass;
    const physics::Motion motion = scene.motion(index);
    const Vec3 spin = inverse(motion.pose.rotation) * motion.angular_velocity;
    return (mass.mass * length_squared(motion.linear_velocity) + dot(spin, mass.inertia * spin)) / 2;
}

Error not_a_vehicle_yet(const world::Record& record) {
    return fail(ErrorCode::component, "", "'{}' is an arcade car, whose SoftBody does nothing until it is a Vehicle",
                record.name);
}

Result<Index> resolve_bending(const world::Simulation& sim, Entity entity) {
    CRUMPLE_TRY_ASSIGN(const Index index, resolve(sim, entity));
    const world::Record& record = sim.record(index);
    if (!record.pieces) {
        return fail(ErrorCode::component, "", "'{}' has no SoftBody or Deformation", record.name);
    }
    if (!record.recipe && !record.simulated && !sim.object(index).scars.lattice) {
        return not_a_vehicle_yet(record);
    }
    return index;
}

} // namespace

Result<StructureState> World::structure(Entity entity) const {
    const FloatMode mode;
    const world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve(sim, entity));
    const world::Object& object = sim.object(index);
    if (!object.record->recipe) {
        return object.record->components.soft_body
                   ? not_a_vehicle_yet(*object.record)
                   : fail(ErrorCode::component, "", "'{}' has no SoftBody", object.record->name);
    }
    const soft::Layout& layout = *object.record->recipe->layout;
    StructureState state{.nodes = static_cast<std::uint32_t>(layout.nodes.size()),
                         .beams = layout.beam_count,
                         .substeps = object.record->recipe->substeps(sim.dt()),
                         .crush = object.scars.lattice ? soft::crush(layout, object.scars.lattice->offsets()) : 0,
                         .energy = {kinetic_energy(*sim.scene, index)}};
    if (const soft::Awake* awake = awake_structure(sim, index)) {
        const soft::Body& body = awake->body;
        state.awake = true;
        state.broken_beams = static_cast<std::uint32_t>(soft::broken_beams(body).size());
        state.energy = {soft::bulk_of(body).kinetic, soft::elastic_energy(body), static_cast<float>(body.plastic),
                        static_cast<float>(body.damped)};
        state.pulse = awake->pulse;
    } else if (const soft::Wreck* wreck = object.scars.wreck.get()) {
        state.broken_beams = static_cast<std::uint32_t>(wreck->broken.size());
        state.energy.plastic = static_cast<float>(wreck->plastic);
        state.energy.damped = static_cast<float>(wreck->damped);
    }
    return state;
}

Result<NodeGrid> World::node_grid(Entity entity) const {
    const FloatMode mode;
    const world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve_bending(sim, entity));
    const deform::Lattice shape = shape_of(sim, index);
    const deform::Grid& grid = shape.grid();
    return NodeGrid{grid.box.min,
                    grid.box.max,
                    {grid.nodes.begin(), grid.nodes.end()},
                    {shape.offsets().begin(), shape.offsets().end()}};
}

Status World::save_skin(Entity entity, const std::filesystem::path& path) const {
    const FloatMode mode;
    const world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve_bending(sim, entity));
    const world::Record& record = sim.record(index);
    const std::optional<world::Picture>& picture = record.looks.body ? record.looks.body : record.looks.proxy;
    if (!picture) {
        return fail(ErrorCode::component, "", "'{}' has no MeshRenderer to skin", record.name);
    }
    const std::vector<bool>& deforming = picture->deforming.empty() ? picture->shown : picture->deforming;
    Model model = assets::baked(*picture->model, picture->shown, to_affine({}, record.scale()) * picture->placement());
    const Color tint = picture->renderer.base_color.value_or(Color{});
    for (Material& material : model.materials) {
        const Color own = material.base_color;
        material.base_color =
            material.tinted ? Color{own.r * tint.r, own.g * tint.g, own.b * tint.b, own.a * tint.a} : own;
    }
    // It is cut as finely as it is for drawing, or a coarse mesh would miss most of the joints.
    CRUMPLE_TRY_ASSIGN(const deform::SkinPtr skin, deform::Skin::make(model, deforming));
    return assets::save_skinned_glb(*skin->model(), deform::bind(*skin->model(), deforming, shape_of(sim, index)),
                                    path);
}

} // namespace crumple

// A world's calls about structures.
#include "assets/baking.hpp"
#include "core/error.hpp"
#include "models/deform/binding.hpp"
#include "world/simulation.hpp"

namespace crumple {
namespace {

using world::Index;

float kinetic_energy(const physics::Scene& scene, Index index) {
    const MassProperties& mass = scene.def(index).mass;
    const physics::Motion motion = scene.motion(index);
    const Vec3 spin = inverse(motion.pose.rotation) * motion.angular_velocity;
    return (mass.mass * length_squared(motion.linear_velocity) + dot(spin, mass.inertia * spin)) / 2;
}

Error not_a_vehicle_yet(const world::EntityDef& def) {
    return fail(ErrorCode::component, "", "'{}' is an arcade car, whose SoftBody does nothing until it is a Vehicle",
                def.name);
}

Result<Index> resolve_bending(const world::Simulation& sim, Entity entity) {
    CRUMPLE_TRY_ASSIGN(const Index index, sim.entities.resolve(entity));
    const world::EntityDef& def = sim.entities.def(index);
    if (!def.pieces) {
        return fail(ErrorCode::component, "", "'{}' has no SoftBody or Deformation", def.name);
    }
    if (!def.structure_params && !def.as_vehicle && !sim.state.damage.bodies[index].lattice) {
        return not_a_vehicle_yet(def);
    }
    return index;
}

} // namespace

Result<StructureState> World::structure(Entity entity) const {
    const FloatMode mode;
    const world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, sim.entities.resolve(entity));
    const world::EntityDef& def = sim.entities.def(index);
    const world::BodyDamage& damage = sim.state.damage.bodies[index];
    if (!def.structure_params) {
        return def.components.soft_body ? not_a_vehicle_yet(def)
                                        : fail(ErrorCode::component, "", "'{}' has no SoftBody", def.name);
    }
    const structure::Layout& layout = *def.structure_params->layout;
    StructureState state{.nodes = static_cast<std::uint32_t>(layout.nodes.size()),
                         .beams = layout.beam_count,
                         .substeps = def.structure_params->substeps(sim.globals.dt()),
                         .crush = damage.lattice ? structure::crush(layout, damage.lattice->offsets()) : 0,
                         .energy = {kinetic_energy(*sim.scene, index)}};
    if (const structure::AwakeStructure* awake = sim.state.structures.awake.find(index)) {
        const structure::NodeBody& body = awake->body;
        state.awake = true;
        state.broken_beams = static_cast<std::uint32_t>(structure::broken_beams(body).size());
        state.energy = {structure::bulk_motion(body).kinetic, structure::elastic_energy(body),
                        static_cast<float>(body.plastic), static_cast<float>(body.damped)};
        state.pulse = awake->pulse;
    } else if (const structure::PlasticState* plastic_state = damage.plastic_state.get()) {
        state.broken_beams = static_cast<std::uint32_t>(plastic_state->broken.size());
        state.energy.plastic = static_cast<float>(plastic_state->plastic);
        state.energy.damped = static_cast<float>(plastic_state->damped);
    }
    return state;
}

Result<NodeGrid> World::node_grid(Entity entity) const {
    const FloatMode mode;
    const world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve_bending(sim, entity));
    const deform::Lattice shape = sim.state.damage.shape(index, sim.entities.def(index));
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
    const world::EntityDef& def = sim.entities.def(index);
    const std::optional<world::Visual>& visual = def.appearance.body ? def.appearance.body : def.appearance.proxy;
    if (!visual) {
        return fail(ErrorCode::component, "", "'{}' has no MeshRenderer to skin", def.name);
    }
    const std::vector<bool>& deforming = visual->deforming.empty() ? visual->shown : visual->deforming;
    Model model = world::cut_to(world::torn_side(def), assets::baked(*visual->model, visual->shown,
                                                                     to_affine({}, def.scale()) * visual->placement()));
    const Color tint = visual->renderer.base_color.value_or(Color{});
    for (Material& material : model.materials) {
        const Color own = material.base_color;
        material.base_color =
            material.tinted ? Color{own.r * tint.r, own.g * tint.g, own.b * tint.b, own.a * tint.a} : own;
    }
    // It is cut as finely as it is for drawing, or a coarse mesh would miss most of the joints.
    CRUMPLE_TRY_ASSIGN(const deform::SkinPtr skin, deform::Skin::make(model, deforming, {.is_creased = false}));
    return assets::save_skinned_glb(
        *skin->model, deform::bind(*skin->model, deforming, sim.state.damage.shape(index, sim.entities.def(index))),
        path);
}

} // namespace crumple

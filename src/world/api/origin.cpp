// Moving a world's origin. Whatever holds a position in the world is shifted here, or reads the origin as it works.
#include "core/error.hpp"
#include "world/api/arguments.hpp"
#include "world/defs/placed_def.hpp"
#include "world/fields.hpp"
#include "world/simulation.hpp"

namespace crumple {
namespace {

using world::Index;

/// The definitions that change. It refuses a move that would leave something too far away for a float to place it.
Result<std::map<Index, world::DefPtr>> plan_shift(const world::Simulation& sim, const OriginShift& shift) {
    const auto is_near = [](Vec3 point) { return static_cast<bool>(validate(type_of<Vec3>(), &point, coordinate)); };
    std::map<Index, world::DefPtr> changed;
    for (Index index = 0; index < sim.entities.size(); ++index) {
        const world::DefPtr& def = sim.entities.shared_def(index);
        if (!def) {
            continue;
        }
        const Vec3 position = sim.motions.pose(index).position;
        if (const Vec3 after = shift(position); !is_near(after) && (is_near(position) || !is_near(after / 2))) {
            return fail(ErrorCode::range, "origin", "would be over 1,000 km from '{}'; remove that first", def->name);
        }
        const Result<world::DefPtr> shifted = with_points_mapped(def, shift);
        if (!shifted) {
            return fail(ErrorCode::range, "origin", "is too far from '{}', whose {} {}", def->name,
                        shifted.error().path, shifted.error().message);
        }
        if (*shifted != def) {
            changed.emplace(index, *shifted);
        }
    }
    return changed;
}

void shift_rigid_bodies(world::Simulation& sim, const OriginShift& shift) {
    const std::span<structure::AwakeStructure> awake = sim.state.structures.awake.values();
    std::vector<bool> in_step; // A ghost that differs from its last pose has been moved by the host.
    for (const structure::AwakeStructure& each : awake) {
        in_step.push_back(sim.scene->motion(each.id).pose == each.ghost_pose);
    }
    // An offset in double precision is the sum of two floats.
    sim.scene->shift_origin(-shift({}));
    if (const Vec3 rest = shift.remainder({}); rest != Vec3{}) {
        sim.scene->shift_origin(-rest);
    }
    for (std::size_t i = 0; i < awake.size(); ++i) {
        structure::NodeBody& body = awake[i].body;
        for (const std::uint32_t node : body.layout().nodes) {
            body.position.add(node, shift.remainder(body.origin));
        }
        body.origin = shift(body.origin);
        body.frame.position = shift(body.frame.position);
        Vec3& ghost = awake[i].ghost_pose.position;
        ghost = in_step[i] ? sim.scene->motion(awake[i].id).pose.position : shift(ghost);
    }
    sim.structures.stepper.forget_contacts();
}

void shift_arcade_car(arcade::Car& car, const OriginShift& shift) {
    const Vec3 position = with_y(car.position, car.height);
    const arcade::VecXZ remainder = car.remainder + arcade::xz(shift.remainder(position));
    car.position = arcade::xz(shift(position));
    car.remainder = {};
    displace(car, remainder);
    car.height = shift(position).y;
    car.ground = shift({0, car.ground, 0}).y;
}

void shift_entity(world::Simulation& sim, Index index, const OriginShift& shift) {
    if (sim.arcade.has(index)) {
        shift_arcade_car(sim.arcade.car(index), shift);
    } else if (sim.vehicles.has(index)) {
        const std::uint32_t lane = sim.vehicles.slot(index).lane;
        for (vehicle::WheelState& wheel : sim.vehicles.batch(index).wheels) {
            wheel.contact_point.set(lane, shift(wheel.contact_point[lane]));
        }
    } else if (!sim.scene->has_body(index) && !sim.state.parts.is_in(world::PartPhase::attached, index)) {
        Vec3& position = sim.entities.poses.edit(index).position;
        position = shift(position);
    }
}

} // namespace

DVec3 World::origin() const { return simulation_->globals.origin; }

Status World::move_origin(DVec3 origin) {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    CRUMPLE_TRY(world::check_range("origin", origin, origin_range));
    const OriginShift shift{sim.globals.origin, origin};
    if (!shift) {
        return {};
    }
    CRUMPLE_TRY_ASSIGN(const auto defs, plan_shift(sim, shift));

    for (const auto& [index, def] : defs) {
        sim.entities.redefine(index, def);
    }
    for (const Entity entity : entities()) {
        shift_entity(sim, entity.index, shift);
    }
    shift_rigid_bodies(sim, shift);
    sim.state.arcade.index.forget();
    sim.events.shift_origin(shift);
    sim.globals.origin = origin;
    sim.configure(sim.globals.config);
    return {};
}

} // namespace crumple

#include "net/poses.hpp"

#include "world/bodies.hpp"
#include "world/drivers.hpp"

namespace crumple::net {
namespace {

using world::Index;

/// m/s. After a greater jump than this, a vehicle's wheels and gear are set to match.
constexpr float sudden_change = 3;

bool is_car(const world::Simulation& sim, Index index) {
    return sim.object(index).vehicle || sim.state.traffic.has(index);
}

/// How much faster the centre of mass moves than the origin.
Vec3 swing_of(const world::Simulation& sim, Index index, const physics::Motion& motion) {
    const Vec3 center = sim.scene->has_body(index) ? sim.scene->def(index).mass.center : Vec3{};
    return cross(motion.angular_velocity, motion.pose.rotation * center);
}

} // namespace

std::vector<std::pair<Piece, Index>> moving_pieces(const world::Simulation& sim, Index body) {
    const world::Object& object = sim.object(body);
    std::vector<std::pair<Piece, Index>> pieces{{0, body}};
    for (const Entity wheel : object.lost_wheels) {
        if (sim.exists(wheel)) {
            pieces.emplace_back(first_wheel + sim.record(wheel.index).lost_wheel.value_or(0), wheel.index);
        }
    }
    for (std::size_t i = 0; i < object.parts.size(); ++i) {
        if (sim.scene->has_body(object.parts[i])) {
            pieces.emplace_back(first_part + i, object.parts[i]);
        }
    }
    return pieces;
}

PoseMessage pose_of(const world::Simulation& sim, SharedId id, Piece piece, Index index) {
    physics::Motion motion = motion_of(sim, index);
    motion.linear_velocity -= swing_of(sim, index, motion);
    VehicleInput input = is_car(sim, index) ? held_input(sim, index) : VehicleInput{};
    // As shaped, since a replica takes it as analog.
    if (const std::optional<vehicle::Slot> slot = sim.object(index).vehicle) {
        input.steer = sim.state.fleet[*slot].state.steer[slot->lane];
    }
    return {id, piece, motion, input};
}

void put(world::Simulation& sim, Index index, const physics::Motion& motion, VehicleInput input) {
    if (!sim.scene->has_body(index) && !sim.state.traffic.has(index)) {
        return;
    }
    if (is_car(sim, index)) {
        input.analog = true;
        give_input(sim, index, input);
    }
    const physics::Motion wanted{motion.pose, motion.linear_velocity + swing_of(sim, index, motion),
                                 motion.angular_velocity};
    const bool is_sudden = length(wanted.linear_velocity - motion_of(sim, index).linear_velocity) > sudden_change;
    (is_sudden ? world::set_motion : world::move_body)(sim, index, wanted);
}

} // namespace crumple::net

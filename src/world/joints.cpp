#include "world/joints.hpp"

#include "core/error.hpp"
#include "vehicle/compile.hpp"
#include "world/editing.hpp"
#include "world/parts.hpp"

namespace crumple::world {
namespace {

bool is_trailer(const Simulation& sim, physics::BodyId body) {
    return body != physics::no_body && sim.object(body).vehicle && !vehicle::is_powered(*sim.record(body).vehicle());
}

/// Passes the brakes of `from` on to `to`, if that is a trailer. No `from` releases them.
void tow(Simulation& sim, physics::BodyId to, physics::BodyId from) {
    if (!is_trailer(sim, to)) {
        return;
    }
    const std::optional<vehicle::Slot> trailer = sim.object(to).vehicle;
    const std::optional<vehicle::Slot> tractor = from == physics::no_body ? std::nullopt : sim.object(from).vehicle;
    vehicle::InputState& input = sim.state.fleet[*trailer].state.input;
    input.towed_brake[trailer->lane] = tractor ? sim.state.fleet[*tractor].state.applied_brake[tractor->lane] : 0;
    input.towed_handbrake[trailer->lane] =
        tractor ? sim.state.fleet[*tractor].state.applied_handbrake[tractor->lane] : 0;
}

/// The trailer's end of a joint and then the tractor's. Between two trailers, the one that holds the joint follows.
std::pair<physics::BodyId, physics::BodyId> towing_order(const Simulation& sim, const physics::JointDef& joint) {
    const VehicleDesc* holder = sim.record(joint.a).vehicle();
    const bool holder_pulls = holder != nullptr && vehicle::is_powered(*holder);
    return holder_pulls ? std::pair(joint.b, joint.a) : std::pair(joint.a, joint.b);
}

} // namespace

Quat hinge_frame(Vec3 axis) {
    const Vec3 to = normalized(axis);
    return to.y < -0.99999f ? Quat{1, 0, 0, 0} : normalized(Quat{to.z, 0, -to.x, 1 + to.y});
}

Status check_joint(const Simulation& sim, const Record& record, Entity holder) {
    const Entity other = record.components.joint->other;
    if (other) {
        CRUMPLE_TRY(within("Joint.other", resolve(sim, other)));
        CRUMPLE_TRY(within("Joint.other", check_lasting(sim, other.index)));
        if (other == holder) {
            return fail(ErrorCode::component, "Joint.other",
                        "is the entity itself; leave it out for a joint to the world");
        }
        if (!sim.record(other.index).has_own_body()) {
            return fail(ErrorCode::component, "Joint.other", "'{}' has no Body or Vehicle",
                        sim.record(other.index).name);
        }
    }
    if (!record.is_dynamic() && !(other && sim.record(other.index).is_dynamic())) {
        return fail(ErrorCode::component, "Joint", "needs a Dynamic body at one end at least");
    }
    return {};
}

Status check_joints_to(const Simulation& sim, const Record& record, Index body) {
    if (record.has_own_body() && !record.is_dynamic()) {
        for (const Index holder : joints_on(sim, body)) {
            if (holder != body && !sim.record(holder).is_dynamic()) {
                return fail(ErrorCode::component, "Body.kind",
                            "must stay Dynamic, since the Joint of '{}' needs a Dynamic body at one end at least",
                            sim.record(holder).name);
            }
        }
    }
    return {};
}

void make_joint(Simulation& sim, Index holder) {
    const Joint& joint = *sim.record(holder).components.joint;
    const physics::BodyId other = joint.other ? joint.other.index : physics::no_body;
    const Pose other_pose = joint.other ? sim.scene->motion(other).pose : Pose{};
    const Pose frame{joint.anchor, hinge_frame(joint.axis)};
    Pose other_frame = inverse(other_pose) * sim.scene->motion(holder).pose * frame;
    other_frame = {joint.other_anchor.value_or(other_frame.position), normalized(other_frame.rotation)};

    const physics::JointDef def{
        joint.kind,        holder,       other, frame, other_frame, joint.limits, joint.friction_torque,
        joint.break_force, joint.collide};
    sim.scene->add_joint(holder, def);
    sim.edit(holder).joint = def;
    std::vector<Index>& jointed = sim.state.registry.edit().jointed;
    jointed.insert(std::ranges::lower_bound(jointed, holder), holder);
}

void remove_joint(Simulation& sim, Index holder) {
    if (const std::optional<physics::JointDef> joint = sim.object(holder).joint) {
        tow(sim, towing_order(sim, *joint).first, physics::no_body);
        sim.scene->remove_joint(holder);
        sim.edit(holder).joint.reset();
        std::erase(sim.state.registry.edit().jointed, holder);
    }
}

void drop_joint(Simulation& sim, Index holder) {
    remove_joint(sim, holder);
    sim.edit(holder).record = without_joint(sim.record(holder));
}

std::vector<Index> joints_on(const Simulation& sim, Index body) {
    std::vector<Index> holders;
    std::ranges::copy_if(sim.state.registry->jointed, std::back_inserter(holders),
                         [&](Index holder) { return holder == body || sim.object(holder).joint->b == body; });
    return holders;
}

std::vector<std::pair<Index, Pose>> train_of(const Simulation& sim, Index vehicle) {
    std::vector<std::pair<Index, Pose>> train{{vehicle, {}}};
    for (std::size_t i = 0; i < train.size(); ++i) {
        const auto [leader, place] = train[i];
        for (const Index holder : joints_on(sim, leader)) {
            const physics::JointDef& joint = *sim.object(holder).joint;
            const auto [trailer, tractor] = towing_order(sim, joint);
            const bool is_new = std::ranges::count(train, trailer, &std::pair<Index, Pose>::first) == 0;
            if (tractor == leader && is_new && is_trailer(sim, trailer)) {
                const Pose a_in_b = joint.frame_b * inverse(joint.frame_a);
                train.emplace_back(trailer, place * (trailer == joint.a ? a_in_b : inverse(a_in_b)));
            }
        }
    }
    return train;
}

void brake_trailers(Simulation& sim) {
    for (const Index holder : sim.state.registry->jointed) {
        const auto [trailer, tractor] = towing_order(sim, *sim.object(holder).joint);
        if (tractor != physics::no_body && sim.object(tractor).vehicle) {
            tow(sim, trailer, tractor);
        }
    }
}

void report_broken_joints(Simulation& sim) {
    const std::span<const physics::JointId> broken = sim.scene->broken_joints();
    for (const Index holder : std::vector(broken.begin(), broken.end())) {
        if (sim.object(holder).mount) {
            tear_off(sim, holder, sim.record(holder).components.part->break_force);
        } else {
            sim.emit(EventKind::joint_broken, sim.entity(holder), sim.record(holder).components.joint->other);
            drop_joint(sim, holder);
        }
    }
}

} // namespace crumple::world

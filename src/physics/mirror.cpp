#include "physics/mirror.hpp"

#include "physics/constraint.hpp"
#include "physics/free_motion.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhase.h>

namespace crumple::physics {
namespace {

// Jolt's trees only stretch to follow a body. After this many steps unseen, rebuilding them is the cheaper way.
constexpr std::uint32_t steps_before_rebuilding = 16;

JPH::EMotionType motion_type(BodyKind kind) {
    switch (kind) {
    case BodyKind::fixed: return JPH::EMotionType::Static;
    case BodyKind::kinematic: return JPH::EMotionType::Kinematic;
    default: return JPH::EMotionType::Dynamic;
    }
}

JPH::ObjectLayer first_layer(const Rigid& rigid) {
    if (rigid.sensor) {
        return layer::sensor;
    }
    return rigid.kind == BodyKind::fixed ? layer::fixed : 0;
}

} // namespace

Mirror::Mirror(const Bodies& bodies, const Capacity& capacity, const JPH::GroupFilter& filter)
    : bodies_(bodies), filter_(filter), capacity_(capacity), copies_(capacity.bodies) {
    // Each of Jolt's jobs takes a whole block of the pairs' memory, so threads can waste most of it.
    system_.Init(capacity.bodies, 1, 4 * capacity.pairs, capacity.contacts, tree_of_layer_, layer_meets_tree_,
                 layer_meets_layer_);
    for (BodyId id = 0; id < bodies.size(); ++id) {
        if (bodies.has(id)) {
            add(id);
        }
    }
    for (JointId id = 0; id < bodies.definitions().joints.size(); ++id) {
        if (bodies.holds(id)) {
            add_joint(id);
        }
    }
}

void Mirror::add(BodyId id) {
    const CompiledBody& compiled = *bodies_.slot(id).compiled;
    const Rigid& rigid = compiled.rigid;
    JPH::BodyCreationSettings settings(rigid.shape, JPH::Vec3::sZero(), JPH::Quat::sIdentity(), motion_type(rigid.kind),
                                       first_layer(rigid));
    settings.mCollisionGroup = JPH::CollisionGroup(&filter_, id, 0);
    settings.mIsSensor = rigid.sensor;
    settings.mUseManifoldReduction = compiled.has_one_material;
    settings.mLinearDamping = settings.mAngularDamping = 0;
    settings.mMaxLinearVelocity = greatest_speed;
    settings.mMaxAngularVelocity = greatest_spin;
    settings.mAllowSleeping = false;
    // A stand-in: Jolt would replace a small body's inertia with a ball's.
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride = {.mMass = 1, .mInertia = JPH::Mat44::sIdentity()};

    JPH::Body* body = system_.GetBodyInterfaceNoLock().CreateBodyWithID(JPH::BodyID(id), settings);
    if (rigid.kind == BodyKind::dynamic) {
        body->GetMotionProperties()->SetInverseMass(1 / compiled.def.mass.mass);
        body->GetMotionProperties()->SetInverseInertia(to_jolt(rigid.moments).Reciprocal(), to_jolt(rigid.principal));
    }
    copies_[id] = {body, settings.mObjectLayer};
    copy_pose(id);
    system_.GetBodyInterfaceNoLock().AddBody(body->GetID(), JPH::EActivation::DontActivate);
    count_edits(1);
}

void Mirror::remove(BodyId id) {
    system_.GetBodyInterfaceNoLock().RemoveBody(JPH::BodyID(id));
    system_.GetBodyInterfaceNoLock().DestroyBody(JPH::BodyID(id));
    copies_[id] = {};
    count_edits(1);
}

void Mirror::add_joint(JointId id) {
    const JointDef& def = bodies_.joint(id);
    constraints_.resize(std::max<std::size_t>(constraints_.size(), id + 1));
    constraints_[id] =
        make_constraint(bodies_, id, body(def.a), def.b == no_body ? JPH::Body::sFixedToWorld : body(def.b));
    system_.AddConstraint(constraints_[id]);
}

void Mirror::remove_joint(JointId id) {
    if (id < constraints_.size() && constraints_[id] != nullptr) {
        system_.RemoveConstraint(constraints_[id]);
        constraints_[id] = nullptr;
    }
}

void Mirror::copy_pose(BodyId id) {
    JPH::Body& copy = body(id);
    const JPH::Vec3 position = to_jolt(bodies_[id].pose.position);
    const JPH::Quat rotation = to_jolt(bodies_[id].pose.rotation);
    const JPH::Vec3 offset = rotation * copy.GetShape()->GetCenterOfMass();
    if (copy.IsStatic() || offset == JPH::Vec3::sZero()) {
        copy.SetPositionAndRotationInternal(position - offset, rotation, false);
    } else {
        // Jolt adds the offset back, which would round. Going by way of zero keeps every bit.
        copy.SetPositionAndRotationInternal(-offset, rotation, false);
        copy.AddPositionStep(position);
        copy.CalculateWorldSpaceBoundsInternal();
    }
    copies_[id].is_stale = false;
}

void Mirror::announce_moves() {
    if (!unannounced_.empty()) {
        // Jolt's public way to move a body goes one at a time, and by its origin.
        const auto& broad_phase = static_cast<const JPH::BroadPhase&>(system_.GetBroadPhaseQuery());
        const_cast<JPH::BroadPhase&>(broad_phase)
            .NotifyBodiesAABBChanged(unannounced_.data(), static_cast<int>(unannounced_.size()));
        unannounced_.clear();
    }
}

void Mirror::move(BodyId id) {
    copy_pose(id);
    unannounced_.emplace_back(id);
    announce_moves();
}

void Mirror::lose_track() {
    for (const BodyId id : bodies_.movers()) {
        copies_[id].is_stale = true;
    }
    for (const BodyId id : bodies_.sensors()) {
        if (bodies_.rigid(id).kind != BodyKind::fixed) {
            move(id);
        }
    }
    any_stale_ = true;
}

void Mirror::set_role(BodyId id, JPH::ObjectLayer layer, bool active) {
    JPH::BodyInterface& jolt = system_.GetBodyInterfaceNoLock();
    Copy& copy = copies_[id];
    if (copy.layer != layer) {
        jolt.SetObjectLayer(JPH::BodyID(id), layer);
        copy.layer = layer;
    }
    if (active && !copy.body->IsActive()) {
        jolt.ActivateBody(JPH::BodyID(id));
    } else if (!active && copy.body->IsActive()) {
        jolt.DeactivateBody(JPH::BodyID(id));
    }
}

void Mirror::hand_over(BodyId id, JPH::ObjectLayer layer, Vec3 angular_velocity) {
    set_role(id, layer, bodies_[id].awake);
    if (copies_[id].is_stale) {
        copy_pose(id);
        unannounced_.emplace_back(id);
    }
    JPH::MotionProperties& motion = *body(id).GetMotionProperties();
    motion.SetLinearVelocity(to_jolt(bodies_[id].linear_velocity));
    motion.SetAngularVelocity(to_jolt(angular_velocity));
    motion.SetNumVelocityStepsOverride(0);
}

void Mirror::keep_back(BodyId id) {
    set_role(id, layer::coasting, false);
    copies_[id].is_stale = true;
}

void Mirror::flush(bool any_kept_back) {
    announce_moves();
    any_stale_ = any_kept_back;
    stale_steps_ = any_kept_back ? stale_steps_ + 1 : 0;
    if (is_untidy_) {
        rebuild_trees();
    }
    edits_ = 0;
}

void Mirror::take_back(Bodies& bodies, std::vector<BodyId>& moved) {
    moved.clear();
    constexpr auto rigid_bodies = JPH::EBodyType::RigidBody;
    for (const JPH::BodyID id :
         std::span(system_.GetActiveBodiesUnsafe(rigid_bodies), system_.GetNumActiveBodies(rigid_bodies))) {
        const JPH::Body& copy = body(id.GetIndex());
        BodyState& state = bodies[id.GetIndex()];
        if (!state.awake) {
            state.awake = true;
            state.restart_rest();
        }
        if (copy.GetCenterOfMassPosition().IsNaN() || copy.GetRotation().IsNaN()) {
            // It stays where it was, and the end of the step finds it by its velocity.
            state.linear_velocity = splat(std::numeric_limits<float>::quiet_NaN());
            move(id.GetIndex());
            continue;
        }
        state.pose = {from_jolt(copy.GetCenterOfMassPosition()), from_jolt(copy.GetRotation())};
        state.linear_velocity = from_jolt(copy.GetLinearVelocity());
        state.angular_velocity = from_jolt(copy.GetAngularVelocity());
        moved.push_back(id.GetIndex());
    }
}

// Bodies that are added one by one form a chain in the tree, and use up its nodes unless it is rebuilt now and then.
void Mirror::count_edits(std::size_t count) {
    edits_ += count;
    is_untidy_ = is_untidy_ || edits_ > 64 + bodies_.size() / 32;
    if (edits_ > capacity_.bodies / 2) {
        rebuild_trees();
    }
}

void Mirror::rebuild_trees() {
    system_.OptimizeBroadPhase();
    edits_ = 0;
    is_untidy_ = false;
}

const JPH::BroadPhaseQuery& Mirror::broad_phase() {
    if (is_untidy_) {
        const std::scoped_lock lock(mutex_);
        if (is_untidy_) {
            rebuild_trees();
        }
    }
    return system_.GetBroadPhaseQuery();
}

const JPH::BroadPhaseQuery& Mirror::whole_broad_phase() {
    if (any_stale_) {
        const std::scoped_lock lock(mutex_);
        if (any_stale_) {
            for (const BodyId id : bodies_.movers()) {
                if (copies_[id].is_stale) {
                    copy_pose(id);
                    unannounced_.emplace_back(id);
                }
            }
            const std::size_t count = unannounced_.size();
            announce_moves();
            count_edits(stale_steps_ > steps_before_rebuilding ? count : 0);
            stale_steps_ = 0;
            any_stale_ = false;
        }
    }
    return broad_phase();
}

} // namespace crumple::physics

#include "physics/solver.hpp"

#include "core/error.hpp"
#include "physics/manifolds.hpp"

#include <bit>

namespace crumple::physics {
namespace {

constexpr std::uint32_t bodies_per_thread = 24;

constexpr float hard_hit_speed = 2; // m/s

// What the solver leaves undone is a share of the speed of a hit. After Jolt's ten iterations, a car that has hit a
// wall squarely spins.
JPH::uint iterations_for(float speed) { return static_cast<JPH::uint>(std::min(15 + 2 * speed, 80.0f)); }

JPH::PhysicsSettings physics_settings() {
    JPH::PhysicsSettings settings;
    settings.mPenetrationSlop = 0.003f;
    // Half a degree. Within Jolt's two, the end of a car moves 8 cm while its old contacts are reused.
    settings.mBodyPairCacheCosMaxDeltaRotationDiv2 = 0.9999905f;
    settings.mAllowSleeping = false;
    return settings;
}

Capacity larger(const Capacity& a, const Capacity& b) {
    return {std::max(a.bodies, b.bodies), std::max(a.pairs, b.pairs), std::max(a.contacts, b.contacts)};
}

} // namespace

Solver::Solver(const Bodies& bodies, Jobs& jobs) : bodies_(bodies), job_system_(jobs) { rebuild({}); }

void Solver::rebuild(const Capacity& capacity) {
    mirror_.reset();
    mirror_ = std::make_unique<Mirror>(bodies_, capacity, pair_filter_);
    mirror_->system().SetPhysicsSettings(physics_settings());
    mirror_->system().SetSimCollideBodyVsBody(collide_bodies);
    mirror_->system().SetContactListener(this);
    // Most of it is never touched.
    scratch_ = std::make_unique<JPH::TempAllocatorImplWithMallocFallback>((1U << 20) + 1024 * capacity.contacts +
                                                                          64 * capacity.bodies);
}

void Solver::reserve(BodyId id) {
    if (id >= mirror_->capacity().bodies) {
        save(before_);
        before_.capacity.bodies = std::min(2 * std::bit_ceil(id + 1), max_bodies);
        restore(before_);
    }
}

void Solver::redo_body(BodyId id) {
    const std::vector<JointId>& joints = bodies_.slot(id).joints;
    BufferWriter writer(before_.joints);
    for (const JointId joint : joints) {
        mirror_->constraints()[joint]->SaveState(writer);
        mirror_->remove_joint(joint);
    }
    mirror_->remove(id);
    mirror_->add(id);
    BufferReader reader(before_.joints);
    for (const JointId joint : joints) {
        mirror_->add_joint(joint);
        mirror_->constraints()[joint]->RestoreState(reader);
    }
}

// Memory

void Solver::save_all_but_contacts(SolverMemory& memory) const {
    memory.capacity = mirror_->capacity();
    BufferWriter global(memory.global);
    mirror_->system().SaveState(global, JPH::EStateRecorderState::Global);
    BufferWriter joints(memory.joints);
    for (const JPH::Constraint* constraint : mirror_->constraints()) {
        if (constraint != nullptr) {
            constraint->SaveState(joints);
        }
    }
}

void Solver::save(SolverMemory& memory) const {
    save_all_but_contacts(memory);
    BufferWriter contacts(memory.contacts);
    mirror_->system().SaveState(contacts, JPH::EStateRecorderState::Contacts);
}

bool Solver::has_room_for(const SolverMemory& memory) const {
    return larger(memory.capacity, mirror_->capacity()) == mirror_->capacity();
}

void Solver::restore(const SolverMemory& memory) {
    if (!has_room_for(memory)) {
        rebuild(larger(memory.capacity, mirror_->capacity()));
    }
    recall(memory);
}

void Solver::recall(const SolverMemory& memory) {
    BufferReader global(memory.global);
    mirror_->system().RestoreState(global);
    BufferReader contacts(memory.contacts);
    mirror_->system().RestoreState(contacts);
    BufferReader joints(memory.joints);
    for (JPH::Constraint* constraint : mirror_->constraints()) {
        if (constraint != nullptr) {
            constraint->RestoreState(joints);
        }
    }
}

// A step that overflows has to be repeated from the contacts of the step before, and saving those every time would be
// slow. Jolt keeps them untouched until it has found all the new ones, so they are saved when a buffer is half full.
void Solver::rescue_contacts() {
    if (!is_rescued_.exchange(true)) {
        BufferWriter contacts(before_.contacts);
        mirror_->system().SaveState(contacts, JPH::EStateRecorderState::Contacts);
    }
}

void Solver::forget_contacts_of_reused_ids() {
    const auto is_reused = [&](BodyId id) {
        return bodies_.has(id) && (bodies_[id].dirty_flags & dirty::removed) != 0;
    };
    if (std::ranges::any_of(bodies_.state().dirty_ids, is_reused)) {
        const ContactChoice others([&](BodyId a, BodyId b) { return !is_reused(a) && !is_reused(b); });
        BufferWriter writer(before_.contacts);
        mirror_->system().SaveState(writer, JPH::EStateRecorderState::Contacts, &others);
        BufferReader reader(before_.contacts);
        mirror_->system().RestoreState(reader);
    }
}

// Jolt does not save this flag, so it is set only for the length of a step.
void Solver::set_shapes_changed(bool changed) {
    for (const BodyId id : bodies_.state().dirty_ids) {
        if (!bodies_.has(id) || (bodies_[id].dirty_flags & dirty::changed) == 0) {
            continue;
        }
        if (changed) {
            mirror_->body(id).InvalidateContactCacheInternal();
        } else {
            mirror_->body(id).ValidateContactCacheInternal();
        }
    }
}

// Stepping

bool Solver::admit_pair(BodyId a, BodyId b) {
    if (!bodies_.may_collide(a, b)) {
        return false;
    }
    if (pairs_.fetch_add(1, std::memory_order_relaxed) == mirror_->capacity().pairs / 2) {
        rescue_contacts();
    }
    return true;
}

void Solver::OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) {
    const bool began = !mirror_->system().WereBodiesInContact(a.GetID(), b.GetID());
    on_contact(a.GetID().GetIndex(), b.GetID().GetIndex(), manifold, settings, began);
}

void Solver::OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                                JPH::ContactSettings& settings) {
    on_contact(a.GetID().GetIndex(), b.GetID().GetIndex(), manifold, settings, false);
}

void Solver::on_contact(BodyId a, BodyId b, const JPH::ContactManifold& manifold, JPH::ContactSettings& settings,
                        bool began) {
    const Material& on_a = bodies_.slot(a).compiled->collider(manifold.mSubShapeID1).material;
    const Material& on_b = bodies_.slot(b).compiled->collider(manifold.mSubShapeID2).material;
    settings.mCombinedFriction = on_a.friction * on_b.friction;
    settings.mCombinedRestitution = std::max(on_a.restitution, on_b.restitution);

    const Manifold* touch = log_.note(bodies_, a, b, manifold, began);
    if (log_.demand() > mirror_->capacity().contacts / 2) {
        rescue_contacts();
    }
    if (touch != nullptr && !touch->sensor && touch->impact_speed > hard_hit_speed) {
        const std::scoped_lock lock(hard_hit_mutex_);
        JPH::MotionProperties& motion = *mirror_->body(bodies_.is_dynamic(a) ? a : b).GetMotionProperties();
        motion.SetNumVelocityStepsOverride(
            std::max(motion.GetNumVelocityStepsOverride(), iterations_for(touch->impact_speed)));
    }
}

Capacity Solver::wanted_capacity() const {
    const auto roomy = [](std::size_t used, std::uint32_t size, std::uint32_t most) {
        return used > size / 2 ? static_cast<std::uint32_t>(std::min<std::size_t>(std::bit_ceil(3 * used), most))
                               : size;
    };
    const Capacity& now = mirror_->capacity();
    return {now.bodies, roomy(pairs_, now.pairs, most_pairs), roomy(log_.demand(), now.contacts, most_contacts)};
}

Result<bool> Solver::solve(Vec3 gravity, float dt) {
    JPH::PhysicsSystem& system = mirror_->system();
    system.SetGravity(to_jolt(gravity));
    forget_contacts_of_reused_ids();
    save_all_but_contacts(before_);
    log_.clear(mirror_->capacity().contacts);
    pairs_ = 0;
    is_rescued_ = false;

    auto error = JPH::EPhysicsUpdateError::None;
    set_shapes_changed(true);
    job_system_.run(system.GetNumActiveBodies(JPH::EBodyType::RigidBody) / bodies_per_thread,
                    [&] { error = system.Update(dt, 1, scratch_.get(), &job_system_); });
    set_shapes_changed(false);
    if (error == JPH::EPhysicsUpdateError::None && log_.demand() == log_.touches().size()) {
        log_.finish(bodies_, system);
        return true;
    }

    const Capacity wanted = wanted_capacity();
    const bool can_grow = wanted != mirror_->capacity();
    log_.clear();
    if (!is_rescued_) {
        save(before_);
    }
    rebuild(wanted);
    recall(before_);
    if (!can_grow) {
        return fail(
            ErrorCode::capacity, "",
            "a step takes at most {} contacts and {} pairs of bodies whose boxes overlap; spread the bodies out",
            most_contacts, most_pairs);
    }
    return false;
}

void Solver::grow_ahead() {
    if (const Capacity wanted = wanted_capacity(); wanted != mirror_->capacity()) {
        save(before_);
        before_.capacity = wanted;
        restore(before_);
    }
}

} // namespace crumple::physics

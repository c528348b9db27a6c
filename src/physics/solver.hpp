// One step of Jolt, with buffers that grow as needed.
#pragma once

#include "physics/contact_log.hpp"
#include "physics/job_system.hpp"
#include "physics/mirror.hpp"

#include <Jolt/Core/TempAllocator.h>

namespace crumple::physics {

inline constexpr std::uint32_t most_pairs = 1U << 23;
inline constexpr std::uint32_t most_contacts = 1U << 21;

/// What Jolt carries from one step to the next: the impulses that it starts from.
struct SolverMemory {
    Capacity capacity; ///< Enough to hold them.
    ByteBuffer global, contacts, joints;
};

class Solver final : private JPH::ContactListener {
public:
    Solver(const Bodies& bodies, Jobs& jobs);

    Mirror& mirror() { return *mirror_; }
    ContactLog& log() { return log_; }

    /// Makes room for a body before it is defined.
    void reserve(BodyId id);
    /// Copies a body whose definition has changed, and its joints.
    void redo_body(BodyId id);

    /// Solves the bodies that were handed to the mirror, and leaves `bodies` alone. False means that the buffers were
    /// too small and have grown: hand the bodies over again and repeat. After an error nothing has changed.
    Result<bool> solve(Vec3 gravity, float dt);
    /// Grows the buffers if the last step came near to filling them.
    void grow_ahead();

    void save(SolverMemory& memory) const;
    /// The mirror has to have the joints that it had then, unless it is too small and gets made again.
    void restore(const SolverMemory& memory);
    bool has_room_for(const SolverMemory& memory) const;

private:
    class PairFilter final : public JPH::GroupFilter {
    public:
        explicit PairFilter(Solver& solver) : solver_(solver) { SetEmbedded(); }
        bool CanCollide(const JPH::CollisionGroup& a, const JPH::CollisionGroup& b) const override {
            return solver_.admit_pair(a.GetGroupID(), b.GetGroupID());
        }

    private:
        Solver& solver_;
    };

    // Jolt calls these from several threads at once.
    bool admit_pair(BodyId a, BodyId b);
    void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override;
    void on_contact(BodyId a, BodyId b, const JPH::ContactManifold& manifold, JPH::ContactSettings& settings,
                    bool began);

    void rebuild(const Capacity& capacity);
    void recall(const SolverMemory& memory);
    void save_all_but_contacts(SolverMemory& memory) const;
    void rescue_contacts();
    void forget_contacts_of_reused_ids();
    void set_shapes_changed(bool changed);
    Capacity wanted_capacity() const;

    const Bodies& bodies_;
    JobSystem job_system_;
    PairFilter pair_filter_{*this};
    std::unique_ptr<Mirror> mirror_;
    std::unique_ptr<JPH::TempAllocator> scratch_;
    ContactLog log_;
    std::mutex hard_hit_mutex_;

    std::atomic<std::uint32_t> pairs_ = 0;
    std::atomic<bool> is_rescued_ = false;
    SolverMemory before_; ///< What a repeated step starts from. Between steps it is scratch.
};

} // namespace crumple::physics

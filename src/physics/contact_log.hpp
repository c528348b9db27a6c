// What touched in the last step. The step notes the geometry, and the impulses are read from Jolt only when asked for.
#pragma once

#include "physics/bodies.hpp"
#include "physics/byte_buffer.hpp"

#include <Jolt/Physics/Collision/ContactListener.h>

#include <atomic>

namespace JPH {
class PhysicsSystem;
} // namespace JPH

namespace crumple::physics {

/// One of Jolt's manifolds: up to four points that share a normal. It needs nothing from the bodies afterwards.
struct Manifold {
    struct Side {
        BodyId body = no_body;
        std::uint32_t piece = 0; ///< Jolt's sub-shape id.
        std::uint32_t tag = 0;
        bool is_dynamic = false;
        Pose origin; ///< Before the step.
        Vec3 velocity_change;
    };

    struct Point {
        Vec3 on_a, on_b;
        float approach_speed = 0;
        float closing_speed = 0;
    };

    Side a, b;
    Vec3 normal;
    std::array<Point, 4> points;
    std::uint32_t point_count = 0;
    bool sensor = false;
    bool began = false;
    float impact_speed = 0; ///< m/s: the greatest speed of approach or closing, or change of either body's velocity.
};

class ContactLog {
public:
    /// Forgets the last step. With a capacity, it also makes room for the next.
    void clear(std::size_t capacity = 0);

    /// For several threads at once, while `bodies` are as before the step. Returns null when the log is full.
    const Manifold* note(const Bodies& bodies, BodyId a, BodyId b, const JPH::ContactManifold& manifold, bool began);

    /// Adds the speeds that Jolt has solved for, while `bodies` are still as before the step.
    void finish(const Bodies& bodies, const JPH::PhysicsSystem& system);

    /// All that were noted, also those that found no room.
    std::size_t demand() const { return count_; }
    /// In no fixed order.
    std::span<const Manifold> touches() const { return {manifolds_.data(), std::min(demand(), manifolds_.size())}; }

    /// `system` still has to remember the step's contacts, but their bodies may be gone.
    std::span<const SolvedContact> contacts(const JPH::PhysicsSystem& system);
    std::span<const SolvedContact> impacts(const JPH::PhysicsSystem& system, float speed);

private:
    struct Solved {
        const Manifold* touch = nullptr;
        std::array<float, 4> impulses{};
        Vec3 friction;
    };

    void read_impulses(const JPH::PhysicsSystem& system);
    void sum_up(std::vector<SolvedContact>& contacts);

    std::vector<Manifold> manifolds_;
    std::atomic<std::size_t> count_ = 0;
    float max_impact_speed_ = 0;

    std::vector<SolvedContact> contacts_, impacts_;
    std::vector<Solved> chosen_;
    std::vector<bool> struck_; ///< By body: whether its contacts are read.
    ByteBuffer buffer_;
};

} // namespace crumple::physics

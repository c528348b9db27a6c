// The ground that a host finds under the wheels, in a level that the scene does not hold.
#pragma once

#include "models/vehicle/fleet.hpp"
#include "models/vehicle/ground_search.hpp"

#include <crumple/host.hpp>

namespace crumple::vehicle {

/// One step's questions and answers.
class HostGround {
public:
    /// What a Support has for its body when the host found it.
    static constexpr physics::BodyId body = physics::no_body - 1;

    void clear();
    /// Adds a query for each wheel that a vehicle still has. Vehicles come in the order of their bodies.
    void ask(Entity vehicle, const Fleet& fleet, Slot slot, const Pose& chassis);

    std::span<const GroundQuery> queries() const { return queries_; }
    std::span<GroundHit> hits() { return hits_; }
    /// Refuses answers that make no sense, and vehicles that have left their slots since they were asked about.
    Status check(const Fleet& fleet) const;

    // These two may run on several threads at once, for different vehicles.

    /// Replaces the supports that the host has a nearer one for.
    void offer(physics::BodyId vehicle, Vec3 chassis_up, std::span<Support> supports) const;
    /// Tells a wheel how the ground that it took from `offer` moves. `before` is how its ground did in the last step.
    void stand(Batch& batch, std::size_t lane, std::size_t wheel, Quat chassis, Vec3 before);

    /// Appends what the wheels did to ground that gives way.
    void push_back(const Fleet& fleet, std::vector<HostImpulse>& impulses) const;

private:
    struct Asked {
        physics::BodyId vehicle;
        Slot slot;
        std::size_t wheel; ///< Its place in the batch.
        float share = 0;   ///< Of its impulse, that the host's body takes.
    };

    /// Where one vehicle's queries begin and end.
    std::pair<std::size_t, std::size_t> range_of(physics::BodyId vehicle) const;

    std::vector<GroundQuery> queries_;
    std::vector<GroundHit> hits_;
    std::vector<Asked> asked_;
};

} // namespace crumple::vehicle

// Steps the structures that are awake, beside the rigid bodies. Each has a ghost among those, which follows its frame
// for the sake of wheels, rays and joints. Whatever is done to the ghost from outside is done to the nodes as well.
#pragma once

#include "core/jobs.hpp"
#include "core/proximity.hpp"
#include "soft/surroundings.hpp"

namespace crumple::soft {

struct Awake {
    physics::BodyId id = physics::no_body;
    Body body;
    Pose shown;          ///< Where its ghost was left.
    float quiet_for = 0; ///< s, since it last shook or was pressed hard.
    std::vector<PulseSample> pulse;
};

/// Sets the nodes going with both momenta of the rigid body `id`, which is to become the ghost.
Awake wake(physics::BodyId id, Body body, const physics::Scene& scene);

/// The motion with which the rigid body, as it is now defined, has both momenta of the nodes.
physics::Motion rigid_motion(const Awake& structure, const physics::Scene& scene);

/// Does to the nodes what has been done to the ghost. Returns the change of velocity.
Vec3 catch_up(Awake& structure, const physics::Scene& scene);

void hash(const Awake& structure, Hasher& hasher);

class Stepper {
public:
    explicit Stepper(Simd simd) : kernels_(kernels_for(simd)) {}

    /// Runs the substeps, before the scene's own step. `awake` is in the order of its ids.
    void step(std::span<Awake> awake, physics::Scene& scene, const SkinOf& skin_of, float dt, Vec3 gravity, Jobs& jobs);
    /// Puts the ghosts where the nodes are, after the scene's step.
    void place_ghosts(std::span<Awake> awake, physics::Scene& scene) const;

    /// Of the last step, in the order of their bodies. Points in a structure's frame are where they were as built.
    std::span<const physics::Contact> contacts() const { return contacts_; }
    void forget_contacts() { contacts_.clear(); }

private:
    struct Progress {
        Vec3 gravity;
        Bounds reach;
        bool is_grouped = false;
        Bulk bulk; ///< After the substeps.
    };
    void begin(Awake& structure, Progress& progress, const physics::Scene& scene) const;
    void finish(Awake& structure, Progress& progress) const;
    void find_neighbours(std::span<const Awake> awake, const physics::Scene& scene);
    void form_island(Island& island, std::size_t first, std::span<Awake> awake, const physics::Scene& scene,
                     const SkinOf& skin_of);
    void report(const Island& island, std::span<const Awake> awake, const physics::Scene& scene);
    void aim(physics::Scene& scene, physics::BodyId id, const physics::Motion& end) const;

    Kernels kernels_;
    float dt_ = 0;
    Vec3 gravity_;
    std::vector<Progress> progress_;
    std::vector<Bounds> boxes_;
    Proximity proximity_;
    Surroundings surroundings_;
    std::vector<Island> islands_;
    std::vector<physics::Contact> contacts_;
};

} // namespace crumple::soft

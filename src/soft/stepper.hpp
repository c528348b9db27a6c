// Steps the structures that are awake, beside the rigid bodies.
#pragma once

#include "core/jobs.hpp"
#include "core/proximity.hpp"
#include "soft/awake.hpp"
#include "soft/surroundings.hpp"

namespace crumple::soft {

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
        Vec3 kick; ///< m/s, from the wheels and all else that pushed it before the substeps.
        double plastic_before = 0;
        Bounds reach;
        bool is_grouped = false;
        Bulk bulk; ///< After the substeps.
    };
    void begin(Awake& structure, Progress& progress, const physics::Scene& scene) const;
    void finish(Awake& structure, Progress& progress) const;
    void find_neighbours(std::span<const Awake> awake, const physics::Scene& scene);
    void form_island(Island& island, std::size_t first, std::span<Awake> awake, const physics::Scene& scene,
                     const SkinOf& skin_of);
    void report(const Link& link, Vec3 origin, std::span<const Awake> awake, const physics::Scene& scene);
    void note_touching(std::span<Awake> awake);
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

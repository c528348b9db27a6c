// A structure from when it wakes until it is rigid again, and what is left of it then.
#pragma once

#include "core/state_fields.hpp"
#include "deform/lattice.hpp"
#include "soft/body.hpp"

namespace crumple::soft {

/// What crashes have done to a structure, apart from its shape, which a lattice holds.
struct Wreck {
    Affine squeeze; ///< Takes the mass from where it was built to where it is.
    std::vector<std::uint32_t> broken;
    double plastic = 0, damped = 0; ///< J

    static Type table();
};

/// It has a ghost among the rigid bodies, which follows its frame for the sake of wheels, rays and joints. Whatever is
/// done to the ghost from outside is done to the nodes as well.
struct Awake {
    physics::BodyId id = physics::no_body;
    Body body;
    deform::Lattice shape; ///< As it was when it woke.
    Pose shown;            ///< Where its ghost was left.
    float quiet_for = 0;   ///< s, since it last shook or was pressed hard.
    std::vector<PulseSample> pulse;
    std::vector<physics::BodyId> touching;

    static Type table();
};

/// Sets the nodes going with both momenta of the rigid body `id`, which is to become the ghost. `wreck` may be null.
Awake wake(physics::BodyId id, const physics::Scene& scene, const std::shared_ptr<const Truss>& truss,
           const deform::Lattice& shape, const Wreck* wreck);

/// Does to the nodes what has been done to the ghost. Returns the change of velocity.
Vec3 catch_up(Awake& structure, const physics::Scene& scene);

/// With the nodes as they are now, and the energy that they still hold counted as damped.
Wreck wreck_of(const Body& body);

MassProperties squeezed(const MassProperties& mass, const Affine& squeeze);

/// The motion with which the rigid body, as it is now defined, has both momenta of the nodes.
physics::Motion rigid_motion(const Awake& structure, const physics::Scene& scene);

} // namespace crumple::soft

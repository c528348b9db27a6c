// A structure that is awake, and the ways between it and the rigid body that it was and will be.
#pragma once

#include "core/state_fields.hpp"
#include "physics/scene.hpp"
#include "soft/truss.hpp"

namespace crumple::soft {

/// A broken beam keeps this share of its strength, so that the skin tears open no further than it can be drawn.
inline constexpr float broken_strength = 0.02f;

/// The state of one Family.
struct Beams {
    Column rest;   ///< The length at which it bears no load.
    Column length; ///< In the last substep.
    Column limit;  ///< The force at which it yields now.
    Column whole;  ///< 1, or `broken_strength`.

    static Type table();
};

struct Body {
    std::shared_ptr<const Truss> truss;
    Vec3 origin; ///< In the world. Positions count from here, where floats are fine enough for stiff beams.
    Column3 position, velocity;
    std::array<Beams, direction_count> beams;
    Pose frame;                     ///< The body's own, fitted to its cabin at the end of each step.
    double plastic = 0, damped = 0; ///< J

    const Layout& layout() const { return truss->layout(); }

    static Type table();
};

/// The nodes as one lump, along the world's axes.
struct Bulk {
    Vec3 center; ///< From the body's origin.
    Mat3 inertia;
    Vec3 velocity;
    Vec3 angular_momentum;
    Vec3 spin;
    float kinetic = 0;
    float unrest = 0; ///< The part of `kinetic` that is no rigid motion.
};

/// Of a matrix with a positive diagonal. The determinant of a ship's inertia, or a bolt's, is more than a float holds.
Mat3 inverse_of_any_size(const Mat3& m);

/// Unloaded, in the shape that `offsets` give it, and at rest.
Body make_body(const std::shared_ptr<const Truss>& truss, const Pose& pose, std::span<const Vec3> offsets,
               std::span<const std::uint32_t> broken);

Bulk bulk_of(const Body& body);
/// Adds a rigid motion, with the spin about the centre of mass.
void kick(Body& body, const Bulk& bulk, Vec3 velocity, Vec3 spin);
/// Takes away a share of all motion but the rigid one, which keeps both momenta.
void calm(Body& body, Bulk& bulk, float share);
/// Moves the whole body so that its frame becomes `pose`.
void carry(Body& body, const Pose& pose);
/// Fits the frame to the nodes, and moves the origin there.
void fit_frame(Body& body);

/// Of every node of the grid from its place at rest, in the body's frame.
std::vector<Vec3> offsets_of(const Body& body);
/// The map, in the body's frame, that comes closest to taking the mass from where it was built to where it is.
Affine squeeze_of(const Body& body);
std::vector<std::uint32_t> broken_beams(const Body& body);
float elastic_energy(const Body& body);

/// Gives a loaded body the rest of its truss, or refuses one that does not fit the recipe.
Status resume(Body& body, const RecipePtr& recipe);

} // namespace crumple::soft

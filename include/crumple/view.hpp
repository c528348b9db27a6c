// What a renderer needs to draw a world, whether it is Crumple's or the host's.
#pragma once

#include <crumple/deform.hpp>
#include <crumple/entity.hpp>
#include <crumple/model.hpp>

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>

namespace crumple {

/// A grid of nodes that bends and folds some meshes of a model. Each vertex takes the trilinear mix of the nodes around
/// its place in `Mesh::lattice_places`. docs/embedding.md has a shader for it.
struct LatticeView {
    std::array<std::uint32_t, 3> resolution{}; ///< Nodes along X, Y and Z.
    std::span<const Vec3> rest;                ///< Where each node is at rest, in m, with X counting fastest.
    std::span<const Vec3> offsets;             ///< How far each has moved, in m. Empty for no lattice.
    std::span<const Vec2> wear;                ///< Of each, as in DeformedMesh.
    std::span<const std::uint32_t> meshes;     ///< Indices of the meshes that it bends.
};

/// One model at one place. An entity can have several: a car has its body and each of its wheels.
struct Drawable {
    Entity entity;                      ///< The entity that it shows.
    std::shared_ptr<const Model> model; ///< Shared by all that look alike, so its address can key a cache.
    Affine transform;                   ///< From the model to the world. It may mirror.
    std::optional<Color> tint;          ///< Multiplies the base colour of `tinted` materials.
    bool scenery = false;               ///< Whether it is neither a moving body nor a part of one.
    bool water = false;                 ///< Whether it is the surface of the water, which has no entity.

    /// The meshes that differ from the model's. A repaired mesh stays listed, with its original vertices.
    std::span<const DeformedMesh> deformed;
    /// Names this set of deformed meshes, within which versions count. Zero while there is none. Never reused.
    std::uint64_t deformed_id = 0;
    /// With `DrawOptions::gpu_lattices`, a bent body has this in place of `deformed`.
    LatticeView lattice;
};

/// How much work `World::drawables` does on meshes.
struct DrawOptions {
    /// It takes on no further body once this many vertices have changed. The rest keep the vertices that they last had,
    /// and go first in the next call. A body and its parts go together.
    std::uint32_t max_vertices = std::numeric_limits<std::uint32_t>::max();
    /// Leaves damaged meshes for the renderer to bend, from `Drawable::lattice`.
    bool gpu_lattices = false;
};

/// A perspective camera.
struct Camera {
    Vec3 position{6, 3, 8}; ///< Position of the eye, in m.
    Vec3 target;            ///< The point that it looks at, in m.
    Vec3 up{0, 1, 0};       ///< The direction that is up in the picture.
    float fov = 0.6f;       ///< Vertical field of view, in rad.
};

/// How to take a picture of a world.
struct CaptureOptions {
    std::uint32_t width = 960, height = 540; ///< Size in pixels.
    std::optional<Camera> camera;            ///< If unset, one that frames the subject.
    Entity subject;                          ///< The entity to frame. None for everything that moves.
};

} // namespace crumple

// Geometry and bytes for a tool that shows or exports a world. None of it needs a renderer.
#pragma once

#include <crumple/world.hpp>

#include <span>
#include <string>

namespace crumple {

/// One model of a world's drawables, with their dents and tints, moved by `placement`. Each is under a node with its
/// entity's name, which ends in `.wheel` or `.pane` for a vehicle's.
CRUMPLE_API Result<Model> merge_drawables(const World& world, std::span<const Drawable> drawables,
                                          const Affine& placement = {});

/// Every vertex that a model shows, after its nodes' transforms and then `placement`.
CRUMPLE_API std::vector<Vec3> model_vertices(const Model& model, const Affine& placement = {});

/// The triangles that a Body, a Vehicle with a `chassis_shape`, a part with a `shape` or a Vessel with a model as its
/// hull collides as, in its own frame.
CRUMPLE_API Result<MeshShape> collider_mesh(const Components& components);

/// The water in a car.
struct Flooding {
    Bounds hull;     ///< The box around its body, in its own frame.
    float share = 0; ///< Of its air that it has lost, from 0 to 1.
};

/// A vessel's water is in `World::vessel_info` instead.
CRUMPLE_API Result<Flooding> flooding_of(World& world, Entity car);

/// The transform at `share` of the way between two invertible ones, which turns the shorter way and keeps its size.
CRUMPLE_API Affine blend_transforms(const Affine& from, const Affine& to, float share);

/// The bytes that `save_png` writes or, if `quick`, more of them sooner.
CRUMPLE_API Result<std::string> png_bytes(const Image& image, bool quick = false);

} // namespace crumple

// What the triangles of a model are like to drive on. The models here are baked, apart from the first two calls'.
#pragma once

#include <crumple/body.hpp>
#include <crumple/model.hpp>

#include <array>
#include <span>

namespace crumple::world {

/// Refuses a material that the model lacks.
Status check_materials(const Model& model, std::span<const MaterialSurface> surfaces);

/// Takes the nodes that are named as sky or water out of `shown`.
void leave_out_backdrop(const Model& model, std::vector<bool>& shown);

/// One for each triangle, mesh after mesh, or none if the shape asks for none. `plain` is the collider's.
std::vector<Surface> surfaces_of(const Model& model, const ModelShape& shape, Surface plain);

using Face = std::array<Vec3, 3>;

struct LevelFaces {
    std::vector<Face> road, all;
};

LevelFaces level_faces(const Model& model, std::span<const MaterialSurface> surfaces);

} // namespace crumple::world

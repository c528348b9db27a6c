// Shared by the files that add detail to the built-in car. They all build its left half.
#pragma once

#include "assets/builtin_builder.hpp"
#include "assets/builtin_car_shape.hpp"

namespace crumple::assets::car {

enum Part : std::uint32_t { body, bumper_front, bumper_rear, hood, mirror_left, mirror_right };
enum Surface : std::uint32_t { paint, glass, trim, underside, chrome, headlight, taillight, plate };

/// The rows of the wall at which the bumpers end.
inline constexpr int front_bumper_rows = 6, rear_bumper_rows = 5;

using Line = std::vector<Vec3>;

/// A thin dark ribbon where two panels meet. One edge is the skin's own points, so dents carry it along.
void add_shut_line(ModelBuilder& builder, const Line& points, const Line& normals, Part part);

/// Shut lines, grille bars, lamps, handles, plates and the mirror.
void add_fittings(ModelBuilder& builder, const Shape& shape);

/// What shows from below and once parts are gone: the floor, the engine bay and what is behind the bumpers.
void add_structure(ModelBuilder& builder, const Shape& shape);

} // namespace crumple::assets::car

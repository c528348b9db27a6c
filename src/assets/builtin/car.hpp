// Shared by the files that add detail to the built-in car.
#pragma once

#include "assets/builtin/builder.hpp"
#include "assets/builtin/car_shape.hpp"

namespace crumple::assets::car {

enum Part : std::uint32_t {
    body,
    bumper_front,
    bumper_rear,
    hood,
    boot_lid,
    door_front_left,
    door_front_right,
    door_rear_left,
    door_rear_right,
    mirror_left,
    mirror_right
};

constexpr bool is_door(std::uint32_t part) { return part >= door_front_left && part <= door_rear_right; }

enum Surface : std::uint32_t {
    paint,
    glass,
    trim,
    underside,
    chrome,
    steel,
    alloy,
    cloth,
    white,
    headlamp,
    lens,
    taillamp
};

/// The rows of the wall at which the bumpers end.
inline constexpr int front_bumper_rows = 6, rear_bumper_rows = 5;

inline constexpr float arch_radius = 0.372f; ///< m
inline constexpr float well_x = 0.56f;       ///< m, of the inner wall of a wheel's well.
inline constexpr float card_x = 0.76f;       ///< m, of the inside of a door.
inline constexpr float carpet_y = -0.52f;    ///< m
inline constexpr float bay_floor_y = -0.38f; ///< m

using Line = std::vector<Vec3>;

/// The same line, moved to the plane between the two halves.
inline Line centered(Line line) {
    for (Vec3& point : line) {
        point.x = 0;
    }
    return line;
}

// These build the left half.

/// The skin, with an inner side for each panel and the opening that it closes. Where the skin's material is
/// `underside` it has a grille, and where it is smoothed with `roof` it has a head lining.
void add_panels(ModelBuilder& builder, std::span<const StyledFace> skin, FaceStyle roof);

/// Grille bars, reflectors, handles and the mirror.
void add_fittings(ModelBuilder& builder, const Shape& shape);

/// The floor pan, the wells behind the lips of the arches, the rails, the suspension and what is behind the bumpers.
void add_chassis(ModelBuilder& builder, const SurfacePatch& wall, const Line& front_lip, const Line& rear_lip);

/// The carpet, the seats, the dashboard, the middle pillar and the arm rests.
void add_interior(ModelBuilder& builder, const Shape& shape);

// These build what has no mirror image.

void add_plates_and_wipers(ModelBuilder& builder, const SurfacePatch& top);

/// The engine and all that stands around it, the exhaust and the fuel tank.
void add_machinery(ModelBuilder& builder);

/// The steering wheel and the instruments.
void add_controls(ModelBuilder& builder);

} // namespace crumple::assets::car

// The built-in models that have files of their own.
#pragma once

#include <crumple/model.hpp>

#include <array>
#include <string_view>

namespace crumple::assets {

/// A sedan without wheels, in the chassis frame: the ground is at y = -0.8 and the axles are at z = ±1.3.
Model car_body_model();

/// A right-hand wheel of radius 1: the axle is along X and the spokes are towards -X.
Model wheel_model();

/// The same size and way round: a steel disc in a tall tyre.
Model truck_wheel_model();

/// The same size, with two faces alike: one with a round tyre, and the twin discs that run inside a track.
Model motorcycle_wheel_model();
Model road_wheel_model();

/// The width of each of the four wheels.
inline constexpr float wheel_width = 0.68f;

/// The motorcycle preset with its rider and without wheels, in the chassis frame: the ground is at y = -0.8.
Model motorcycle_model();

/// A node of the motorcycle that reaches from a pivot on its frame towards a hub.
struct Strut {
    std::string_view node;
    Vec3 pivot, hub;
    bool is_on_hub = false; ///< Which of the two it stays with, as the suspension moves.
};

inline constexpr float motorcycle_front_radius = 0.3f; // m
inline constexpr Strut motorcycle_fork{"Fork", {0, 0.16f, 0.43f}, {0, -0.5f, 0.74f}};
inline constexpr Strut motorcycle_sliders{"Sliders", motorcycle_fork.pivot, motorcycle_fork.hub, true};
inline constexpr Strut motorcycle_swingarm{"Swingarm", {0, -0.38f, -0.16f}, {0, -0.485f, -0.7f}, true};
inline constexpr std::array motorcycle_struts{motorcycle_fork, motorcycle_sliders, motorcycle_swingarm};

/// The hull of the tank preset, in the chassis frame: the ground is at y = -1.1.
Model tank_model();

/// The part of that hull which is above its belly.
inline constexpr Bounds tank_box{{-1.3f, -0.25f, -2.3f}, {1.3f, 0.75f, 2.3f}};

/// A link of a track, 1 m each way: X is across the track, the ground is at y = 0 and the wheels run on y = 1.
Model track_shoe_model();
inline constexpr std::string_view shoe_node = "Shoe";

/// The truck and semi_trailer presets without wheels, in their chassis frames: the ground is at y = -1.1.
Model truck_model();
Model trailer_model();

/// Around the colliders of those presets.
inline constexpr Bounds truck_box{{-1.2f, -0.65f, -3.1f}, {1.2f, 2.25f, 3.1f}};
inline constexpr Bounds trailer_box{{-1.25f, 0.2f, -6.5f}, {1.25f, 2.8f, 6.5f}};

/// Those of the vessel presets, with the bow towards +Z.
Model motorboat_model();
Model speedboat_model();
Model ship_model();
Model submarine_model();
Model sailboat_model();
Model balloon_model();

} // namespace crumple::assets

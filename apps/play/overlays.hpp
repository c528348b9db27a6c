// Debug overlays, as lines and labels in the world.
#pragma once

#include <crumple/world.hpp>

namespace crumple::play {

enum class Overlay { colliders, contacts, tire_forces, beam_strain, flooding };
inline constexpr std::size_t overlay_count = 5;

/// Colours are sRGB here, as the screen takes them.
struct Stroke {
    Vec3 from, to;
    Color color;
    float width = 1; ///< In pixels.
};

struct Label {
    Vec3 place;
    std::string text;
};

struct DebugDraw {
    std::vector<Stroke> strokes;
    std::vector<Label> labels;
};

/// The inputs of an overlay.
struct OverlayContext {
    World* world = nullptr;
    float lag = 0;                     ///< How far back in the last step the picture is.
    Entity subject;                    ///< It gets the labels, and what is far from it is left out.
    std::span<const Contact> contacts; ///< From the timeline, since a world that has gone back has none.

    Pose pose_of(Entity entity) const;
};

/// Green at 0, through yellow, to red at 1.
Color heat(float share);

void draw_overlay(Overlay overlay, const OverlayContext& context, DebugDraw& debug_draw);

} // namespace crumple::play

// Debug overlays, as lines and labels in the world.
#pragma once

#include <crumple/world.hpp>

#include <functional>
#include <map>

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
    std::function<Pose(Entity)> pose_of; ///< Interpolated between two steps.
    Entity subject;                      ///< It gets the labels, and what is far from it is left out.
    std::span<const Contact> contacts;
};

/// Green at 0, through yellow, to red at 1.
Color heat(float share);

class Overlays {
public:
    void draw(Overlay overlay, const OverlayContext& context, DebugDraw& debug_draw);

private:
    void draw_colliders(const OverlayContext& context, Entity entity, DebugDraw& debug_draw);

    /// The creases of each solid that was drawn last time. Holding the solid keeps its address from another.
    using Outlines = std::map<std::shared_ptr<const void>, std::vector<std::pair<Vec3, Vec3>>>;
    Outlines outlines_, unused_;
};

} // namespace crumple::play

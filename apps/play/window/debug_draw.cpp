#include "display.hpp"
#include "theme.hpp"

#include <crumple/render.hpp>

namespace crumple::play {
namespace {

/// From the world to the screen.
class ScreenProjection {
public:
    explicit ScreenProjection(const Camera& camera)
        : view_(view_transform(camera)), middle_(ImGui::GetIO().DisplaySize / 2),
          focal_(middle_.y / std::tan(camera.fov / 2)) {}

    float depth(Vec3 point) const { return -(view_ * point).z; }

    ImVec2 operator()(Vec3 point) const {
        const Vec3 seen = view_ * point;
        return middle_ + ImVec2(seen.x, -seen.y) * focal_ / -seen.z;
    }

private:
    Affine view_;
    ImVec2 middle_;
    float focal_;
};

constexpr float nearest = 0.3f; // m

void draw_tag(ImDrawList& list, ImVec2 place, std::string_view text, float opacity) {
    constexpr float size = 13;
    const ImVec2 half = theme::measure(text, size) / 2 + ImVec2(6, 2);
    list.AddRectFilled(place - half, place + half, ImGui::GetColorU32(theme::panel, 0.8f * opacity), 4);
    theme::write(list, place, {0.5f, 0.5f}, size, ImGui::GetColorU32(theme::text, opacity), text);
}

/// The nearest place above at which a tag covers no other.
ImVec2 clear_of(const std::vector<ImVec2>& taken, ImVec2 place) {
    constexpr ImVec2 tag_size{80, 19};
    const auto is_in_the_way = [&](ImVec2 other) {
        return std::abs(other.x - place.x) < tag_size.x && std::abs(other.y - place.y) < tag_size.y;
    };
    for (std::size_t i = 0; i < 2 * taken.size() && std::ranges::any_of(taken, is_in_the_way); ++i) {
        place.y -= tag_size.y;
    }
    return place;
}

} // namespace

void draw_debug(const DebugDraw& debug_draw, std::span<const Sign> signs, const Camera& camera) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const ScreenProjection projection(camera);
    for (const Stroke& stroke : debug_draw.strokes) {
        const float from = projection.depth(stroke.from);
        const float to = projection.depth(stroke.to);
        if (std::max(from, to) > nearest) {
            const Vec3 cut =
                std::min(from, to) < nearest ? mix(stroke.from, stroke.to, (nearest - from) / (to - from)) : Vec3{};
            list.AddLine(projection(from < nearest ? cut : stroke.from), projection(to < nearest ? cut : stroke.to),
                         theme::packed(stroke.color), stroke.width);
        }
    }
    std::vector<ImVec2> taken;
    for (const Label& label : debug_draw.labels) {
        if (projection.depth(label.place) > nearest) {
            draw_tag(list, taken.emplace_back(clear_of(taken, projection(label.place) - ImVec2(0, 14))), label.text, 1);
        }
    }
    for (const Sign& sign : signs) {
        // Far signs would crowd the horizon, and a near one would cover the car.
        const float depth = projection.depth(sign.place);
        if (const float opacity = std::min({(depth - 12) / 8, (95 - depth) / 15, 1.0f}); opacity > 0) {
            draw_tag(list, projection(sign.place), sign.text, opacity);
        }
    }
}

} // namespace crumple::play

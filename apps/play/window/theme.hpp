// The colours of the interface, and the little that all of its parts draw with.
#pragma once

#include "core/vector.hpp"

#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui.h>

#include <string_view>

namespace crumple::play::theme {

inline constexpr ImU32 panel = IM_COL32(14, 17, 23, 236), well = IM_COL32(255, 255, 255, 26);
inline constexpr ImU32 text = IM_COL32(238, 241, 246, 255), dim = IM_COL32(150, 159, 174, 255);
inline constexpr ImU32 accent = IM_COL32(255, 176, 46, 255), alarm = IM_COL32(255, 82, 66, 255);
inline constexpr ImU32 lit = IM_COL32(255, 176, 46, 70);
inline constexpr ImU32 cool = IM_COL32(92, 178, 255, 255), good = IM_COL32(84, 222, 132, 255);

inline constexpr float margin = 12;
/// Of the instruments in the two lower corners, and of the bar along the top.
inline constexpr ImVec2 corner_size{250, 180};
inline constexpr float toolbar_height = 38;

inline constexpr ImGuiWindowFlags fixed_panel = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                                ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoNav |
                                                ImGuiWindowFlags_NoFocusOnAppearing;

inline ImU32 packed(Color srgb) { return ImColor(srgb.r, srgb.g, srgb.b, srgb.a); }

inline ImVec2 measure(std::string_view words, float size, float wrap = 0) {
    return ImGui::GetFont()->CalcTextSizeA(size, FLT_MAX, wrap, words.begin(), words.end());
}

/// `anchor` is the point of the text's box that goes to `place`, from (0, 0) at its top left to (1, 1).
inline void write(ImDrawList& list, ImVec2 place, ImVec2 anchor, float size, ImU32 color, std::string_view words,
                  float wrap = 0) {
    list.AddText(ImGui::GetFont(), size, place - measure(words, size, wrap) * anchor, color, words.begin(), words.end(),
                 wrap);
}

} // namespace crumple::play::theme

#include "gui.hpp"

#include "theme.hpp"

#include <SDL3/SDL_filesystem.h>
#include <implot.h>

#include <filesystem>

namespace crumple::play {
namespace {

/// Those that edit text.
ImGuiKey key_of(SDL_Keycode key) {
    switch (key) {
    case SDLK_LEFT: return ImGuiKey_LeftArrow;
    case SDLK_RIGHT: return ImGuiKey_RightArrow;
    case SDLK_HOME: return ImGuiKey_Home;
    case SDLK_END: return ImGuiKey_End;
    case SDLK_DELETE: return ImGuiKey_Delete;
    case SDLK_BACKSPACE: return ImGuiKey_Backspace;
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return ImGuiKey_Enter;
    case SDLK_ESCAPE: return ImGuiKey_Escape;
    default: return key >= SDLK_A && key <= SDLK_Z ? static_cast<ImGuiKey>(ImGuiKey_A + (key - SDLK_A)) : ImGuiKey_None;
    }
}

void load_font() {
    const char* const base = SDL_GetBasePath();
    const std::filesystem::path installed =
        std::filesystem::path(base != nullptr ? base : "") / "../share/crumple/viewer.ttf";
    for (const std::filesystem::path& file : {installed, std::filesystem::path(CRUMPLE_FONT)}) {
        if (std::error_code unseen; is_regular_file(file, unseen)) {
            ImGui::GetIO().Fonts->AddFontFromFileTTF(file.c_str());
            return;
        }
    }
}

void set_style() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.FontSizeBase = 14;
    style.WindowRounding = 8;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.WindowBorderSize = 0;
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 4};
    style.IndentSpacing = 12;
    style.ScrollbarSize = 10;
    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> slots) {
        for (const ImGuiCol slot : slots) {
            style.Colors[slot] = ImColor(color);
        }
    };
    paint(theme::panel, {ImGuiCol_WindowBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(theme::text, {ImGuiCol_Text});
    paint(theme::dim, {ImGuiCol_TextDisabled});
    paint(theme::well, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Separator});
    paint(IM_COL32(255, 255, 255, 50), {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
    paint(IM_COL32(255, 255, 255, 70), {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive});
    paint(theme::accent, {ImGuiCol_CheckMark});
    paint(theme::lit, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(0, {ImGuiCol_ScrollbarBg, ImGuiCol_ResizeGrip});

    ImPlotStyle& plots = ImPlot::GetStyle();
    plots.Colors[ImPlotCol_FrameBg] = plots.Colors[ImPlotCol_PlotBorder] = plots.Colors[ImPlotCol_LegendBg] =
        plots.Colors[ImPlotCol_LegendBorder] = {0, 0, 0, 0};
    plots.Colors[ImPlotCol_PlotBg] = {1, 1, 1, 0.04f};
    plots.Colors[ImPlotCol_AxisText] = ImColor(theme::dim);
    plots.Colors[ImPlotCol_AxisGrid] = {1, 1, 1, 0.12f};
    plots.PlotPadding = {2, 3};
    plots.LegendPadding = plots.LegendInnerPadding = {2, 1};
    plots.PlotMinSize = {100, 40};
    plots.FitPadding = {0, 0.15f};
    plots.LineWeight = 1.6f;
}

void send_texture(ImTextureData& texture, render::Window& target) {
    const auto id = static_cast<ImTextureID>(texture.UniqueID) + 1;
    if (texture.Status == ImTextureStatus_WantCreate || texture.Status == ImTextureStatus_WantUpdates) {
        target.set_texture(id, {static_cast<std::uint32_t>(texture.Width),
                                static_cast<std::uint32_t>(texture.Height),
                                {texture.Pixels, texture.Pixels + texture.GetSizeInBytes()}});
        texture.SetTexID(id);
        texture.SetStatus(ImTextureStatus_OK);
    } else if (texture.Status == ImTextureStatus_WantDestroy && texture.UnusedFrames > 0) {
        target.remove_texture(id);
        texture.SetTexID(ImTextureID_Invalid);
        texture.SetStatus(ImTextureStatus_Destroyed);
    }
}

} // namespace

Gui::Gui(SDL_Window* window) : window_(window) {
    ImGui::CreateContext();
    ImPlot::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
    load_font();
    set_style();
}

Gui::~Gui() {
    ImPlot::DestroyContext();
    ImGui::DestroyContext();
}

bool Gui::handle(const SDL_Event& event) const {
    ImGuiIO& io = ImGui::GetIO();
    const float density = SDL_GetWindowPixelDensity(window_) / unit_;
    switch (event.type) {
    case SDL_EVENT_MOUSE_MOTION:
        io.AddMousePosEvent(event.motion.x * density, event.motion.y * density);
        return io.WantCaptureMouse;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        if (event.button.button == SDL_BUTTON_LEFT || event.button.button == SDL_BUTTON_RIGHT) {
            io.AddMouseButtonEvent(event.button.button == SDL_BUTTON_LEFT ? 0 : 1, event.button.down);
        }
        return io.WantCaptureMouse;
    case SDL_EVENT_MOUSE_WHEEL: io.AddMouseWheelEvent(-event.wheel.x, event.wheel.y); return io.WantCaptureMouse;
    case SDL_EVENT_TEXT_INPUT: io.AddInputCharactersUTF8(event.text.text); return true;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        io.AddKeyEvent(ImGuiMod_Ctrl, (event.key.mod & SDL_KMOD_CTRL) != 0);
        io.AddKeyEvent(ImGuiMod_Shift, (event.key.mod & SDL_KMOD_SHIFT) != 0);
        io.AddKeyEvent(key_of(event.key.key), event.key.down);
        // A key that was held when typing began still has to be let go of.
        return io.WantTextInput && event.key.down;
    default: return false;
    }
}

void Gui::begin(float seconds, int width, int height) {
    // Each size of text has its own glyphs, so the unit changes in steps.
    const float fitting = std::min(static_cast<float>(width) / 1200, static_cast<float>(height) / 680);
    unit_ = std::max(std::floor(8 * fitting) / 8, 0.25f);
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(width) / unit_, static_cast<float>(height) / unit_};
    io.DisplayFramebufferScale = {unit_, unit_};
    io.DeltaTime = std::max(seconds, 1e-5f);
    ImGui::NewFrame();
    if (io.WantTextInput != SDL_TextInputActive(window_)) {
        (io.WantTextInput ? SDL_StartTextInput : SDL_StopTextInput)(window_);
    }
}

const render::FlatLayer& Gui::end(render::Window& target) {
    ImGui::Render();
    const ImDrawData& data = *ImGui::GetDrawData();
    for (ImTextureData* texture : *data.Textures) {
        send_texture(*texture, target);
    }
    layer_.vertices.clear();
    layer_.indices.clear();
    layer_.batches.clear();
    for (const ImDrawList* list : data.CmdLists) {
        const auto base = static_cast<std::uint32_t>(layer_.vertices.size());
        for (const ImDrawVert& vertex : list->VtxBuffer) {
            layer_.vertices.push_back(
                {{vertex.pos.x * unit_, vertex.pos.y * unit_}, {vertex.uv.x, vertex.uv.y}, vertex.col});
        }
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const ImVec4& clip = command.ClipRect;
            layer_.batches.push_back({command.GetTexID(),
                                      {clip.x * unit_, clip.y * unit_},
                                      {clip.z * unit_, clip.w * unit_},
                                      static_cast<std::uint32_t>(layer_.indices.size()),
                                      command.ElemCount});
            for (const ImDrawIdx index : std::span(list->IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
                layer_.indices.push_back(base + command.VtxOffset + index);
            }
        }
    }
    return layer_;
}

} // namespace crumple::play

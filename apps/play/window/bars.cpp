// The toolbar, the timeline and the help.
#include "display.hpp"
#include "theme.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple::play {
namespace {

/// It shows its key, so that the mouse teaches the keyboard.
void button(Action action, std::vector<Action>& actions, bool is_on = false, std::string_view name = {}) {
    const Binding& binding = binding_of(action);
    const std::string_view label = name.empty() ? binding.help : name;
    const std::string_view key = binding.key_name.size() <= 3 ? binding.key_name : "";
    const float key_width = key.empty() ? 0 : theme::measure(key, 11).x + 6;
    ImGui::PushID(static_cast<int>(action));
    ImGui::PushStyleColor(ImGuiCol_Button, is_on ? theme::lit : theme::well);
    if (ImGui::Button("", {theme::measure(label, 14).x + key_width + 16, 0})) {
        actions.push_back(action);
    }
    ImGui::PopStyleColor();
    ImGui::PopID();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 start = ImGui::GetItemRectMin() + ImVec2(8, ImGui::GetItemRectSize().y / 2);
    theme::write(list, start, {0, 0.5f}, 14, is_on ? theme::accent : theme::text, label);
    if (!key.empty()) {
        theme::write(list, start + ImVec2(ImGui::GetItemRectSize().x - 16, 0), {1, 0.5f}, 11, theme::dim, key);
    }
    ImGui::SameLine();
}

/// Speed over time, with a mark at each crash. Dragging it goes there.
void draw_track(Game& game) {
    const Timeline& timeline = game.timeline();
    const std::deque<Moment>& moments = timeline.moments();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0f), 26);
    const auto last = static_cast<float>(std::max<std::size_t>(moments.size() - 1, 1));
    ImGui::InvisibleButton("track", size);
    if (ImGui::IsItemActive()) {
        game.seek(std::lround((ImGui::GetIO().MousePos.x - corner.x) / size.x * last));
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, corner + size, theme::well, 3);
    const auto x_of = [&](std::size_t index) { return corner.x + size.x * static_cast<float>(index) / last; };
    const auto speed_of = [](const Moment& moment) { return length(moment.readings.state.linear_velocity); };
    const float fastest = std::max(speed_of(*std::ranges::max_element(moments, {}, speed_of)), 10.0f);
    for (std::size_t i = 0; i < moments.size(); i += moments.size() / 200 + 1) {
        list.PathLineTo({x_of(i), corner.y + size.y - 2 - (size.y - 4) * speed_of(moments[i]) / fastest});
    }
    list.PathStroke(theme::cool, 0, 1.5f);
    for (std::size_t i = 0; i < moments.size(); ++i) {
        if (has_crash(moments[i])) {
            list.AddLine({x_of(i), corner.y}, {x_of(i), corner.y + size.y}, theme::alarm, 2);
        }
    }
    const float now = x_of(timeline.index());
    list.AddRectFilled({now - 2, corner.y - 2}, {now + 2, corner.y + size.y + 2}, theme::accent, 2);
}

void help_row(std::string_view help, std::string_view key, std::string_view button) {
    for (const auto& [text, color] : {std::pair{help, theme::text}, {key, theme::accent}, {button, theme::dim}}) {
        ImGui::TableNextColumn();
        ImGui::TextColored(ImColor(color), "%s", std::string(text).c_str());
    }
}

} // namespace

void draw_toolbar(const Display& display, CameraMode camera, std::vector<Action>& actions) {
    constexpr std::array<std::string_view, 3> cameras{"Chase camera", "Orbit camera", "Free camera"};
    ImGui::SetNextWindowPos({theme::margin, theme::margin});
    ImGui::Begin("Toolbar", nullptr, theme::fixed_panel | ImGuiWindowFlags_AlwaysAutoResize);
    button(Action::help, actions, display.help);
    button(Action::plots, actions, display.plots);
    button(Action::tuning, actions, display.tuning);
    button(Action::next_camera, actions, false, cameras[static_cast<std::size_t>(camera)]);
    ImGui::SameLine(0, 20);
    for (std::size_t i = 0; i < overlay_count; ++i) {
        button(static_cast<Action>(static_cast<std::size_t>(Action::colliders) + i), actions, display.overlays[i]);
    }
    ImGui::SameLine(0, 20);
    button(Action::reset, actions);
    button(Action::repair, actions);
    button(Action::restart, actions);
    ImGui::End();
}

void draw_timeline(Game& game, std::vector<Action>& actions) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float width = std::min(screen.x - 2 * theme::corner_size.x - 4 * theme::margin, 800.0f);
    ImGui::SetNextWindowPos({screen.x / 2, screen.y - theme::margin}, ImGuiCond_Always, {0.5f, 1});
    ImGui::SetNextWindowSize({width, 72});
    ImGui::Begin("Timeline", nullptr, theme::fixed_panel | ImGuiWindowFlags_NoScrollbar);
    button(Action::pause, actions, game.is_paused());
    button(Action::step_back, actions, false, "Back");
    button(Action::step_forward, actions, false, "Step");
    button(Action::slow_motion, actions, game.speed() < 1,
           game.speed() < 1 ? fmt::format("1/{:.0f} speed", 1 / game.speed()) : "");
    button(Action::replay, actions);
    const double behind = game.timeline().moments().back().time - game.timeline().present().time;
    theme::write(*ImGui::GetWindowDrawList(), ImGui::GetWindowPos() + ImVec2(width - 12, 19), {1, 0.5f}, 14,
                 behind > 0 ? theme::accent : theme::dim,
                 behind > 0 ? fmt::format("{:.2f} s ago", behind)
                            : fmt::format("{:.1f} s", game.timeline().present().time));
    ImGui::NewLine();
    ImGui::Dummy({});
    draw_track(game);
    ImGui::End();
}

void draw_help(Display& display, const std::string& adapter) {
    ImGui::SetNextWindowPos({theme::margin, theme::toolbar_height + 2 * theme::margin});
    ImGui::Begin("Help", nullptr, theme::fixed_panel | ImGuiWindowFlags_AlwaysAutoResize);
    if (ImGui::BeginTable("keys", 3, ImGuiTableFlags_SizingFixedFit)) {
        help_row("Drive", "W, Up", "RT");
        help_row("Brake, reverse", "S, Down", "LT");
        help_row("Steer", "A D, Left Right", "L stick");
        help_row("Handbrake", "Space", "A");
        help_row("Look around, zoom", "Drag, wheel", "R stick");
        help_row("Fly the free camera", "W A S D Q E", "L stick");
        // The others show their keys on their buttons.
        for (const Action action :
             {Action::shift_up, Action::shift_down, Action::reset, Action::repair, Action::restart, Action::replay,
              Action::next_vehicle, Action::instruments, Action::mute, Action::full_screen, Action::quit}) {
            const Binding& binding = binding_of(action);
            help_row(binding.help, binding.key_name, binding.button_name);
        }
        ImGui::EndTable();
    }
    ImGui::Separator();
    int percent = static_cast<int>(std::lround(100 * display.resolution));
    ImGui::SetNextItemWidth(150);
    if (ImGui::SliderInt("Resolution", &percent, 20, 100, "%d%%", ImGuiSliderFlags_AlwaysClamp)) {
        display.resolution = static_cast<float>(percent) / 100;
    }
    ImGui::TextDisabled("%.0f fps on %.28s", static_cast<double>(ImGui::GetIO().Framerate),
                        adapter.substr(0, adapter.find(" (")).c_str());
    ImGui::End();
}

} // namespace crumple::play

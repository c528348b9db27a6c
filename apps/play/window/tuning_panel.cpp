// Every row comes from a Property, with its unit, range and help.
#include "display.hpp"
#include "theme.hpp"

#include <crumple/property.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace crumple::play {
namespace {

struct Hint {
    std::string_view field;
    const char* effect;
};

/// Where to begin, for someone who does not know which of a hundred numbers matter.
constexpr std::array<Hint, 9> first_to_try{{
    {"tire_friction", "More grip for turning, braking and pulling away."},
    {"peak_torque", "More acceleration, and more wheelspin."},
    {"spring_stiffness", "Stiffer leans and dives less, and skips over bumps."},
    {"damper", "More stops a bounce sooner."},
    {"anti_roll_bias", "More makes the front slide first, and less the rear."},
    {"brake_bias", "Less lets the rear lock first, which spins the car."},
    {"steer_lock_at_speed", "More turns in harder at speed."},
    {"abs", "Off, hard braking locks the wheels."},
    {"tcs", "Off, full throttle spins the wheels and can swing the tail out."},
}};

using Kind = Property::Kind;

/// A value, and the same one as it was saved.
struct Value {
    Property now, saved;

    Value at(std::size_t index) const { return {now.at(index), saved.at(index)}; }
    /// What an optional holds, if it is set.
    Value held() const { return now.kind() == Kind::optional && now.size() > 0 ? at(0) : *this; }
    bool is_changed() const { return now.hash() != saved.hash(); }
};

/// Shapes, names and files belong to the model, and are not for tuning. Nor is a preset, which is only a start.
bool can_edit(const Property& field) { return field.name() != "preset" && field.innermost_kind() != Kind::other; }

bool is_group(Kind kind) { return kind == Kind::record || kind == Kind::list; }

bool mentions(std::string_view text, std::string_view word) {
    const auto plain = [](unsigned char c) { return c == '_' ? ' ' : std::tolower(c); };
    return !std::ranges::search(text, word, {}, plain, plain).empty();
}

bool edit_numbers(const Property& field) {
    const std::span<float> numbers = field.numbers();
    const auto low = static_cast<float>(std::max(field.least(), -1e30));
    const auto high = static_cast<float>(std::min(field.most(), 1e30));
    // Ranges span many powers of ten, so a drag goes by the size of the value.
    const float size = std::abs(*std::ranges::max_element(numbers, {}, [](float x) { return std::abs(x); }));
    const float pace = std::max(size, std::min((high - low) / 5, 0.2f)) / 150;
    const bool has_unit = numbers.size() == 1 && field.unit().find('%') == std::string_view::npos;
    const std::string format = fmt::format("{} {}", size >= 1000 ? "%.0f" : "%.4g", has_unit ? field.unit() : "");
    return ImGui::DragScalarN("##value", ImGuiDataType_Float, numbers.data(), static_cast<int>(numbers.size()), pace,
                              &low, &high, format.c_str(), ImGuiSliderFlags_AlwaysClamp);
}

bool edit_choice(const Property& choice) {
    const std::span<const std::string_view> names = choice.choices();
    bool changed = false;
    if (ImGui::BeginCombo("##value", std::string(names[choice.value()]).c_str())) {
        for (std::int64_t i = 0; i < std::ssize(names); ++i) {
            if (ImGui::Selectable(std::string(names[i]).c_str(), i == choice.value())) {
                choice.set_value(i);
                changed = true;
            }
        }
        ImGui::EndCombo();
    }
    return changed;
}

bool edit_plain(const Property& field) {
    ImGui::SetNextItemWidth(-1);
    if (field.kind() == Kind::numbers || field.kind() == Kind::choice) {
        return field.kind() == Kind::numbers ? edit_numbers(field) : edit_choice(field);
    }
    std::int64_t number = field.value();
    bool changed = false;
    if (field.kind() == Kind::flag) {
        bool flag = number != 0;
        changed = ImGui::Checkbox("##value", &flag);
        number = flag ? 1 : 0;
    } else {
        changed = ImGui::DragScalar("##value", ImGuiDataType_S64, &number, 0.1f);
    }
    field.set_value(number);
    return changed;
}

/// An unset number stays unset until one is typed, since no first value would be harmless for every field.
bool type_first_value(const Property& optional) {
    std::vector<float> numbers(optional.number_count());
    const std::string hint =
        numbers.size() == 1 ? "automatic" : fmt::format("automatic, or {} numbers", numbers.size());
    std::array<char, 64> text{};
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::InputTextWithHint("##first", hint.c_str(), text.data(), text.size(),
                                  ImGuiInputTextFlags_EnterReturnsTrue)) {
        return false;
    }
    std::ranges::replace(text, ',', ' ');
    std::istringstream typed(text.data());
    for (float& number : numbers) {
        typed >> number;
    }
    if (!typed || !(typed >> std::ws).eof()) {
        return false;
    }
    optional.set_present(true);
    std::ranges::copy(numbers, optional.at(0).numbers().begin());
    return true;
}

/// `axles[0].` for `Vehicle.axles[0].`, which tells a row from its twins where their groups are not shown.
std::string element_in(const std::string& path) {
    const std::size_t group = path.ends_with("steering_head.") ? path.size() - 2 : path.rfind('[');
    return group == std::string::npos ? "" : path.substr(path.rfind('.', group) + 1);
}

class Form {
public:
    using Filter = std::function<bool(const Property& field, bool is_unset)>;

    /// With `wanted`, only the rows that it takes are shown, and not their groups.
    explicit Form(Filter wanted = {}) : wanted_(std::move(wanted)) {}

    bool changed() const { return changed_; }

    void members(const Value& record, const std::string& path) {
        for (std::size_t i = 0; i < record.now.size(); ++i) {
            if (const Value member = record.at(i); can_edit(member.now)) {
                ImGui::PushID(static_cast<int>(i));
                row(member, std::string(member.now.name()), path);
                ImGui::PopID();
            }
        }
    }

private:
    void row(const Value& value, const std::string& name, const std::string& path) {
        const Property& field = value.now;
        const bool is_optional = field.kind() == Kind::optional;
        const bool is_unset = is_optional && field.size() == 0;
        if (is_group(value.held().now.kind())) {
            group(value.held(), name, path);
        } else if (!wanted_ || wanted_(field, is_unset)) {
            ImGui::AlignTextToFramePadding();
            const std::string label = wanted_ ? element_in(path) + name : name;
            ImGui::TextColored(ImColor(value.is_changed() ? theme::accent : theme::text), "%s", label.c_str());
            tooltip(field, path + name);
            const float label_end = ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x;
            ImGui::SameLine(std::max(ImGui::GetWindowWidth() * 0.54f, label_end + 6));
            if (is_unset && field.held_kind() == Kind::numbers) {
                changed_ = type_first_value(field) || changed_;
                return;
            }
            if (is_optional) {
                switch_optional(field);
            }
            if (!is_optional || field.size() > 0) {
                changed_ = edit_plain(value.held().now) || changed_;
            } else {
                ImGui::TextDisabled("automatic");
            }
        }
    }

    void switch_optional(const Property& optional) {
        if (bool is_set = optional.size() > 0; ImGui::Checkbox("##set", &is_set)) {
            // A list or a record has no obvious first value, and stays for the scene's file to give.
            optional.set_present(is_set && !is_group(optional.held_kind()));
            changed_ = true;
        }
        ImGui::SameLine();
    }

    void group(const Value& value, const std::string& name, const std::string& path) {
        const Property& field = value.now;
        const bool is_list = field.kind() == Kind::list;
        if (is_list && field.size() == 0) {
            return;
        }
        if (!wanted_) {
            const bool is_open = ImGui::TreeNodeEx(name.c_str(), ImGuiTreeNodeFlags_SpanAvailWidth);
            tooltip(field, path + name);
            if (!is_open) {
                return;
            }
        }
        for (std::size_t i = 0; is_list && i < field.size(); ++i) {
            ImGui::PushID(static_cast<int>(i));
            row(value.at(i), fmt::format("{}[{}]", name, i), path);
            ImGui::PopID();
        }
        if (!is_list) {
            ImGui::PushID(name.c_str());
            members(value, path + name + ".");
            ImGui::PopID();
        }
        if (!wanted_) {
            ImGui::TreePop();
        }
    }

    static void tooltip(const Property& field, const std::string& path) {
        if (ImGui::IsItemHovered()) {
            ImGui::SetTooltip("%s\n%s", path.c_str(), std::string(field.help()).c_str());
        }
    }

    Filter wanted_;
    bool changed_ = false;
};

/// Each component's description, by the component's name.
std::vector<std::pair<std::string, Value>> descriptions(Components& now, Components& saved) {
    std::vector<std::pair<std::string, Value>> found;
    const Value all{Property(now), Property(saved)};
    for (std::size_t i = 0; i < all.now.size(); ++i) {
        if (all.now.at(i).size() > 0) {
            const Value component = all.at(i).held();
            Value description = component;
            for (std::size_t k = 0; k < component.now.size(); ++k) {
                description = component.now.at(k).name() == "overrides" ? component.at(k).held() : description;
            }
            found.emplace_back(component.now.name(), description);
        }
    }
    return found;
}

bool edit_first_to_try(const Value& vehicle) {
    bool changed = false;
    for (const Hint& hint : first_to_try) {
        Form form([&](const Property& field, bool is_unset) { return field.name() == hint.field && !is_unset; });
        form.members(vehicle, "");
        changed = changed || form.changed();
        ImGui::PushFont(nullptr, 12);
        ImGui::TextDisabled("%s", hint.effect);
        ImGui::PopFont();
    }
    return changed;
}

bool edit(Components& now, Components& saved, std::string_view search) {
    bool changed = false;
    for (const auto& [name, value] : descriptions(now, saved)) {
        ImGui::PushID(name.c_str());
        if (search.empty() && name == "Vehicle" &&
            ImGui::CollapsingHeader("Start here", ImGuiTreeNodeFlags_DefaultOpen)) {
            ImGui::PushID("first");
            changed = edit_first_to_try(value) || changed;
            ImGui::PopID();
        }
        const auto is_found = [&](const Property& field, bool) {
            return mentions(field.name(), search) || mentions(field.help(), search);
        };
        Form form = search.empty() ? Form() : Form(is_found);
        if (!search.empty() || ImGui::CollapsingHeader(name.c_str())) {
            form.members(value, name + ".");
        }
        changed = changed || form.changed();
        ImGui::PopID();
    }
    return changed;
}

} // namespace

void TuningPanel::draw(Game& game, std::vector<Action>& actions) {
    constexpr float width = 350;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float top = theme::toolbar_height + 2 * theme::margin;
    ImGui::SetNextWindowPos({screen.x - width - theme::margin, top});
    ImGui::SetNextWindowSize({width, screen.y - top - theme::corner_size.y - 2 * theme::margin});
    ImGui::Begin("Tuning", nullptr, theme::fixed_panel);
    Components saved = game.tuning().saved(game.world(), game.player());
    Components now = game.tuning().current(game.world(), game.player());

    if (ImGui::Button(game.tuning().is_saved() ? "Save###save" : "Save *###save")) {
        actions.push_back(Action::save);
    }
    ImGui::SameLine();
    const bool reverts = ImGui::Button("Revert");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##search", "Find a field", search_.data(), search_.size());

    ImGui::BeginChild("fields", {0, refusal_.empty() ? 0 : -50.0f});
    const bool changed = edit(now, saved, search_.data());
    ImGui::EndChild();
    if (reverts || changed) {
        const Status status = game.tune(reverts ? saved : now);
        refusal_ = status ? "" : status.error().path + " " + status.error().message;
    }
    if (!refusal_.empty()) {
        ImGui::PushStyleColor(ImGuiCol_Text, theme::alarm);
        ImGui::TextWrapped("%s", refusal_.c_str());
        ImGui::PopStyleColor();
    }
    ImGui::End();
}

} // namespace crumple::play

// Every row comes from a field table, with its unit, range and help.
#include "display.hpp"
#include "theme.hpp"
#include "world/fields.hpp"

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

/// A value, and the same one as it was saved. The latter is null where there was none.
struct Value {
    const Type* type = nullptr;
    void* now = nullptr;
    const void* saved = nullptr;

    Value member(const Field& field) const {
        return {&field.type(), field.member(now), saved ? field.in(saved) : nullptr};
    }

    Value element(std::size_t index) const {
        const bool was_there = saved != nullptr && std::cmp_less(index, type->get(saved));
        return {&type->element_type(), type->element(now, index), was_there ? type->element_of(saved, index) : nullptr};
    }

    bool is_changed() const {
        Hasher one;
        Hasher other;
        hash_fields(one, *type, now);
        hash_fields(other, *type, saved ? saved : now);
        return saved == nullptr || one.value() != other.value();
    }
};

/// Shapes, names and files belong to the model, and are not for tuning. Nor is a preset, which is only a start.
bool can_edit(const Type& type, const Field& field) {
    const Type& held = type.kind == Kind::optional ? type.element_type() : type;
    if (held.kind == Kind::list) {
        return can_edit(held.element_type(), field);
    }
    return field.name != "preset" && held.kind != Kind::text && held.kind != Kind::entity &&
           held.kind != Kind::choice && held.kind != Kind::rotation && held.kind != Kind::precise;
}

bool is_group(const Type& type) { return type.kind == Kind::record || type.kind == Kind::list; }

bool mentions(std::string_view text, std::string_view word) {
    const auto plain = [](unsigned char c) { return c == '_' ? ' ' : std::tolower(c); };
    return !std::ranges::search(text, word, {}, plain, plain).empty();
}

bool edit_numbers(std::span<float> numbers, const Field& field) {
    const auto low = static_cast<float>(std::max(field.range.min, -1e30));
    const auto high = static_cast<float>(std::min(field.range.max, 1e30));
    // Ranges span many powers of ten, so a drag goes by the size of the value.
    const float size = std::abs(*std::ranges::max_element(numbers, {}, [](float x) { return std::abs(x); }));
    const float pace = std::max(size, std::min((high - low) / 5, 0.2f)) / 150;
    const bool has_unit = numbers.size() == 1 && field.unit.find('%') == std::string_view::npos;
    const std::string format = fmt::format("{} {}", size >= 1000 ? "%.0f" : "%.4g", has_unit ? field.unit : "");
    return ImGui::DragScalarN("##value", ImGuiDataType_Float, numbers.data(), static_cast<int>(numbers.size()), pace,
                              &low, &high, format.c_str(), ImGuiSliderFlags_AlwaysClamp);
}

bool edit_choice(const Type& type, void* object) {
    bool changed = false;
    if (ImGui::BeginCombo("##value", std::string(type.names[type.get(object)]).c_str())) {
        for (std::int64_t i = 0; i < std::ssize(type.names); ++i) {
            if (ImGui::Selectable(std::string(type.names[i]).c_str(), i == type.get(object))) {
                type.set(object, i);
                changed = true;
            }
        }
        ImGui::EndCombo();
    }
    return changed;
}

bool edit_plain(const Value& value, const Field& field) {
    const Type& type = *value.type;
    ImGui::SetNextItemWidth(-1);
    switch (type.kind) {
    case Kind::boolean: return ImGui::Checkbox("##value", static_cast<bool*>(value.now));
    case Kind::number: return edit_numbers({static_cast<float*>(value.now), 1}, field);
    case Kind::tuple: return edit_numbers({static_cast<float*>(value.now), type.size}, field);
    case Kind::enumeration: return edit_choice(type, value.now);
    default: break;
    }
    std::int64_t number = type.get(value.now);
    const bool changed = ImGui::DragScalar("##value", ImGuiDataType_S64, &number, 0.1f);
    type.set(value.now, std::max(number, static_cast<std::int64_t>(type.limits.min)));
    return changed;
}

bool has_numbers(const Type& type) { return type.kind == Kind::number || type.kind == Kind::tuple; }

/// An unset number stays unset until one is typed, since no first value would be harmless for every field.
bool type_first_value(const Value& optional) {
    const Type& held = optional.type->element_type();
    std::vector<float> numbers(held.kind == Kind::tuple ? held.size : 1);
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
    optional.type->set(optional.now, 1);
    std::ranges::copy(numbers, static_cast<float*>(optional.element(0).now));
    return true;
}

/// `axles[0].` for `Vehicle.axles[0].`, which tells a row from its twins where their groups are not shown.
std::string element_in(const std::string& path) {
    const std::size_t group = path.ends_with("steering_head.") ? path.size() - 2 : path.rfind('[');
    return group == std::string::npos ? "" : path.substr(path.rfind('.', group) + 1);
}

class Form {
public:
    using Filter = std::function<bool(const Field& field, bool is_unset)>;

    /// With `wanted`, only the rows that it takes are shown, and not their groups.
    explicit Form(Filter wanted = {}) : wanted_(std::move(wanted)) {}

    bool changed() const { return changed_; }

    void members(const Value& record, const std::string& path) {
        for (const Field& field : record.type->fields) {
            if (can_edit(field.type(), field)) {
                ImGui::PushID(&field);
                row(record.member(field), field, std::string(field.name), path);
                ImGui::PopID();
            }
        }
    }

private:
    void row(const Value& value, const Field& field, const std::string& name, const std::string& path) {
        const bool is_optional = value.type->kind == Kind::optional;
        const bool is_unset = is_optional && value.type->get(value.now) == 0;
        const Value held = is_optional && !is_unset ? value.element(0) : value;
        if (is_group(*held.type)) {
            group(held, field, name, path);
        } else if (!wanted_ || wanted_(field, is_unset)) {
            ImGui::AlignTextToFramePadding();
            const std::string label = wanted_ ? element_in(path) + name : name;
            ImGui::TextColored(ImColor(value.is_changed() ? theme::accent : theme::text), "%s", label.c_str());
            tooltip(field, path + name);
            const float label_end = ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x;
            ImGui::SameLine(std::max(ImGui::GetWindowWidth() * 0.54f, label_end + 6));
            if (is_unset && has_numbers(value.type->element_type())) {
                changed_ = type_first_value(value) || changed_;
                return;
            }
            if (is_optional) {
                switch_optional(value);
            }
            if (!is_optional || value.type->get(value.now) != 0) {
                changed_ = edit_plain(is_optional ? value.element(0) : value, field) || changed_;
            } else {
                ImGui::TextDisabled("automatic");
            }
        }
    }

    void switch_optional(const Value& value) {
        if (bool is_set = value.type->get(value.now) != 0; ImGui::Checkbox("##set", &is_set)) {
            // A list or a record has no obvious first value, and stays for the scene's file to give.
            value.type->set(value.now, is_set && !is_group(value.type->element_type()) ? 1 : 0);
            changed_ = true;
        }
        ImGui::SameLine();
    }

    void group(const Value& value, const Field& field, const std::string& name, const std::string& path) {
        const bool is_list = value.type->kind == Kind::list;
        if (is_list && value.type->get(value.now) == 0) {
            return;
        }
        if (!wanted_) {
            const bool is_open = ImGui::TreeNodeEx(name.c_str(), ImGuiTreeNodeFlags_SpanAvailWidth);
            tooltip(field, path + name);
            if (!is_open) {
                return;
            }
        }
        for (std::int64_t i = 0; is_list && i < value.type->get(value.now); ++i) {
            ImGui::PushID(static_cast<int>(i));
            row(value.element(i), field, fmt::format("{}[{}]", name, i), path);
            ImGui::PopID();
        }
        if (!is_list) {
            members(value, path + name + ".");
        }
        if (!wanted_) {
            ImGui::TreePop();
        }
    }

    static void tooltip(const Field& field, const std::string& path) {
        if (ImGui::IsItemHovered()) {
            ImGui::SetTooltip("%s\n%s", path.c_str(), std::string(field.help).c_str());
        }
    }

    Filter wanted_;
    bool changed_ = false;
};

/// Each component's description, by the component's name.
std::vector<std::pair<std::string, Value>> descriptions(Components& now, const Components& saved) {
    std::vector<std::pair<std::string, Value>> found;
    for (const Field& field : type_of<Components>().fields) {
        if (const Value maybe = Value{nullptr, &now, &saved}.member(field); maybe.type->get(maybe.now) != 0) {
            Value value = maybe.element(0);
            const auto overrides = std::ranges::find(value.type->fields, "overrides", &Field::name);
            value = overrides != value.type->fields.end() ? value.member(*overrides) : value;
            found.emplace_back(field.name, value.type->kind == Kind::optional ? value.element(0) : value);
        }
    }
    return found;
}

bool edit_first_to_try(const Value& vehicle) {
    bool changed = false;
    for (const Hint& hint : first_to_try) {
        Form form([&](const Field& field, bool is_unset) { return field.name == hint.field && !is_unset; });
        form.members(vehicle, "");
        changed = changed || form.changed();
        ImGui::PushFont(nullptr, 12);
        ImGui::TextDisabled("%s", hint.effect);
        ImGui::PopFont();
    }
    return changed;
}

bool edit(Components& now, const Components& saved, std::string_view search) {
    bool changed = false;
    for (const auto& [name, value] : descriptions(now, saved)) {
        ImGui::PushID(name.c_str());
        if (search.empty() && name == "Vehicle" &&
            ImGui::CollapsingHeader("Start here", ImGuiTreeNodeFlags_DefaultOpen)) {
            ImGui::PushID("first");
            changed = edit_first_to_try(value) || changed;
            ImGui::PopID();
        }
        const auto is_found = [&](const Field& field, bool) {
            return mentions(field.name, search) || mentions(field.help, search);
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
    const Components saved = game.tuning().saved(game.world(), game.player());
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

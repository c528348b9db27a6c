// Changes values in the text of a scene, and leaves every other byte as its author wrote it.
#include "control/components.hpp"
#include "core/names.hpp"
#include "io/file.hpp"
#include "io/json_syntax.hpp"

#include <crumple/scene.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace crumple::control {
namespace {

bool is_same(const Json& a, const Json& b) { return to_line(a) == to_line(b); }

/// In a list, an element starts from its defaults, so what is unset need not be said.
Json without_nulls(Json json) {
    std::erase_if(json.items, [&](const Json& item) { return json.is_object() && item.is_null(); });
    for (Json& item : json.items) {
        item = without_nulls(std::move(item));
    }
    return json;
}

/// The merge patch from one value to another.
Json patch_of(const Json& before, const Json& after) {
    if (!before.is_object() || !after.is_object()) {
        return without_nulls(after);
    }
    Json patch = Json::object();
    for (const Json& member : after.items) {
        if (const Json* old = before.find(member.key); old == nullptr || !is_same(*old, member)) {
            patch.add(member.key, patch_of(old != nullptr ? *old : Json{}, member));
        }
    }
    return patch;
}

/// Whether `found` has the value of `after` wherever that differs from `before`.
bool holds_changes(const Json& found, const Json& before, const Json& after) {
    if (is_same(before, after)) {
        return true;
    }
    if (before.items.empty() || before.items.size() != after.items.size() || found.items.empty()) {
        return is_same(found, after);
    }
    for (std::size_t i = 0; i < after.items.size(); ++i) {
        const Json* const in_place = i < found.items.size() ? &found.items[i] : nullptr;
        const Json* const item = after.is_object() ? found.find(after.items[i].key) : in_place;
        if (!holds_changes(item != nullptr ? *item : Json{}, before.items[i], after.items[i])) {
            return false;
        }
    }
    return true;
}

/// A value, and where it stands in the text.
struct TextPlace {
    std::string key;
    Json::Kind kind = Json::Kind::null;
    std::size_t begin = 0, end = 0;
};

const TextPlace* place_named(const std::vector<TextPlace>& places, std::string_view key) {
    const auto found = std::ranges::find_if(places, [&](const TextPlace& each) { return same_name(each.key, key); });
    return found != places.end() ? &*found : nullptr;
}

/// Collects edits of a text that is known to be valid.
class Editor {
public:
    explicit Editor(const std::string& text) : text_(text), source_(text) {}

    TextPlace place_at(std::size_t offset) {
        const std::size_t begin = offset = source_.skip_blank(offset);
        const Json value = *parse_value(source_, offset);
        return {value.text, value.kind, begin, offset};
    }

    std::vector<TextPlace> inside(const TextPlace& container) {
        std::vector<TextPlace> items;
        for (std::size_t at = source_.skip_blank(container.begin + 1); at + 1 < container.end;) {
            TextPlace item = place_at(at);
            if (container.kind == Json::Kind::object) {
                const std::string key = item.key;
                item = place_at(source_.skip_blank(item.end) + 1);
                item.key = key;
            }
            at = source_.skip_blank(item.end);
            at = source_.at(at) == ',' ? source_.skip_blank(at + 1) : at;
            items.push_back(std::move(item));
        }
        return items;
    }

    void change(const TextPlace& place, const Json& before, const Json& after) {
        if (is_same(before, after)) {
            return;
        }
        const bool is_alike = place.kind == after.kind && before.kind == after.kind && !after.items.empty();
        const std::vector<TextPlace> items = is_alike ? inside(place) : std::vector<TextPlace>();
        if (is_alike && after.is_object() && before.items.size() == after.items.size()) {
            change_members(place, items, before, after);
        } else if (is_alike && items.size() == after.items.size() && items.size() == before.items.size()) {
            for (std::size_t i = 0; i < items.size(); ++i) {
                change(items[i], before.items[i], after.items[i]);
            }
        } else {
            // A null stands for the defaults, and a shorthand for values of its own that have to stay.
            const Json whole = place.kind == Json::Kind::null ? patch_of(before, after) : without_nulls(after);
            edits_.push_back({place.begin, place.end, to_line(whole)});
        }
    }

    std::string edited() {
        std::ranges::stable_sort(edits_, std::greater{},
                                 [](const Edit& edit) { return std::pair(edit.begin, edit.end); });
        std::string text = text_;
        for (const Edit& edit : edits_) {
            text.replace(edit.begin, edit.end - edit.begin, edit.text);
        }
        return text;
    }

private:
    struct Edit {
        std::size_t begin = 0, end = 0;
        std::string text;
    };

    void change_members(const TextPlace& place, const std::vector<TextPlace>& members, const Json& before,
                        const Json& after) {
        std::vector<std::string> added;
        for (std::size_t i = 0; i < after.items.size(); ++i) {
            const Json& wanted = after.items[i];
            Json old = before.items[i];
            // The fields of some records may stand in their owner, as `peak_torque` does beside `engine`.
            for (std::size_t k = 0; wanted.is_object() && k < std::min(wanted.items.size(), old.items.size()); ++k) {
                const Json& inner = wanted.items[k];
                if (const TextPlace* flattened = place_named(members, inner.key); flattened && !after.find(inner.key)) {
                    change(*flattened, std::exchange(old.items[k], inner), inner);
                }
            }
            if (const TextPlace* member = place_named(members, wanted.key)) {
                change(*member, old, wanted);
            } else if (!is_same(old, wanted)) {
                added.push_back(quote(wanted.key) + ": " + to_line(patch_of(old, wanted)));
            }
        }
        insert(place, added, members.empty());
    }

    /// At the start of the object, each on a line of its own if the first member there is.
    void insert(const TextPlace& object, const std::vector<std::string>& members, bool was_empty) {
        const std::size_t start = object.begin + 1;
        const std::string gap = text_.substr(start, text_.find_first_not_of(" \t\r\n", start) - start);
        std::string text;
        for (const std::string& member : members) {
            text += (text.empty() ? gap : "," + (gap.empty() ? " " : gap)) + member;
        }
        if (!text.empty()) {
            edits_.push_back({start, start, was_empty ? text : text + (gap.empty() ? ", " : ",")});
        }
    }

    std::string text_;
    JsonSource source_;
    std::vector<Edit> edits_;
};

/// A scene may be nothing but its entities.
std::optional<TextPlace> components_place(Editor& editor, const std::string& entity) {
    const auto member = [&](const std::optional<TextPlace>& owner, const auto& is_it) -> std::optional<TextPlace> {
        const std::vector<TextPlace> members =
            owner && owner->kind == Json::Kind::object ? editor.inside(*owner) : std::vector<TextPlace>();
        const auto found = std::ranges::find_if(members, is_it, &TextPlace::key);
        return found != members.end() ? std::optional(*found) : std::nullopt;
    };
    const auto named = [](std::string_view name) {
        return [name](const std::string& key) { return same_name(key, name); };
    };
    const TextPlace root = editor.place_at(0);
    const TextPlace entities = member(root, named("entities")).value_or(root);
    return member(member(entities, [&](const std::string& key) { return key == entity; }), named("components"));
}

/// Those of the entity's components that `wanted` has, with every field.
Result<Json> read_back(const std::string& text, const std::string& entity, const Json& wanted) {
    CRUMPLE_TRY(parse_json(text));
    Editor editor(text);
    const TextPlace place = *components_place(editor, entity);
    CRUMPLE_TRY_ASSIGN(Json given, parse_json(text.substr(place.begin, place.end - place.begin)));
    std::erase_if(given.items, [&](const Json& component) { return wanted.find(component.key) == nullptr; });
    CRUMPLE_TRY_ASSIGN(const World empty, World::create());
    CRUMPLE_TRY_ASSIGN(const ComponentChanges read, decode_components({}, given, empty));
    return encode_components({}, read.changed);
}

/// `before` and `after` have every field. Text in UTF-16 comes back as UTF-8.
Result<std::string> with_changes(const std::string& scene, const std::string& entity, const Json& before,
                                 const Json& after) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    const std::string text = to_plain_utf8(scene);
    CRUMPLE_TRY(parse_json(text));
    Editor editor(text);
    const std::optional<TextPlace> components = components_place(editor, entity);
    if (!components || components->kind != Json::Kind::object) {
        return fail(ErrorCode::unknown_entity, "", "'{}' is not in the scene's file", entity);
    }
    editor.change(*components, before, after);
    const std::string edited = editor.edited();
    CRUMPLE_TRY_ASSIGN(const Json found, read_back(edited, entity, after));
    if (!holds_changes(found, before, after)) {
        return fail(ErrorCode::unsupported, entity, "would not read back as it was tuned; put {} into its components",
                    to_line(patch_of(before, after)));
    }
    return std::string(scene.starts_with(byte_order_mark) ? byte_order_mark : "") + edited;
}

} // namespace
} // namespace crumple::control

namespace crumple {

Result<std::string> edit_scene(const std::string& text, const std::filesystem::path& folder, const std::string& entity,
                               const Components& before, const Components& after) {
    CRUMPLE_TRY(validate(after));
    const control::Context context{.folder = folder};
    return control::with_changes(text, entity, encode_components(context, before), encode_components(context, after));
}

Result<VehicleDesc> patch_vehicle(const VehicleDesc& vehicle, VehiclePreset preset, std::string_view json,
                                  const std::optional<std::filesystem::path>& folder) {
    CRUMPLE_TRY_ASSIGN(const Json patch, parse_json(std::string(json)));
    CRUMPLE_TRY_ASSIGN(VehicleDesc desc, control::patched_vehicle({.folder = folder}, patch, vehicle, vehicle, preset));
    CRUMPLE_TRY(validate(desc));
    return desc;
}

} // namespace crumple

#include "assets/gltf/tags.hpp"

#include <algorithm>

namespace crumple::assets::gltf {
namespace {

constexpr auto collider_keys = std::to_array<std::string_view>(
    {"collider",       "Collider",        "is_collider",    "isCollider",    "collider_type",
     "colliderType",   "collision",       "Collision",      "is_collision",  "isCollision",
     "collision_mesh", "collisionMesh",   "collision_only", "collisionOnly", "collision_proxy",
     "collisionProxy", "collision_shape", "collisionShape", "colonly",       "convcolonly",
     "proxy"});
constexpr auto role_keys = std::to_array<std::string_view>(
    {"type", "Type", "kind", "role", "purpose", "usage", "tag", "layer", "data", "physics"});

/// Nothing in `extras` is a fault: a value of another kind gives the fallback.
template <class T, class Read> T or_else(T fallback, const Read& read) {
    try {
        return read();
    } catch (const ParseError&) {
        return fallback;
    }
}

std::string_view text_of(const JsonView& value) {
    return or_else(std::string_view(), [&] { return value.text(""); });
}

/// Blender writes a switch as a number.
bool is_on(const JsonView& value) {
    constexpr auto denials = std::to_array<std::string_view>({"false", "False", "no", "none", "None", "off"});
    return value && or_else(true, [&] { return value.flag(true); }) &&
           or_else(true, [&] { return value.number() != 0; }) &&
           or_else(true, [&] { return !value.text().empty() && std::ranges::count(denials, value.text()) == 0; });
}

void add_marks(const JsonView& extras, std::vector<std::string>& tags) {
    if (!extras.is_object()) {
        return;
    }
    if (std::ranges::any_of(collider_keys, [&](std::string_view key) { return is_on(extras[key]); })) {
        tags.emplace_back("collider");
    }
    for (const std::string_view key : role_keys) {
        tags.emplace_back(text_of(extras[key]));
        add_marks(extras[key], tags);
    }
}

} // namespace

std::vector<std::string> read_tags(const JsonView& node, const JsonView& mesh) {
    constexpr std::size_t longest = 128; // Any number of nodes can repeat one mesh's.
    std::vector<std::string> tags{std::string(text_of(mesh["name"]))};
    add_marks(node["extras"], tags);
    add_marks(mesh["extras"], tags);
    std::erase_if(tags, [](const std::string& tag) { return tag.empty() || tag.size() > longest; });
    tags.shrink_to_fit();
    return tags;
}

} // namespace crumple::assets::gltf

// A glTF file while it is being written.
#pragma once

#include "assets/gltf/format.hpp"
#include "io/json.hpp"

#include <crumple/math.hpp>

#include <algorithm>
#include <map>
#include <optional>

namespace crumple::assets::gltf {

inline Json to_json(Json value) { return value; }

/// Floats are written in full, so that a reader in double precision gets the very bounds of an accessor.
template <class T> Json to_json(const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        return Json::boolean(value);
    } else if constexpr (std::is_arithmetic_v<T>) {
        return Json::number(static_cast<double>(value));
    } else {
        return Json::string(value);
    }
}

/// `member` keeps its key.
template <class T> Json& set(Json& member, T&& value) {
    Json made = to_json(std::forward<T>(value));
    made.key = std::move(member.key);
    return member = std::move(made);
}

/// Returns the item's index.
template <class T> std::size_t push(Json& list, T&& item) {
    list.kind = Json::Kind::list;
    return list.add(to_json(std::forward<T>(item))).items.size() - 1;
}

inline Json list_of(const std::vector<float>& numbers) {
    Json list = Json::list();
    std::ranges::transform(numbers, std::back_inserter(list.items), to_json<float>);
    return list;
}
inline Json list_of(std::initializer_list<float> numbers) { return list_of(std::vector(numbers)); }
inline Json list_of(Vec3 v) { return list_of({v.x, v.y, v.z}); }

/// Lists come into being with their first item, since glTF allows no empty ones.
class Output {
public:
    Json root;
    std::string binary;

    std::size_t append(const char* list, Json item) { return push(root[list], std::move(item)); }

    std::size_t append_once(const char* list, const Json& item) {
        const auto [entry, is_new] = shared_items_.try_emplace(list + to_line(item));
        if (is_new) {
            entry->second = append(list, item);
        }
        return entry->second;
    }

    template <class List> std::size_t add_view(const List& items, std::optional<Target> target = {}) {
        const std::string_view bytes(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(items[0]));
        binary.resize((binary.size() + 3) / 4 * 4);
        Json view;
        set(view["buffer"], 0U);
        set(view["byteOffset"], binary.size());
        set(view["byteLength"], bytes.size());
        if (target) {
            set(view["target"], code_of(*target));
        }
        binary += bytes;
        return append("bufferViews", std::move(view));
    }

    /// `T` is a number, or a struct of floats or of joints, whose alignment is the size of one.
    template <class T> std::size_t add_accessor(const std::vector<T>& items, std::optional<Target> target = {}) {
        constexpr Component wide_type = std::is_integral_v<T> ? Component::uint32 : Component::float32;
        Json accessor;
        set(accessor["bufferView"], add_view(items, target));
        set(accessor["componentType"], code_of(alignof(T) == 2 ? Component::uint16 : wide_type));
        set(accessor["type"], std::is_arithmetic_v<T> ? "SCALAR" : "VEC" + std::to_string(sizeof(T) / alignof(T)));
        set(accessor["count"], items.size());
        return append("accessors", std::move(accessor));
    }

    void bound_last_accessor(Json min, Json max) {
        set(root["accessors"].items.back()["min"], std::move(min));
        set(root["accessors"].items.back()["max"], std::move(max));
    }

private:
    std::map<std::string, std::size_t> shared_items_;
};

} // namespace crumple::assets::gltf

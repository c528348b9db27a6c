// A glTF file while it is being written.
#pragma once

#include "assets/gltf/format.hpp"

#include <crumple/math.hpp>

#include <nlohmann/json.hpp>

#include <map>
#include <optional>

namespace crumple::assets::gltf {

inline nlohmann::json list_of(std::initializer_list<float> numbers) { return std::vector<float>(numbers); }
inline nlohmann::json list_of(Vec3 v) { return list_of({v.x, v.y, v.z}); }

/// Lists come into being with their first item, since glTF allows no empty ones.
class Output {
public:
    nlohmann::json root;
    std::string binary;

    std::size_t append(const char* list, nlohmann::json item) {
        nlohmann::json& items = root[list];
        items.push_back(std::move(item));
        return items.size() - 1;
    }

    std::size_t append_once(const char* list, const nlohmann::json& item) {
        const auto [entry, is_new] = shared_items_.try_emplace(list + item.dump());
        if (is_new) {
            entry->second = append(list, item);
        }
        return entry->second;
    }

    template <class List> std::size_t add_view(const List& items, std::optional<Target> target = {}) {
        const std::string_view bytes(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(items[0]));
        binary.resize((binary.size() + 3) / 4 * 4);
        nlohmann::json view;
        view["buffer"] = 0U;
        view["byteOffset"] = binary.size();
        view["byteLength"] = bytes.size();
        if (target) {
            view["target"] = code_of(*target);
        }
        binary += bytes;
        return append("bufferViews", std::move(view));
    }

    /// `T` is a number, or a struct of floats or of joints, whose alignment is the size of one.
    template <class T> std::size_t add_accessor(const std::vector<T>& items, std::optional<Target> target = {}) {
        constexpr Component wide_type = std::is_integral_v<T> ? Component::uint32 : Component::float32;
        nlohmann::json accessor;
        accessor["bufferView"] = add_view(items, target);
        accessor["componentType"] = code_of(alignof(T) == 2 ? Component::uint16 : wide_type);
        accessor["type"] = std::is_arithmetic_v<T> ? "SCALAR" : "VEC" + std::to_string(sizeof(T) / alignof(T));
        accessor["count"] = items.size();
        return append("accessors", std::move(accessor));
    }

    void bound_last_accessor(nlohmann::json min, nlohmann::json max) {
        root["accessors"].back()["min"] = std::move(min);
        root["accessors"].back()["max"] = std::move(max);
    }

private:
    std::map<std::string, std::size_t> shared_items_;
};

} // namespace crumple::assets::gltf

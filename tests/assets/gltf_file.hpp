// Small glTF files, made in code.
#pragma once

#include <crumple/model.hpp>

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace crumple::test {

template <class T> std::string bytes_of(const std::vector<T>& items) {
    return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)};
}

inline const std::vector<Vec3> triangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

/// JSON pointer to the only primitive of a new GltfFile.
inline const std::string primitive = "/meshes/0/primitives/0";

/// It starts as one node that shows `positions`, from accessor 0 and buffer view 0, with no indices or normals.
class GltfFile {
public:
    explicit GltfFile(const std::vector<Vec3>& positions = triangle);

    /// Sets what a JSON pointer names to a JSON text.
    GltfFile& set(const std::string& pointer, std::string_view json);

    /// These return the new item's index, as JSON. `members` is a JSON object to merge into the item.
    std::string view(std::string_view bytes, std::string_view members = "{}");
    std::string accessor(std::string_view bytes, int component, std::string_view type, std::size_t count,
                         std::string_view members = "{}");

    const std::string& binary() const { return binary_; }
    std::string text() const;
    std::string glb() const;
    Result<Model> load() const;

private:
    std::shared_ptr<nlohmann::json> root_;
    std::string binary_;
};

/// Loads these bytes from a file named model.glb.
Result<Model> load_bytes(std::string_view bytes);

inline constexpr int int8 = 5120, uint8 = 5121, int16 = 5122, uint16 = 5123, uint32 = 5125, float32 = 5126;

} // namespace crumple::test

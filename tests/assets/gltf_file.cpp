#include "assets/gltf_file.hpp"

#include "support/files.hpp"

#include <nlohmann/json.hpp>

namespace crumple::test {

using nlohmann::json;

GltfFile::GltfFile(const std::vector<Vec3>& positions)
    : root_(std::make_shared<json>(json::parse(R"({
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})"))) {
    accessor(bytes_of(positions), float32, "VEC3", positions.size());
}

GltfFile& GltfFile::set(const std::string& pointer, std::string_view json) {
    (*root_)[json::json_pointer(pointer)] = json::parse(json);
    return *this;
}

std::string GltfFile::view(std::string_view bytes, std::string_view members) {
    json view{{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}};
    view.merge_patch(json::parse(members));
    binary_.append(bytes).resize((binary_.size() + 3) / 4 * 4);
    (*root_)["buffers"][0]["byteLength"] = binary_.size();
    (*root_)["bufferViews"].push_back(view);
    return std::to_string((*root_)["bufferViews"].size() - 1);
}

std::string GltfFile::accessor(std::string_view bytes, int component, std::string_view type, std::size_t count,
                               std::string_view members) {
    json accessor{{"componentType", component}, {"type", type}, {"count", count}};
    if (!bytes.empty()) {
        accessor["bufferView"] = std::stoi(view(bytes));
    }
    accessor.merge_patch(json::parse(members));
    (*root_)["accessors"].push_back(accessor);
    return std::to_string((*root_)["accessors"].size() - 1);
}

std::string GltfFile::text() const { return root_->dump(); }

std::string GltfFile::glb() const {
    const auto word = [](std::size_t value) { return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(value)}); };
    std::string chunk = text();
    chunk.resize((chunk.size() + 3) / 4 * 4, ' ');
    const std::string chunks = word(chunk.size()) + "JSON" + chunk + word(binary_.size()) + "BIN" + '\0' + binary_;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

Result<Model> GltfFile::load() const { return load_bytes(glb()); }

Result<Model> load_bytes(std::string_view bytes) { return load_model(TempFolder().write("model.glb", bytes)); }

} // namespace crumple::test

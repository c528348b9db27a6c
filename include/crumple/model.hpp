// Triangle models, as glTF describes them.
#pragma once

#include <crumple/error.hpp>
#include <crumple/export.hpp>
#include <crumple/math.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace crumple {

/// Eight-bit RGBA, top row first.
struct Image {
    std::uint32_t width = 0, height = 0;
    std::vector<std::uint8_t> pixels;
    bool operator==(const Image&) const = default;
};

enum class Wrap { repeat, clamp, mirror };

struct Texture {
    std::shared_ptr<const Image> image; ///< Null when the material has no such texture.
    Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat;
    bool nearest = false; ///< Magnify without filtering.
    /// Coordinates are scaled, then rotated, then offset.
    Vec2 scale{1, 1};
    float rotation = 0;
    Vec2 offset;
    bool operator==(const Texture&) const = default;
};

enum class AlphaMode { opaque, mask, blend };

/// glTF's metallic-roughness material, with the extensions that cars use.
struct Material {
    std::string name;
    Color base_color;
    float metallic = 1, roughness = 1;
    Vec3 emissive;
    float normal_scale = 1;
    float transmission = 0;
    float clearcoat = 0, clearcoat_roughness = 0;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5f;
    bool double_sided = false;
    bool unlit = false;
    bool tinted = true; ///< Whether an entity's `base_color` applies. The built-in car's glass and trim say no.
    Texture base_color_texture, metallic_roughness_texture, normal_texture, occlusion_texture, emissive_texture;
    float occlusion_strength = 1; ///< How much of `occlusion_texture` applies, from 0 to 1.
    bool operator==(const Material&) const = default;
};

/// Triangles of one material: what glTF calls a primitive. Each vertex array is as long as `positions`, or empty.
struct Mesh {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals; ///< Never empty.
    std::vector<Vec4> tangents;
    std::vector<Vec2> uvs;
    std::vector<Color> colors;
    std::vector<std::uint32_t> indices; ///< Three for each triangle, counter-clockwise seen from outside.
    std::uint32_t material = 0;
    Bounds bounds;
    bool skinned = false; ///< Its vertices are where its file's joints put them, and it never deforms.
    bool faceted = false; ///< Its file gave no normals: `normals` are averages, and glTF asks for flat shading.
};

struct Node {
    std::string name;
    std::optional<std::uint32_t> parent; ///< Always an earlier node.
    Affine transform;                    ///< From this node to its parent. It may mirror.
    std::vector<std::uint32_t> meshes;
    std::vector<std::uint32_t> hidden_meshes; ///< Those that KHR_node_visibility hides. They are not drawn or saved.
    std::vector<std::string> tags;            ///< Hints of its role: its mesh's name, and marks in its `extras`.
};

struct Model {
    std::vector<Node> nodes;
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    std::string copyright;
    std::vector<std::string> warnings; ///< What loading had to do without, such as a missing texture.
};

/// What a model shows: after node transforms, and counting every use of a mesh.
struct ModelInfo {
    std::uint64_t vertices = 0, triangles = 0;
    Vec3 min, max;
    std::vector<std::string> nodes;
};

/// Reads a glTF, GLB, OBJ or STL file, or makes a model named like `builtin:car_body`.
CRUMPLE_API Result<Model> load_model(const std::filesystem::path& path);

/// The buffers and textures that a model links to must be in or under its own folder, unless another is allowed here.
CRUMPLE_API Result<Model> load_model(const std::filesystem::path& path, const std::filesystem::path& allowed_folder);

CRUMPLE_API ModelInfo model_info(const Model& model);

/// These two replace the file whole, or leave it as it was.
CRUMPLE_API Status save_glb(const Model& model, const std::filesystem::path& path);
CRUMPLE_API Status save_png(const Image& image, const std::filesystem::path& path);

} // namespace crumple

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

/// An image in eight-bit RGBA.
struct Image {
    std::uint32_t width = 0, height = 0; ///< Size in pixels.
    std::vector<std::uint8_t> pixels;    ///< Four bytes for each pixel, top row first.
    bool operator==(const Image&) const = default;
};

/// What a texture shows outside the coordinates 0 to 1.
enum class Wrap { repeat, clamp, mirror };

/// An image, and how a material samples it.
struct Texture {
    std::shared_ptr<const Image> image;                ///< Null when the material has no such texture.
    Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat; ///< Wrapping along each coordinate.
    bool nearest = false;                              ///< Magnify without filtering.
    Vec2 scale{1, 1};   ///< Scale of the coordinates. They are scaled, then rotated, then offset.
    float rotation = 0; ///< Rotation of the coordinates, in rad.
    Vec2 offset;        ///< Offset of the coordinates.
    bool operator==(const Texture&) const = default;
};

/// Whether alpha is ignored, tested against a cutoff, or blended.
enum class AlphaMode { opaque, mask, blend };

/// glTF's metallic-roughness material, with the extensions that cars use.
struct Material {
    std::string name;                             ///< Its name in the file.
    Color base_color;                             ///< Multiplies the base colour texture.
    float metallic = 1, roughness = 1;            ///< From 0 to 1. Each multiplies its channel of the texture.
    Vec3 emissive;                                ///< Emitted light, in linear RGB.
    float normal_scale = 1;                       ///< Strength of the normal texture.
    float transmission = 0;                       ///< Fraction of light that passes through.
    float clearcoat = 0, clearcoat_roughness = 0; ///< Strength and roughness of a clear coat, from 0 to 1.
    AlphaMode alpha_mode = AlphaMode::opaque;     ///< How alpha is used.
    float alpha_cutoff = 0.5f;                    ///< In `mask` mode, lower alpha is not drawn.
    bool double_sided = false;                    ///< Whether back faces are drawn.
    bool unlit = false;                           ///< Whether it is drawn in its base colour, without lighting.
    bool tinted = true; ///< Whether an entity's `base_color` applies. False for the built-in car's glass and trim.
    /// The five textures of glTF.
    Texture base_color_texture, metallic_roughness_texture, normal_texture, occlusion_texture, emissive_texture;
    float occlusion_strength = 1; ///< How much of `occlusion_texture` applies, from 0 to 1.
    bool operator==(const Material&) const = default;
};

/// Triangles of one material: what glTF calls a primitive. Each vertex array is as long as `positions`, or empty.
struct Mesh {
    std::vector<Vec3> positions;        ///< Vertex positions, in m.
    std::vector<Vec3> normals;          ///< Unit normals. Never empty.
    std::vector<Vec4> tangents;         ///< Tangents, with the handedness in `w`.
    std::vector<Vec2> uvs;              ///< Texture coordinates.
    std::vector<Color> colors;          ///< Vertex colours.
    std::vector<std::uint32_t> indices; ///< Three for each triangle, counter-clockwise seen from outside.
    std::uint32_t material = 0;         ///< Index in the model's materials.
    Bounds bounds;                      ///< Box around the positions.
    bool skinned = false;               ///< Its vertices are where its file's joints put them, and it never deforms.
    bool faceted = false; ///< Its file gave no normals: `normals` are averages, and glTF asks for flat shading.
    /// How crumpled (`x`) and how scraped (`y`) the paint is, each from 0 to 1. A glTF file has it as `_WEAR`.
    std::vector<Vec2> wear;
    /// In a model that is ready to deform: where each vertex is among the nodes of its LatticeView, in cells.
    std::vector<Vec3> lattice_places;
};

/// One node of a model's hierarchy.
struct Node {
    std::string name;                         ///< Its name in the file.
    std::optional<std::uint32_t> parent;      ///< Index of its parent, which is always an earlier node.
    Affine transform;                         ///< From this node to its parent. It may mirror.
    std::vector<std::uint32_t> meshes;        ///< Indices of the meshes that it shows.
    std::vector<std::uint32_t> hidden_meshes; ///< Those that KHR_node_visibility hides. They are not drawn or saved.
    std::vector<std::string> tags;            ///< Hints of its role: its mesh's name, and marks in its `extras`.
};

/// A hierarchy of nodes, with their meshes and materials.
struct Model {
    std::vector<Node> nodes;           ///< Parents come before their children.
    std::vector<Mesh> meshes;          ///< Nodes refer to these by index.
    std::vector<Material> materials;   ///< Meshes refer to these by index.
    std::string copyright;             ///< The file's copyright notice.
    std::vector<std::string> warnings; ///< What loading had to do without, such as a missing texture.
};

/// What a model shows: after node transforms, and counting every use of a mesh.
struct ModelInfo {
    std::uint64_t vertices = 0, triangles = 0; ///< Totals over all nodes.
    Vec3 min, max;                             ///< Corners of the bounding box, in m.
    std::vector<std::string> nodes;            ///< The name of each node, parents first.
};

/// Reads a glTF, GLB, OBJ or STL file, or makes a model named like `builtin:car_body`.
CRUMPLE_API Result<Model> load_model(const std::filesystem::path& path);

/// The buffers and textures that a model links to must be in or under its own folder, unless another is allowed here.
CRUMPLE_API Result<Model> load_model(const std::filesystem::path& path, const std::filesystem::path& allowed_folder);

/// Counts and measures what a model shows.
CRUMPLE_API ModelInfo model_info(const Model& model);

/// Writes a model as binary glTF. The file is replaced whole, or left as it was.
CRUMPLE_API Status save_glb(const Model& model, const std::filesystem::path& path);
/// Writes an image as PNG. The file is replaced whole, or left as it was.
CRUMPLE_API Status save_png(const Image& image, const std::filesystem::path& path);

} // namespace crumple

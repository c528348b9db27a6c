// Decides what each pass of a picture draws, and in which order.
#pragma once

#include "render/instances.hpp"
#include "render/lattices.hpp"
#include "render/pipelines.hpp"
#include "render/shader_data.hpp"

namespace crumple::render {

/// One draw call: the instances of one mesh that need the same state.
struct Batch {
    PipelineKey pipeline;
    const Vertices* vertices = nullptr;
    const GpuMesh* mesh = nullptr;
    const GpuMaterial* material = nullptr;
    std::uint32_t index_count = 0;
    std::uint32_t first_instance = 0, instance_count = 0;
    const Mesh* source = nullptr;
    float tolerance = 0; ///< In the mesh's units. Within it, fewer triangles would look the same.
};

struct DrawList {
    std::vector<InstanceData> instances;
    Lattices lattices;
    std::array<std::vector<Batch>, cascade_count> shadows;
    std::vector<Batch> geometry;
    std::vector<Batch> opaque;
    std::vector<Batch> translucent;    ///< Farthest first.
    std::span<const MarkVertex> marks; ///< Drawn last.
    std::size_t meshes_in_view = 0;
};

Result<DrawList> make_draw_list(const Instances& instances, std::span<const RenderItem> items, const View& view);

bool is_all_finite(const Affine& transform);
bool has_textures(const Material& material);

} // namespace crumple::render

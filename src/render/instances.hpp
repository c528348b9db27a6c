// Models on the adapter, and the instances that share them until their vertices change.
#pragma once

#include "render/materials.hpp"

namespace crumple::render {

/// The vertex data that updates change: in one buffer, all positions, then all normals, tangents and wear.
struct Vertices {
    Handle<WGPUBuffer> buffer;
    std::uint64_t count = 0;
    Bounds bounds;

    std::uint64_t normals_offset() const { return count * sizeof(Vec3); }
    std::uint64_t tangents_offset() const { return 2 * count * sizeof(Vec3); }
    std::uint64_t wear_offset() const { return tangents_offset() + count * sizeof(Vec4); }
};

struct Indices {
    Handle<WGPUBuffer> buffer;
    std::uint32_t count = 0;
};

struct GpuMesh {
    Vertices vertices;
    Handle<WGPUBuffer> surface; ///< Of SurfaceVertex.
    Handle<WGPUBuffer> indices;
    mutable std::map<float, Indices> simplified; ///< By tolerance. Each is made when it is first drawn.
};

struct GpuModel {
    /// A mesh where a node shows it.
    struct Placement {
        std::uint32_t mesh = 0;
        Affine transform;
    };

    std::shared_ptr<const Model> source;
    std::vector<GpuMesh> meshes;
    std::vector<GpuMaterial> materials;
    std::vector<Placement> placements;
};

/// A mesh that one instance has changed. Updates go to these arrays, and reach the adapter once for each picture.
struct PrivateMesh {
    std::vector<Vec3> positions, normals;
    std::vector<Vec4> tangents;
    std::vector<Vec2> wear;
    std::size_t stale_begin = 0, stale_end = 0;
    Vertices vertices;
};

struct Instance {
    std::shared_ptr<const GpuModel> model;
    std::map<std::uint32_t, PrivateMesh> changed; ///< By mesh.

    const Vertices& vertices(std::uint32_t mesh) const;
    std::span<const Vec3> positions(std::uint32_t mesh) const;
    Bounds bounds() const;
};

class Instances {
public:
    Instances(Gpu& gpu, WGPUBindGroupLayout material_layout) : gpu_(&gpu), materials_(gpu, material_layout) {}

    Result<ModelId> add(std::shared_ptr<const Model> model);
    Status remove(ModelId id);
    Status update(ModelId id, const VertexUpdate& update);
    Result<const Instance*> find(ModelId id) const;
    std::size_t size() const { return slots_.size() - free_.size(); }

    /// Sends the updates since the last call.
    void flush();

private:
    struct Slot {
        Instance instance;
        std::uint32_t generation = 1;
    };

    Result<std::shared_ptr<const GpuModel>> upload(std::shared_ptr<const Model> source);
    Vertices create_vertices(const Mesh& mesh);

    Gpu* gpu_;
    Materials materials_;
    std::map<const Model*, std::weak_ptr<const GpuModel>> uploaded_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_;
};

} // namespace crumple::render

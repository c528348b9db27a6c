#include "render/instances.hpp"

#include "assets/baking.hpp"
#include "core/error.hpp"
#include "render/model_check.hpp"
#include "render/shader_data.hpp"

namespace crumple::render {
namespace {

template <class T> Handle<WGPUBuffer> filled_buffer(Gpu& gpu, WGPUBufferUsage usage, const std::vector<T>& values) {
    Handle<WGPUBuffer> buffer = gpu.create_buffer(usage, values.size() * sizeof(T));
    gpu.write(buffer.get(), 0, std::span(values));
    return buffer;
}

std::vector<SurfaceVertex> surface_of(const Mesh& mesh) {
    std::vector<SurfaceVertex> surface(mesh.positions.size());
    for (std::size_t i = 0; i < surface.size(); ++i) {
        surface[i] = {mesh.uvs.empty() ? Vec2{} : mesh.uvs[i], mesh.colors.empty() ? Color{} : mesh.colors[i],
                      mesh.lattice_places.empty() ? Vec3{} : mesh.lattice_places[i]};
    }
    return surface;
}

/// `arrays` is a Mesh or a PrivateMesh. Without tangents the buffer keeps its zeros, which the shader looks for.
void write_vertices(Gpu& gpu, const Vertices& to, const auto& arrays, std::size_t first, std::size_t count) {
    WGPUBuffer buffer = to.buffer.get();
    gpu.write(buffer, first * sizeof(Vec3), std::span(arrays.positions).subspan(first, count));
    gpu.write(buffer, to.normals_offset() + first * sizeof(Vec3), std::span(arrays.normals).subspan(first, count));
    if (!arrays.tangents.empty()) {
        gpu.write(buffer, to.tangents_offset() + first * sizeof(Vec4),
                  std::span(arrays.tangents).subspan(first, count));
    }
    if (!arrays.wear.empty()) {
        gpu.write(buffer, to.wear_offset() + first * sizeof(Vec2), std::span(arrays.wear).subspan(first, count));
    }
    gpu.stats.vertices_written += count;
}

Status check_update(const Model& model, const VertexUpdate& update) {
    constexpr ErrorCode code = ErrorCode::invalid_mesh;
    if (update.mesh >= model.meshes.size()) {
        return fail(code, "mesh", "is {}, and the model has {} meshes", update.mesh, model.meshes.size());
    }
    const Mesh& mesh = model.meshes[update.mesh];
    const std::size_t count = update.positions.size();
    if (mesh.skinned) {
        return fail(code, "mesh", "mesh {} is skinned, so its vertices cannot be updated", update.mesh);
    }
    if (update.first + count > mesh.positions.size()) {
        return fail(code, "positions", "{} vertices from {} on do not fit in the mesh's {}", count, update.first,
                    mesh.positions.size());
    }
    if (!update.normals.empty() && update.normals.size() != count) {
        return fail(code, "normals", "there are {} for {} positions", update.normals.size(), count);
    }
    if (!update.tangents.empty() && mesh.tangents.empty()) {
        return fail(code, "tangents", "mesh {} has none to update", update.mesh);
    }
    if (!update.tangents.empty() && update.tangents.size() != count) {
        return fail(code, "tangents", "there are {} for {} positions", update.tangents.size(), count);
    }
    if (!update.wear.empty() && update.wear.size() != count) {
        return fail(code, "wear", "there are {} for {} positions", update.wear.size(), count);
    }
    if (!std::ranges::all_of(update.positions, is_finite) || !std::ranges::all_of(update.normals, is_finite)) {
        return fail(code, "", "a position or normal is not finite");
    }
    return {};
}

} // namespace

const Vertices& Instance::vertices(std::uint32_t mesh) const {
    const auto own = changed.find(mesh);
    return own == changed.end() ? model->meshes[mesh].vertices : own->second.vertices;
}

std::span<const Vec3> Instance::positions(std::uint32_t mesh) const {
    const auto own = changed.find(mesh);
    return own == changed.end() ? model->source->meshes[mesh].positions : own->second.positions;
}

Bounds Instance::bounds() const {
    Bounds all;
    for (const GpuModel::Placement& placement : model->placements) {
        for (const Vec3 position : positions(placement.mesh)) {
            all = merged(all, placement.transform * position);
        }
    }
    return all;
}

Vertices Instances::create_vertices(const Mesh& mesh) {
    const std::uint64_t count = mesh.positions.size();
    return {gpu_->create_buffer(WGPUBufferUsage_Vertex, count * (2 * sizeof(Vec3) + sizeof(Vec4) + sizeof(Vec2))),
            count, assets::bounds_of(mesh.positions)};
}

Result<std::shared_ptr<const GpuModel>> Instances::upload(std::shared_ptr<const Model> source) {
    CRUMPLE_TRY(check_model(*source));
    GpuModel model{.source = std::move(source)};
    for (const Material& material : without_stray_emission(model.source->materials)) {
        model.materials.push_back(materials_.upload(material));
    }
    for (const Mesh& mesh : model.source->meshes) {
        model.meshes.push_back({create_vertices(mesh), filled_buffer(*gpu_, WGPUBufferUsage_Vertex, surface_of(mesh)),
                                filled_buffer(*gpu_, WGPUBufferUsage_Index, mesh.indices)});
        write_vertices(*gpu_, model.meshes.back().vertices, mesh, 0, mesh.positions.size());
    }
    const std::vector<Affine> transforms = assets::node_transforms(*model.source);
    for (std::size_t node = 0; node < transforms.size(); ++node) {
        for (const std::uint32_t mesh : model.source->nodes[node].meshes) {
            if (!model.source->meshes[mesh].indices.empty()) {
                model.placements.push_back({mesh, transforms[node]});
            }
        }
    }
    if (const Status sent = gpu_->take_error(); !sent) {
        materials_.forget_images();
        return sent.error();
    }
    return std::make_shared<const GpuModel>(std::move(model));
}

Result<ModelId> Instances::add(std::shared_ptr<const Model> model) {
    if (!model) {
        return fail(ErrorCode::model, "model", "is null");
    }
    const auto known = uploaded_.find(model.get());
    std::shared_ptr<const GpuModel> shared = known == uploaded_.end() ? nullptr : known->second.lock();
    if (!shared) {
        CRUMPLE_TRY_ASSIGN(shared, upload(std::move(model)));
        uploaded_[shared->source.get()] = shared;
    }
    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(slots_.size()));
        slots_.emplace_back();
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    slots_[index].instance.model = std::move(shared);
    return ModelId{index, slots_[index].generation};
}

Status Instances::remove(ModelId id) {
    CRUMPLE_TRY(find(id));
    Slot& slot = slots_[id.index];
    if (slot.instance.model.use_count() == 1) {
        uploaded_.erase(slot.instance.model->source.get());
    }
    slot = {.generation = slot.generation + 1};
    free_.push_back(id.index);
    return {};
}

Result<const Instance*> Instances::find(ModelId id) const {
    if (id.index >= slots_.size() || slots_[id.index].generation != id.generation || !slots_[id.index].instance.model) {
        return fail(ErrorCode::invalid_mesh, "model", "unknown model: it was removed, or never added to this renderer");
    }
    return &slots_[id.index].instance;
}

Status Instances::update(ModelId id, const VertexUpdate& update) {
    CRUMPLE_TRY(find(id));
    Instance& instance = slots_[id.index].instance;
    CRUMPLE_TRY(check_update(*instance.model->source, update));
    if (update.positions.empty()) {
        return {};
    }
    if (!instance.changed.contains(update.mesh)) {
        const Mesh& mesh = instance.model->source->meshes[update.mesh];
        Vertices vertices = create_vertices(mesh);
        CRUMPLE_TRY(gpu_->take_error());
        instance.changed[update.mesh] = {mesh.positions,        mesh.normals,       mesh.tangents, mesh.wear, 0,
                                         mesh.positions.size(), std::move(vertices)};
    }
    PrivateMesh& own = instance.changed.at(update.mesh);
    std::ranges::copy(update.positions, own.positions.begin() + update.first);
    std::ranges::copy(update.normals, own.normals.begin() + update.first);
    if (!update.tangents.empty()) {
        std::ranges::copy(update.tangents, own.tangents.begin() + update.first);
    }
    if (!update.wear.empty()) {
        own.wear.resize(own.positions.size());
        std::ranges::copy(update.wear, own.wear.begin() + update.first);
    }
    own.stale_begin = std::min<std::size_t>(own.stale_begin, update.first);
    own.stale_end = std::max(own.stale_end, update.first + update.positions.size());
    own.vertices.bounds = assets::bounds_of(own.positions);
    return {};
}

void Instances::flush() {
    for (Slot& slot : slots_) {
        for (auto& [mesh, own] : slot.instance.changed) {
            if (own.stale_begin < own.stale_end) {
                write_vertices(*gpu_, own.vertices, std::as_const(own), own.stale_begin,
                               own.stale_end - own.stale_begin);
                own.stale_begin = own.positions.size();
                own.stale_end = 0;
            }
        }
    }
}

} // namespace crumple::render

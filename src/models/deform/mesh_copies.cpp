#include "models/deform/mesh_copies.hpp"

#include <algorithm>

namespace crumple::deform {
namespace {

template <class T> void copy_with_spare(const std::vector<T>& rest, std::vector<T>& copy) {
    copy.resize(rest.empty() ? 0 : rest.size() + lane_count);
    std::ranges::copy(rest, copy.begin());
}

} // namespace

void MeshCopies::copy_rest(std::uint32_t mesh) {
    const Mesh& rest = skin_->model->meshes[mesh];
    copy_with_spare(rest.positions, copies_[mesh].positions);
    copy_with_spare(rest.normals, copies_[mesh].normals);
    copy_with_spare(rest.tangents, copies_[mesh].tangents);
    copies_[mesh].wear.assign(rest.positions.size() + lane_count, {});
    copies_[mesh].is_at_rest = true;
}

MeshCopy& MeshCopies::edit(std::uint32_t mesh) {
    if (copies_[mesh].positions.empty()) {
        copy_rest(mesh);
    }
    copies_[mesh].is_at_rest = false;
    return copies_[mesh];
}

void MeshCopies::publish(std::uint32_t mesh, const Bounds& bounds, std::uint32_t first, std::uint32_t end) {
    // In full, so that `reserve` does not move a list that a drawable points to.
    listed_.reserve(skin_->deforming.size());
    auto entry = std::ranges::lower_bound(listed_, mesh, {}, &DeformedMesh::mesh);
    if (entry == listed_.end() || entry->mesh != mesh) {
        const Mesh& rest = skin_->model->meshes[mesh];
        const MeshCopy& copy = copies_[mesh];
        entry = listed_.insert(entry, {mesh, std::span(copy.positions).first(rest.positions.size()),
                                       std::span(copy.normals).first(rest.normals.size()),
                                       std::span(copy.tangents).first(rest.tangents.size())});
        entry->wear = std::span(copy.wear).first(rest.positions.size());
    }
    entry->bounds = bounds;
    ++entry->version;
    entry->first_changed = first;
    entry->changed_count = end - first;
    vertices_changed_ += end - first;
}

void MeshCopies::reset() {
    for (const std::uint32_t mesh : skin_->deforming) {
        if (!copies_[mesh].is_at_rest) {
            const Mesh& rest = skin_->model->meshes[mesh];
            copy_rest(mesh);
            publish(mesh, rest.bounds, 0, static_cast<std::uint32_t>(rest.positions.size()));
        }
    }
}

std::size_t MeshCopies::reserve(std::size_t vertices) {
    std::size_t copied = 0;
    listed_.reserve(skin_->deforming.size());
    for (const std::uint32_t mesh : skin_->deforming) {
        if (copied < vertices && copies_[mesh].positions.empty()) {
            copied += skin_->model->meshes[mesh].positions.size();
            copy_rest(mesh);
        }
    }
    return copied;
}

} // namespace crumple::deform

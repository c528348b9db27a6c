#include "models/deform/mesh_check.hpp"

#include "core/error.hpp"
#include "core/fields.hpp"
#include "core/vector.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple::deform {
namespace {

std::optional<std::string> fault_of(const Mesh& mesh) {
    const std::size_t count = mesh.positions.size();
    const auto fits = [count](const auto& values) { return values.empty() || values.size() == count; };
    if (mesh.normals.size() != count || !fits(mesh.tangents) || !fits(mesh.uvs) || !fits(mesh.colors) ||
        !fits(mesh.wear)) {
        return fmt::format("has {} positions, and another number of normals, tangents, coordinates or colours", count);
    }
    if (mesh.indices.size() % 3 != 0) {
        return fmt::format("has {} indices, which make no whole number of triangles", mesh.indices.size());
    }
    if (std::ranges::any_of(mesh.indices, [count](std::uint32_t index) { return index >= count; })) {
        return fmt::format("has an index past its {} vertices", count);
    }
    if (!std::ranges::all_of(mesh.positions, [](Vec3 position) { return length(position) <= 2 * coordinate.max; })) {
        return "has a position that is not finite, or is thousands of kilometres away";
    }
    return {};
}

std::string owner_of(const Model& model, std::size_t mesh) {
    for (const Node& node : model.nodes) {
        if (!node.name.empty() && std::ranges::find(node.meshes, mesh) != node.meshes.end()) {
            return fmt::format(" of node '{}'", node.name);
        }
    }
    return "";
}

} // namespace

Status check_meshes(const Model& model) {
    for (std::size_t mesh = 0; mesh < model.meshes.size(); ++mesh) {
        if (const std::optional<std::string> fault = fault_of(model.meshes[mesh])) {
            return fail(ErrorCode::model, "", "mesh {}{} {}", mesh, owner_of(model, mesh), *fault);
        }
    }
    return {};
}

} // namespace crumple::deform

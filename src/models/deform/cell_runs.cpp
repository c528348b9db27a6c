#include "models/deform/cell_runs.hpp"

#include "models/deform/creasing.hpp"

namespace crumple::deform {
namespace {

void fill_blocks(const CreaseGrid& grid, const Mesh& mesh, CellRuns::OfMesh& of) {
    std::uint32_t blocks = 0;
    for (CellRuns::Run& run : of.runs) {
        run.block = blocks;
        blocks += static_cast<std::uint32_t>((run.count + lane_count - 1) / lane_count);
    }
    of.blocks.resize(blocks);
    of.tangents.resize(mesh.tangents.empty() ? 0 : blocks);
    const float per_metre = 1 / length(grid.regular.cell_size());
    for (const CellRuns::Run& run : of.runs) {
        for (std::size_t i = 0; i < run.count; ++i) {
            const std::size_t vertex = run.first + i;
            const std::size_t block = run.block + i / lane_count;
            // The kernel's products of edges come out near 1, whatever the size of a cell.
            const Mat3 edges = grid.at(mesh.lattice_places[vertex], grid.rest).slopes * per_metre;
            of.blocks[block].position.set(i % lane_count, mesh.positions[vertex]);
            of.blocks[block].share.set(i % lane_count, in_cell(mesh.lattice_places[vertex]).share);
            of.blocks[block].normal.set(i % lane_count, transposed(edges) * mesh.normals[vertex] * square(per_metre));
            if (!mesh.tangents.empty()) {
                const auto [x, y, z, handedness] = mesh.tangents[vertex];
                of.tangents[block].direction.set(i % lane_count, inverse(edges) * Vec3{x, y, z} * per_metre);
                of.tangents[block].handedness[i % lane_count] = handedness;
            }
        }
    }
}

} // namespace

CellRuns::CellRuns(const CreaseGrid& grid, const Model& model, std::span<const std::uint32_t> deforming)
    : meshes(model.meshes.size()) {
    std::vector<std::optional<std::uint32_t>> listed(grid.rest.size());
    for (const std::uint32_t index : deforming) {
        const Mesh& mesh = model.meshes[index];
        std::vector<Run>& runs = meshes[index].runs;
        for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            const std::uint32_t node = grid.regular.number(in_cell(mesh.lattice_places[vertex]).cell);
            if (!listed[node]) {
                listed[node] = static_cast<std::uint32_t>(cells.size());
                cells.push_back(node);
            }
            if (runs.empty() || runs.back().cell != listed[node]) {
                runs.push_back({*listed[node], vertex});
            }
            ++runs.back().count;
        }
        fill_blocks(grid, mesh, meshes[index]);
    }
}

} // namespace crumple::deform

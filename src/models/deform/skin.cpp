#include "models/deform/skin.hpp"

#include "assets/baking.hpp"
#include "core/error.hpp"
#include "models/deform/creasing.hpp"
#include "models/deform/mesh_check.hpp"
#include "models/deform/subdivision.hpp"
#include "platform/float_mode.hpp"

namespace crumple::deform {
namespace {

std::vector<Mesh*> deforming_meshes(Model& model, const std::vector<bool>& deforming) {
    std::vector<bool> chosen(model.meshes.size(), deforming.empty());
    for (std::size_t node = 0; node < std::min(deforming.size(), model.nodes.size()); ++node) {
        for (const std::uint32_t mesh : model.nodes[node].meshes) {
            if (deforming[node] && mesh < chosen.size()) {
                chosen[mesh] = true;
            }
        }
    }
    std::vector<Mesh*> meshes;
    for (std::size_t index = 0; index < chosen.size(); ++index) {
        if (Mesh& mesh = model.meshes[index]; chosen[index] && !mesh.skinned && !mesh.indices.empty()) {
            meshes.push_back(&mesh);
        }
    }
    return meshes;
}

} // namespace

Result<SkinPtr> Skin::make(Model baked, const std::vector<bool>& deforming, CreasePlan plan) {
    CRUMPLE_TRY(check_meshes(baked));
    const FloatMode mode;
    const std::vector<Mesh*> meshes = deforming_meshes(baked, deforming);
    Bounds bounds;
    for (const Mesh* mesh : meshes) {
        bounds = merged(bounds, assets::bounds_of(mesh->positions));
    }
    plan.body = is_empty(plan.body) ? bounds : plan.body;
    plan.cover = is_empty(plan.cover) ? bounds : plan.cover;
    CreaseGrid grid(plan);

    // A cell twists, so even within one a triangle has to be small. Without creases, it has to span less than one.
    const Vec3 cell = grid.regular.cell_size();
    subdivide(meshes, (cell.x + cell.y + cell.z) * (grid.is_creased ? 0.33f : 0.18f));
    std::vector<std::uint32_t> indices;
    for (Mesh* mesh : meshes) {
        place_in_cells(*mesh, grid);
        mesh->wear = std::vector<Vec2>();
        const auto trim = [](auto&... arrays) { (arrays.shrink_to_fit(), ...); };
        trim(mesh->positions, mesh->normals, mesh->tangents, mesh->uvs, mesh->colors, mesh->indices);
        mesh->bounds = assets::bounds_of(mesh->positions);
        indices.push_back(static_cast<std::uint32_t>(mesh - baked.meshes.data()));
    }
    CellRuns runs(grid, baked, indices);
    std::optional<Panel> panel;
    if (plan.is_part && !meshes.empty()) {
        panel.emplace(grid, meshes, bounds);
    }
    return std::make_shared<const Skin>(Skin{std::make_shared<const Model>(std::move(baked)), std::move(indices),
                                             std::move(grid), std::move(runs), std::move(panel)});
}

} // namespace crumple::deform

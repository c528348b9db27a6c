// What a host's renderer needs.
#include "worlds.hpp"

#include "assets/baking.hpp"

#include <array>

using namespace crumple;
using namespace crumple::c;

namespace {

/// Gives new models a handle, and lets go of those that are no longer drawn. Of a selection, one cannot tell which
/// those are, so they stay for as long as anything else holds them.
void list_models(WorldObject& self, std::span<const Drawable> drawables, bool is_selection) {
    for (const Drawable& drawable : drawables) {
        WorldObject::ListedModel& listed = self.models[drawable.model.get()];
        if (!listed.model) {
            listed = {new_handle(), drawable.model};
        }
        listed.is_listed = true;
    }
    for (auto each = self.models.begin(); each != self.models.end();) {
        const bool is_held = is_selection && each->second.model.use_count() > 1;
        each = std::exchange(each->second.is_listed, false) || is_held ? std::next(each) : self.models.erase(each);
    }
}

Result<const Model*> find_model(const WorldObject& self, CrumpleModel handle) {
    for (const auto& [model, listed] : self.models) {
        if (listed.handle == handle) {
            return model;
        }
    }
    return fail(code_of(CRUMPLE_E_HANDLE), "model", "is not among the drawables that this world last gave");
}

CrumpleDrawable drawable_to_c(const Drawable& drawable, CrumpleModel model) {
    const LatticeView& lattice = drawable.lattice;
    return {.water = flag(drawable.water),
            .entity = to_c(drawable.entity),
            .model = model,
            .deformed_id = drawable.deformed_id,
            .transform = as<CrumpleAffine>(drawable.transform),
            .tint = as<CrumpleColor>(drawable.tint.value_or(Color{})),
            .scenery = flag(drawable.scenery),
            .nodes_x = lattice.resolution[0],
            .nodes_y = lattice.resolution[1],
            .nodes_z = lattice.resolution[2],
            .bent_mesh_count = count_of(lattice.meshes),
            .node_rest = array_as<CrumpleVec3>(lattice.rest),
            .node_offsets = array_as<CrumpleVec3>(lattice.offsets),
            .node_wear = array_as<CrumpleVec2>(lattice.wear),
            .bent_meshes = array_as<std::uint32_t>(lattice.meshes)};
}

CrumpleMeshUpdate update_to_c(const DeformedMesh& mesh, std::uint64_t deformed_id, std::uint32_t drawable) {
    return {.mesh = mesh.mesh,
            .deformed_id = deformed_id,
            .version = mesh.version,
            .first_changed = mesh.first_changed,
            .changed_count = mesh.changed_count,
            .vertex_count = count_of(mesh.positions),
            .drawable = drawable,
            .positions = array_as<CrumpleVec3>(mesh.positions),
            .normals = array_as<CrumpleVec3>(mesh.normals),
            .tangents = array_as<CrumpleVec4>(mesh.tangents),
            .bounds = as<CrumpleBounds>(mesh.bounds),
            .wear = array_as<CrumpleVec2>(mesh.wear)};
}

std::vector<CrumpleMesh> meshes_of(const Model& model) {
    const std::vector<Affine> transforms = assets::node_transforms(model);
    std::vector<CrumpleMesh> meshes;
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        for (const std::uint32_t index : model.nodes[node].meshes) {
            const Mesh& mesh = model.meshes[index];
            meshes.push_back({.mesh = index,
                              .material = mesh.material,
                              .faceted = flag(mesh.faceted),
                              .vertex_count = count_of(mesh.positions),
                              .index_count = count_of(mesh.indices),
                              .positions = array_as<CrumpleVec3>(mesh.positions),
                              .normals = array_as<CrumpleVec3>(mesh.normals),
                              .tangents = array_as<CrumpleVec4>(mesh.tangents),
                              .uvs = array_as<CrumpleVec2>(mesh.uvs),
                              .colors = array_as<CrumpleColor>(mesh.colors),
                              .indices = mesh.indices.data(),
                              .transform = as<CrumpleAffine>(transforms[node]),
                              .lattice_places = array_as<CrumpleVec3>(mesh.lattice_places)});
        }
    }
    return meshes;
}

CrumpleMaterial material_to_c(const Material& material) {
    return {.alpha_mode = static_cast<std::int32_t>(material.alpha_mode),
            .name = material.name.c_str(),
            .base_color = as<CrumpleColor>(material.base_color),
            .emissive = to_c(material.emissive),
            .metallic = material.metallic,
            .roughness = material.roughness,
            .normal_scale = material.normal_scale,
            .transmission = material.transmission,
            .clearcoat = material.clearcoat,
            .clearcoat_roughness = material.clearcoat_roughness,
            .alpha_cutoff = material.alpha_cutoff,
            .double_sided = flag(material.double_sided),
            .unlit = flag(material.unlit),
            .tinted = flag(material.tinted)};
}

std::vector<CrumpleTexture> textures_of(const Model& model) {
    // In the order of the CRUMPLE_TEXTURE_ constants.
    constexpr std::array uses{&Material::base_color_texture, &Material::metallic_roughness_texture,
                              &Material::normal_texture, &Material::occlusion_texture, &Material::emissive_texture};
    std::vector<CrumpleTexture> textures;
    for (std::uint32_t material = 0; material < model.materials.size(); ++material) {
        for (std::size_t use = 0; use < uses.size(); ++use) {
            if (const Texture& texture = model.materials[material].*uses[use]; texture.image) {
                textures.push_back({.material = material,
                                    .use = static_cast<std::int32_t>(use),
                                    .nearest = flag(texture.nearest),
                                    .width = texture.image->width,
                                    .height = texture.image->height,
                                    .pixels = texture.image->pixels.data(),
                                    .wrap_u = static_cast<std::int32_t>(texture.wrap_u),
                                    .wrap_v = static_cast<std::int32_t>(texture.wrap_v),
                                    .scale = as<CrumpleVec2>(texture.scale),
                                    .rotation = texture.rotation,
                                    .offset = as<CrumpleVec2>(texture.offset)});
            }
        }
    }
    return textures;
}

template <class Work> CrumpleStatus with_model(CrumpleWorld world, CrumpleModel handle, const Work& work) {
    return with_world(world, [&](const WorldObject& self) -> Status {
        CRUMPLE_TRY_ASSIGN(const Model* const model, find_model(self, handle));
        return work(*model);
    });
}

Result<std::span<const Drawable>> selection(WorldObject& self, const CrumpleDrawOptions* given, bool deforms) {
    CRUMPLE_TRY_ASSIGN(const CrumpleDrawOptions read, read_struct(given, "options"));
    const std::uint32_t limit = read.max_vertices == 0 ? DrawOptions{}.max_vertices : read.max_vertices;
    const DrawOptions options{deforms ? limit : 0, read.gpu_lattices != 0};
    if (read.only_entities == 0) {
        return self.world.drawables(options);
    }
    CRUMPLE_TRY(read_entities(read.entities, read.entity_count, "options.entities", self.entities));
    return within("options", self.world.drawables(self.entities, options));
}

Status write_drawables(WorldObject& self, std::span<const Drawable> drawn, bool is_selection,
                       const List<CrumpleDrawable>& list) {
    list_models(self, drawn, is_selection);
    return list.write(
        drawn, [&](const Drawable& each) { return drawable_to_c(each, self.models.at(each.model.get()).handle); });
}

Status write_updates(WorldObject& self, std::span<const Drawable> drawn, const List<CrumpleMeshUpdate>& list) {
    self.mesh_updates.clear();
    for (std::uint32_t i = 0; i < drawn.size(); ++i) {
        for (const DeformedMesh& mesh : drawn[i].deformed) {
            self.mesh_updates.push_back(update_to_c(mesh, drawn[i].deformed_id, i));
        }
    }
    return list.write(self.mesh_updates);
}

} // namespace

CrumpleStatus crumple_get_drawables(CrumpleWorld world, CrumpleDrawable* drawables, uint32_t capacity,
                                    uint32_t* count) {
    return with_world(world, [&](WorldObject& self) {
        return write_drawables(self, self.world.drawables(), false, {drawables, capacity, count, "drawables"});
    });
}

CrumpleStatus crumple_get_mesh_updates(CrumpleWorld world, CrumpleMeshUpdate* updates, uint32_t capacity,
                                       uint32_t* count) {
    return with_world(world, [&](WorldObject& self) {
        return write_updates(self, self.world.drawables(), {updates, capacity, count, "updates"});
    });
}

CrumpleStatus crumple_select_drawables(CrumpleWorld world, const CrumpleDrawOptions* options,
                                       CrumpleDrawable* drawables, uint32_t capacity, uint32_t* count) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY_ASSIGN(const std::span<const Drawable> drawn, selection(self, options, false));
        return write_drawables(self, drawn, true, {drawables, capacity, count, "drawables"});
    });
}

CrumpleStatus crumple_select_mesh_updates(CrumpleWorld world, const CrumpleDrawOptions* options,
                                          CrumpleMeshUpdate* updates, uint32_t capacity, uint32_t* count) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY_ASSIGN(const std::span<const Drawable> drawn, selection(self, options, true));
        return write_updates(self, drawn, {updates, capacity, count, "updates"});
    });
}

CrumpleStatus crumple_get_meshes(CrumpleWorld world, CrumpleModel model, CrumpleMesh* meshes, uint32_t capacity,
                                 uint32_t* count) {
    const List list{meshes, capacity, count, "meshes"};
    return with_model(world, model, [&](const Model& found) { return list.write(meshes_of(found)); });
}

CrumpleStatus crumple_get_materials(CrumpleWorld world, CrumpleModel model, CrumpleMaterial* materials,
                                    uint32_t capacity, uint32_t* count) {
    const List list{materials, capacity, count, "materials"};
    return with_model(world, model, [&](const Model& found) { return list.write(found.materials, material_to_c); });
}

CrumpleStatus crumple_get_textures(CrumpleWorld world, CrumpleModel model, CrumpleTexture* textures, uint32_t capacity,
                                   uint32_t* count) {
    const List list{textures, capacity, count, "textures"};
    return with_model(world, model, [&](const Model& found) { return list.write(textures_of(found)); });
}

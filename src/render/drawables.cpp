#include "render/drawables.hpp"

#include "core/error.hpp"
#include "render/camera.hpp"
#include "render/draw_list.hpp"

namespace crumple::render {
namespace {

/// One bare mesh, such as a box for a floor or a wall, shows neither its size nor what moves over it.
bool is_plain(const Model& model) {
    return model.meshes.size() == 1 && model.meshes[0].colors.empty() &&
           !has_textures(model.materials[model.meshes[0].material]);
}

Result<VertexUpdate> update_for(const Model& model, const DeformedMesh& mesh, bool changed_only) {
    const std::size_t size = mesh.positions.size();
    const auto fits = [&](auto values) { return values.empty() || values.size() == size; };
    if (mesh.mesh >= model.meshes.size() || size != model.meshes[mesh.mesh].positions.size() || !fits(mesh.normals) ||
        !fits(mesh.tangents) || !fits(mesh.wear) || std::size_t{mesh.first_changed} + mesh.changed_count > size) {
        return fail(ErrorCode::invalid_mesh, "deformed", "the {} vertices given for mesh {} do not fit the model", size,
                    mesh.mesh);
    }
    const std::uint32_t first = changed_only ? mesh.first_changed : 0;
    const std::size_t count = changed_only ? mesh.changed_count : size;
    const auto part = [&](auto values) { return values.empty() ? values : values.subspan(first, count); };
    return VertexUpdate{mesh.mesh,           first,          part(mesh.positions), part(mesh.normals),
                        part(mesh.tangents), part(mesh.wear)};
}

/// The vertices themselves frame a lone subject tightly. For a crowd, the corners of each mesh's box are as good.
void add_outline(std::vector<Vec3>& points, const Instance& instance, const RenderItem& item, bool exact) {
    for (const GpuModel::Placement& placement : instance.model->placements) {
        const Affine to_world = item.transform * placement.transform;
        const std::array<Vec3, 8> box = corners(instance.vertices(placement.mesh).bounds);
        const std::span<const Vec3> outline = exact ? instance.positions(placement.mesh) : box;
        const std::span<const Vec3> places = instance.model->source->meshes[placement.mesh].lattice_places;
        const bool is_bent = exact && bends(item.lattice, placement.mesh);
        for (std::size_t i = 0; i < outline.size(); ++i) {
            points.push_back(to_world * (is_bent ? outline[i] + offset_at(item.lattice, places[i]) : outline[i]));
        }
    }
}

} // namespace

Result<ModelId> DrawableInstances::sync_one(Instances& instances, const Drawable& drawable) {
    if (!is_all_finite(drawable.transform)) {
        return fail(ErrorCode::range, "transform", "has to be finite");
    }
    if (drawable.deformed_id == 0 && !drawable.deformed.empty()) {
        return fail(ErrorCode::invalid_mesh, "deformed_id", "cannot be zero while there are deformed meshes");
    }
    const std::pair key{drawable.model.get(), drawable.deformed_id};
    if (!entries_.contains(key)) {
        CRUMPLE_TRY_ASSIGN(const ModelId id, instances.add(drawable.model));
        entries_[key].id = id;
    }
    Entry& entry = entries_.at(key);
    entry.in_use = true;
    CRUMPLE_TRY(check_lattice(drawable.lattice, *drawable.model));
    for (const DeformedMesh& mesh : drawable.deformed) {
        const auto known = entry.versions.find(mesh.mesh);
        const bool is_known = known != entry.versions.end();
        if (!is_known || known->second != mesh.version) {
            const bool is_next = is_known && known->second + 1 == mesh.version;
            CRUMPLE_TRY_ASSIGN(const VertexUpdate update, update_for(*drawable.model, mesh, is_next));
            CRUMPLE_TRY(instances.update(entry.id, update));
            entry.versions[mesh.mesh] = mesh.version;
        }
    }
    return entry.id;
}

Result<std::vector<RenderItem>> DrawableInstances::sync(Instances& instances, std::span<const Drawable> drawables) {
    for (auto& [key, entry] : entries_) {
        entry.in_use = false;
    }
    std::vector<RenderItem> items;
    for (const Drawable& drawable : drawables) {
        const Result<ModelId> id = sync_one(instances, drawable);
        if (!id) {
            return within("drawables[" + std::to_string(items.size()) + "]", id.error());
        }
        items.push_back({*id, drawable.transform, drawable.tint,
                         drawable.scenery && !drawable.water && is_plain(*drawable.model), drawable.lattice});
    }
    // Removing comes last, so that a model stays uploaded when its only user is dented for the first time.
    std::erase_if(entries_,
                  [&](const auto& entry) { return !entry.second.in_use && instances.remove(entry.second.id); });
    return items;
}

Result<Camera> default_camera(const Instances& instances, std::span<const Drawable> drawables,
                              std::span<const RenderItem> items, const CaptureOptions& options) {
    const bool all_still = std::ranges::all_of(drawables, &Drawable::scenery);
    std::vector<RenderItem> framed;
    for (std::size_t i = 0; i < drawables.size(); ++i) {
        if (options.subject ? drawables[i].entity == options.subject
                            : !drawables[i].water && (all_still || !drawables[i].scenery)) {
            framed.push_back(items[i]);
        }
    }
    if (options.subject && framed.empty()) {
        return fail(ErrorCode::unknown_entity, "subject", "has nothing to draw: it is gone, or has no model");
    }

    constexpr std::size_t crowd = 24; // Drawables: about four cars.
    const bool is_crowd = framed.size() > crowd;
    std::vector<Vec3> points;
    for (const RenderItem& item : framed) {
        CRUMPLE_TRY_ASSIGN(const Instance* instance, instances.find(item.model));
        add_outline(points, *instance, item, !is_crowd);
    }

    // A crowd is shown from higher up. A single subject is shown from its own front.
    const Vec3 ahead =
        options.subject ? normalized(scaled(framed[0].transform.z, {1, 0, 1}), {0, 0, 1}) : Vec3{0, 0, 1};
    const Vec3 left = cross({0, 1, 0}, ahead);
    const Vec3 direction = 0.78f * left + 0.62f * ahead + Vec3{0, is_crowd || all_still ? 0.55f : 0.26f, 0};
    const float aspect = static_cast<float>(options.width) / static_cast<float>(options.height);
    return framing(points, direction, aspect, Camera{}.fov);
}

} // namespace crumple::render

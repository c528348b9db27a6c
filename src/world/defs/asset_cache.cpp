#include "world/defs/asset_cache.hpp"

#include "assets/baking.hpp"
#include "assets/held_models.hpp"
#include "assets/image.hpp"
#include "assets/normals.hpp"
#include "assets/tire_file.hpp"
#include "core/error.hpp"
#include "core/vector.hpp"
#include "io/path_text.hpp"
#include "io/paths.hpp"
#include "models/structure/fields.hpp"
#include "models/vessel/fields.hpp"
#include "physics/fields.hpp"
#include "world/track/surfacing.hpp"

#include <fmt/format.h>

namespace crumple::world {
namespace {

/// Triangles that are not `wanted` go in with no area, so that each has the index that it has in the model.
void append(MeshShape& all, const Mesh& mesh, bool wanted) {
    const auto first = static_cast<std::uint32_t>(all.vertices.size());
    if (wanted) {
        all.vertices.insert(all.vertices.end(), mesh.positions.begin(), mesh.positions.end());
    }
    for (const std::uint32_t index : mesh.indices) {
        all.indices.push_back(wanted ? first + index : 0);
    }
}

ConvexShape hull_of(const Model& baked) {
    ConvexShape hull;
    for (const Mesh& mesh : baked.meshes) {
        hull.points.insert(hull.points.end(), mesh.positions.begin(), mesh.positions.end());
    }
    return hull;
}

bool has_area(const Mesh& mesh) {
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return mesh.positions[mesh.indices[i + k]]; };
        if (length(cross(corner(1) - corner(0), corner(2) - corner(0))) > 0) {
            return true;
        }
    }
    return false;
}

/// Each is solid from the sides from which it is drawn.
Shape triangles_of(const Model& baked, const std::vector<Surface>& surfaces) {
    MeshShape one_sided{.surfaces = surfaces};
    MeshShape double_sided{.double_sided = true, .surfaces = surfaces};
    for (const Mesh& mesh : baked.meshes) {
        for (MeshShape* all : {&one_sided, &double_sided}) {
            append(*all, mesh, baked.materials[mesh.material].double_sided == all->double_sided && has_area(mesh));
        }
    }
    if (one_sided.vertices.empty() || double_sided.vertices.empty()) {
        return one_sided.vertices.empty() ? std::move(double_sided) : std::move(one_sided);
    }
    return CompoundShape{{{std::move(one_sided)}, {std::move(double_sided)}}};
}

/// It is the same in every cache. It also stands for the path, which the hash of a description leaves out.
std::uint64_t version_of(const std::string& path, std::filesystem::file_time_type written, std::uintmax_t size) {
    Hasher hasher;
    hasher.add_all(path);
    hasher.add(written.time_since_epoch().count());
    hasher.add(size);
    return hasher.value();
}

std::string child_path(std::size_t index) { return fmt::format("Compound.children[{}].shape", index); }

} // namespace

template <class T>
Result<std::shared_ptr<const T>> AssetCache::read(Files<T>& files, const std::string& path,
                                                  Result<T> (*reader)(const std::filesystem::path&)) {
    // Built-in models and missing files both fail here, with the same values every time.
    std::error_code ignored;
    const auto written = std::filesystem::last_write_time(to_path(path), ignored);
    const auto size = std::filesystem::file_size(to_path(path), ignored);
    if (const auto known = files.find(path);
        known != files.end() && known->second.written == written && known->second.size == size) {
        return known->second.content;
    }
    CRUMPLE_TRY_ASSIGN(T loaded, reader(to_path(path)));
    const auto content = std::make_shared<const T>(std::move(loaded));
    files[path] = {content, written, size, version_of(path, written, size)};
    return content;
}

Result<std::shared_ptr<const Model>> AssetCache::model(const std::string& path) {
    if (!path.starts_with(held_prefix)) {
        return read(models_, path, load_model);
    }
    if (!models_.contains(path)) {
        CRUMPLE_TRY_ASSIGN(const assets::ModelPtr held, assets::held_model(path));
        models_[path] = {.content = held, .version = version_of(path, {}, 0)};
    }
    return models_[path].content;
}

Result<std::shared_ptr<const MagicFormula>> AssetCache::tire(const std::string& path) {
    return read(tires_, path, assets::read_tire_file);
}

Result<Model> AssetCache::geometry(const ModelShape& shape, Vec3 scale) {
    CRUMPLE_TRY_ASSIGN(const auto source, within("Model.path", model(shape.path)));
    std::vector<bool> shown(source->nodes.size(), true);
    if (!shape.node.empty()) {
        CRUMPLE_TRY_ASSIGN(shown, within("Model.node", assets::select_nodes(*source, std::span(&shape.node, 1))));
    }
    if (shape.track) {
        // Its surfaces would differ from those of a build that can see the colours.
        if (const auto unread = std::ranges::find_if(source->warnings, assets::is_for_want_of_a_codec);
            unread != source->warnings.end()) {
            return fail(ErrorCode::unsupported, "Model.path",
                        "a track's road is found by its textures, and in '{}', {}", shape.path, *unread);
        }
        leave_out_backdrop(*source, shown);
    }
    CRUMPLE_TRY(within("Model", check_materials(*source, shape.surfaces)));
    Model baked = assets::baked_solid(*source, shown, to_affine({}, scale));
    if (baked.meshes.empty()) {
        return fail(ErrorCode::shape, "Model", "'{}' has no triangles {}", shape.path,
                    shape.node.empty() ? "at all" : "under that node");
    }
    return baked;
}

Result<Shape> AssetCache::without_models(const Shape& shape, const ShapeUse& use) {
    if (const auto* from_file = std::get_if<ModelShape>(&shape)) {
        CRUMPLE_TRY_ASSIGN(const Model baked, geometry(*from_file, use.scale));
        return use.dynamic ? hull_of(baked) : triangles_of(baked, surfaces_of(baked, *from_file, use.surface));
    }
    Shape resolved = shape;
    if (auto* compound = std::get_if<CompoundShape>(&resolved)) {
        for (std::size_t i = 0; i < compound->children.size(); ++i) {
            CRUMPLE_TRY_ASSIGN(compound->children[i].shape,
                               within(child_path(i), without_models(compound->children[i].shape, use)));
        }
    }
    return resolved;
}

// Errors from a resolved shape name points and indices, which mean nothing to a user who gave a model.
Status AssetCache::check_model_shapes(const Shape& shape, const ShapeUse& use) {
    if (const auto* from_file = std::get_if<ModelShape>(&shape)) {
        CRUMPLE_TRY_ASSIGN(const Shape resolved, without_models(shape, use));
        if (!physics::make_solid(resolved)) {
            return fail(ErrorCode::shape, "Model", "'{}' {}", from_file->path,
                        use.dynamic ? "is flat or too small to have a volume, which a Dynamic body needs"
                                    : "has no triangle with an area");
        }
    } else if (const auto* compound = std::get_if<CompoundShape>(&shape)) {
        for (std::size_t i = 0; i < compound->children.size(); ++i) {
            CRUMPLE_TRY(within(child_path(i), check_model_shapes(compound->children[i].shape, use)));
        }
    }
    return {};
}

Status AssetCache::hash_file_versions(const Shape& shape, const ShapeUse& use, Hasher& hasher) {
    if (const auto* from_file = std::get_if<ModelShape>(&shape)) {
        CRUMPLE_TRY(within("Model.path", model(from_file->path)));
        hasher.add(models_[from_file->path].version);
        hasher.add(use.scale);
        hasher.add(from_file->surfaces.empty() ? Surface{} : use.surface);
    } else if (const auto* compound = std::get_if<CompoundShape>(&shape)) {
        for (std::size_t i = 0; i < compound->children.size(); ++i) {
            CRUMPLE_TRY(within(child_path(i), hash_file_versions(compound->children[i].shape, use, hasher)));
        }
    }
    return {};
}

Result<std::uint64_t> AssetCache::key_of(const Shape& shape, const ShapeUse& use) {
    trim();
    Hasher hasher;
    hasher.add(hash_of(shape));
    hasher.add(use.dynamic);
    CRUMPLE_TRY(hash_file_versions(shape, use, hasher));
    return hasher.value();
}

Result<physics::SolidPtr> AssetCache::solid(const Shape& shape, const ShapeUse& use, Hasher& hasher) {
    CRUMPLE_TRY_ASSIGN(const std::uint64_t key, key_of(shape, use));
    auto known = solids_.find(key);
    if (known == solids_.end()) {
        CRUMPLE_TRY_ASSIGN(const Shape resolved, without_models(shape, use));
        const Result<physics::SolidPtr> made = physics::make_solid(resolved);
        if (!made) {
            CRUMPLE_TRY(check_model_shapes(shape, use));
            return made.error();
        }
        known = solids_.insert({key, {*made, hash_of(resolved)}}).first;
    }
    hasher.add(known->second.geometry);
    return known->second.solid;
}

Result<deform::PiecesPtr> AssetCache::pieces(const Shape& shape, Vec3 scale) {
    const ShapeUse use{scale, true};
    CRUMPLE_TRY_ASSIGN(const std::uint64_t key, key_of(shape, use));
    if (const auto known = pieces_.find(key); known != pieces_.end()) {
        return known->second;
    }
    deform::PiecesPtr cut;
    if (const auto* from_file = std::get_if<ModelShape>(&shape)) {
        CRUMPLE_TRY_ASSIGN(const Model baked, geometry(*from_file, scale));
        CRUMPLE_TRY_ASSIGN(cut, deform::cut_into_pieces(baked));
    } else {
        CRUMPLE_TRY_ASSIGN(const Shape resolved, without_models(shape, use));
        CRUMPLE_TRY_ASSIGN(cut, deform::cut_into_pieces(resolved));
    }
    return pieces_[key] = cut;
}

structure::LayoutPtr AssetCache::layout(const deform::PiecesPtr& pieces, deform::Index3 resolution) {
    structure::LayoutPtr& known = layouts_[{pieces.get(), resolution}];
    if (!known) {
        known = structure::lay_out(pieces, resolution);
    }
    return known;
}

crush::StrengthMapPtr AssetCache::strength_map(const structure::StructureParams& params) {
    crush::StrengthMapPtr& known = strength_maps_[{params.layout.get(), hash_of(params.zones)}];
    if (!known) {
        known = crush::map_strength(params);
    }
    return known;
}

Result<vessel::HullPtr> AssetCache::hull(const HullDesc& desc, Vec3 scale) {
    Hasher key;
    key.add(hash_of(desc));
    std::shared_ptr<const Model> source;
    if (!desc.model.empty()) {
        CRUMPLE_TRY_ASSIGN(source, within("model", model(desc.model)));
        key.add(models_[desc.model].version);
        key.add(scale);
    }
    if (const auto known = hulls_.find(key.value()); known != hulls_.end()) {
        return known->second;
    }
    CRUMPLE_TRY_ASSIGN(const vessel::HullPtr made,
                       source ? vessel::model_hull(desc, *source, scale) : vessel::box_hull(desc.size, desc.cells));
    std::erase_if(hulls_, [](const auto& entry) { return entry.second.use_count() == 1; });
    return hulls_[key.value()] = made;
}

std::shared_ptr<const Model> AssetCache::collider_model(std::span<const physics::Collider> colliders) {
    Hasher key;
    for (const physics::Collider& collider : colliders) {
        key.add(std::bit_cast<std::uintptr_t>(collider.solid.get()));
        key.add(collider.pose);
    }
    Pictured& known = collider_models_[key.value()];
    if (!known.model) {
        Model model{.nodes{{.name = "Collider"}}, .materials{{.name = "Collider", .metallic = 0, .roughness = 0.7f}}};
        for (const physics::Collider& collider : colliders) {
            MeshShape shape = physics::triangles(*collider.solid);
            std::ranges::for_each(shape.vertices, [&](Vec3& vertex) { vertex = collider.pose * vertex; });
            model.nodes[0].meshes.push_back(static_cast<std::uint32_t>(model.meshes.size()));
            Mesh& mesh = model.meshes.emplace_back(
                Mesh{.positions = std::move(shape.vertices), .indices = std::move(shape.indices)});
            mesh.normals = assets::unit_normals(mesh);
            mesh.bounds = assets::bounds_of(mesh.positions);
        }
        known = {std::make_shared<const Model>(std::move(model)), {colliders.begin(), colliders.end()}};
    }
    return known.model;
}

void AssetCache::adopt(const AssetCache& other) {
    const auto add = [](auto& own, const auto& others) { own.insert(others.begin(), others.end()); };
    add(models_, other.models_);
    add(tires_, other.tires_);
    add(solids_, other.solids_);
    add(pieces_, other.pieces_);
    add(layouts_, other.layouts_);
    add(strength_maps_, other.strength_maps_);
    add(hulls_, other.hulls_);
    add(collider_models_, other.collider_models_);
}

void AssetCache::drop_unused_shapes() {
    std::erase_if(collider_models_, [](const auto& entry) { return entry.second.model.use_count() == 1; });
    std::erase_if(solids_, [](const auto& entry) { return entry.second.solid.use_count() == 1; });
    std::erase_if(strength_maps_, [](const auto& entry) { return entry.second.use_count() == 1; });
    std::erase_if(layouts_, [](const auto& entry) { return entry.second.use_count() == 1; });
    std::erase_if(pieces_, [](const auto& entry) { return entry.second.use_count() == 1; });
}

void AssetCache::unload_unused(const std::set<std::string>& named) {
    drop_unused_shapes();
    std::erase_if(hulls_, [](const auto& entry) { return entry.second.use_count() == 1; });
    const auto is_unused = [&](const auto& file) {
        return file.second.content.use_count() == 1 && !named.contains(file.first);
    };
    std::erase_if(models_, is_unused);
    std::erase_if(tires_, is_unused);
}

// Evicts unused entries each time the cache has doubled in size.
void AssetCache::trim() {
    constexpr std::size_t min_kept = 64;
    if (solids_.size() + pieces_.size() + strength_maps_.size() > trim_at_) {
        drop_unused_shapes();
        trim_at_ = min_kept + 2 * (solids_.size() + pieces_.size() + strength_maps_.size());
    }
}

} // namespace crumple::world

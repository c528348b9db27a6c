#pragma once

#include "assets/magic_formula.hpp"
#include "core/hash.hpp"
#include "models/crush/strength_map.hpp"
#include "models/vessel/hull.hpp"
#include "physics/types.hpp"

#include <crumple/model.hpp>

#include <map>
#include <set>

namespace crumple::world {

struct ShapeUse {
    Vec3 scale; ///< Of models.
    bool dynamic = false;
    Surface surface = Surface::asphalt; ///< Of a model's triangles that are given no other.
};

/// Caches loaded files and built shapes, for entities to share.
class AssetCache {
public:
    /// These read the file again if it has changed.
    Result<std::shared_ptr<const Model>> model(const std::string& path);
    Result<std::shared_ptr<const MagicFormula>> tire(const std::string& path);

    /// Adds the geometry to `hasher`, since a model's path says nothing about it.
    Result<physics::SolidPtr> solid(const Shape& shape, const ShapeUse& use, Hasher& hasher);
    Result<deform::PiecesPtr> pieces(const Shape& shape, Vec3 scale);
    structure::LayoutPtr layout(const deform::PiecesPtr& pieces, deform::Index3 resolution);
    crush::StrengthMapPtr strength_map(const structure::StructureParams& params);
    Result<vessel::HullPtr> hull(const HullDesc& desc, Vec3 scale);
    /// A picture of some colliders.
    std::shared_ptr<const Model> collider_model(std::span<const physics::Collider> colliders);
    /// The part of a model that a shape uses, with its transforms in its vertices.
    Result<Model> geometry(const ModelShape& shape, Vec3 scale);

    /// Shares all that the other has, and this has not.
    void adopt(const AssetCache& other);
    /// It keeps the files that are `named`, since one that is only in memory could not be read again.
    void unload_unused(const std::set<std::string>& named);

private:
    template <class T> struct File {
        std::shared_ptr<const T> content;
        std::filesystem::file_time_type written;
        std::uintmax_t size = 0;
        std::uint64_t version = 0; ///< Part of the key of all that is built from the file.
    };
    template <class T> using Files = std::map<std::string, File<T>, std::less<>>;
    struct Built {
        physics::SolidPtr solid;
        std::uint64_t geometry = 0;
    };

    struct Pictured {
        std::shared_ptr<const Model> model;
        std::vector<physics::Collider>
            colliders; ///< Kept so that their addresses, which are in the key, stay their own.
    };

    template <class T>
    Result<std::shared_ptr<const T>> read(Files<T>& files, const std::string& path,
                                          Result<T> (*reader)(const std::filesystem::path&));
    Result<Shape> without_models(const Shape& shape, const ShapeUse& use);
    Status check_model_shapes(const Shape& shape, const ShapeUse& use);
    Result<std::uint64_t> key_of(const Shape& shape, const ShapeUse& use);
    Status hash_file_versions(const Shape& shape, const ShapeUse& use, Hasher& hasher);
    void trim();
    void drop_unused_shapes();

    Files<Model> models_;
    Files<MagicFormula> tires_;
    std::map<std::uint64_t, Built> solids_;
    std::map<std::uint64_t, deform::PiecesPtr> pieces_;
    std::map<std::pair<const deform::Pieces*, deform::Index3>, structure::LayoutPtr> layouts_;
    std::map<std::pair<const structure::Layout*, std::uint64_t>, crush::StrengthMapPtr> strength_maps_;
    std::map<std::uint64_t, vessel::HullPtr> hulls_;
    std::map<std::uint64_t, Pictured> collider_models_;
    std::size_t trim_at_ = 0;
};

} // namespace crumple::world

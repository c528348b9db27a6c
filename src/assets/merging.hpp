#pragma once

#include "assets/baking.hpp"

#include <optional>

namespace crumple::assets {

/// Does what `merged` does, a piece at a time. The models of the pieces have to outlive it.
class Merger {
public:
    struct Added {
        std::uint32_t root = 0;                           ///< All later nodes are under it.
        std::vector<std::optional<std::uint32_t>> meshes; ///< Where each mesh of the piece went.
    };

    /// Pieces with one model and one tint share their meshes.
    Added add(const PlacedModel& piece);

    Model model;

private:
    struct Variant {
        const Model* model = nullptr;
        Color tint;
        std::vector<std::optional<std::uint32_t>> meshes;
    };

    Variant& variant_of(const PlacedModel& piece);
    std::uint32_t add_mesh(Mesh mesh, const PlacedModel& piece);
    void share(std::shared_ptr<const Image>& image);

    std::vector<Variant> variants_;
    std::vector<std::shared_ptr<const Image>> images_;
};

} // namespace crumple::assets

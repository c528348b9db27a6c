#pragma once

#include "assets/gltf/accessors.hpp"

#include <memory>

namespace draco {
class Mesh;
}

namespace crumple::assets::gltf {

/// What a primitive's KHR_draco_mesh_compression object decodes to.
class DracoMesh {
public:
    DracoMesh(Asset& asset, const JsonView& compression);

    std::vector<std::uint32_t> indices() const;

    /// `id` is a member of the extension's `attributes`.
    Rows attribute(Asset& asset, const JsonView& id, bool normalized);

private:
    std::shared_ptr<draco::Mesh> mesh_;
};

} // namespace crumple::assets::gltf

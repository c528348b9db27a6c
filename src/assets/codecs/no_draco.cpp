#include "assets/gltf/draco.hpp"

namespace crumple::assets::gltf {

DracoMesh::DracoMesh(Asset& /*asset*/, const JsonView& compression) {
    compression.refuse("this build has no Draco decoder; save the model without compression, or use a build with "
                       "CRUMPLE_WITH_DRACO");
}

// None is ever made, so nothing calls these.
// NOLINTBEGIN(readability-convert-member-functions-to-static)
std::vector<std::uint32_t> DracoMesh::indices() const { return {}; }
Rows DracoMesh::attribute(Asset& /*asset*/, const JsonView& /*id*/, bool /*normalized*/) { return {}; }
// NOLINTEND(readability-convert-member-functions-to-static)

} // namespace crumple::assets::gltf

#include "assets/gltf/meshopt.hpp"
#include "assets/simplification.hpp"

namespace crumple::assets {

std::string gltf::decode_meshopt(const JsonView& compression, std::string_view /*source*/) {
    compression.refuse("this build has no meshoptimizer; save the model without compression, or use a build with "
                       "CRUMPLE_WITH_MESHOPT");
}

std::vector<std::uint32_t> simplified_indices(const Mesh& mesh, float /*tolerance*/) { return mesh.indices; }

} // namespace crumple::assets

#include "assets/gltf/meshopt.hpp"

namespace crumple::assets::gltf {

std::string decode_meshopt(const JsonView& compression, std::string_view /*source*/) {
    compression.refuse("this build has no meshoptimizer; save the model without compression, or use a build with "
                       "CRUMPLE_WITH_MESHOPT");
}

} // namespace crumple::assets::gltf

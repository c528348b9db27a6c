#include "assets/codecs/host.hpp"
#include "assets/gltf/meshopt.hpp"

namespace crumple::assets::gltf {

<<<<<<< HEAD
std::string gltf::decode_meshopt(const JsonView& compression, std::string_view source) {
    if (!host_codecs.decode_meshopt) {
        compression.refuse("this build has no meshoptimizer; save the model without compression, or use a build with "
                           "CRUMPLE_WITH_MESHOPT");
    }
    Result<std::string> bytes =
        host_codecs.decode_meshopt(source, {compression["count"].integer(), compression["byteStride"].integer(),
                                            compression["mode"].text(""), compression["filter"].text("NONE")});
    if (!bytes) {
        compression.refuse("{}", bytes.error().message);
    }
    return *std::move(bytes);
=======
std::string decode_meshopt(const JsonView& compression, std::string_view /*source*/) {
    compression.refuse("this build has no meshoptimizer; save the model without compression, or use a build with "
                       "CRUMPLE_WITH_MESHOPT");
>>>>>>> main
}

} // namespace crumple::assets::gltf

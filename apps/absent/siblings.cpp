// In place of what starts the viewer and the decomposer, which are built only for Linux.
#include "apps/play/launch.hpp"
#include "apps/rigging/decomposition.hpp"

namespace crumple::app {

Exit run_play(const play::Options& /*options*/, const CommonOptions& /*common*/) {
    return failure({ErrorCode::unsupported, "", "the viewer runs only on Linux"});
}

Result<std::vector<ConvexShape>> decompose(const MeshShape& /*mesh*/, std::uint32_t /*max_pieces*/) {
    return Error{ErrorCode::unsupported, "--decompose", "works only on Linux; leave it out to use the body's hull"};
}

} // namespace crumple::app

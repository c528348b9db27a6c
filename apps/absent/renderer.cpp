// In place of all that draws, in a build without the renderer.
#include "apps/crash/pictures.hpp"
#include "apps/pictures.hpp"
#include "apps/rigging/picture.hpp"

namespace crumple::app {
namespace {

Error no_renderer() { return {ErrorCode::unsupported, "", "this build has no renderer"}; }

} // namespace

Status check_renderer() { return no_renderer(); }

ControlOptions with_pictures(const RendererOptions& /*settings*/) {
    return {.capture = [](World&, const CaptureOptions&) -> Result<Image> { return no_renderer(); }};
}

Result<CrashPictures> take_pictures(Course& /*course*/, const CrashPlan& /*plan*/, const CrashRun& /*run*/,
                                    bool /*with_film*/) {
    return no_renderer();
}

Result<Image> draw_rig(World& /*world*/, const rig::Assembly& /*vehicle*/) { return no_renderer(); }

} // namespace crumple::app

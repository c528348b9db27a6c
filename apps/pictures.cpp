#include "pictures.hpp"

#include "core/error.hpp"

namespace crumple::app {

Status check_renderer() { return {}; }

ControlOptions with_pictures(const RendererOptions& settings) {
    const auto renderer = std::make_shared<std::optional<Renderer>>();
    return {.capture = [renderer, settings](World& world, const CaptureOptions& options) -> Result<Image> {
        if (!*renderer) {
            CRUMPLE_TRY_ASSIGN(*renderer, Renderer::create(settings));
        }
        return (*renderer)->capture(world, options);
    }};
}

} // namespace crumple::app

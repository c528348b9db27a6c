#include "pictures.hpp"

#include "apps/progress.hpp"
#include "core/error.hpp"
#include "film.hpp"
#include "photograph.hpp"

#include <crumple/drawing.hpp>
#include <crumple/render.hpp>

namespace crumple::app {
namespace {

Result<std::string> picture_of_car(Renderer& renderer, Course& course, const CrashPlan& plan, const CrashRun& run) {
    CRUMPLE_TRY_ASSIGN(const Image image, photograph(renderer, course.world, course.car.body, course.outline,
                                                     procedure_of(plan.obstacle).cameras.still, run.particles));
    return png_bytes(image);
}

} // namespace

Result<CrashPictures> take_pictures(Course& course, const CrashPlan& plan, const CrashRun& run, bool with_film) {
    std::optional<Progress> progress("Drawing the pictures");
    CRUMPLE_TRY_ASSIGN(Renderer renderer, Renderer::create());
    CrashPictures pictures;
    CRUMPLE_TRY_ASSIGN(pictures.after, picture_of_car(renderer, course, plan, run));
    CRUMPLE_TRY(course.world.restore(run.before));
    CRUMPLE_TRY_ASSIGN(pictures.before, picture_of_car(renderer, course, plan, run));
    progress.reset();
    if (with_film) {
        CRUMPLE_TRY_ASSIGN(pictures.film, render_film(renderer, course, plan, run));
    }
    return pictures;
}

} // namespace crumple::app
